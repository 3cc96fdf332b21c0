"""The textbook face search (Turk and Pentland 1991): find the windows closest to face space.

Each window is given the brightness and contrast of a typical training face, and becomes w. With
the mean face m and the eigenfaces V, one a row, there are two errors:

    distance = ‖(w − m) − VᵀV(w − m)‖             blank walls score well
    variant  = distance · ‖w − m‖ / variance(w)   a blank wall has no variance, so they do not
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np
from scipy import fft

from visrec.data.arguments import as_number, as_whole
from visrec.data.arrays import Floats, Image, as_gray, resize
from visrec.errors import InputError
from visrec.faces.eigenfaces import Eigenfaces
from visrec.faces.finder.boxes import Box
from visrec.faces.finder.network import NOISE

MAX_SCALES = 200
MAX_WINDOWS = 100_000_000  # at all scales together
TINY = 1e-6  # keeps the variant finite where the variance is zero
TILE = 512  # windows a side that are scored at a time


@dataclass(frozen=True)
class ErrorMap:
    """The error of every window at one scale, and where those windows lie in the photo."""

    scale: float
    errors: Floats  # (rows, columns)
    tops: Floats  # (rows,), whole pixels of the photo
    bottoms: Floats
    lefts: Floats  # (columns,)
    rights: Floats


@dataclass(frozen=True)
class Window:
    """One window worked out in full; the pictures have the eigenfaces' shape."""

    pixels: Image
    normalized: Floats
    projection: Floats
    distance: float
    variant: float


def examine(pixels: Image, eigenfaces: Eigenfaces) -> Window:
    """Work out both errors of one gray window. `window_errors` does all windows at once."""
    m, V = eigenfaces.mean, eigenfaces.components
    gain = eigenfaces.contrast / np.sqrt(pixels.var() + NOISE**2)
    w = gain * (pixels.ravel() - pixels.mean()) + m.mean()
    projection = m + V.T @ (V @ (w - m))
    distance = np.linalg.norm(w - projection)
    variant = distance * np.linalg.norm(w - m) / (w.var() + TINY)
    pictures = w.reshape(pixels.shape), projection.reshape(pixels.shape)
    return Window(pixels, *pictures, float(distance), float(variant))


def best_window(photo: Image, eigenfaces: Eigenfaces, maps: Sequence[ErrorMap]) -> Window:
    """Cut out and examine the window that has the least error in any of the photo's maps."""
    level = min(maps, key=lambda level: level.errors.min())
    top, left = np.unravel_index(level.errors.argmin(), level.errors.shape)
    height, width = eigenfaces.shape
    resized = at_scale(as_gray(photo), level.scale)
    return examine(resized[top : top + height, left : left + width], eigenfaces)


def find_classic(
    photo: Image,
    eigenfaces: Eigenfaces,
    min_scale: float,
    max_scale: float,
    step: float,
    count: int,
    variant: bool = True,
) -> list[Box]:
    """Return the best `count` boxes that do not overlap, each scored by minus its error.

    The photo is resized by each scale, so 0.25 finds faces four times the eigenfaces' size. There
    are fewer boxes when no more fit, and none when the window fits at no scale.
    """
    if not isinstance(eigenfaces, Eigenfaces):
        raise InputError(
            f"Expected the result of faces.fit_eigenfaces, but got {type(eigenfaces).__name__}."
        )
    as_whole(count, "The count of faces", 0)
    maps = error_maps(photo, eigenfaces, scale_range(min_scale, max_scale, step), variant)
    return best_boxes(maps, count)


def scale_range(min_scale: float, max_scale: float, step: float) -> list[float]:
    """Return the scales from `min_scale` up to and including `max_scale`."""
    min_scale, max_scale = as_number(min_scale, "min_scale"), as_number(max_scale, "max_scale")
    if not 0 < min_scale <= max_scale < np.inf:
        raise InputError(
            f"The scales must be above 0, smallest first, but run from {min_scale} to {max_scale}."
        )
    if min_scale == max_scale:
        return [min_scale]
    if not (max_scale - min_scale) / MAX_SCALES < as_number(step, "step") < np.inf:
        raise InputError(
            f"The step must be above 0 and give at most {MAX_SCALES} scales, "
            f"which {step} does not. Use a larger step."
        )
    steps = int((max_scale - min_scale) / step + 1e-6)
    return [min_scale + index * step for index in range(steps + 1)]


