"""Texture and shape: histograms of gradient orientations and of local binary patterns."""

import numpy as np
from numpy.typing import NDArray

from visrec.data.arrays import Floats

Grid = tuple[int, int]
"""Rows and columns of cells."""

_NEIGHBORS = ((-1, -1), (-1, 0), (-1, 1), (0, 1), (1, 1), (1, 0), (1, -1), (0, -1))


def _uniform_labels() -> NDArray[np.uint8]:
    """A label for each 8-bit pattern: 0..57 if it changes at most twice in a circle, else 58."""
    bits = (np.arange(256)[:, None] >> np.arange(8)) & 1
    uniform = (bits != np.roll(bits, 1, axis=1)).sum(axis=1) <= 2
    return np.where(uniform, np.cumsum(uniform) - 1, uniform.sum()).astype(np.uint8)


_UNIFORM_LABELS = _uniform_labels()
PATTERNS = int(_UNIFORM_LABELS.max()) + 1


def cell_histograms(
    codes: NDArray[np.integer], count: int, grid: Grid, weights: np.ndarray | None = None
) -> Floats:
    """Count (H, W) codes in 0..count-1 in each cell of a grid: (rows, columns, count)."""
    rows, columns = grid
    height, width = codes.shape
    row = np.arange(height) * rows // height
    column = np.arange(width) * columns // width
    slots = (row[:, None] * columns + column) * count + codes
    totals = np.bincount(
        slots.ravel(), None if weights is None else weights.ravel(), rows * columns * count
    )
    return totals.reshape(rows, columns, count).astype(np.float64)


def gradients(gray: np.ndarray) -> tuple[Floats, Floats]:
    """Strength and direction (radians, -pi..pi) of the centered gradient of an (H, W) array."""
    padded = np.pad(gray.astype(np.float32), 1, mode="edge")
    down = padded[2:, 1:-1] - padded[:-2, 1:-1]
    across = padded[1:-1, 2:] - padded[1:-1, :-2]
    return np.sqrt(down * down + across * across), np.arctan2(down, across)


def orientation_histograms(
    gray: np.ndarray,
    grid: Grid = (4, 4),
    orientations: int = 8,
    *,
    signed: bool = False,
    weights: np.ndarray | None = None,
) -> Floats:
    """Gradient strength by direction in each cell (Dalal and Triggs 2005), not normalized.

    Takes an (H, W) array and gives (rows, columns, orientations). Bin 0 is centered on a gradient
    along the rows, which is a vertical edge; a pixel shares its vote between the two nearest bins.
    The bins span 180 degrees, or 360 if `signed`. `weights` (H, W) scales each pixel's vote.
    """
    strength, direction = gradients(gray)
    if weights is not None:
        strength = strength * weights
    position = direction * (orientations / (2 * np.pi if signed else np.pi))
    below = np.floor(position)
    upper_vote = strength * (position - below)
    lower_bin = below.astype(np.intp) % orientations
    lower = cell_histograms(lower_bin, orientations, grid, strength - upper_vote)
    upper = cell_histograms(lower_bin, orientations, grid, upper_vote)
    return lower + np.roll(upper, 1, axis=-1)


def binary_patterns(gray: np.ndarray, radius: int = 1, margin: float = 0) -> NDArray[np.uint8]:
    """Each pixel's uniform local binary pattern (Ojala et al. 2002): (H, W) in 0..PATTERNS-1.

    A bit says whether one of the eight neighbors, on a square `radius` pixels away, is brighter
    than the pixel by at least `margin`.
    """
    height, width = gray.shape
    padded = np.pad(gray, radius, mode="edge")
    center = gray.astype(np.float32) + margin if margin else gray
    codes = np.zeros((height, width), np.uint8)
    for bit, (down, across) in enumerate(_NEIGHBORS):
        top, left = radius * (1 + down), radius * (1 + across)
        brighter = padded[top : top + height, left : left + width] >= center
        codes += brighter.view(np.uint8) * np.uint8(1 << bit)
    return _UNIFORM_LABELS.take(codes)


def pattern_histograms(
    gray: np.ndarray,
    grid: Grid = (1, 1),
    radius: int = 1,
    *,
    margin: float = 0,
    weights: np.ndarray | None = None,
) -> Floats:
    """Counts of local binary patterns in each cell: (rows, columns, PATTERNS), not normalized."""
    return cell_histograms(binary_patterns(gray, radius, margin), PATTERNS, grid, weights)
