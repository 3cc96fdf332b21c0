"""A small convolutional network that looks at a window and says whether it holds a face."""

from dataclasses import dataclass

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from visrec.data.arrays import Floats, Image

NOISE = 2.0  # gray levels; keeps the grain of a blank wall from being stretched into a pattern
BLOCK_PIXELS = 150_000  # windows go through in blocks this large, which stay in the CPU's cache


@dataclass(frozen=True)
class Convolution:
    """Filters `(size, size, inputs, outputs)` applied at every `stride`-th position.

    Filters as large as their input make an ordinary, fully connected layer.
    """

    filters: Floats
    bias: Floats
    stride: int

    def patches(self, maps: Floats) -> Floats:
        """Return what each filter position sees: `(N, rows, columns, size * size * inputs)`."""
        size = len(self.filters)
        if size == maps.shape[1]:
            return maps.reshape(len(maps), 1, 1, -1)
        views = sliding_window_view(maps, (size, size), axis=(1, 2))
        views = views[:, :: self.stride, :: self.stride].transpose(0, 1, 2, 4, 5, 3)
        return views.reshape(*views.shape[:3], -1)

    def respond(self, patches: Floats) -> Floats:
        """Return `patch · filter + bias` for every patch: `(N, rows, columns, outputs)`."""
        inputs = patches.shape[-1]
        responses = patches.reshape(-1, inputs) @ self.filters.reshape(inputs, -1)
        responses += self.bias
        return responses.reshape(*patches.shape[:3], -1)


@dataclass(frozen=True)
class Network:
    """Layers with `max(0, x)` between them, for gray windows of `side` x `side` pixels."""

    side: int
    layers: tuple[Convolution, ...]

    def __call__(self, windows: Image | Floats) -> Floats:
        """Judge windows `(N, side, side)` of gray levels, giving `(N, 4)`.

        Column 0 is the log odds of a face. The rest say where that face is: how far to the right
        and how far down, in window sides, and the logarithm of its size over the window's.
        """
        answers = np.empty((len(windows), 4), np.float32)
        block = BLOCK_PIXELS // self.side**2
        for start in range(0, len(windows), block):
            maps = standardize(windows[start : start + block])[..., np.newaxis]
            for layer in self.layers:
                maps = layer.respond(layer.patches(maps))
                if layer is not self.layers[-1]:
                    np.maximum(maps, 0, out=maps)
            answers[start : start + block] = maps.reshape(-1, 4)
        return answers


def standardize(windows: Image | Floats) -> Floats:
    """Give each window of `(N, side, side)` zero mean and about unit variance."""
    pixels = windows.reshape(len(windows), -1).astype(np.float32)
    count = pixels.shape[1]
    pixels -= np.einsum("ij->i", pixels)[:, np.newaxis] / count
    variance = np.einsum("ij,ij->i", pixels, pixels) / count
    pixels /= np.sqrt(variance + NOISE**2)[:, np.newaxis]
    return pixels.reshape(windows.shape)
