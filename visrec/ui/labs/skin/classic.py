"""The classic method's steps and its colorspace."""

import streamlit as st

from visrec import skin
from visrec.data import exports
from visrec.data.arrays import Floats, shrink
from visrec.plots.overlays import colorize
from visrec.ui.kit import settings, show
from visrec.ui.kit.page import step
from visrec.ui.kit.text import latex_matrix
from visrec.ui.labs.skin.inputs import Training
from visrec.ui.labs.skin.space_plots import VIEWS, axis_pictures, colorspace_figure
from visrec.ui.pickers.photos import Photo
from visrec.ui.server.cache import cached

FAR = 100  # the distance at the end of the color bar
VIEW_TEXTS = {
    "RGB": "Each color sits at its red, green and blue. Skin forms a long, thin cloud.",
    "Centered": "The same cloud, moved so that the mean skin color is the origin.",
    "PCA": "Turned by T, the cloud lies along p₁. Only p₂ and p₃ decide what is skin.",
}


@cached("Measuring each pixel")
def distance(training: Training, photo: Photo) -> Floats:
    return training.space.distance(photo.pixels)


def steps(training: Training, photo: Photo) -> None:
    space = training.space
    with step(
        "1. Center the skin colors",
        f"The rows of A are {space.count:,} skin colors as R, G, B, less their mean.",
        r"C = A^\top A",
        skin.fit_colorspace,
    ):
        st.latex(rf"\text{{mean}} = {latex_matrix(space.mean)}")
        st.latex(f"C = {latex_matrix(space.gram, ',.2f')}")

    with step(
        "2. Find the axes",
        "The rows of T are C's unit eigenvectors, largest eigenvalue first.",
        r"C\,t_i = \lambda_i\,t_i",
        skin.Colorspace.from_gram,
    ):
        st.latex(rf"\lambda = {latex_matrix(space.eigenvalues, ',.2f')}")
        shares = latex_matrix(100 * space.variance_explained, ".2f")
        st.latex(rf"\text{{variance explained, \%}} = {shares}")
        st.latex(f"T = {latex_matrix(space.transform, '.6f')}")

    *axes, distances = _step_pictures(training, photo)
    with step(
        "3. Turn the photo's colors",
        "p₁ runs along skin, mostly from light to dark. p₂ and p₃ say how unlike skin a color is.",
        r"p = T\,(\text{pixel} - \text{mean})",
        skin.Colorspace.coordinates,
    ):
        captions = [*VIEWS["PCA"], "All three, as RGB"]
        for cell, axis, caption in zip(show.row(4), axes, captions, strict=True):
            with cell:
                show.picture(axis, caption)

    with (
        step(
            "4. Keep what is near the axis",
            "Skin is every pixel whose distance is under the threshold.",
            r"\text{distance} = \sqrt{p_2^2 + p_3^2}",
            (skin.Colorspace.squared_distance, skin.Colorspace.segment),
        ),
        st.container(width=340),
    ):
        show.picture(distances, "Distance from the skin axis")
        show.color_bar("0", f"{FAR} or more")


def colorspace(training: Training, photo: Photo, threshold: int) -> None:
    side, plot = st.columns([1, 2], gap="medium")
    with side:
        view = settings.choice("View", list(VIEWS), key="view")
        st.markdown(VIEW_TEXTS[view])
        st.markdown(
            "Diamonds are training colors and dots are this photo's. The classic model calls "
            f"everything inside the cylinder skin; its radius is the threshold, {threshold}."
        )
        st.caption("Drag to turn. Click a name in the legend to hide it.")
    with plot:
        figure = _figure(training, photo, view, threshold)
        show.chart(figure, key="colorspace", alt="Skin colors lie in a thin cylinder in RGB")


def matrices_csv(space: skin.Colorspace) -> bytes:
    return exports.csv_table(
        [
            ["mean", *space.mean],
            *(["C", *row] for row in space.gram),
            ["eigenvalues", *space.eigenvalues],
            ["variance explained", *space.variance_explained],
            *(["T", *row] for row in space.transform),
        ]
    )


@cached("Drawing the steps")
def _step_pictures(training: Training, photo: Photo) -> list[bytes]:
    axes = axis_pictures(training.space, shrink(photo.pixels, 480))
    return [show.encode(each) for each in (*axes, colorize(distance(training, photo), 0, FAR))]


@cached("Drawing the colorspace")
def _figure(training: Training, photo: Photo, view: str, threshold: int) -> str:
    return colorspace_figure(
        training.space, training.colors, photo.pixels, view, threshold
    ).to_json()
