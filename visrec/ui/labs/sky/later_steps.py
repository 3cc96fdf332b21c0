"""The lecture's second half: the ladder, the refined method and the pretrained one."""

import streamlit as st
from scipy.special import expit

from visrec import sky
from visrec.data.arrays import Floats, Mask, resize
from visrec.plots import layers
from visrec.plots.gallery import strip
from visrec.plots.layers import Layer
from visrec.plots.overlays import Color, colorize
from visrec.sky.ladder import SCORES_FILE, Surveys, beyond_classic, fit_ladder, surveys_by_stop
from visrec.sky.pretrained import patch_odds
from visrec.sky.refined import cues
from visrec.ui.kit import show
from visrec.ui.kit.ladder import DIAL
from visrec.ui.kit.page import step
from visrec.ui.labs.network.steps import TokenPictures, network_steps, token_pictures
from visrec.ui.labs.segment.steps import scored_ladder
from visrec.ui.labs.sky import views, work
from visrec.ui.labs.sky.work import ClassicSky, PretrainedSky, RefinedSky, Training
from visrec.ui.pickers.photos import Photo
from visrec.ui.server.cache import cached

IDEAS = {
    "classic": ("Color words", "Color is all that the classic method knows."),
    "cues": (
        "Texture and place",
        "Sky is smooth, high up and open to the top. The same labels now teach that too.",
    ),
    "prior": (
        "A first guess",
        "A small network that saw 500 other photos guesses first, and the labels correct it.",
    ),
    "neighbors": (
        "A second look",
        "Each place also hears what was guessed around it: what lies under a shore is no sky.",
    ),
    "whole photo": (
        "The whole photo",
        "Does it have any sky at all? Do bare trees hide some? Doubt can cost real sky, too.",
    ),
    "edges": ("Smoothing", "The outline follows the photo's own edges. This is Refined."),
}
TEST_SETS = {"Mixed scenes": "mixed", "Airplanes": "planes"}
SCORE = "IoU on {photos} public photos, after training on 10 others (k is 10)."
SHOWN_CUES = {
    "texture": "Texture",
    "height": "Height in the photo",
    "strongest edge above": "Strongest edge above",
    "barrier to the top": "Edges to cross to reach the top",
}


def refined_steps(classic: ClassicSky, photo: Photo, color: Color) -> None:
    with step(
        "From Classic to Refined",
        "Switch on one idea at a time, and watch the picture and the test score. Does every idea "
        "help, on both sets of test photos?",
        source=(surveys_by_stop, fit_ladder, beyond_classic),
    ):
        masks = layers.faded(_ladder(classic, photo) | {"color": color}, views.OPACITY)
        scored_ladder(IDEAS, SCORES_FILE, TEST_SETS, SCORE, views.backdrop(photo), masks)

    with step(
        "Refined 1. Look beyond color",
        "A lake can have the sky's very color. But it ripples, lies low, and has a shore above it. "
        "Such measurements are called **cues**, and these are four of them.",
        source=cues.measure_cues,
    ):
        st.html(_cue_pictures(photo))
        show.color_bar("Low", "High")

    with step(
        "Refined 2. Correct a first guess",
        "From a place's cues x, a small network makes a first guess: the **prior**. Each labeled "
        "place xᵢ then adds a vote aᵢ for whatever resembles it, so a few strokes are enough.",
        r"\text{prior}(x) + \sum_i a_i\, e^{-\lVert x - x_i \rVert^2 / 2}",
        (sky.SkyModel.log_odds, sky.SkyModel.probability),
    ):
        st.html(_stage_pictures(RefinedSky(classic.training), photo))
        show.color_bar("Surely not sky", "Surely sky", "RdBu")


def pretrained_steps(method: PretrainedSky, photo: Photo) -> None:
    network_steps(_token_pictures(photo))
    with step(
        "Pretrained 4. Ask each patch whether it is sky",
        "Logistic regression, trained on other photos, makes a first guess from each token x. "
        "Your labels correct it with weights w. Patches are coarse, so the refined method then "
        "finds the outline.",
        r"\text{log odds of sky} = \text{prior}(x) + w \cdot x",
        (sky.fit_pretrained, patch_odds),
    ):
        st.html(_patch_stages(method, photo))
        show.color_bar("Surely not sky", "Surely sky", "RdBu")


@cached("Climbing the ladder")
def _ladder(classic: ClassicSky, photo: Photo) -> Layer:
    return layers.masks(DIAL, [classic.mask(photo), *_later_masks(classic.training, photo)])


@cached("Climbing the ladder")
def _later_masks(training: Training, photo: Photo) -> list[Mask]:
    return list(beyond_classic(work.view(photo), _models(training), _surveys(photo)).values())


@cached("Climbing the ladder")
def _models(training: Training) -> dict[str, sky.SkyModel]:
    photos, masks, known = work.examples(training)
    return fit_ladder(photos, masks, [_surveys(one.photo) for one in training], known=known)


@cached("Climbing the ladder")
def _surveys(photo: Photo) -> Surveys:
    return surveys_by_stop(work.survey(photo))


@cached("Drawing the steps")
def _cue_pictures(photo: Photo) -> str:
    found = work.survey(photo).cues
    maps = {
        caption: resize(found[name], *work.view(photo).shape[:2])
        for name, caption in SHOWN_CUES.items()
    }
    return strip({caption: colorize(cue, cue.min(), cue.max()) for caption, cue in maps.items()})


@cached("Drawing the steps")
def _stage_pictures(refined: RefinedSky, photo: Photo) -> str:
    model, surveyed = refined.fit(), work.survey(photo)
    stages = {
        "The prior alone": expit(surveyed.cues["prior"]),
        "Corrected by the labels": expit(model.log_odds(surveyed)),
        "Smoothed along edges": model.probability(surveyed),
    }
    return _chances(stages, work.view(photo).shape)


@cached("Drawing the steps")
def _patch_stages(method: PretrainedSky, photo: Photo) -> str:
    model, surveyed = method.fit(), work.token_survey(photo)
    stages = {
        "The prior alone": expit(surveyed.prior),
        "Corrected by the labels": expit(model.log_odds(surveyed)),
        "With the outline": model.probability(surveyed),
    }
    return _chances(stages, work.view(photo).shape)


@cached("Drawing the steps")
def _token_pictures(photo: Photo) -> TokenPictures:
    return token_pictures(photo.pixels, work.token_survey(photo).tokens)


def _chances(stages: dict[str, Floats], shape: tuple[int, ...]) -> str:
    return strip(
        {name: colorize(resize(p, *shape[:2]), 0, 1, "RdBu") for name, p in stages.items()}
    )
