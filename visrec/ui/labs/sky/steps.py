"""The lecture's first half: the problem, the classic method, and where it fails."""

import streamlit as st

from visrec import sky
from visrec.core import kmeans
from visrec.data.arrays import shrink
from visrec.plots import layers
from visrec.plots.gallery import Tile, gallery, strip
from visrec.plots.layers import Layer
from visrec.plots.overlays import Color, colorize
from visrec.sky.classic import distances, is_sky, nearest_word, sky_margin
from visrec.ui.kit import show, viewer
from visrec.ui.kit.page import step
from visrec.ui.labs.segment.steps import show_problem
from visrec.ui.labs.sky import views, work
from visrec.ui.labs.sky.inputs import TEST_SAMPLES, labeled_samples
from visrec.ui.labs.sky.plots import swatches, two_tone
from visrec.ui.labs.sky.settling import show_settling
from visrec.ui.labs.sky.views import WORD, K
from visrec.ui.labs.sky.work import ClassicSky, Labeled, Training, labels_of
from visrec.ui.pickers.photos import Photo
from visrec.ui.server.cache import cached

WIDE_MARGIN = 60  # RGB levels at the ends of the color bar
SHOWN_PHOTOS = 12


def classic_steps(classic: ClassicSky, judged: Labeled, color: Color) -> None:
    with step(
        "The problem",
        "Given a photo, say of every pixel whether it is sky. We score the answer by **IoU**, "
        "intersection over union: the pixels that both it and the true mask call sky, divided by "
        "those that either does. 1 is perfect.",
    ):
        show_problem(*_problem(judged if judged.mask else labeled_samples(TEST_SAMPLES)[0]))
    _learning(classic, judged.photo)
    sweep = views.by_k(classic, judged)

    with step(
        "4. Take the nearest word's class",
        "Replace every pixel with its nearest word. If that is a sky word, the pixel is sky. "
        "Drag k, and watch the photo's colors and the answer change together.",
        source=(distances, nearest_word, is_sky),
        controls=[K],
    ):
        left, right = show.row(2)
        with left:
            viewer.view(sweep.captions, key="redrawn-count")
            viewer.view(sweep.redrawn, key="redrawn", alt="The photo, redrawn in its words")
        with right:
            viewer.view(sweep.scores, key="nearest-score")
            views.show_sky(judged.photo, sweep.found, color, "nearest")

    with step(
        "5. See how close the call was",
        "Let d be a pixel's distance from the nearest word of a class. The **margin** is how much "
        "nearer the sky is. Where the picture is pale, a slight change of color flips the answer.",
        r"\text{margin} = d_{\text{not sky}} - d_{\text{sky}}",
        sky_margin,
    ):
        viewer.view(_margin(classic, judged.photo), key="margin", alt="Each pixel's margin")
        show.color_bar(f"−{WIDE_MARGIN}: not sky", f"+{WIDE_MARGIN}: sky", "RdBu")

    with step(
        "Where it fails",
        "A word is only a color. Water, snow and white walls have the sky's colors, and a dark "
        "cloud has the ground's. Does any k get rid of the errors?",
        controls=[K],
    ):
        views.show_errors(sweep, judged)


def _learning(classic: ClassicSky, photo: Photo) -> None:
    with step(
        "1. Label some pixels",
        "The method learns from pixels that are labeled sky (blue) or not sky (orange). The "
        "samples' masks are *model-labelled*: an AI model drew them, not a person.",
    ):
        st.html(_training_gallery(classic.training))

    with step(
        "2. Find k colors for each class",
        "k-means sums up a class in k colors, its **words** w (large dots). **Press play.** Each "
        "round ties every color x (small dots) to its nearest word, then moves each word to the "
        "mean of its colors.",
        r"\text{minimize} \sum_x \min_i \lVert x - w_i \rVert^2",
        (sky.fit_words, kmeans.kmeans_rounds, kmeans.kmeans_plus_plus, kmeans.lloyd),
        controls=[K],
    ):
        show_settling(classic)

    with step(
        "3. Meet the words",
        "**Point at a word** to light up the pixels that are nearest to it, or at a pixel to find "
        "its word. Which sky words also light up something else?",
        controls=[K],
    ):
        views.show_words(classic, photo, swatches(classic.fit(), WORD))


@cached("Drawing the steps")
def _problem(example: Labeled) -> tuple[bytes, bytes]:
    return show.encode(work.view(example.photo)), show.encode(work.true_mask(example))


@cached("Drawing the labels")
def _training_gallery(training: Training) -> str:
    shown = []
    for one in training[:SHOWN_PHOTOS]:
        in_sky, known = labels_of(one)
        detail = f"{in_sky.mean():.0%} sky, {(known & ~in_sky).mean():.0%} not sky"
        small = (shrink(each, 360) for each in (one.photo.pixels, in_sky, known & ~in_sky))
        shown.append((two_tone(*small), one.photo.name, detail))
    if len(shown) <= 3:
        return strip({f"{name}: {detail}": picture for picture, name, detail in shown})
    cards = [[Tile(*each)] for each in shown]
    if len(training) > SHOWN_PHOTOS:
        cards.append([Tile(None, f"and {len(training) - SHOWN_PHOTOS} more")])
    return gallery(cards, card_width=150)


@cached("Drawing the steps")
def _margin(classic: ClassicSky, photo: Photo) -> Layer:
    margin = classic.fit().margin(shrink(photo.pixels, 400))
    return layers.picture(colorize(margin, -WIDE_MARGIN, WIDE_MARGIN, "RdBu"))
