"""Tables over the RGB cube: an array of shape (bins, bins, bins) holds one value a color cell."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from visrec.data.arrays import Colors, Floats


def cell_of(colors: NDArray[Any], bins: int) -> NDArray[np.intp]:
    """The flat index of the cell that each of (..., 3) colors falls in."""
    red, green, blue = (colors[..., axis].astype(np.intp) // (256 // bins) for axis in range(3))
    cells: NDArray[np.intp] = (red * bins + green) * bins + blue
    return cells


def count(colors: NDArray[Any], bins: int, weights: Floats | None = None) -> NDArray[Any]:
    """The histogram of (..., 3) colors."""
    cells = cell_of(colors, bins).ravel()
    counts = np.bincount(cells, None if weights is None else weights.ravel(), bins**3)
    return counts.reshape(bins, bins, bins)


def look_up(table: Floats, colors: NDArray[Any]) -> Floats:
    """The table's value at each of (..., 3) colors."""
    return table.ravel()[cell_of(colors, len(table))]


def draw(counts: NDArray[Any], size: int) -> Colors:
    """Random colors with this histogram, the same ones every time, as (size, 3)."""
    random = np.random.default_rng(0)
    cells = random.choice(counts.size, size, p=counts.ravel() / counts.sum())
    width = 256 // len(counts)
    corners = np.column_stack(np.unravel_index(cells, counts.shape)) * width
    return (corners + random.integers(width, size=(size, 3))).astype(np.uint8)
