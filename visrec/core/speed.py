"""Apply a formula over colors to a whole photo, quickly.

A formula maps an (N, 3) table of colors to N results. These helpers decide which colors it sees
and how many at a time, so that the formula itself can read as it does in the textbook.
"""

import os
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import AbstractContextManager
from functools import cache
from typing import Any

import numpy as np
from numpy.typing import NDArray
from threadpoolctl import ThreadpoolController

from visrec.data.arrays import Floats, Image, as_rgb

Formula = Callable[[Floats], NDArray[Any]]
BLOCK = 16_384  # colors at a time: the formula's temporaries stay in the processor's cache
LOOKUP_BLOCK = 131_072
MAX_THREADS = 4

_controller = cache(ThreadpoolController)


def one_thread() -> AbstractContextManager[object]:
    """Keep NumPy's and SciPy's linear algebra on one thread for the length of a `with` block.

    Their threads meet after every small operation. On a busy machine that wait can take far
    longer than the work.
    """
    return _controller().limit(limits=1, user_api="blas")


def map_pixels(photo: Image, formula: Formula) -> NDArray[Any]:
    """`formula` of every pixel, as float32, a block at a time. For cheap formulas."""
    photo = as_rgb(photo)
    results = in_blocks(photo.reshape(-1, 3), formula)
    return results.reshape(photo.shape[:2] + results.shape[1:])


def map_colors(photo: Image, formula: Formula) -> NDArray[np.uint8]:
    """`map_pixels` for costly formulas whose result is a label from 0 to 254.

    A large photo has far fewer colors than pixels, so each label is kept in a table of all
    colors and looked up when its color comes again. The processor's cores share that table.
    """
    photo = as_rgb(photo)
    colors = photo.reshape(-1, 3)
    labels = np.empty(len(colors), np.uint8)
    table = np.zeros(1 << 24, np.uint8)  # label + 1, or 0 for a color not met yet

    def label_block(start: int) -> None:
        block = slice(start, start + LOOKUP_BLOCK)
        codes = _color_codes(colors[block])
        found = table.take(codes, mode="wrap")  # the mode only spares a bounds check
        new = np.flatnonzero(found == 0)
        if len(new):
            new_codes = codes.take(new)
            new_colors = new_codes.view(np.uint8).reshape(-1, 8)[:, :3]
            found[new] = table[new_codes] = in_blocks(new_colors, formula) + np.uint8(1)
        np.subtract(found, 1, out=labels[block])

    with one_thread(), ThreadPoolExecutor(min(os.cpu_count() or 1, MAX_THREADS)) as pool:
        list(pool.map(label_block, range(0, len(colors), LOOKUP_BLOCK)))
    return labels.reshape(photo.shape[:2])


def _color_codes(colors: NDArray[np.uint8]) -> NDArray[np.int64]:
    """R + 256 G + 65536 B for each color.

    That is how the bytes already lie in memory, so a code is read, not computed: take eight bytes
    at every third, and keep the low three.
    """
    padded = np.append(colors, np.zeros(8, np.uint8))
    overlapping = np.ndarray(len(colors), "<i8", padded, strides=(3,))
    return (overlapping & 0xFFFFFF).astype("<i8", copy=False)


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
