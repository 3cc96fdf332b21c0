"""Scenes by channel histograms: 24 numbers a picture, and the nearest training picture."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from visrec.core.classifier import Classifier, Images, Masks, describe, index_labels
from visrec.core.histograms import channel_histograms, check_bins
from visrec.core.matchers import NearestView, in_batches
from visrec.data.arrays import Floats, Image, Mask, Progress, as_image, counted_pixels
from visrec.errors import InputError
from visrec.scenes.reject import lenient_classifier

BIN_COUNTS = (1, 2, 4, 8, 16, 32, 64, 128, 256)


@dataclass(frozen=True)
class ChannelHistograms:
    """The R, G and B histograms end to end, each as shares so that size does not matter."""

    bins: int

    def __post_init__(self) -> None:
        check_bins(self.bins, 256)

    def __call__(self, image: Image, mask: Mask | None = None) -> Floats:
        counts = channel_histograms(image, self.bins, mask)
        return counts.ravel() / counts[0].sum()


class PixelCount(NamedTuple):
    """A picture's histograms, to check that they count each pixel once for each channel."""

    counts: NDArray[np.int64]
    """(3, bins)"""
    pixels: int

    @property
    def total(self) -> int:
        return int(self.counts.sum())

    @property
    def is_three_times(self) -> bool:
        return self.total == 3 * self.pixels


def count_pixels(image: Image, bins: int = 8, mask: Mask | None = None) -> PixelCount:
    """The 3 x `bins` numbers of a picture as pixel counts, beside its number of pixels."""
    image = as_image(image)
    mask = counted_pixels(mask, image)
    pixels = image.shape[0] * image.shape[1] if mask is None else int(mask.sum())
    return PixelCount(channel_histograms(image, bins, mask), pixels)


def fit_classic(
    images: Images,
    labels: Sequence[str],
    bins: int = 8,
    masks: Masks = None,
    *,
    progress: Progress | None = None,
) -> Classifier:
    """A picture takes the class of the training picture whose histograms are nearest, Euclidean."""
    classes, targets = index_labels(images, labels)
    describer = ChannelHistograms(bins)
    features = describe(describer, images, masks, progress)
    nearest = partial(NearestView, measure="euclidean")
    return lenient_classifier(classes, describer, features, targets, nearest)


def nearest_pictures(model: Classifier, features: Floats) -> tuple[NDArray[np.intp], Floats]:
    """For each row of `model.features(...)`, the nearest training picture and its distance."""
    if not isinstance(model.matcher, NearestView):
        raise InputError("Only a model from `fit_classic` keeps its training pictures' numbers.")
    if len(features) == 0:
        return np.empty(0, np.intp), np.empty(0)
    distances = -in_batches(model.matcher.view_scores, features)
    return distances.argmin(axis=1), distances.min(axis=1)


def count_levels(images: Images, masks: Masks = None, progress: Progress | None = None) -> Floats:
    """Each picture's pixel counts at all 256 levels of R, G and B, (N, 3, 256)."""

    def counts(image: Image, mask: Mask | None = None) -> Floats:
        return channel_histograms(image, 256, mask).ravel().astype(np.float32)

    return describe(counts, images, masks, progress).reshape(-1, 3, 256)


def rebinned(levels: Floats, bins: int) -> Floats:
    """From `count_levels`, what `ChannelHistograms(bins)` gives, (N, 3 x bins), with no recount."""
    bin_of_level = np.arange(256) * check_bins(bins, 256) // 256
    starts = np.searchsorted(bin_of_level, np.arange(bins))
    counts = np.add.reduceat(levels, starts, axis=2, dtype=np.float64)
    shares = counts / counts.sum(axis=2, keepdims=True)
    return shares.astype(np.float32).reshape(len(levels), 3 * bins)


def accuracy_by_bins(
    train_images: Images,
    train_labels: Sequence[str],
    test_images: Images,
    test_labels: Sequence[str],
    bin_counts: Sequence[int] = BIN_COUNTS,
    *,
    progress: Progress | None = None,
) -> Floats:
    """The share of test pictures that the classic method gets right with each number of bins."""
    classes, targets = index_labels(train_images, train_labels)
    test_classes, test_targets = index_labels(test_images, test_labels)
    actual = np.array(test_classes)[test_targets]
    levels = count_levels([*train_images, *test_images], progress=progress)
    accuracies = []
    for bins in bin_counts:
        features = rebinned(levels, bins)
        matcher = NearestView(features[: len(targets)], targets, "euclidean")
        predicted = np.array(classes)[matcher(features[len(targets) :]).argmax(axis=1)]
        accuracies.append(np.mean(predicted == actual))
    return np.array(accuracies)
