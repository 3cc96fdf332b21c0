"""The classic method's options for describing a picture: its bins, texture and shape."""

from collections.abc import Sequence

import numpy as np

from visrec.core.classifier import Images, Masks, describe_each, pair_with_masks
from visrec.core.histograms import ColorBins, counted_colors, equal_share_bins, even_bins
from visrec.core.texture import orientation_histograms, pattern_histograms
from visrec.data.arguments import check_choice
from visrec.data.arrays import Floats, Image, Mask, as_gray
from visrec.errors import InputError
from visrec.objects.variations import working_size

EDGES = ("even", "equal-share")

MAX_NUMBERS = 50_000_000
"""Pictures times bins."""

_COLORS_FOR_EDGES = 200_000


def choose_bins(
    images: Images, masks: Masks, space: str, bins: int | Sequence[int], edges: str
) -> ColorBins:
    """The bins for these training pictures; `edges` is a name in EDGES."""
    check_choice(edges, "edges", EDGES)
    even, pairs = even_bins(space, bins), pair_with_masks(images, masks)
    if edges == "even" or not pairs:
        return even
    return equal_share_bins(space, bins, _training_colors(pairs))


def check_size(pictures: int, bins: int) -> None:
    if pictures * bins > MAX_NUMBERS:
        raise InputError(
            f"{bins:,} bins are too many for {pictures:,} pictures. "
            f"Use at most {MAX_NUMBERS // pictures:,} in all."
        )


def texture_histogram(image: Image, mask: Mask | None) -> Floats:
    """The share of each local binary pattern."""
    small, small_mask = working_size(image, mask)
    return _shares(pattern_histograms(as_gray(small), margin=2, weights=small_mask))


def shape_histogram(image: Image, mask: Mask | None) -> Floats:
    """The share of each edge direction in each quarter of the picture."""
    small, small_mask = working_size(image, mask)
    return _shares(orientation_histograms(as_gray(small), (2, 2), weights=small_mask))


def _shares(counts: Floats) -> Floats:
    padded = counts.ravel() + 1e-9  # a blank picture has no edges at all
    return padded / padded.sum()


def _training_colors(pairs: list[tuple[Image, Mask | None]]) -> Image:
    """Equally many colors from each picture, (N, 3)."""
    each = max(_COLORS_FOR_EDGES // len(pairs), 1)

    def sample(index: int) -> Floats:
        colors = counted_colors(*pairs[index])
        chosen = np.random.default_rng(0).integers(len(colors), size=each)
        return colors[chosen].ravel().astype(float)

    return describe_each(sample, len(pairs)).reshape(-1, 3).astype(np.uint8)
