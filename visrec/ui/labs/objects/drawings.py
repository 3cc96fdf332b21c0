"""What the classic steps show, as layers that follow the light, the bins and the pointer."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from visrec.core.histograms import SPACES, counted_colors, even_bins
from visrec.core.speed import sample_pixels
from visrec.data.arrays import Image, shrink
from visrec.data.collection.items import Collection, Item
from visrec.objects import explain
from visrec.objects.classic import color_histogram
from visrec.objects.experiments import unchanged_by_light
from visrec.objects.recount import BIN_COUNTS
from visrec.plots import layers, ranking, sketch
from visrec.plots.gallery import strip
from visrec.plots.layers import Layer
from visrec.ui.kit import answers
from visrec.ui.labs.objects import plots, work
from visrec.ui.labs.objects.light import LIGHTS, LitPicture
from visrec.ui.server.cache import cached

_SIDE = 300
_COLORS = 4000  # enough to color the fullest bins, and for a share in whole percent


@cached("Drawing")
def binned(classic: work.ClassicObjects, query: LitPicture) -> tuple[Layer, Layer]:
    """The picture in its bins' colors, and its fullest bins, for each number of bins."""
    item, pictures, sentences = _small(query.item), [], []
    colors = counted_colors(item.image, item.mask)
    for count in BIN_COUNTS:
        bins = classic.with_bins(count).describer.bins
        pictures.append(plots.squared(explain.quantize(bins, item.image, item.mask)))
        shares = color_histogram(query.item.image, bins, query.item.mask)
        fullest = plots.fullest(shares)
        bars = plots.bars(shares[fullest], explain.bin_colors(bins, colors)[fullest])
        words = f"This picture's pixels fall in {np.count_nonzero(shares):,} of them."
        shape = " × ".join(map(str, bins.shape))
        sentences.append(bars + ranking.figure(f"{shape} = {bins.size:,} bins", words))
    return layers.pictures("bins", pictures), layers.frames("bins", sentences)


class FullestBins(NamedTuple):
    picture: tuple[Layer, ...]
    bars: tuple[Layer, ...]
    sentence: Layer
    cloud: str


@cached("Drawing")
def fullest_bins(classic: work.ClassicObjects, query: LitPicture) -> FullestBins:
    """The dial "bin" counts the bars from the fullest. One more stop stands for all the rest."""
    item, small, bins = query.item, _small(query.item), classic.describer.bins
    shares = color_histogram(item.image, bins, item.mask)
    colors = explain.bin_colors(bins, counted_colors(item.image, item.mask))
    fullest = plots.fullest(shares)
    count, bar_of_bin = len(fullest), np.full(bins.size, len(fullest))
    bar_of_bin[fullest] = range(count)
    bars = plots.squared(np.where(small.mask, bar_of_bin[bins.of_pixels(small.image)], -1), -1)

    pixels = int(item.mask.sum())
    names = [*(plots.bin_name(bins, j) for j in fullest), "All the emptier bins together"]
    parts = [*shares[fullest], 1 - shares[fullest].sum()]
    sentences = [
        ranking.figure(f"{round(part * pixels):,} of {pixels:,} pixels = {part:z.1%}", name)
        for name, part in zip(names, parts, strict=True)
    ]
    return FullestBins(
        (
            layers.picture(plots.squared(small.image)),
            layers.faded(layers.tint("bin", bars, "at", sketch.LIT), 0.85),
            layers.pointer("bin", np.where(bars < 0, count, bars)),
        ),
        (
            layers.frames("", [plots.bars(shares[fullest], colors[fullest])]),
            layers.frames("bin", [sketch.lit_bar(bar, count) for bar in range(count + 1)]),
            layers.pointer("bin", [range(count)], start=(0, 0), ring=False),
        ),
        layers.frames("bin", sentences),
        plots.histogram_cloud(bins, shares, colors).to_json(),
    )


@cached("Drawing")
def compared(classic: work.ClassicObjects, query: LitPicture, in_full: bool) -> Layer:
    """The picture's histogram over its closest model's, each beside its picture."""
    frames = {"light": _compared(classic, query.in_every_light)}
    if in_full:
        waiting = ranking.waiting(frames["light"][query.place])
        frames["bins"] = [
            _compared(other, query.in_every_light)[query.place] if other else waiting
            for other in classic.by_bins()
        ]
    return layers.frames_by_dial(frames)


@cached("Drawing")
def _compared(classic: work.ClassicObjects, lit: Collection) -> Sequence[str]:
    classic, frames = classic.fair_to(lit.items[0]), []
    pairs = explain.compare_each(classic.model(), classic.features(lit))
    views = explain.most_alike(pairs, classic.examples())
    for item, pair, view in zip(lit.items, pairs, views, strict=True):
        both = item, classic.train.items[view]
        colors = explain.bin_colors(pair.bins, np.concatenate([_colors(each) for each in both]))
        frames.append(plots.shared_bins(pair, colors, [answers.thumbnail(i.image) for i in both]))
    return frames


@cached("Drawing")
def back_projection(classic: work.ClassicObjects, query: LitPicture) -> str:
    item, small = query.item, _small(query.item)
    classic = classic.fair_to(item)
    pair = explain.compare(classic.model(), item.image, item.mask)
    support = explain.back_project(pair, small.image, small.mask)
    (view,) = explain.most_alike([pair], classic.examples())
    pictures = {
        "The picture": small.image,
        "Marked where it matched": plots.marked(small.image, support),
        f"The closest: {pair.label}": classic.train.items[view].image,
    }
    return strip({name: plots.squared(picture) for name, picture in pictures.items()})


@cached("Changing the light")
def survival(histograms: work.HistogramSettings, picture: Collection, warmth: float) -> Layer:
    colors: Image = _colors(picture.items[0])[None]
    bins = {space: even_bins(space, histograms.in_space(space).bins) for space in SPACES}
    frames = (
        plots.survival({s: unchanged_by_light(bins[s], colors, None, stops, warmth) for s in bins})
        for stops in LIGHTS
    )
    return layers.frames("light", frames)


def _colors(item: Item) -> Image:
    return sample_pixels(counted_colors(item.image, item.mask)[None], _COLORS)


def _small(item: Item) -> Item:
    mask = shrink(item.mask, _SIDE)
    return replace(item, image=shrink(item.image, _SIDE), mask=mask if mask.any() else ~mask)
