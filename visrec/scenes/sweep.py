"""Try every number of bins, counting the pixels only once: 256 levels, merged as needed."""

from collections.abc import Sequence

import numpy as np

from visrec.core.classifier import Images, Masks, describe, index_labels
from visrec.core.histograms import check_bins
from visrec.data.arrays import Floats, Image, Mask, Progress
from visrec.scenes.classic import as_shares, count_pixels, fit_classic

BIN_COUNTS = (1, 2, 4, 8, 16, 32, 64, 128, 256)


def count_levels(images: Images, masks: Masks = None, progress: Progress | None = None) -> Floats:
    """Each picture's pixel counts at all 256 levels of R, G and B, (N, 3, 256)."""

    def counts(image: Image, mask: Mask | None = None) -> Floats:
        return count_pixels(image, bins=256, mask=mask).counts.ravel().astype(np.float32)

    return describe(counts, images, masks, progress).reshape(-1, 3, 256)


def rebinned(levels: Floats, bins: int) -> Floats:
    """From `count_levels`, what `ChannelHistograms(bins)` gives, (N, 3 x bins), with no recount."""
    bin_of_level = np.arange(256) * check_bins(bins, 256) // 256
    starts = np.searchsorted(bin_of_level, np.arange(bins))
    counts = np.add.reduceat(levels, starts, axis=2, dtype=np.float64)
    return as_shares(counts).astype(np.float32).reshape(len(levels), 3 * bins)


def accuracy_by_bins(
    train_images: Images,
    train_labels: Sequence[str],
    test_images: Images,
    test_labels: Sequence[str],
    *,
    bin_counts: Sequence[int] = BIN_COUNTS,
    levels: Floats | None = None,
    progress: Progress | None = None,
) -> Floats:
    """The share of test pictures that the classic method gets right with each number of bins.

    Args:
        train_images, train_labels, test_images, test_labels: pictures and their class names
        bin_counts: the numbers of bins to try
        levels: `count_levels` of the training and then the test pictures, to spare counting again
        progress: told the share of the work that is done

    Returns: An accuracy for each of `bin_counts`.
    """
    _, targets = index_labels(train_images, train_labels)
    test_classes, test_targets = index_labels(test_images, test_labels)
    if levels is None:
        levels = count_levels([*train_images, *test_images], progress=progress)
    accuracies = []
    for bins in bin_counts:
        train, test = np.split(rebinned(levels, bins), [len(targets)])
        model = fit_classic(train_images, train_labels, bins, features=train)
        predicted = np.array(model.classes)[model.matcher(test).argmax(axis=1)]
        accuracies.append(np.mean(predicted == np.array(test_classes)[test_targets]))
    return np.array(accuracies)
