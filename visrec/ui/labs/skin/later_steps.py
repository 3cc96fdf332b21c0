"""The lecture's second half: the ladder, the refined method and the pretrained one."""

import streamlit as st

from visrec import skin
from visrec.core.patch_heads import head_odds
from visrec.data.arrays import resize
from visrec.plots import layers
from visrec.plots.gallery import strip
from visrec.plots.layers import Layer
from visrec.plots.overlays import colorize, outline
from visrec.skin.ladder import SCORES_FILE, ladder
from visrec.skin.refined import adaptive, color_model
from visrec.ui.kit import show, viewer
from visrec.ui.kit.ladder import DIAL
from visrec.ui.kit.page import reporting, step
from visrec.ui.labs.network.steps import TokenPictures, network_steps, token_pictures
from visrec.ui.labs.segment.steps import scored_ladder
from visrec.ui.labs.skin import views, work
from visrec.ui.labs.skin.work import RefinedSkin, Training
from visrec.ui.pickers.photos import Photo
from visrec.ui.server.cache import cached

IDEAS = {
    "classic": ("The classic cylinder", "One shape in RGB has to fit all skin, in every light."),
    "color": (
        "Colors of all skin tones",
        "Histograms of every tone replace the cylinder. They find more skin, and more wood too.",
    ),
    "texture": ("Texture", "Skin is smooth, so fine detail such as hair counts against it."),
    "place": (
        "Place",
        "Skin is likelier on and below a face. With no face, the rim's colors are background.",
    ),
    "adapted": (
        "This photo's own skin",
        "The faces show skin in this very light. With no face, a region needs a clear outline.",
    ),
    "edges": ("Smoothing", "Neighbors of like color share their evidence. This is Refined."),
}
TEST_SETS = {"People": "people", "Hands": "hands"}
SCORE = "F1 on {photos} public photos, on which the ideas were tuned. Default thresholds."


def refined_steps(training: Training, refined: RefinedSkin, photo: Photo) -> None:
    with (
        step(
            "From Classic to Refined",
            "Switch on one idea at a time. The score, **F1**, is 1 for a perfect mask, and falls "
            "for skin that is missed and for anything else that is marked. Does every idea help?",
            source=ladder,
        ),
        reporting(),
    ):
        pictured = views.backdrop(photo), layers.faded(_ladder(training, photo), "opacity")
        scored_ladder(IDEAS, SCORES_FILE, TEST_SETS, SCORE, *pictured)

    with (
        step(
            "Refined 1. Weigh the evidence",
            "Bayes' rule asks how much more common a color is on skin than on the rest. That "
            "ratio multiplies the **odds** of skin, which start from where the faces are.",
            r"\text{odds} = \frac{P(\text{color} \mid \text{skin})}"
            r"{P(\text{color} \mid \text{rest})} \cdot \text{odds}_\text{place}",
            (color_model.color_odds, adaptive.weigh_evidence, adaptive.adapted_odds),
        ),
        reporting(),
    ):
        st.html(_stage_pictures(photo))
        show.color_bar("Surely not skin", "Surely skin")

    with (
        step(
            "Refined 2. Decide",
            "Each pixel now has a chance of being skin. Mark those above a threshold: a low one "
            "misses less skin, and a high one marks less of the rest.",
            source=adaptive.smoothed_chance,
            controls=["cut"],
        ),
        reporting(),
    ):
        chances = _chances(photo)
        left, right = show.row(2)
        with left:
            st.html(layers.large("", "Chance of skin"))
            viewer.view(chances, key="chance", alt="Each pixel's chance of being skin")
            show.color_bar("0", "1")
        with right:
            views.show_marked(refined, photo, "decided")


def pretrained_steps(photo: Photo) -> None:
    pictures, stages = _network_pictures(photo)
    network_steps(pictures)
    with step(
        "Pretrained 4. Ask each patch whether it is skin",
        "Logistic regression scores each token x, with weights w and an offset b learned from "
        "other photos. Patches are coarse, so the colors of the skin that they find, and the "
        "refined method, supply the outline.",
        r"\text{log odds of skin} = w \cdot x + b",
        (head_odds, skin.skin_map_pretrained),
    ):
        st.html(stages)
        show.color_bar("Surely not skin", "Surely skin")


@cached("Climbing the ladder")
def _ladder(training: Training, photo: Photo) -> Layer:
    masks = ladder(views.small(photo, views.STEP_SIDE), training.space, work.skin_map(photo))
    return layers.masks(DIAL, list(masks.values()))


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
def _chances(photo: Photo) -> Layer:
    height, width, _ = views.small(photo, views.STEP_SIDE).shape
    return layers.picture(colorize(resize(work.skin_map(photo).probability, height, width), 0, 1))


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
