"""The Steps tab: the classic method, then the refined one."""

import numpy as np
import streamlit as st

from visrec import skin
from visrec.core.patch_heads import head_odds
from visrec.core.pca import principal_axes
from visrec.data.arrays import resize, shrink
from visrec.plots.gallery import strip
from visrec.plots.overlays import colorize, outline, stretch
from visrec.skin import classic
from visrec.skin.refined import adaptive, color_model
from visrec.ui.kit import show
from visrec.ui.kit.page import reporting, step
from visrec.ui.kit.text import latex_matrix
from visrec.ui.labs.network.steps import TokenPictures, network_steps, token_pictures
from visrec.ui.labs.skin import plots, work
from visrec.ui.labs.skin.work import Training
from visrec.ui.pickers.photos import Photo
from visrec.ui.server.cache import cached

FAR = 100  # the distance at the end of the color bar


def classic_steps(training: Training, photo: Photo) -> None:
    space = training.space
    with step(
        "1. Center the skin colors",
        f"The rows of A are {space.count:,} skin colors as R, G, B, less their mean.",
        r"C = A^\top A",
        skin.textbook if training.digest == work.SHIPPED else skin.fit_colorspace,
    ):
        st.latex(rf"\text{{mean}} = {latex_matrix(space.mean)}")
        st.latex(f"C = {latex_matrix(space.gram, ',.2f')}")

    with step(
        "2. Find the axes",
        "The rows of T are C's unit eigenvectors, largest eigenvalue first.",
        r"C\,t_i = \lambda_i\,t_i",
        (classic.find_axes, principal_axes),
    ):
        st.latex(rf"\lambda = {latex_matrix(space.eigenvalues, ',.2f')}")
        shares = latex_matrix(100 * space.variance_explained, ".2f")
        st.latex(rf"\text{{variance explained, \%}} = {shares}")
        st.latex(f"T = {latex_matrix(space.transform, '.6f')}")

    axes, distances = _step_pictures(training, photo)
    with step(
        "3. Turn the photo's colors",
        "p₁ runs along skin, mostly from light to dark. p₂ and p₃ say how unlike skin a color is.",
        r"p = T\,(\text{pixel} - \text{mean})",
        classic.coordinates,
    ):
        st.html(axes)

    with (
        step(
            "4. Keep what is near the axis",
            "Skin is every pixel whose distance is under the threshold.",
            r"\text{distance} = \sqrt{p_2^2 + p_3^2}",
            (classic.distance_from_axis, classic.in_cylinder),
        ),
        st.container(width=340),
    ):
        show.picture(distances, "Distance from the skin axis")
        show.color_bar("0", f"{FAR} or more")


def refined_steps(photo: Photo) -> None:
    with (
        step(
            "The refined method: every tone, then this photo",
            "A color model of all human tones gives a first guess. The faces then show this "
            "photo's own skin, and where bodies are. Bayes' rule weighs each color on the faces "
            "against the rest of the photo, and the result is smoothed along edges.",
            r"\text{odds} \propto \frac{P(\text{color} \mid \text{skin})}"
            r"{P(\text{color} \mid \text{rest})} \cdot \text{odds}_\text{place}",
            (color_model.color_odds, adaptive.weigh_evidence, adaptive.adapted_odds),
        ),
        reporting(),
    ):
        st.html(_stage_pictures(photo))
        show.color_bar("Not skin: 0", "1: skin")


def pretrained_steps(photo: Photo) -> None:
    pictures, stages = _network_pictures(photo)
    network_steps(pictures)
    with step(
        "Pretrained 4. Ask each patch whether it is skin",
        "A logistic regression on the tokens, fitted on other photos, gives each patch its odds of "
        "skin. It tells a hand from a desk of the same color, but patches are coarse. So the "
        "colors that it points to, and the refined method, are added to find the outline.",
        r"\text{log odds} = w \cdot x + b",
        (head_odds, skin.skin_map_pretrained),
    ):
        st.html(stages)
        show.color_bar("Not skin: 0", "1: skin")


@cached("Drawing the steps")
def _step_pictures(training: Training, photo: Photo) -> tuple[str, bytes]:
    p = training.space.project(shrink(photo.pixels, 480))
    axes = {name: stretch(p[..., axis]) for axis, name in enumerate(plots.VIEWS["PCA"])}
    axes["All three, as RGB"] = np.dstack(list(axes.values()))
    distances = colorize(training.space.distance(photo.pixels), 0, FAR)
    return strip(axes), show.encode(distances)


@cached("Drawing the steps")
def _stage_pictures(photo: Photo) -> str:
    result = work.skin_map(photo)
    pictures = {
        "Faces found" if result.faces else "No clear face": outline(result.photo, result.faces),
        "By color alone": colorize(result.by_color, 0, 1),
        "By place alone": colorize(result.by_place, 0, 1),
        "All together": colorize(result.probability, 0, 1),
    }
    return strip(pictures)


@cached("Drawing the steps")
def _network_pictures(photo: Photo) -> tuple[TokenPictures, str]:
    found = work.token_map(photo)
    stages = {
        "By the network alone": resize(found.by_network, *found.probability.shape),
        "By its skin's colors": found.by_own_colors,
        "By the refined method": found.by_refined,
        "All together": found.probability,
    }
    pictures = {name: colorize(chance, 0, 1) for name, chance in stages.items()}
    return token_pictures(photo.pixels, found.tokens), strip(pictures)