def error_maps(
    photo: Image,
    eigenfaces: Eigenfaces,
    scales: Sequence[float],
    variant: bool = True,
) -> list[ErrorMap]:
    """Score every window of the photo at each scale at which a window fits."""
    gray = as_gray(photo)
    check_work(gray, scales, MAX_WINDOWS)
    maps = []
    for scale in scales:
        resized = at_scale(gray, scale)
        height, width = resized.shape
        if height >= eigenfaces.shape[0] and width >= eigenfaces.shape[1]:
            errors = _by_tiles(resized, eigenfaces, variant)
            tops, bottoms = _edges(eigenfaces.shape[0], height, gray.shape[0])
            lefts, rights = _edges(eigenfaces.shape[1], width, gray.shape[1])
            maps.append(ErrorMap(scale, errors, tops, bottoms, lefts, rights))
    return maps


def check_work(photo: Image, scales: Sequence[float], limit: int) -> None:
    """Refuse a search of more than `limit` windows."""
    windows = photo.shape[0] * photo.shape[1] * np.square(scales).sum()
    if windows > limit:
        raise InputError(
            f"These scales give about {windows:,.0f} windows, and the limit is {limit:,}. "
            "Use smaller scales or a larger step."
        )


def at_scale(gray: Image, scale: float) -> Image:
    """Resize a photo by a scale."""
    return resize(gray, *(max(1, round(side * scale)) for side in gray.shape))


def window_errors(gray: Image, eigenfaces: Eigenfaces, variant: bool) -> Floats:
    """Return the error of the window at each position of a gray picture.

    No window is ever cut out: all the formula needs is each one's dot product with a few patterns.
    """
    pixels = gray.astype(float)
    dot = _sliding_dot(pixels, eigenfaces.shape)
    size = eigenfaces.mean.size
    average = np.full(size, 1 / size)
    variance = (_sliding_dot(pixels**2, eigenfaces.shape)(average) - dot(average) ** 2).clip(0)

    # w = gain · (window − its mean) + the mean face's brightness. NOISE keeps a blank wall blank.
    gain = eigenfaces.contrast / np.sqrt(variance + NOISE**2)
    w_variance = gain**2 * variance
    m = eigenfaces.mean - eigenfaces.mean.mean()

    from_mean = size * w_variance - 2 * gain * dot(m) + m @ m  # ‖w − m‖²
    from_face_space = from_mean.copy()  # by Pythagoras, that less each coefficient squared
    for v in eigenfaces.components:
        from_face_space -= (gain * dot(v - v.mean()) - m @ v) ** 2

    distance = np.sqrt(from_face_space.clip(0))
    if not variant:
        return distance
    return distance * np.sqrt(from_mean.clip(0)) / (w_variance + TINY)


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


def _by_tiles(gray: Image, eigenfaces: Eigenfaces, variant: bool) -> Floats:
    """Compute `window_errors` a tile at a time, which bounds memory."""
    height, width = eigenfaces.shape
    errors = np.empty((gray.shape[0] - height + 1, gray.shape[1] - width + 1), np.float32)
    for top in range(0, errors.shape[0], TILE):
        for left in range(0, errors.shape[1], TILE):
            tile = gray[top : top + TILE + height - 1, left : left + TILE + width - 1]
            errors[top : top + TILE, left : left + TILE] = window_errors(tile, eigenfaces, variant)
    return errors


def _sliding_dot(pixels: Floats, shape: tuple[int, int]) -> Callable[[Floats], Floats]:
    """Return a function from a pattern `(D,)` to its dot product with every window, by FFT."""
    padded = [fft.next_fast_len(side, real=True) for side in pixels.shape]
    spectrum = fft.rfft2(pixels, padded)
    rows, columns = np.subtract(pixels.shape, shape) + 1

    def dot(pattern: Floats) -> Floats:
        product = spectrum * fft.rfft2(pattern.reshape(shape), padded).conj()
        return fft.irfft2(product, padded)[:rows, :columns]

    return dot


def _edges(window: int, resized: int, original: int) -> tuple[Floats, Floats]:
    """Return where each window along one axis starts and ends, in the photo's own pixels."""
    starts = np.arange(resized - window + 1)
    first = (starts * original / resized).round().clip(max=original - 1)
    return first, np.maximum(((starts + window) * original / resized).round(), first + 1)
