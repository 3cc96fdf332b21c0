"""The Steps tab: from pixels to a match, for the picture in view."""

from functools import partial

import streamlit as st

from visrec.core import color, matchers
from visrec.core.histograms import ColorBins, joint_bins
from visrec.objects import explain
from visrec.objects.classic import (
    chi_square,
    closest_view,
    color_histogram,
    euclidean,
    intersection,
    spread_to_neighbors,
)
from visrec.objects.reject import classic_threshold
from visrec.ui.kit import answers, page, show, verdicts, viewer
from visrec.ui.labs.objects import drawings, work
from visrec.ui.labs.objects.light import LitPicture
from visrec.ui.labs.objects.result import classic_verdict

# For each measure: what it does, its formula, and its code.
_MEASURES = {
    "intersection": (
        "The score s is the share of pixels that they have in common.",
        r"s = \textstyle\sum_j \min(I_j, M_j)",
        (intersection, closest_view),
    ),
    "euclidean": (
        "The score s is minus the distance between them.",
        r"s = -\sqrt{\textstyle\sum_j (I_j - M_j)^2}",
        (euclidean, closest_view),
    ),
    "chi-square": (
        "The score s weighs each difference against the size of its bin.",
        r"s = -\frac12 \sum_j \frac{(I_j - M_j)^2}{I_j + M_j}",
        (chi_square, closest_view),
    ),
    "cross-bin": (
        "In the score s, A lets a color count in the next bin too.",
        r"s = -\sqrt{(I - M)^\top A\,(I - M)}",
        (spread_to_neighbors, euclidean, closest_view),
    ),
    "gaussian": (
        "The score s is a log density, with a variance σ² for each bin.",
        r"s = \textstyle\sum_j \log \mathcal N(I_j;\, M_j, \sigma_j^2)",
        (matchers.log_density, matchers.fit_gaussians),
    ),
}


def steps(bench: work.Bench, query: LitPicture) -> None:
    with page.step(
        "The problem",
        "We have a few training pictures of each object. Which of them is in a new picture, if "
        "any? The textbook's idea is that colors stay the same when an object turns or moves.",
        controls=("picture",),
    ):
        left, right = st.columns([1, 2], vertical_alignment="center")
        with left:
            viewer.view(query.layer, key="problem", alt="The new picture")
        right.html(answers.class_cards(bench.collection.train, 115))
    _counting(bench.classic.fair_to(query.item), query)
    _matching(bench, query)
    _failures(bench.classic, query)


def _counting(classic: work.ClassicObjects, query: LitPicture) -> None:
    with page.step(
        "1. Sort the colors into bins",
        "Cut each axis of the color space into parts. Each little box is a bin, and all colors in "
        "it count as one. Here, each pixel is painted in its bin's color.",
        source=(ColorBins.of_colors, joint_bins),
        controls=("bins", "color-space"),
    ):
        picture, sentence = drawings.binned(classic.with_bins(1), query)  # alike for any
        left, right = show.row(2)
        with left:
            viewer.view(picture, key="binned", alt="Each pixel in its bin's color")
        with right:
            viewer.view(sentence, key="binned-count")

    fullest = drawings.fullest_bins(classic, query)
    with page.step(
        "2. Count each bin's pixels",
        "The histogram I holds the share of the pixels in each bin j. These are the fullest bins. "
        "**Point at a bar** to light up its pixels, or at a pixel to find its bar.",
        r"I_j = \frac{\text{pixels in bin } j}{\text{all pixels}}",
        color_histogram,
    ):
        left, right = show.row(2, min_width=220)
        with left:
            viewer.view(*fullest.picture, key="bin-pixels", alt="The pixels of one bin")
        with right:
            viewer.view(*fullest.bars, key="bin-bars", alt="The fullest bins")
            viewer.view(fullest.sentence, key="bin-count")

    with page.step(
        "3. The histogram is all that is kept",
        "Each ball is a bin at its place in the color space, and a larger one holds more pixels. "
        "Where the pixels were in the picture is forgotten. Drag the cloud to turn it.",
        controls=("color-space",),
    ):
        show.chart(fullest.cloud, key="object-cloud", alt="The histogram, a ball for each bin")


def _matching(bench: work.Bench, query: LitPicture) -> None:
    classic = bench.classic
    measure = "gaussian" if classic.object_model == "gaussian" else classic.measure
    text, formula, source = _MEASURES[measure]
    with page.step(
        "4. Compare with each model",
        f"A model M is the histogram of a known object. Compare I with each M. {text}",
        formula,
        source,
        controls=("light", "bins"),
    ):
        verdicts.follow(partial(drawings.compared, classic, query), "compared")

    with page.step(
        "5. Answer, or reject",
        "Some model is always the closest, even for an object that was never shown. So a score "
        "below the threshold, the dashed line, is rejected as “unknown”. Strictness moves it.",
        source=classic_threshold,
        controls=("strictness", "picture"),
    ):
        classic_verdict(bench, query, "step")


def _failures(classic: work.ClassicObjects, query: LitPicture) -> None:
    with page.step(
        "Where it fails: the backdrop",
        "Every pixel counts, also those behind the object. Back-projection marks each pixel by "
        "how much of its bin the model has, R. A marked backdrop is a match for the wrong reason.",
        r"R_j = \min(M_j / I_j,\ 1)",
        explain.back_project,
        controls=("picture",),
    ):
        st.html(drawings.back_projection(classic, query))

    with page.step(
        "Where it fails: the light",
        "**Dim the light.** The pixels slide into other bins, so the picture no longer matches "
        "even itself. The rg space divides the brightness out, but cannot tell black from white.",
        r"r = \frac{R}{R + G + B} \quad g = \frac{G}{R + G + B}",
        (color.relight, color.rgb_to_chromaticity),
        controls=("light",),
    ):
        left, right = show.row(2)
        with left:
            viewer.view(query.layer, key="relit", alt="The picture under this light")
        with right:
            kept = drawings.survival(classic.histograms, query.picture, query.warmth)
            viewer.view(kept, key="survival")
