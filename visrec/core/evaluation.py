"""How well a classifier did: the confusion matrix, and the figures that follow from it."""

import hashlib
import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from visrec.core.classifier import Match
from visrec.data.arrays import Floats
from visrec.data.display import table_html
from visrec.data.order import class_order
from visrec.errors import InputError

Indices = NDArray[np.intp]
REJECT = "reject"
UNMODELED = "unmodeled"


class ClassFigures(NamedTuple):
    """One row of the matrix in figures. A share of nothing is None."""

    name: str
    tested: int
    right: int
    recall: float | None
    precision: float | None
    f1: float | None


class Matrix(NamedTuple):
    """Cells of a confusion matrix, with their positions in `Evaluation.rows` and `.columns`."""

    rows: Indices
    columns: Indices
    counts: Indices
    shares: Floats  # of each row's items


@dataclass(frozen=True, eq=False)
class Evaluation:
    """The answers for N test items.

    Rows are actual classes and columns predicted ones. After the classes comes one more row, for
    items whose class has no model, and one more column, for rejected items. To reject an
    unmodeled item is right, so the right answers are the diagonal.
    """

    classes: tuple[str, ...]
    actual: tuple[str, ...]
    row: Indices  # (N,)
    closest: Indices  # (N,), the best class even where it was rejected
    accepted: NDArray[np.bool_]  # (N,)
    scores: Floats | None  # (N,), of the closest class
    can_reject: bool

    def __len__(self) -> int:
        return len(self.actual)

    @cached_property
    def digest(self) -> tuple[object, ...]:
        """A cache key that is quick to take even for very many items."""
        answers = [self.closest, self.accepted, () if self.scores is None else self.scores]
        content = repr(self.actual).encode() + np.concatenate(answers).tobytes()
        return self.classes, self.can_reject, hashlib.sha256(content).digest()

    @cached_property
    def column(self) -> Indices:
        return np.where(self.accepted, self.closest, len(self.classes))

    @cached_property
    def rows(self) -> tuple[str, ...]:
        """The row names: the classes, then "unmodeled" if any item is."""
        has_unmodeled = (self.row == len(self.classes)).any()
        return (*self.classes, self._unlike_a_class(UNMODELED)) if has_unmodeled else self.classes

    @cached_property
    def columns(self) -> tuple[str, ...]:
        """The column names: the classes, then "reject" if the classifier can."""
        return (*self.classes, self._unlike_a_class(REJECT)) if self.can_reject else self.classes

    @property
    def counts(self) -> Indices:
        """The confusion matrix, (rows, columns)."""
        return self.matrix(limit=len(self.classes)).counts

    def matrix(self, limit: int = 70) -> Matrix:
        """The confusion matrix, cut down to the `limit` classes with most mistakes if need be."""
        size = len(self.classes)
        tested = np.bincount(self.row, minlength=size + 1)
        confused = np.concatenate([self.row[self.mistakes], self.column[self.mistakes]])
        errors = np.bincount(confused, minlength=size + 1)
        kept = np.sort(np.lexsort((-tested[:size], -errors[:size]))[:limit])
        rows = np.r_[kept, size : len(self.rows)]
        columns = np.r_[kept, size : len(self.columns)]
        shown = np.isin(self.row, rows) & np.isin(self.column, columns)
        counts = np.zeros((len(rows), len(columns)), np.intp)
        cells = np.searchsorted(rows, self.row[shown]), np.searchsorted(columns, self.column[shown])
        np.add.at(counts, cells, 1)
        return Matrix(rows, columns, counts, counts / np.maximum(tested[rows], 1)[:, None])

    @cached_property
    def mistakes(self) -> Indices:
        return np.flatnonzero(self.row != self.column)

    @property
    def right(self) -> int:
        return len(self) - len(self.mistakes)

    @property
    def accuracy(self) -> float:
        """The share of right answers, where rejecting a modeled item is wrong."""
        return self.right / len(self)

    @property
    def interval(self) -> tuple[float, float]:
        return wilson_interval(self.right, len(self))

    @property
    def closest_accuracy(self) -> float | None:
        """The share of modeled items whose closest class is right, rejected or not."""
        modeled = self.row < len(self.classes)
        return _share(int((self.row == self.closest).sum()), int(modeled.sum()))

    def in_cell(self, row: int, column: int) -> Indices:
        """The positions of the items that one cell of the matrix counts."""
        return np.flatnonzero((self.row == row) & (self.column == column))

    def answer(self, index: int) -> str:
        """What one item was called: a class, or "reject"."""
        return self.columns[self.column[index]]

    def followed_by(self, other: "Evaluation") -> "Evaluation":
        """These items and then the other's, both answered by the same classifier."""
        scored = self.scores is not None and other.scores is not None
        return evaluate(
            self.actual + other.actual,
            [part.classes[best] for part in (self, other) for best in part.closest],
            self.classes,
            accepted=np.r_[self.accepted, other.accepted] if self.can_reject else None,
            scores=np.r_[self.scores, other.scores] if scored else None,
        )

    def per_class(self) -> list[ClassFigures]:
        """Recall, precision and F1 of each row."""
        size = len(self.classes) + 1
        tested = np.bincount(self.row, minlength=size).tolist()
        called = np.bincount(self.column, minlength=size).tolist()
        right = np.bincount(self.row[self.row == self.column], minlength=size).tolist()
        return [
            ClassFigures(
                name,
                tested[k],
                right[k],
                recall=_share(right[k], tested[k]),
                precision=_share(right[k], called[k]),
                f1=_share(2 * right[k], tested[k] + called[k]),
            )
            for k, name in enumerate(self.rows)
        ]

    def _unlike_a_class(self, name: str) -> str:
        while name in self.classes:
            name = f"({name})"
        return name

    def _repr_html_(self) -> str:
        matrix = self.matrix()
        header = ["actual \\ predicted", *(self.columns[column] for column in matrix.columns)]
        rows = ([self.rows[k], *row] for k, row in zip(matrix.rows, matrix.counts, strict=True))
        return table_html(f"{self.right} of {len(self)} right", [header, *rows])


