"""Tables over the RGB cube: an array of shape (bins, bins, bins) holds one value a color cell."""

from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy import ndimage

from visrec.data.arrays import Colors, Floats


def cell_of(colors: NDArray[Any], bins: int) -> NDArray[np.intp]:
    """The flat index of the cell that each of (..., 3) colors falls in."""
    red, green, blue = np.moveaxis(colors.astype(np.intp) * bins // 256, -1, 0)
    cells: NDArray[np.intp] = (red * bins + green) * bins + blue
    return cells


def count(colors: NDArray[Any], bins: int) -> NDArray[np.intp]:
    """The histogram of (..., 3) colors."""
    cells = cell_of(colors, bins).ravel()
    return np.bincount(cells, minlength=bins**3).reshape(bins, bins, bins)


def density(counts: NDArray[Any], blur: float) -> Floats:
    """A histogram blurred by `blur` RGB levels, and scaled so that "any color alike" is 1."""
    smooth: Floats = ndimage.gaussian_filter(counts / counts.mean(), blur * len(counts) / 256)
    return smooth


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
