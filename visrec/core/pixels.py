"""Apply a formula over colors to a whole photo, quickly.

A formula maps an (N, 3) table of colors to N results. These helpers decide which colors it sees
and how many at a time, so that the formula itself can read as it does in the textbook.
"""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from visrec.data.arrays import Floats, Image, as_rgb

Formula = Callable[[Floats], NDArray[Any]]
BLOCK = 16_384  # colors at a time: the formula's temporaries stay in the processor's cache


def map_pixels(photo: Image, formula: Formula) -> NDArray[Any]:
    """`formula` of every pixel, as float32, a block at a time. For cheap formulas."""
    photo = as_rgb(photo)
    results = in_blocks(photo.reshape(-1, 3), formula)
    return results.reshape(photo.shape[:2] + results.shape[1:])


def map_colors(photo: Image, formula: Formula) -> NDArray[Any]:
    """The same as `map_pixels`, but each distinct color is computed once. For costly formulas."""
    photo = as_rgb(photo)
    codes = photo[..., 0].astype(np.int32) << 16 | photo[..., 1].astype(np.int32) << 8
    codes |= photo[..., 2]
    seen = np.zeros(1 << 24, bool)
    seen[codes] = True
    distinct = np.flatnonzero(seen)
    colors = np.stack([distinct >> 16, distinct >> 8 & 255, distinct & 255], axis=1)
    results = in_blocks(colors, formula)
    table = np.empty((1 << 24, *results.shape[1:]), results.dtype)
    table[distinct] = results
    return table[codes]


def in_blocks(colors: NDArray[Any], formula: Formula) -> NDArray[Any]:
    """`formula` of an (N, 3) table. Blocks are column-major, so each channel is contiguous."""
    first = formula(colors[:BLOCK].astype(np.float32, order="F"))
    results = np.empty((len(colors), *first.shape[1:]), first.dtype)
    results[:BLOCK] = first
    for start in range(BLOCK, len(colors), BLOCK):
        block = slice(start, start + BLOCK)
        results[block] = formula(colors[block].astype(np.float32, order="F"))
    return results


def sample_pixels(photo: Image, count: int) -> NDArray[np.uint8]:
    """At most `count` of the photo's colors, the same ones every time, as (N, 3)."""
    colors = as_rgb(photo).reshape(-1, 3)
    return np.random.default_rng(0).choice(colors, min(count, len(colors)), replace=False)
