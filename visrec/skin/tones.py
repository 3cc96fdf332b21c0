"""Published figures on the range of human skin color, and colors simulated from them."""

import numpy as np
from scipy import ndimage

from visrec.core.color import from_linear, lab_to_rgb, rgb_to_lab, to_linear
from visrec.data.arrays import Colors, Floats, Image, Mask

# The Monk Skin Tone scale (Ellis Monk and Google), lightest first: designed, not measured.
MONK_SWATCHES = np.array(
    [
        [246, 237, 228],
        [243, 231, 219],
        [247, 234, 208],
        [234, 218, 186],
        [215, 189, 150],
        [160, 126, 86],
        [130, 92, 67],
        [96, 65, 52],
        [58, 49, 42],
        [41, 36, 32],
    ],
    np.uint8,
)

# The eight populations of the International Skin Spectra Archive (Lu et al.): the mean of
# L*, a*, b*, then their standard deviations. They are pooled, and only ever reported by lightness.
POPULATIONS = np.array(
    [
        [[61.2, 11.0, 14.7], [5.4, 3.9, 2.7]],
        [[59.8, 10.1, 16.7], [4.3, 2.9, 2.4]],
        [[63.5, 9.8, 17.0], [4.2, 2.7, 2.6]],
        [[52.7, 10.4, 17.9], [6.4, 2.5, 2.3]],
        [[39.6, 10.2, 14.4], [6.7, 2.0, 4.3]],
        [[57.3, 10.2, 15.8], [5.5, 3.2, 2.4]],
        [[56.4, 10.0, 19.0], [5.6, 2.4, 2.6]],
        [[60.2, 10.9, 17.9], [6.5, 3.0, 2.5]],
    ]
)

BAND_EDGES = (25, 35, 45, 55, 65, 75)  # of lightness L*, dark to light


def simulate_skin(count: int, seed: int = 0) -> Colors:
    """(count, 3) skin colors in daylight, each from the Gaussian of a random population."""
    random = np.random.default_rng(seed)
    chosen = POPULATIONS[random.integers(len(POPULATIONS), size=count)]
    return lab_to_rgb(random.normal(chosen[:, 0], chosen[:, 1]))


def by_band(colors: Colors) -> list[Colors]:
    """The colors of each lightness band, dark to light. Colors outside every band are left out."""
    band = np.digitize(rgb_to_lab(colors)[:, 0], BAND_EDGES)
    return [colors[band == index] for index in range(1, len(BAND_EDGES))]


def typical_skin(lightness: Floats) -> Colors:
    """A skin color of average hue at each lightness L*."""
    _, a, b = POPULATIONS[:, 0].mean(axis=0)
    return lab_to_rgb(np.column_stack(np.broadcast_arrays(lightness, a, b)))


def retint(photo: Image, skin: Mask, color: Colors) -> Image:
    """Give every patch of skin the median `color`, keeping its shading and all around it."""
    light = to_linear(photo)
    gain = np.ones_like(light)
    regions, count = ndimage.label(skin)
    for number in range(1, count + 1):
        region = regions == number
        gain[region] = to_linear(color) / np.median(light[region], axis=0).clip(1e-3)
    return from_linear(light * gain)


def lightness_and_chroma(colors: Colors) -> tuple[Floats, Floats]:
    """How light (L*) and how vivid (C*) each of (N, 3) colors is."""
    lightness, a, b = rgb_to_lab(colors).T
    return lightness, np.hypot(a, b)