def evaluate(
    actual: Sequence[str],
    predicted: Sequence[str],
    classes: Sequence[str] | None = None,
    *,
    accepted: ArrayLike | None = None,
    scores: ArrayLike | None = None,
) -> Evaluation:
    """Compare predicted labels with actual ones.

    `classes` are those that have a model, in the order that the matrix is to have.
    """
    if len(actual) == 0:
        raise InputError("There is nothing to test on. Give a class a second, different picture.")
    if len(actual) != len(predicted):
        raise InputError(f"There are {len(actual)} actual labels but {len(predicted)} predicted.")
    met = class_order(map(str, {*predicted, *actual} if classes is None else {*predicted}))
    names = met if classes is None else tuple(dict.fromkeys([*map(str, classes), *met]))
    position = {name: index for index, name in enumerate(names)}
    return Evaluation(
        classes=names,
        actual=tuple(map(str, actual)),
        row=np.array([position.get(str(label), len(names)) for label in actual]),
        closest=np.array([position[str(label)] for label in predicted]),
        accepted=np.ones(len(actual), bool) if accepted is None else np.asarray(accepted, bool),
        scores=None if scores is None else np.asarray(scores, float),
        can_reject=accepted is not None,
    )


def evaluate_matches(
    actual: Sequence[str], matches: Sequence[Match], classes: Sequence[str], *, reject: bool = True
) -> Evaluation:
    """Evaluate a Classifier's matches.

    Args:
        actual: the true class of each of N pictures
        matches: from `model.classify`
        classes: `model.classes`, which is also the order of the rows and columns
        reject: if false, the closest class always counts

    Returns: An Evaluation, with `.accuracy`, `.interval` and the confusion matrix `.counts`.

    >>> matches = [Match("mug", 0.9, True), Match("mug", 0.1, False)]
    >>> evaluate_matches(["mug", "pen"], matches, ["mug", "pen"]).counts.tolist()
    [[1, 0, 0], [0, 0, 1]]
    """
    accepted = [match.accepted for match in matches] if reject else None
    scores = [match.score for match in matches]
    return evaluate(
        actual, [match.label for match in matches], classes, accepted=accepted, scores=scores
    )


def count_right_answers(
    actual: Sequence[str], scores: Floats, classes: Sequence[str], threshold: float
) -> int:
    """How many rows of scores (N, classes) name their class, or reject one that has no model."""
    is_named = np.array(classes)[scores.argmax(axis=1)] == np.array(actual)
    return int(np.where(scores.max(axis=1) >= threshold, is_named, ~np.isin(actual, classes)).sum())


def wilson_interval(right: int, total: int, z: float = 1.959964) -> tuple[float, float]:
    """The 95% interval of a share (Wilson 1927), which stays honest for few items and at 100%."""
    share = right / total
    center = share + z**2 / (2 * total)
    spread = z * math.sqrt(share * (1 - share) / total + z**2 / (4 * total**2))
    scale = 1 + z**2 / total
    low = 0.0 if right == 0 else (center - spread) / scale
    high = 1.0 if right == total else (center + spread) / scale
    return low, high


def _share(part: int, whole: int) -> float | None:
    return part / whole if whole else None
