"""What every benchmark shares: the data folder, large photos, timing and the result row."""

import argparse
import time
import tracemalloc
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from visrec import read_image
from visrec.data import exports
from visrec.data.arrays import Image, resize
from visrec.data.bundled import SAMPLES

OPTIONS = argparse.Namespace(visitors=30)  # the command line fills it in


@dataclass(frozen=True)
class Figure:
    """One row of the results. All but `met` is text, ready to print."""

    what: str
    ours: str
    peers: str = ""
    target: str = ""
    met: bool | None = None  # None where there is no target


def large_photo(
    sample: str = "sky/picosdeeuropa.jpg", megapixels: int = 12, seed: int = 0
) -> Image:
    """A bundled sample at a phone camera's size, with sensor noise so that its colors vary."""
    height = round((megapixels * 1e6 * 3 / 4) ** 0.5)
    photo = resize(read_image(SAMPLES / sample), height, height * 4 // 3)
    noise = np.random.default_rng(seed).integers(-4, 5, photo.shape, dtype=np.int16)
    return (photo + noise).clip(0, 255).astype(np.uint8)


def best_time(work: Callable[[], object], repeats: int = 3) -> float:
    """The shortest of a few runs, in seconds."""
    times = []
    for _ in range(repeats):
        start = time.perf_counter()
        work()
        times.append(time.perf_counter() - start)
    return min(times)


def peak_memory(work: Callable[[], object]) -> int:
    """The most bytes that Python and NumPy hold at once for `work`."""
    tracemalloc.start()
    work()
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    return peak


def large_collection(count: int, quality: int = 80) -> bytes:
    """A zip of `count` different 512 x 384 crops of the bundled scenes, a folder a class."""
    paths = sorted((SAMPLES / "scenes").glob("*/*.jpg"))
    scenes = [resize(read_image(path), 480, 640) for path in paths]
    corners = np.random.default_rng(0).integers(0, (96, 128), (count, 2))
    return exports.zip_archive(
        (
            f"{paths[n % len(paths)].parent.name}/{n}.jpg",
            exports.jpeg(scenes[n % len(paths)][top : top + 384, left : left + 512], quality),
        )
        for n, (top, left) in enumerate(corners)
    )
