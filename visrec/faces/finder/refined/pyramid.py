"""A gray photo at every size, and square windows cut from it.

A square is a row `(x, y, side)`: its center and its side, in the photo's pixels.
"""

import numpy as np
import PIL.Image
from scipy import ndimage

from visrec.data.arrays import Floats, Image


class Pyramid:
    """A gray photo, halved again and again, so that any smaller view of it is cheap."""

    def __init__(self, gray: Image) -> None:
        self.height, self.width = gray.shape
        self._halvings = [PIL.Image.fromarray(gray)]
        while min(self._halvings[-1].size) > 1:
            self._halvings.append(self._halvings[-1].reduce(2))

    def resized(self, scale: float) -> Image:
        """Return the photo at `scale` times its size, less any last fraction of a pixel."""
        octave = int(np.clip(-np.log2(scale), 0, len(self._halvings) - 1))
        size = int(self.width * scale), int(self.height * scale)
        source = self._halvings[octave]
        right, bottom = np.minimum(np.divide(size, scale * 2**octave), source.size)
        return np.asarray(source.resize(size, PIL.Image.Resampling.BILINEAR, (0, 0, right, bottom)))

    def cut(self, squares: Floats, side: int, tilts: Floats | float = 0) -> Floats:
        """Resample squares `(N, 3)` to windows `(N, side, side)`; the photo's edge repeats.

        A square may be tilted, in degrees counterclockwise. Its window then comes out upright.
        """
        windows = np.empty((len(squares), side, side), np.float32)
        octaves = np.log2(squares[:, 2] / side).round().clip(0, len(self._halvings) - 1)
        steps = (np.arange(side) + 0.5) / side - 0.5
        grid = steps + 1j * steps[:, np.newaxis]  # points as x + iy, so that a product turns them
        spans = squares[:, 2] * np.exp(-1j * np.radians(tilts))
        for octave in np.unique(octaves).astype(int):
            chosen = octaves == octave
            x, y, _ = squares[chosen].T[..., np.newaxis, np.newaxis]
            points = (x + 1j * y + np.multiply.outer(spans[chosen], grid)) / 2**octave
            windows[chosen] = ndimage.map_coordinates(
                np.asarray(self._halvings[octave]),
                [points.imag - 0.5, points.real - 0.5],
                output=np.float32,
                order=1,
                mode="nearest",
            )
        return windows
