"""Joint color histograms: the bin that a color falls in, in RGB or in another color space."""

import math
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from visrec.core.color import rgb_to_chromaticity, rgb_to_hsv, rgb_to_lab
from visrec.core.speed import map_pixels
from visrec.data.arguments import as_whole, check_choice
from visrec.data.arrays import Colors, Floats, Image, Mask, as_rgb, counted_pixels
from visrec.errors import InputError

MAX_BINS = 32
"""On each axis of a joint histogram."""


class ColorSpace(NamedTuple):
    """How to get from RGB to a space, and the name and range of each of its axes."""

    from_rgb: Callable[[NDArray[Any]], Floats]
    axes: tuple[str, ...]
    ranges: tuple[tuple[float, float], ...]


SPACES = {
    "RGB": ColorSpace(np.asarray, ("red", "green", "blue"), ((0, 256),) * 3),
    "HSV": ColorSpace(rgb_to_hsv, ("hue", "saturation", "value"), ((0, 360), (0, 1), (0, 1))),
    "Lab": ColorSpace(rgb_to_lab, ("L*", "a*", "b*"), ((0, 100), (-87, 99), (-108, 95))),
    "rg": ColorSpace(rgb_to_chromaticity, ("r", "g"), ((0, 1), (0, 1))),
}


def check_bins(bins: object, most: int) -> int:
    return as_whole(bins, "The number of bins", 1, most)


def counted_colors(image: Image, mask: Mask | None = None) -> Colors:
    """The colors of the pixels that count, (N, 3)."""
    image = as_rgb(image)
    mask = counted_pixels(mask, image)
    colors = image.reshape(-1, 3)
    return np.ascontiguousarray(colors) if mask is None else colors.compress(mask.ravel(), axis=0)


def joint_bins(axes: Iterable[NDArray[Any]], shape: Sequence[int]) -> NDArray[np.int32]:
    """The bin of each color in a joint histogram of this shape, as one number.

    `axes` say where the colors lie along each axis, counted in bins: 2 and 2.7 are both in bin 2.

    >>> joint_bins([np.array([0, 2.7]), np.array([1, 9])], shape=(3, 10)).tolist()
    [1, 29]
    """
    number: Any = 0
    for position, bins in zip(axes, shape, strict=True):
        number = number * bins + position.astype(np.int32)
    return np.asarray(number)


def joint_histogram(
    bins: NDArray[np.integer], shape: Sequence[int], weights: Floats | None = None
) -> NDArray[Any]:
    """How many of `joint_bins` fall in each bin, or how much weight does: an array of `shape`."""
    votes = None if weights is None else weights.ravel()
    return np.bincount(bins.ravel(), votes, math.prod(shape)).reshape(shape)


def rgb_bins(colors: NDArray[Any], bins: int) -> NDArray[np.int32]:
    """`joint_bins` of (..., 3) colors in the RGB cube, cut into `bins` a side (a power of two)."""
    return joint_bins(
        (colors[..., axis] // np.uint16(256 // bins) for axis in range(3)), [bins] * 3
    )


def rgb_histogram(colors: NDArray[Any], bins: int, weights: Floats | None = None) -> NDArray[Any]:
    """The joint histogram of (..., 3) colors, (bins, bins, bins)."""
    return joint_histogram(rgb_bins(colors, bins), [bins] * 3, weights)


def look_up(table: Floats, colors: NDArray[Any]) -> Floats:
    """The value at each of (..., 3) colors of a table shaped like an `rgb_histogram`."""
    return table.take(rgb_bins(colors, len(table)))


def _space_named(space: str) -> ColorSpace:
    check_choice(space, "color space", SPACES)
    return SPACES[space]


@dataclass(frozen=True)
class ColorBins:
    """A color space cut into boxes."""

    space: str
    edges: tuple[tuple[float, ...], ...]  # for each axis, the borders between its bins, ascending

    def __post_init__(self) -> None:
        axes = _space_named(self.space).axes
        if len(self.edges) != len(axes):
            raise InputError(f"{self.space} has {len(axes)} axes, but got {len(self.edges)}.")
        for edges in self.edges:
            check_bins(len(edges) + 1, MAX_BINS)
            if list(edges) != sorted(edges):
                raise InputError("Expected the edges between bins in ascending order.")

    @property
    def shape(self) -> tuple[int, ...]:
        return tuple(len(edges) + 1 for edges in self.edges)

    @property
    def size(self) -> int:
        return math.prod(self.shape)

    def of_pixels(self, image: Image) -> NDArray[np.int32]:
        """Each pixel's bin, (H, W), as a position in the flattened histogram."""
        return map_pixels(image, self.of_colors)

    def of_colors(self, colors: Floats) -> NDArray[np.int32]:
        """The bin of each color (N, 3). Along an axis, it is the number of edges passed."""
        values = np.ascontiguousarray(SPACES[self.space].from_rgb(colors).T)
        passed = [
            (values[axis] >= np.array(edges, np.float32)[:, None]).sum(axis=0, dtype=np.uint8)
            for axis, edges in enumerate(self.edges)
        ]
        return joint_bins(passed, self.shape)


def _bins_by_axis(space: str, bins: int | Sequence[int]) -> list[int]:
    axes = _space_named(space).axes
    counts = list(bins) if isinstance(bins, Sequence | np.ndarray) else [bins] * len(axes)
    if len(counts) != len(axes):
        raise InputError(f"Expected one number of bins, or one for each of {', '.join(axes)}.")
    return [check_bins(count, MAX_BINS) for count in counts]


def even_bins(space: str, bins: int | Sequence[int]) -> ColorBins:
    """Bins of equal width along each axis."""
    edges = [
        np.linspace(low, high, count + 1)[1:-1]
        for count, (low, high) in zip(_bins_by_axis(space, bins), SPACES[space].ranges, strict=True)
    ]
    return ColorBins(space, tuple(tuple(axis.tolist()) for axis in edges))


def equal_share_bins(space: str, bins: int | Sequence[int], colors: Colors) -> ColorBins:
    """Bins that each hold an equal share of `colors` (N, 3) along each axis."""
    counts = _bins_by_axis(space, bins)
    values = SPACES[space].from_rgb(colors)
    edges = [
        np.quantile(values[:, axis], np.arange(1, count) / count)
        for axis, count in enumerate(counts)
    ]
    return ColorBins(space, tuple(tuple(axis.tolist()) for axis in edges))
