"""What the scenes lab shows, as layers that follow the bins, the pointer and the ladder."""

from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from visrec import scenes
from visrec.data.arrays import shrink
from visrec.data.collection.items import Collection
from visrec.plots import layers, ranking, sketch
from visrec.plots.gallery import Tile, gallery, mosaic, patch_samples, strip
from visrec.plots.layers import Layer
from visrec.scenes import BIN_COUNTS, explain
from visrec.scenes.refined import BANDS, squeezed
from visrec.ui.kit import answers
from visrec.ui.kit.ladder import DIAL
from visrec.ui.labs.scenes import plots, work
from visrec.ui.server.cache import cached

_SIDE = 360


@cached("Drawing")
def beside_nearest(train: Collection, query: Collection) -> Layer:
    """The picture's histograms, with the nearest training picture's as an outline."""
    frames = []
    for bins in BIN_COUNTS:
        classic = work.ClassicScenes(train, bins).fair_to(query.items[0])
        nearest = next(iter(classic.nearest_by_class(query).values()))
        frames.append(plots.histograms(classic.features(query)[0], classic.views[nearest]))
    return layers.frames_by_dial({"channel-bins": frames})


@cached("Drawing")
def nearest_pair(train: Collection, query: Collection) -> Layer:
    frames = (neighbor_cards(train, query, bins, width=420) for bins in BIN_COUNTS)
    return layers.frames_by_dial({"channel-bins": list(frames)})


@cached("Finding the nearest")
def neighbor_cards(train: Collection, shown: Collection, bins: int, width: int = 260) -> str:
    cards = []
    features = work.ClassicScenes(train, bins).features(shown)
    for item, row in zip(shown.items, features, strict=True):
        classic = work.ClassicScenes(train, bins).fair_to(item)
        (position,), (distance,) = scenes.nearest_pictures(classic.model(), row[None])
        nearest = classic.train.items[position]
        mark = "" if not item.is_test else "✓ " if nearest.label == item.label else "✗ "
        found = Tile(nearest.image, f"{mark}{nearest.label}", f"distance {distance:.3f}")
        cards.append([Tile(item.image, item.label or "Photo", answers.file_name(item)), found])
    return gallery(cards, width)


@cached("Counting the colors")
def counted(query: Collection) -> tuple[Layer, Layer, Layer]:
    """For each number of bins: the picture in its bins' colors, their sum in words, the counts."""
    (item,), pictures, sentences, tables = query.items, [], [], []
    for bins in BIN_COUNTS:
        pictures.append(explain.posterized(shrink(item.image, _SIDE), bins))
        words = f"The picture will become {3 * bins} numbers."
        sentences.append(ranking.figure(f"3 channels × {bins} bin{'s' * (bins > 1)}", words))
        tables.append(plots.counts(scenes.count_pixels(item.image, bins=bins, mask=item.mask)))
    dial = "channel-bins"
    return (
        layers.pictures(dial, pictures),
        layers.frames(dial, sentences),
        layers.frames(dial, tables),
    )


class Pointable(NamedTuple):
    picture: list[Layer]
    histograms: dict[str, list[Layer]]
    sentence: Layer


@cached("Drawing")
def pointable(query: Collection, bins: int) -> Pointable:
    """The dial "bin" counts the red bins, then the green, then the blue."""
    (item,) = query.items
    count = scenes.count_pixels(item.image, bins=bins, mask=item.mask)
    small, mask = shrink(item.image, _SIDE), shrink(item.mask, _SIDE)
    picture, histograms = [layers.picture(small)], {}
    for channel, (name, color) in enumerate(plots.CHANNELS.items()):
        first, own = channel * bins, count.counts[channel]
        stops = np.where(mask, first + explain.bin_of_value(small[..., channel], bins), -1)
        picture.append(layers.faded(layers.tint("bin", stops, "at", sketch.LIT), 0.85))
        histograms[name] = [
            layers.frames("", [plots.bars(own / count.counts.max(), color, name)]),
            layers.frames("bin", (sketch.lit_bar(stop - first, bins) for stop in range(3 * bins))),
            layers.pointer(
                "bin",
                [range(first, first + bins)],
                start=((own.argmax() + 0.5) / bins, 0),
                ring=False,
            ),
        ]
    low = np.tile(np.arange(bins) * 256 // bins, 3)
    columns: dict[str, ArrayLike] = {
        "channel": np.repeat([name.lower() for name in plots.CHANNELS], bins),
        "low": low,
        "high": low + 256 // bins - 1,
        "pixels": [f"{n:,} pixels, or {n / count.pixels:.1%}," for n in count.counts.flat],
    }
    words = ranking.figure("{pixels}", "have a {channel} value from {low} to {high}.")
    return Pointable(picture, histograms, layers.readout("bin", words, columns))


@cached("Drawing")
def same_numbers(query: Collection) -> str:
    image = shrink(query.images[0], _SIDE)
    return strip({"The picture": image, "Its pixels shuffled": explain.shuffled(image)})


@cached("Drawing")
def ideas(train: Collection, query: Collection) -> Layer:
    """A picture for each idea of the ladder."""
    square, grays = squeezed(query.images[0])
    examples = [train.images[k] for k in np.linspace(0, len(train) - 1, 9, dtype=int)]
    pictures = [
        explain.shuffled(square),
        explain.shuffled(square, BANDS),
        explain.texture_map(grays[0]),
        explain.edge_map(grays[0]),
        patch_samples(np.dstack([grays[0]] * 3), side=24),
        mosaic([squeezed(image)[0][::2, ::2] for image in examples], 3),
    ]
    return layers.pictures(DIAL, pictures)
