"""How well found masks agree with true ones."""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from visrec.data.arrays import Mask, as_mask


@dataclass(frozen=True)
class Overlap:
    """Pixel counts. A share of no pixels at all is 1: nothing was there to get wrong."""

    hits: int
    false_alarms: int
    misses: int

    @property
    def precision(self) -> float:
        return _share(self.hits, self.false_alarms)

    @property
    def recall(self) -> float:
        return _share(self.hits, self.misses)

    @property
    def f1(self) -> float:
        return _share(2 * self.hits, self.false_alarms + self.misses)

    @property
    def iou(self) -> float:
        return _share(self.hits, self.false_alarms + self.misses)


def overlap(found: Iterable[Mask], truth: Iterable[Mask]) -> Overlap:
    """Pool all pixels of several pairs of masks."""
    hits = marked = wanted = 0
    for mask, true_mask in zip(found, truth, strict=True):
        hits += int(np.count_nonzero(mask & as_mask(true_mask, mask.shape)))
        marked += int(np.count_nonzero(mask))
        wanted += int(np.count_nonzero(true_mask))
    return Overlap(hits, marked - hits, wanted - hits)


def _share(right: int, wrong: int) -> float:
    return right / (right + wrong) if right + wrong else 1.0
