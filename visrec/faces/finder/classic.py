"""The textbook face search (Turk and Pentland 1991): find the windows closest to face space.

Each window is given the brightness and contrast of a typical training face, and becomes w. With
the mean face m and the eigenfaces V, one a row, there are two errors:

    distance = ‖(w − m) − VᵀV(w − m)‖             blank walls score well
    variant  = distance · ‖w − m‖ / variance(w)   a blank wall has no variance, so they do not
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from visrec.data.arrays import Floats, Image, as_gray, resize
from visrec.faces.eigenfaces import Eigenfaces
from visrec.faces.finder.boxes import Box
from visrec.faces.finder.fft_search import window_errors
from visrec.faces.finder.limits import NOISE, TINY, check_scales, check_search, check_work


@dataclass(frozen=True)
class Window:
    """One window worked out in full; the pictures have the eigenfaces' shape."""

    pixels: Image
    normalized: Floats
    projection: Floats
    distance: float
    variant: float


@dataclass(frozen=True)
class ErrorMap:
    """The error of every window at one scale, and where those windows lie in the photo."""

    scale: float
    errors: Floats  # (rows, columns)
    tops: Floats  # (rows,), whole pixels of the photo
    bottoms: Floats
    lefts: Floats  # (columns,)
    rights: Floats


def examine(pixels: Image, eigenfaces: Eigenfaces) -> Window:
    """Both errors of one gray window, which has the eigenfaces' shape."""
    m, V = eigenfaces.mean, eigenfaces.components
    gain = eigenfaces.contrast / np.sqrt(pixels.var() + NOISE**2)
    w = gain * (pixels.ravel() - pixels.mean()) + m.mean()
    projection = m + V.T @ (V @ (w - m))
    distance = np.linalg.norm(w - projection)
    variant = distance * np.linalg.norm(w - m) / (w.var() + TINY)
    pictures = w.reshape(pixels.shape), projection.reshape(pixels.shape)
    return Window(pixels, *pictures, float(distance), float(variant))


def scale_range(min_scale: float, max_scale: float, step: float) -> list[float]:
    """The scales from `min_scale` up to and including `max_scale`."""
    check_scales(min_scale, max_scale, step)
    if min_scale == max_scale:
        return [min_scale]
    steps = int((max_scale - min_scale) / step + 1e-6)
    return [min_scale + index * step for index in range(steps + 1)]


def at_scale(gray: Image, scale: float) -> Image:
    return resize(gray, *(max(1, round(side * scale)) for side in gray.shape))


def error_maps(
    photo: Image, eigenfaces: Eigenfaces, scales: Sequence[float], variant: bool = True
) -> list[ErrorMap]:
    """Score every window of the photo at each scale at which a window fits."""
    gray = as_gray(photo)
    check_work(gray, scales)
    maps = []
    for scale in scales:
        resized = at_scale(gray, scale)
        height, width = resized.shape
        if height >= eigenfaces.shape[0] and width >= eigenfaces.shape[1]:
            errors = window_errors(resized, eigenfaces, variant)  # `examine`, everywhere at once
            tops, bottoms = _edges(eigenfaces.shape[0], height, gray.shape[0])
            lefts, rights = _edges(eigenfaces.shape[1], width, gray.shape[1])
            maps.append(ErrorMap(scale, errors, tops, bottoms, lefts, rights))
    return maps


def best_boxes(maps: Sequence[ErrorMap], count: int) -> list[Box]:
    """Take the window of least error, strike out all that overlap it, and repeat."""
    open_errors = [level.errors.copy() for level in maps]
    boxes: list[Box] = []
    while maps and len(boxes) < count:
        best = int(np.argmin([errors.min() for errors in open_errors]))
        level, errors = maps[best], open_errors[best]
        row, column = np.unravel_index(errors.argmin(), errors.shape)
        if errors[row, column] == np.inf:
            break
        left, right = int(level.lefts[column]), int(level.rights[column])
        top, bottom = int(level.tops[row]), int(level.bottoms[row])
        boxes.append(Box(left, top, right, bottom, -float(errors[row, column])))
        for level, errors in zip(maps, open_errors, strict=True):
            rows = (level.tops < bottom) & (level.bottoms > top)
            columns = (level.lefts < right) & (level.rights > left)
            errors[np.ix_(rows, columns)] = np.inf
    return boxes


def find_classic(
    photo: Image,
    eigenfaces: Eigenfaces,
    min_scale: float,
    max_scale: float,
    step: float,
    count: int,
    *,
    variant: bool = True,
    maps: Sequence[ErrorMap] | None = None,
) -> list[Box]:
    """Find the windows of a photo that lie closest to face space.

    Args:
        photo: (H, W) or (H, W, 3) uint8
        eigenfaces: from `fit_eigenfaces`; their shape is the window's
        min_scale, max_scale, step: the photo is resized by each scale, so 0.25 finds faces four
            times the eigenfaces' size
        count: how many boxes to keep
        variant: score by the variant, or else by the plain distance
        maps: this search's `error_maps`, if they are already computed

    Returns: Boxes that do not overlap, best first, each scored by minus its error. There are fewer
        than `count` when no more fit, and none when the window fits at no scale.

    >>> from visrec import faces
    >>> patterns = np.random.default_rng(0).integers(0, 256, (3, 8, 8), np.uint8)
    >>> photo = np.pad(patterns[0], ((20, 12), (5, 27)))
    >>> find_classic(photo, faces.fit_eigenfaces(patterns, 2), 0.5, 1.0, 0.25, count=1)[0][:4]
    (5, 20, 13, 28)
    """
    check_search(eigenfaces, count)
    if maps is None:
        maps = error_maps(photo, eigenfaces, scale_range(min_scale, max_scale, step), variant)
    return best_boxes(maps, count)


def best_window(photo: Image, eigenfaces: Eigenfaces, maps: Sequence[ErrorMap]) -> Window:
    """Cut out and examine the window that has the least error in any of the photo's maps."""
    level = min(maps, key=lambda level: level.errors.min())
    top, left = np.unravel_index(level.errors.argmin(), level.errors.shape)
    height, width = eigenfaces.shape
    resized = at_scale(as_gray(photo), level.scale)
    return examine(resized[top : top + height, left : left + width], eigenfaces)


def _edges(window: int, resized: int, original: int) -> tuple[Floats, Floats]:
    """Where each window along one axis starts and ends, in the photo's own pixels."""
    starts = np.arange(resized - window + 1)
    first = (starts * original / resized).round().clip(max=original - 1)
    return first, np.maximum(((starts + window) * original / resized).round(), first + 1)
