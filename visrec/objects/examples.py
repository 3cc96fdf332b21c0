"""Described training pictures, with made-up ones to learn from or to calibrate on."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

from visrec.core.classifier import (
    Describer,
    Images,
    Masks,
    describe_each,
    index_labels,
    pair_with_masks,
)
from visrec.core.targets import NO_CLASS, Targets, rank_in_class, spread_over_classes
from visrec.data.arrays import Floats, Progress
from visrec.objects.variations import another_view, decoy

_ROWS = 1200  # made-up views fill a small collection up to about this many
_FEWEST_VIEWS = 100
_MAX_DECOYS = 100
_CALIBRATION_PICTURES = 300


@dataclass(frozen=True, eq=False)
class Examples:
    """Rows of features: the training pictures first, then made-up views of them, then decoys."""

    classes: tuple[str, ...]
    describer: Describer
    features: Floats  # (rows, D)
    targets: Targets  # each row's class; NO_CLASS for a decoy
    pictures: Targets  # the position of the training picture that each row was made from
    is_real: NDArray[np.bool_]

    def for_calibration(self) -> "Examples":
        """The rows of at most a few hundred pictures, since calibrating fits many times."""
        few = spread_over_classes(self.targets[self.is_real], _CALIBRATION_PICTURES)
        keep = np.isin(self.pictures, few)
        return replace(
            self,
            features=self.features[keep],
            targets=self.targets[keep],
            pictures=np.searchsorted(few, self.pictures[keep]),
            is_real=self.is_real[keep],
        )


def describe_examples(
    describer: Describer,
    images: Images,
    labels: Sequence[str],
    masks: Masks,
    progress: Progress | None,
    *,
    only_to_calibrate: bool = False,
    known: Floats | None = None,
) -> Examples:
    """Describe each picture, up to four made-up views of it, and a few decoys.

    `only_to_calibrate` makes up just what `known_and_unknown_scores` tries: the views of a class's
    only picture, and the decoys of an only class. `known` are the pictures' own features (N, D),
    to spare describing them again.
    """
    classes, targets = index_labels(images, labels)
    pairs = pair_with_masks(images, masks)
    count = len(pairs)
    most_views = _FEWEST_VIEWS if only_to_calibrate else max(_ROWS - count, _FEWEST_VIEWS)
    varied = np.resize(spread_over_classes(targets, most_views), min(4 * count, most_views))
    replaced = np.resize(spread_over_classes(targets, _MAX_DECOYS), np.clip(count, 6, _MAX_DECOYS))
    if only_to_calibrate:
        few = targets[spread_over_classes(targets, _CALIBRATION_PICTURES)]
        is_alone = np.bincount(few, minlength=len(classes)) == 1
        varied = varied[is_alone[targets[varied]]]
        replaced = replaced if len(classes) == 1 else replaced[:0]
    pictures = np.concatenate([np.arange(count), varied, replaced])
    # Every class gets the same turns and zooms, or the matcher would take a pose for a class.
    numbers = np.concatenate(
        [np.zeros(count, int), rank_in_class(targets[varied]), np.arange(len(replaced))]
    )

    def describe_row(row: int) -> Floats:
        if row < count and known is not None:
            return known[row]
        image, mask = pairs[pictures[row]]
        if row >= count:
            make = another_view if row < count + len(varied) else decoy
            image, mask = make(image, mask, int(numbers[row]))
        return describer(image, mask)

    features = describe_each(describe_row, len(pictures), progress)
    row_targets = np.concatenate([targets, targets[varied], np.full(len(replaced), NO_CLASS)])
    is_real = np.arange(len(pictures)) < count
    return Examples(classes, describer, features, row_targets, pictures, is_real)
