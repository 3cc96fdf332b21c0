"""The Steps tab: the classic method, then what the refined one and the network add."""

import streamlit as st
from scipy.special import expit

from visrec import sky
from visrec.core import kmeans
from visrec.data.arrays import Floats, resize, shrink
from visrec.plots.gallery import Tile, gallery, strip
from visrec.plots.overlays import colorize
from visrec.sky.classic import distances, is_sky, nearest_word, sky_margin
from visrec.sky.pretrained import patch_odds
from visrec.sky.refined import cues
from visrec.ui.kit import show
from visrec.ui.kit.page import step
from visrec.ui.labs.network.steps import TokenPictures, network_steps, token_pictures
from visrec.ui.labs.sky import work
from visrec.ui.labs.sky.plots import swatches, two_tone
from visrec.ui.labs.sky.work import ClassicSky, PretrainedSky, RefinedSky, Training, labels_of
from visrec.ui.pickers.photos import Photo
from visrec.ui.server.cache import cached

WIDE_MARGIN = 60  # RGB levels at the ends of the color bar
SMALL_SIDE = 400  # pixels, for the pictures that follow the k slider
SHOWN_PHOTOS = 12
SHOWN_CUES = {
    "texture": "Texture",
    "height": "Height in the photo",
    "strongest edge above": "Strongest edge above",
    "barrier to the top": "Edges to cross to reach the top",
}


def steps(classic: ClassicSky, photo: Photo) -> None:
    with step(
        "1. Split the training pixels",
        "The labels sort each pixel into sky (blue) or not sky (orange). The samples' masks are "
        "model-labelled.",
    ):
        st.html(_training_gallery(classic.training))

    with step(
        "2. Find k words on each side",
        "k-means sums up each side's colors in k centers, its visual words. Each swatch gives its "
        "word's R, G and B.",
        r"\min_{w_1 \dots w_k} \sum_{\text{pixels}} \min_i \lVert \text{pixel} - w_i \rVert^2",
        (sky.fit_words, kmeans.kmeans, kmeans.kmeans_plus_plus, kmeans.lloyd),
    ):
        st.html(swatches(classic.fit()))

    with step(
        "3. Give each pixel its nearest word",
        "The pixel takes that word's side. The margin is how much nearer the winning side is: "
        "where it is pale, a slight change of color flips the answer.",
        r"\text{margin} = d_{\text{not sky}} - d_{\text{sky}}",
        (distances, nearest_word, sky_margin, is_sky),
    ):
        redrawn, margin = _classic_pictures(classic, photo)
        left, right = show.row(2)
        with left:
            show.picture(redrawn, f"The photo in its {2 * classic.k} words")
        with right:
            show.picture(margin, "Margin, in RGB levels")
            show.color_bar(f"−{WIDE_MARGIN}: not sky", f"+{WIDE_MARGIN}: sky", "RdBu")

    with step(
        "4. The refined method looks beyond color",
        "A lake can have the sky's very color. But it ripples, lies low, and has a shore above it. "
        "These are four of the cues.",
        source=cues.measure_cues,
    ):
        st.html(_cue_pictures(photo))
        show.color_bar("low", "high")

    with step(
        "5. Your labels correct a prior",
        "A small network, fitted on a few hundred other photos, guesses from the cues. Labels "
        "overrule it for whatever resembles them, so a few strokes are enough.",
        r"\text{prior}(x) + \sum_i a_i\, e^{-\lVert x - x_i \rVert^2 / 2}",
        (sky.SkyModel.log_odds, sky.SkyModel.probability),
    ):
        st.html(_stage_pictures(RefinedSky(classic.training), photo))
        show.color_bar("not sky", "sky", "RdBu")


def pretrained_steps(method: PretrainedSky, photo: Photo) -> None:
    network_steps(_token_pictures(photo))
    with step(
        "Pretrained 4. Ask each patch whether it is sky",
        "A logistic regression on the tokens, fitted on other photos, gives each patch its odds of "
        "sky. Your labels fit a correction w. Patches are coarse, so their answer becomes the "
        "prior of step 5, which finds the outline.",
        r"\text{log odds} = \text{prior}(x) + w \cdot x",
        (sky.fit_pretrained, patch_odds),
    ):
        st.html(_patch_stages(method, photo))
        show.color_bar("not sky", "sky", "RdBu")


@cached("Drawing the labels")
def _training_gallery(training: Training) -> str:
    cards = []
    for one in training[:SHOWN_PHOTOS]:
        in_sky, known = labels_of(one)
        detail = f"{in_sky.mean():.0%} sky, {(known & ~in_sky).mean():.0%} not sky"
        small = (shrink(each, 200) for each in (one.photo.pixels, in_sky, known & ~in_sky))
        cards.append([Tile(two_tone(*small), one.photo.name, detail)])
    if len(training) > SHOWN_PHOTOS:
        cards.append([Tile(None, f"and {len(training) - SHOWN_PHOTOS} more")])
    return gallery(cards, card_width=150)


@cached("Drawing the steps")
def _classic_pictures(classic: ClassicSky, photo: Photo) -> list[bytes]:
    words, pixels = classic.fit(), shrink(photo.pixels, SMALL_SIDE)
    margin = colorize(words.margin(pixels), -WIDE_MARGIN, WIDE_MARGIN, "RdBu")
    return [show.encode(words.redraw(pixels), crisp=True), show.encode(margin)]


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
