"""What an assignment is made of: data, questions about it, and the usual mistakes."""

import inspect
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from visrec.data import catalog, downloads
from visrec.data.bundled import SAMPLES
from visrec.homework.compare import Array, Restate, as_it_is

Given = Mapping[str, Any]
"""What a step starts from, by the names of its solution's parameters."""


class DataSet(NamedTuple):
    title: str  # reads well after "on"
    given: Given
    has_rows: bool = True  # false if it only stands for a table that is not there


class Mistake(NamedTuple):
    """A wrong way to solve a step, and what to tell a student whose answer is the same."""

    advice: str
    solve: Callable[..., Any]  # takes what the right solution does
    slack: float = 0  # for a mistake that can only be imitated roughly


class Slip(NamedTuple):
    """A mistake that can be undone on the answer itself, and so may come on top of others."""

    advice: str
    undo: Callable[[Array], Array]


@dataclass(frozen=True)
class Question:
    """One step. A student's function takes the same arguments as `solve`."""

    name: str
    asks: str
    solve: Callable[..., Any]
    mistakes: Sequence[Mistake] = ()
    slips: Sequence[Slip] = ()
    restate: Restate = as_it_is
    slack: float = 2e-6  # the difference that is forgiven, as a share of the largest number

    @property
    def parameters(self) -> list[str]:
        return list(inspect.signature(self.solve).parameters)


@dataclass(frozen=True)
class Assignment:
    title: str
    questions: Sequence[Question]
    data_sets: Callable[[], list[DataSet]]
    """The bundled set, on which functions are tried, then the course's own if it is there."""

    def best_data(self) -> DataSet:
        return [each for each in self.data_sets() if each.has_rows][-1]


def sample_and_download(
    read: Callable[[str, Path], DataSet], sample: tuple[str, str], download: tuple[str, str]
) -> list[DataSet]:
    """A bundled folder, then a dataset if it has been downloaded. Each is a name and a title."""
    (folder, title), (key, course_title) = sample, download
    bundled, path = read(title, SAMPLES / folder), downloads.location(catalog.DATASETS[key])
    return [bundled, read(course_title, path)] if path else [bundled]


def unchanged(first: Any, *_: Any) -> Any:
    return first


def wrapped(values: NDArray[Any]) -> NDArray[np.uint8]:
    """What is left of whole numbers in a byte."""
    return (np.trunc(values) % 256).astype(np.uint8)


def _rows_of_three_reversed(values: Array) -> Array:
    return values[..., ::-1] if values.shape[-1:] == (3,) else values


BGR = "The channels are in BGR order, as OpenCV and the UCI table have them. Use RGB: [..., ::-1]."
OVERFLOW = "This is uint8 overflow: bytes wrap around at 0 and 255. Use .astype(float) first."
NOT_CENTERED = "The data are not centered. Subtract the mean first."
SQUARED = "These are squared distances. Take the square root."
ABSOLUTE = "This adds up absolute differences. The Euclidean distance adds up their squares."
FARTHEST = "This picks the farthest one. The nearest has the smallest distance: use argmin."
ZERO_TO_ONE = "The levels run from 0 to 1 here. Keep them from 0 to 255."

IN_BGR = Slip(BGR, _rows_of_three_reversed)
TRANSPOSED = Slip("You have columns for rows. Transpose your answer.", np.transpose)
SMALLEST_FIRST = Slip(
    "The smallest eigenvalue comes first, as np.linalg.eigh leaves it. Put the largest first.",
    lambda values: np.atleast_1d(values)[::-1],
)
