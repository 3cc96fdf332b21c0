"""Apply a formula over colors to a whole photo quickly, and share slow work among the cores.

A formula maps an (N, 3) table of colors to N results. These helpers decide which colors it sees
and how many at a time, so that the formula itself can read as it does in the textbook.
"""

import os
import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from contextvars import copy_context
from functools import cache
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray
from threadpoolctl import ThreadpoolController

from visrec.data.arrays import Colors, Floats, Image, as_rgb

T = TypeVar("T")
Formula = Callable[[Floats], NDArray[Any]]
BLOCK = 65_536  # pixels at a time: a formula's temporaries stay in the processor's cache
BATCH = 8_192  # colors at a time for a costly formula, which has more of them
CELL = 8  # levels a side of the cells that are labeled whole
THREADS = min(os.cpu_count() or 1, 4)

_controller = cache(ThreadpoolController)
_limit, _limit_lock, _limit_holders = ExitStack(), threading.Lock(), 0


@contextmanager
def one_thread() -> Iterator[None]:
    """Keep NumPy's and SciPy's linear algebra on one thread for the length of a `with` block.

    Their threads meet after every small operation. On a busy machine that wait can take far
    longer than the work. The limit is the whole process's, so the last block to end lifts it.
    """
    global _limit_holders
    with _limit_lock:
        if _limit_holders == 0:
            _limit.enter_context(_controller().limit(limits=1, user_api="blas"))
        _limit_holders += 1
    try:
        yield
    finally:
        with _limit_lock:
            _limit_holders -= 1
            if _limit_holders == 0:
                _limit.close()


def map_on_cores(work: Callable[[Any], T], items: Iterable[Any]) -> Iterator[T]:
    """`map`, on all cores. `work` must not call this in turn.

    All callers share the same few workers, and each queues only a few items at a time. So one
    caller alone has every core, and many take turns.
    """
    queued: deque[Future[T]] = deque()
    with one_thread():
        for item in items:
            queued.append(_workers(os.getpid()).submit(copy_context().run, work, item))
            if len(queued) > THREADS:
                yield queued.popleft().result()
        yield from (future.result() for future in queued)


@cache
def _workers(process: int) -> ThreadPoolExecutor:
    """One pool for each process, since threads do not survive a fork."""
    return ThreadPoolExecutor(THREADS)


def map_pixels(photo: Image, formula: Formula) -> NDArray[Any]:
    """`formula` of every pixel. It sees them as float32, with each channel contiguous."""
    return _in_blocks(photo, lambda pixels: formula(pixels.astype(np.float32, order="F")))


def map_colors(photo: Image, formula: Formula, leeway: Formula | None = None) -> NDArray[np.uint8]:
    """`map_pixels` for costly formulas whose result is a label from 0 to 254.

    A large photo has far fewer colors than pixels, so each label is worked out in float64 and
    kept in a table of all colors. `leeway` says how far each color can move and keep its label,
    which lets one color answer for its neighbors.
    """
    # Each color's label + 1, or 0 until it is known.
    table = _label_cells(formula, leeway) if leeway else np.zeros(256**3, np.uint8)

    def look_up(pixels: Colors) -> NDArray[np.uint8]:
        codes = _color_codes(pixels)
        labels = table.take(codes)
        missing = np.flatnonzero(labels == 0)
        wanted = codes[missing]
        new = np.sort(wanted)
        new = new[np.diff(new, prepend=-1) > 0]  # each color once; np.unique takes far longer
        for start in range(0, len(new), BATCH):
            batch = new[start : start + BATCH]
            table[batch] = formula(_colors_of(batch)) + 1
        labels[missing] = table[wanted]
        return labels - 1

    return _in_blocks(photo, look_up)


def _label_cells(formula: Formula, leeway: Formula) -> NDArray[np.uint8]:
    """A table of all colors, filled in wherever a cell's center answers for its corners."""
    count, half_side = 256 // CELL, (CELL - 1) / 2
    centers = (np.indices((count,) * 3)[::-1].reshape(3, -1) * CELL + half_side).T
    is_safe = leeway(centers) > np.sqrt(3) * half_side
    cells = np.where(is_safe, formula(centers) + 1, 0).astype(np.uint8).reshape((count,) * 3)
    return cells.repeat(CELL, axis=2).repeat(CELL, axis=1).repeat(CELL, axis=0).ravel()


def _in_blocks(photo: Image, work: Callable[[Colors], NDArray[Any]]) -> NDArray[Any]:
    """`work` on the photo's pixels a block at a time, shared among the processor's cores."""
    photo = as_rgb(photo)
    pixels = photo.reshape(-1, 3)
    first = work(pixels[:BLOCK])
    results = np.empty((len(pixels), *first.shape[1:]), first.dtype)
    results[:BLOCK] = first

    def fill(starts: range) -> None:
        for start in starts:
            results[start : start + BLOCK] = work(pixels[start : start + BLOCK])

    if len(starts := range(BLOCK, len(pixels), BLOCK)) < 4:  # too few to pay for new threads
        with one_thread():
            fill(starts)
    else:
        with one_thread(), ThreadPoolExecutor(THREADS) as pool:
            list(pool.map(fill, (starts[turn::THREADS] for turn in range(THREADS))))
    return results.reshape(photo.shape[:2] + results.shape[1:])


def _color_codes(colors: Colors) -> NDArray[np.int64]:
    """R + 256 G + 65536 B for each color.

    That is how the bytes already lie in memory, so a code is read, not computed: take eight bytes
    at every third, and keep the low three.
    """
    padded = np.append(colors, np.zeros(8, np.uint8))
    return np.ndarray(len(colors), "<i8", padded, strides=(3,)) & 0xFFFFFF


def _colors_of(codes: NDArray[np.int64]) -> Floats:
    return np.array([codes & 255, codes >> 8 & 255, codes >> 16], float).T


def sample_pixels(photo: Image, count: int) -> Colors:
    """At most `count` of the photo's colors, the same ones every time, as (N, 3)."""
    colors = as_rgb(photo).reshape(-1, 3)
    return np.random.default_rng(0).choice(colors, min(count, len(colors)), replace=False)
