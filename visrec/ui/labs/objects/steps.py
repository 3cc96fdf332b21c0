"""The Steps tab: from pixels to a match, for the picture in view."""

from typing import NamedTuple

import numpy as np
import streamlit as st

from visrec.core import matchers
from visrec.core.histograms import ColorBins, counted_colors, joint_bins
from visrec.core.ridge import fit_ridge
from visrec.core.speed import sample_pixels
from visrec.data.arrays import Image, Mask, shrink
from visrec.data.collection.items import Item
from visrec.data.images import GROUND
from visrec.objects import explain, refined
from visrec.objects.classic import (
    chi_square,
    closest_view,
    color_histogram,
    euclidean,
    intersection,
    spread_to_neighbors,
)
from visrec.plots.gallery import strip
from visrec.plots.overlays import colorize
from visrec.ui.kit import page, show
from visrec.ui.kit.text import plain
from visrec.ui.labs.objects import work
from visrec.ui.labs.objects.plots import histogram_cloud, shared_bins, squared
from visrec.ui.server.cache import cached

_SIDE = 280
_COLORS = 10_000  # enough to color the fullest bins

# For each measure: what it does, its formula, and its code.
_MEASURES = {
    "intersection": (
        "The score is the share of pixels that the two histograms have in common.",
        r"s = \textstyle\sum_j \min(I_j, M_j)",
        (intersection, closest_view),
    ),
    "euclidean": (
        "The score is minus the straight-line distance, so the fullest bins decide.",
        r"s = -\sqrt{\textstyle\sum_j (I_j - M_j)^2}",
        (euclidean, closest_view),
    ),
    "chi-square": (
        "Each difference is weighed against the size of its bin, so rare colors count too.",
        r"s = -\frac12 \sum_j \frac{(I_j - M_j)^2}{I_j + M_j}",
        (chi_square, closest_view),
    ),
    "cross-bin": (
        "Both histograms are blurred first, so a color that slips into the next bin still counts.",
        r"s = -\sqrt{(I - M)^\top A\,(I - M)}",
        (spread_to_neighbors, euclidean, closest_view),
    ),
    "gaussian": (
        "Each class has a mean and a variance for each bin. The score is the log density.",
        r"s = \textstyle\sum_j \log \mathcal N(I_j;\, M_j, \sigma_j^2)",
        (matchers.log_density, matchers.fit_gaussians),
    ),
}


class _Drawn(NamedTuple):
    label: str
    filled: int
    size: int
    in_common: float
    quantized: bytes
    view: bytes
    where: str
    cloud: str
    bars: str


def steps(bench: work.Bench, query: work.LitPicture) -> None:
    classic = bench.classic.fair_to(query.item)
    drawn = _draw(classic, query)
    with page.step(
        "1. Count the colors",
        f"Each pixel falls in one of {drawn.size:,} bins, and this picture fills {drawn.filled:,}. "
        "Transparent pixels and those outside the box do not count. Drag the cloud to turn it.",
        r"I_j = \frac{\text{pixels in bin } j}{\text{all pixels}}",
        (ColorBins.of_colors, joint_bins, color_histogram),
    ):
        left, right = st.columns([1, 2], vertical_alignment="center")
        with left:
            show.picture(drawn.quantized, "Each pixel in its bin's color")
        with right:
            show.chart(drawn.cloud, key="object-cloud", alt="The histogram, a ball for each bin")

    text, formula, source = _MEASURES[
        "gaussian" if classic.object_model == "gaussian" else classic.measure
    ]
    with page.step(
        "2. Compare with each model",
        f"{text} The closest is **{plain(drawn.label)}**. The solid parts of the bars are in both "
        f"histograms: {drawn.in_common:.0%} of the pixels.",
        formula,
        source,
    ):
        left, right = st.columns([1, 3], vertical_alignment="center")
        with left:
            show.picture(drawn.view, f"Closest view of {drawn.label}")
        with right:
            show.chart(drawn.bars, key="object-bins", alt="The bins that picture and model share")

    with page.step(
        "3. See where it matched",
        "Back-projection gives each pixel the ratio of its bin in the model to its bin in the "
        "picture. If the background is bright, the match was made for the wrong reason.",
        r"R_j = \min(M_j / I_j,\ 1)",
        explain.back_project,
    ):
        st.html(drawn.where)
        show.color_bar("not in the model", "fully in it")

    with page.step(
        "4. What the refined method adds",
        "It takes out the color of the light and favors the center. Besides colors, it counts "
        "which colors touch and what small patches look like. Ridge regression then learns which "
        "of these tell your classes apart.",
        r"W = X^\top (X X^\top + \lambda I)^{-1} Y",
        (refined.look_at, refined.ObjectAppearance.__call__, fit_ridge),
    ):
        st.html(_as_refined_sees(query))


@cached("Drawing")
def _draw(classic: work.ClassicObjects, query: work.LitPicture) -> _Drawn:
    item = query.item
    comparison = explain.compare(classic.model(), item.image, item.mask)
    bins = comparison.bins
    view = _view_like(classic, comparison)
    own, other = counted_colors(item.image, item.mask), counted_colors(view.image, view.mask)
    both = sample_pixels(np.concatenate([own, other])[None], _COLORS)
    image, mask = shrink(item.image, _SIDE), shrink(item.mask, _SIDE)
    quantized = explain.quantize(bins, image, mask if mask.any() else None)
    support = explain.back_project(comparison, image, mask)
    histogram = color_histogram(item.image, bins, item.mask)
    spotlit = (image * (0.1 + 0.9 * support[..., None])).astype(np.uint8)
    where = {
        "Picture": _framed(image, mask),
        "The ratio R": _framed(colorize(support, 0, 1), mask),
        f"What {comparison.label} accounts for": _framed(spotlit, mask),
    }
    return _Drawn(
        comparison.label,
        int(np.count_nonzero(histogram)),
        bins.size,
        float(comparison.shared.sum()),
        show.encode(squared(quantized)),
        show.encode(squared(shrink(view.image, _SIDE))),
        strip(where),
        histogram_cloud(bins, histogram, explain.bin_colors(bins, own)).to_json(),
        shared_bins(comparison, explain.bin_colors(bins, both)).to_json(),
    )


def _view_like(classic: work.ClassicObjects, comparison: explain.HistogramPair) -> Item:
    """The training picture of the matched class that is most like the model's histogram."""
    train = classic.train
    members = np.flatnonzero(np.array(train.labels) == comparison.label)
    views = classic.features(train)[members, : comparison.bins.size]
    return train.items[members[matchers.cosine(comparison.model[None], views).argmax()]]


@cached("Drawing")
def _as_refined_sees(query: work.LitPicture) -> str:
    item = query.item
    look = refined.look_at(item.image, item.mask)
    balanced = np.moveaxis(look.balanced, 0, -1).clip(0, 255).astype(np.uint8)
    pictures = {
        "Under white light": balanced,
        "How much each pixel counts": colorize(look.weights, 0, 1),
        "Green to red": colorize(-look.opponent[1], -1, 0, "PiYG"),
        "Blue to yellow": colorize(look.opponent[2], 0, 1, "Cividis"),
    }
    return strip({name: _framed(picture, look.weights > 0) for name, picture in pictures.items()})


def _framed(picture: Image, mask: Mask) -> Image:
    """On a square gray ground, which also stands in for the pixels that do not count."""
    if not mask.all():
        picture = np.where(mask[..., None], picture, np.array(GROUND, np.uint8))
    return squared(picture)
