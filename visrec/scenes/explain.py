"""Pictures of what the scene recognizers keep of a picture, and of what they forget."""

import numpy as np
from numpy.typing import NDArray
from scipy.ndimage import uniform_filter

from visrec.core.color import lab_to_rgb
from visrec.core.texture import PATTERNS, binary_patterns, gradients
from visrec.data.arrays import Image


def bin_of_value(values: Image, bins: int) -> NDArray[np.int32]:
    return values.astype(np.int32) * bins // 256


def posterized(image: Image, bins: int) -> Image:
    """Each value moved to the middle of its bin."""
    return ((bin_of_value(image, bins) + 0.5) * 256 / bins).astype(np.uint8)


def shuffled(image: Image, bands: int = 1) -> Image:
    """The same pixels in another order, within each of some bands from top to bottom."""
    random, parts = np.random.default_rng(0), np.array_split(image, bands)
    return np.vstack([random.permutation(p.reshape(-1, 3)).reshape(p.shape) for p in parts])


def texture_map(gray: Image) -> Image:
    """Each local binary pattern in a color of its own. Blank areas are black."""
    palette = np.random.default_rng(0).integers(40, 256, (PATTERNS, 3), np.uint8)
    palette[0] = 0
    return palette[binary_patterns(gray, margin=2)]


def edge_map(gray: Image) -> Image:
    """Each edge in a hue for its direction, and the brighter the stronger it is."""
    strength, direction = gradients(uniform_filter(gray.astype(np.float32), 2))
    level = np.minimum(strength / (np.percentile(strength, 95) + 1e-6), 1)[..., None]
    tints = [np.ones_like(direction), np.cos(2 * direction), np.sin(2 * direction)]
    return lab_to_rgb(level * np.stack(tints, axis=-1) * [75, 55, 55])
