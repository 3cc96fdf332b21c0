"""Scenes by channel histograms: 24 numbers a picture, and the nearest training picture.

A Classifier finds the same distances for many pictures at once, through core/matchers.py.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from visrec.core.classifier import Classifier, Images, Masks, describe, index_labels
from visrec.core.estimator import refittable
from visrec.core.histograms import check_bins, counted_colors
from visrec.core.matchers import NearestView
from visrec.data.arrays import Colors, Floats, Image, Mask, Progress
from visrec.errors import InputError
from visrec.scenes.reject import lenient_classifier


def channel_histograms(colors: Colors, bins: int) -> NDArray[np.int64]:
    """How many of the colors (N, 3) fall in each bin of R, of G and of B: (3, bins)."""
    histograms = []
    for channel in range(3):
        value = colors[:, channel].astype(np.uint16)  # a byte would overflow
        bin_of_pixel = value * bins // 256
        histograms.append(np.bincount(bin_of_pixel, minlength=bins))
    return np.array(histograms)


def as_shares(counts: NDArray[Any]) -> Floats:
    """Each histogram divided by its number of pixels, so that size does not matter."""
    return counts / counts.sum(axis=-1, keepdims=True)


def distances(picture: Floats, training: Floats) -> Floats:
    """The Euclidean distance from a picture's numbers (D,) to each training picture's (M, D)."""
    return np.sqrt(((picture - training) ** 2).sum(axis=1))


class PixelCount(NamedTuple):
    """A picture's histograms, to check that they count each pixel once for each channel."""

    counts: NDArray[np.int64]  # (3, bins)
    pixels: int

    @property
    def total(self) -> int:
        return int(self.counts.sum())

    @property
    def is_three_times(self) -> bool:
        return self.total == 3 * self.pixels


def count_pixels(image: Image, *, bins: int = 8, mask: Mask | None = None) -> PixelCount:
    """The 3 x `bins` numbers of a picture as pixel counts, beside its number of pixels.

    Args:
        image: (H, W, 3) or (H, W)
        bins: 1 to 256, for each channel
        mask: the pixels that count (H, W), or None for all

    Returns: `.counts` (3, bins), `.pixels`, and whether their `.total` `.is_three_times` the
        pixels.

    >>> count_pixels(np.uint8([[[0, 127, 128], [255, 0, 200]]]), bins=2).counts.tolist()
    [[1, 1], [2, 0], [0, 2]]
    """
    colors = counted_colors(image, mask)
    return PixelCount(channel_histograms(colors, check_bins(bins, 256)), len(colors))


@dataclass(frozen=True)
class ChannelHistograms:
    """The R, G and B histograms end to end, as shares."""

    bins: int

    def __post_init__(self) -> None:
        check_bins(self.bins, 256)

    def __call__(self, image: Image, mask: Mask | None = None) -> Floats:
        return as_shares(count_pixels(image, bins=self.bins, mask=mask).counts).ravel()


@refittable
def fit_classic(
    images: Images,
    labels: Sequence[str],
    bins: int = 8,
    *,
    masks: Masks = None,
    features: Floats | None = None,
    progress: Progress | None = None,
) -> Classifier:
    """A picture takes the class of the training picture whose histograms are nearest.

    Args:
        images: N pictures of any sizes
        labels: N class names
        bins: 1 to 256, for each channel
        masks: for each picture, the pixels that count (H, W), or None for all
        features: these pictures' numbers (N, 3 x bins), to spare counting them again
        progress: told the share of the work that is done

    Returns: A Classifier whose scores are minus the distance to each class's nearest picture.

    >>> night, snow = np.uint8([[10, 40]]), np.uint8([[220, 250]])
    >>> fit_classic([night, snow], ["night", "snow"]).classify([np.uint8([[240]])])[0].label
    'snow'
    """
    classes, targets = index_labels(images, labels)
    describer = ChannelHistograms(bins)
    if features is None:
        features = describe(describer, images, masks, progress)
    nearest = partial(NearestView, measure="euclidean")
    return lenient_classifier(classes, describer, features, targets, nearest)


def nearest_pictures(model: Classifier, features: Floats) -> tuple[NDArray[np.intp], Floats]:
    """For each picture, the nearest training picture.

    Args:
        model: from `fit_classic`
        features: `model.features(images)`, (N, 3 x bins)

    Returns: The nearest one's position among the training pictures (N,), and its distance (N,).
    """
    if not isinstance(model.matcher, NearestView):
        raise InputError("Only a model from `fit_classic` keeps its training pictures' numbers.")
    nearest, distance = np.empty(len(features), np.intp), np.empty(len(features))
    for row, picture in enumerate(np.asarray(features, float)):
        to_each = distances(picture, model.matcher.views)
        nearest[row], distance[row] = to_each.argmin(), to_each.min()
    return nearest, distance
