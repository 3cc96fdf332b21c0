"""What ships of the UCI Skin Segmentation table (Bhatt and Dhall, doi:10.24432/C5T30C).

The table itself does not ship. Its skin rows' count, mean and Gram matrix give the textbook model
exactly, and two coarse histograms stand in for the rows. scripts/fit_skin.py writes them.
"""

from functools import cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from visrec.data.arrays import Colors
from visrec.data.bundled import MODELS
from visrec.skin.classic import Colorspace, find_axes

SUMMARY_FILE = MODELS / "skin-uci.npz"


@cache
def _summary() -> dict[str, NDArray[Any]]:
    with np.load(SUMMARY_FILE) as file:
        return dict(file)


def textbook() -> Colorspace:
    """The colorspace of the UCI table's 50,859 skin rows.

    The rows do not ship, only what `fit_colorspace` made of them:

        mean = colors.mean(axis=0)
        A = colors - mean
        C = A.T @ A

    >>> textbook().mean.round(2)
    array([203.99, 146.6 , 113.87])
    """
    stored = _summary()
    return find_axes(stored["mean"].copy(), stored["gram"].copy(), int(stored["count"]))


def training_colors(count: int) -> Colors:
    """(count, 3) colors drawn from the histogram of the table's skin rows."""
    return _draw(_summary()["skin_histogram"], count)


def non_skin_colors(count: int) -> Colors:
    """(count, 3) colors drawn from the histogram of the table's other rows."""
    return _draw(_summary()["non_skin_histogram"], count)


def _draw(counts: NDArray[Any], size: int) -> Colors:
    """Random colors with this histogram, the same ones every time, as (size, 3)."""
    random = np.random.default_rng(0)
    cells = random.choice(counts.size, size, p=counts.ravel() / counts.sum())
    width = 256 // len(counts)
    corners = np.column_stack(np.unravel_index(cells, counts.shape)) * width
    return (corners + random.integers(width, size=(size, 3))).astype(np.uint8)
