"""Boxes around faces: how much two overlap, which to keep, and how to score a set of them.

In arrays, a box is a row of corners `(left, top, right, bottom)`.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from visrec.data.arrays import Floats, Image
from visrec.errors import InputError

HIT_OVERLAP = 0.3


class Box(NamedTuple):
    """The pixels `photo[top:bottom, left:right]`, and a score: higher is more like a face."""

    left: int
    top: int
    right: int
    bottom: int
    score: float

    def crop(self, photo: Image) -> Image:
        """Cut this box out of the photo it was found in."""
        return photo[self.top : self.bottom, self.left : self.right]


def as_box(corners: Floats, score: float, height: int, width: int) -> Box:
    """Round corners to whole pixels, at least one, inside a photo of the given size."""
    left, top = np.clip(corners[:2].round(), 0, (width - 1, height - 1))
    right, bottom = np.clip(corners[2:].round(), (left + 1, top + 1), (width, height))
    return Box(int(left), int(top), int(right), int(bottom), float(score))


def rescaled(boxes: Sequence[Box], size: tuple[int, int], new_size: tuple[int, int]) -> list[Box]:
    """Carry boxes from a photo of `size` (width, height) to a copy of it at `new_size`."""
    factors = np.tile(np.divide(new_size, size), 2)
    return [as_box(factors * box[:4], box.score, new_size[1], new_size[0]) for box in boxes]


def area(corners: Floats) -> Floats:
    """Return the area of one box `(4,)` or of many `(N, 4)`."""
    return (corners[..., 2] - corners[..., 0]) * (corners[..., 3] - corners[..., 1])


def intersection(box: Floats, others: Floats) -> Floats:
    """Return the area that a box `(4,)` shares with each of `(N, 4)` others."""
    widths = np.minimum(box[2], others[:, 2]) - np.maximum(box[0], others[:, 0])
    heights = np.minimum(box[3], others[:, 3]) - np.maximum(box[1], others[:, 1])
    return widths.clip(0) * heights.clip(0)


def overlap(box: Floats, others: Floats) -> Floats:
    """Return intersection over union, 0 to 1, of a box `(4,)` with each of `(N, 4)` others."""
    shared = intersection(box, others)
    return shared / (area(box) + area(others) - shared)


def suppress(corners: Floats, scores: Floats, allowed: float, count: int | None) -> list[int]:
    """Non-maximum suppression: keep the best box, drop those that overlap it, and repeat.

    Two boxes may share the fraction `allowed` of the smaller one. Returns the indices of up to
    `count` boxes, best first.
    """
    areas = area(corners)
    left = np.arange(len(scores))
    kept: list[int] = []
    while len(left) and len(kept) != count:
        best = int(left[scores[left].argmax()])
        kept.append(best)
        shared = intersection(corners[best], corners[left])
        left = left[shared <= allowed * np.minimum(areas[best], areas[left])]
    return kept


def hits(found: Sequence[Box], truth: Floats) -> list[bool]:
    """Say of each box, best first, whether it overlaps a still unmatched true box `(N, 4)`."""
    unmatched = np.asarray(truth, float).reshape(-1, 4)
    verdicts = []
    for box in found:
        overlaps = overlap(np.array(box[:4]), unmatched)
        verdicts.append(bool(overlaps.max(initial=0) >= HIT_OVERLAP))
        if verdicts[-1]:
            unmatched = np.delete(unmatched, overlaps.argmax(), axis=0)
    return verdicts


def precision_recall(
    found: Sequence[Sequence[Box]], truths: Sequence[Floats]
) -> tuple[Floats, Floats]:
    """Return precision and recall after each box, taking all photos' boxes in order of score."""
    faces = sum(len(truth) for truth in truths)
    if faces == 0:
        raise InputError("Precision and recall need at least one true box, and none was given.")
    scores = np.array([box.score for boxes in found for box in boxes])
    verdicts = [hit for pair in zip(found, truths, strict=True) for hit in hits(*pair)]
    right = np.cumsum(np.array(verdicts)[np.argsort(-scores, kind="stable")])
    return right / np.arange(1, len(right) + 1), right / faces


def average_precision(found: Sequence[Sequence[Box]], truths: Sequence[Floats]) -> float:
    """Return the area under the interpolated precision-recall curve, 0 to 1."""
    precision, recall = precision_recall(found, truths)
    best_from_here_on = np.maximum.accumulate(precision[::-1])[::-1]
    return float(best_from_here_on @ np.diff(recall, prepend=0))
