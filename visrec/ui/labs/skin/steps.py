"""The lecture's first half: the problem, the classic method, and where it fails."""

import numpy as np
import streamlit as st

from visrec import skin
from visrec.core.pca import principal_axes
from visrec.plots import layers
from visrec.plots.gallery import strip
from visrec.plots.layers import Layer
from visrec.plots.overlays import colorize, stretch
from visrec.skin import classic
from visrec.ui.kit import show, viewer
from visrec.ui.kit.page import step
from visrec.ui.kit.text import latex_matrix
from visrec.ui.labs.segment.steps import show_problem
from visrec.ui.labs.skin import colorspace, plots, views, work
from visrec.ui.labs.skin.inputs import LINE_UP, true_mask
from visrec.ui.labs.skin.work import ClassicSkin, Training
from visrec.ui.pickers.photos import Photo, mask_of, sample_photo
from visrec.ui.server.cache import cached

FAR = 100  # the distance at the end of the color bar


def classic_steps(method: ClassicSkin, photo: Photo) -> None:
    with step(
        "The problem",
        "Given a photo, say of every pixel whether it is skin. The answer is a **mask**, with "
        "skin in white. This one is *model-labelled*: an AI model drew it, not a person.",
    ):
        show_problem(*_problem())
    _fitting(method.training)
    _marking(method, photo)
    with step(
        "Where it fails",
        "Raise the threshold until everyone is marked. What else is marked by then? The model "
        "knows only the skin that it was trained on, and the textbook's table has hardly any dark "
        "skin.",
        source=skin.audit,
        controls=["threshold"],
    ):
        left, right = st.columns([3, 2], vertical_alignment="center")
        with left:
            views.show_marked(method, sample_photo(LINE_UP), "line-up", views.VIEW_SIDE)
        with right:
            viewer.view(_acceptance(method.training), key="acceptance")


def _fitting(training: Training) -> None:
    space = training.space
    with step(
        "1. Center the skin colors",
        f"We have {space.count:,} examples of skin, each as red, green and blue. Subtract their "
        "mean from each, and make them the rows of a matrix A. Then C says how they spread.",
        r"C = A^\top A",
        skin.textbook if training.digest == work.SHIPPED else skin.fit_colorspace,
    ):
        st.html(plots.color_band(training.colors))
        st.latex(rf"\text{{mean}} = {latex_matrix(space.mean)}")
        st.latex(f"C = {latex_matrix(space.gram, ',.2f')}")

    with step(
        "2. Find the axes",
        "This is principal component analysis (PCA). Each eigenvector t of C is an axis, and its "
        "eigenvalue λ is the spread along it. The axes, widest first, are the rows of T.",
        r"C\,t_i = \lambda_i\,t_i",
        (classic.find_axes, principal_axes),
    ):
        st.latex(rf"\lambda = {latex_matrix(space.eigenvalues, ',.2f')}")
        shares = latex_matrix(100 * space.variance_explained, ".2f")
        st.latex(rf"\text{{variance explained, \%}} = {shares}")
        st.latex(f"T = {latex_matrix(space.transform, '.6f')}")


def _marking(method: ClassicSkin, photo: Photo) -> None:
    training = method.training
    axes, distances = _step_pictures(training, photo)
    with step(
        "3. Turn the photo's colors",
        "T gives each pixel three new coordinates. p₁ runs along skin, mostly from light to dark. "
        "p₂ and p₃ say how unlike skin a color is.",
        r"p = T\,(\text{pixel} - \text{mean})",
        classic.coordinates,
    ):
        st.html(axes)

    with step(
        "4. Keep what is near the axis",
        "Ignore p₁, since skin may be light or dark. A pixel is skin if its distance from that "
        "first axis is under the threshold.",
        r"\text{distance} = \sqrt{p_2^2 + p_3^2}",
        (classic.distance_from_axis, classic.in_cylinder),
        controls=["threshold"],
    ):
        left, right = show.row(2)
        with left:
            st.html(layers.large("", "Distance from the axis"))
            viewer.view(distances, key="distance", alt="Each pixel's distance from the skin axis")
            show.color_bar("0", f"{FAR} or more")
        with right:
            views.show_marked(method, photo, "near")

    with step(
        "5. Follow one pixel",
        "**Point at the photo.** The pixel's red, green and blue go through steps 3 and 4. Find "
        "skin that the model misses, and something that it mistakes for skin.",
        controls=["threshold"],
    ):
        left, right = show.row(2, min_width=260)
        with left:
            colorspace.point_at(photo, "pixel")
        with right:
            colorspace.arithmetic(training, photo, "pixel")

    with step(
        "6. The rule is a cylinder",
        "Every color is a point in a cube. Those near the axis fill a cylinder, whose radius is "
        "the threshold. **Point at the photo** to find a pixel in the cube, and drag the cube to "
        "turn it.",
        controls=["threshold"],
    ):
        left, right = st.columns([1, 3], vertical_alignment="center")
        with left, st.container(key="beside-the-cube"):
            colorspace.point_at(photo, "point")
        with right:
            colorspace.cylinder(training, photo, "RGB", "point")


@cached("Drawing the steps")
def _problem() -> tuple[bytes, bytes]:
    photo = sample_photo(LINE_UP)
    mask = true_mask(photo)
    assert mask
    return show.encode(photo.pixels), show.encode(mask_of(photo, mask))


@cached("Drawing the steps")
def _step_pictures(training: Training, photo: Photo) -> tuple[str, Layer]:
    pixels = views.small(photo, views.STEP_SIDE)
    p = training.space.project(pixels)
    axes = {name: stretch(p[..., axis]) for axis, name in enumerate(colorspace.VIEWS["PCA"])}
    axes["All three, as RGB"] = np.dstack(list(axes.values()))
    return strip(axes), layers.picture(colorize(training.space.distance(pixels), 0, FAR))


@cached("Auditing")
def _acceptance(training: Training) -> Layer:
    return plots.acceptance("threshold", work.classic_audits(training))
