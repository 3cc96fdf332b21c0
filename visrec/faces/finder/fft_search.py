"""The errors of `classic.examine` for every window at once, by FFT correlations.

No window is ever cut out: all that the formula needs is each one's dot product with a few patterns.
"""

from collections.abc import Callable

import numpy as np
from scipy import fft

from visrec.data.arrays import Floats, Image
from visrec.faces.eigenfaces import Eigenfaces
from visrec.faces.finder.limits import NOISE, TINY

TILE = 512  # windows a side that are scored at a time, which bounds memory


def window_errors(gray: Image, eigenfaces: Eigenfaces, variant: bool) -> Floats:
    """The error of the window at each position of a gray picture, (rows, columns)."""
    height, width = eigenfaces.shape
    errors = np.empty((gray.shape[0] - height + 1, gray.shape[1] - width + 1), np.float32)
    for top in range(0, errors.shape[0], TILE):
        for left in range(0, errors.shape[1], TILE):
            tile = gray[top : top + TILE + height - 1, left : left + TILE + width - 1]
            errors[top : top + TILE, left : left + TILE] = tile_errors(tile, eigenfaces, variant)
    return errors


def tile_errors(gray: Image, eigenfaces: Eigenfaces, variant: bool) -> Floats:
    """The formula of `examine`, written in dot products, for all the windows of one tile."""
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


def _sliding_dot(pixels: Floats, shape: tuple[int, int]) -> Callable[[Floats], Floats]:
    """A function from a pattern `(D,)` to its dot product with every window, by FFT."""
    padded = [fft.next_fast_len(side, real=True) for side in pixels.shape]
    spectrum = fft.rfft2(pixels, padded)
    rows, columns = np.subtract(pixels.shape, shape) + 1

    def dot(pattern: Floats) -> Floats:
        few_rows = fft.rfft(pattern.reshape(shape), padded[1])  # the padding's rows need no FFT
        product = spectrum * fft.fft(few_rows, padded[0], axis=0).conj()
        return fft.irfft2(product, padded)[:rows, :columns]

    return dot
