"""The first stage: is this color likelier on skin of any tone than on anything else?

A Bayes classifier on two color densities (Jones and Rehg 2002). What makes it fair is its training
set: the UCI faces, the published range of human skin and the Monk scale, each under many lights.
"""

from functools import cache

import numpy as np
from numpy.typing import ArrayLike
from scipy import ndimage

from visrec.core.color import from_linear, to_linear
from visrec.core.histograms import look_up, rgb_histogram
from visrec.data.arrays import Colors, Floats, Mask, as_colors
from visrec.data.bundled import MODELS
from visrec.skin.tones import MONK_SWATCHES, simulate_skin

DENSITIES_FILE = MODELS / "skin-densities.npz"
BINS = 64
STEPS_PER_NAT = 8  # the file holds each density's logarithm, rounded to one byte
DRAWS = 400_000
MIDTONE = 0.5  # the share of full light that a change of contrast leaves as it is


def is_skin(colors: ArrayLike) -> Mask:
    """Say which colors could be skin, by color alone.

    Args:
        colors: (N, 3) RGB, from 0 to 255.

    Returns: (N,) bool

    >>> is_skin([[96, 65, 52], [234, 218, 186], [70, 130, 200]]).tolist()
    [True, True, False]
    """
    return color_odds(as_colors(colors)) > 0


def color_odds(colors: Colors) -> Floats:
    """log P(color | skin) / P(color | anything else) for (..., 3) colors."""
    skin, other = densities()
    return np.log(look_up(skin / other, colors))


@cache
def densities() -> tuple[Floats, Floats]:
    """The shipped P(color | skin) and P(color | anything else), as tables over the RGB cube."""
    with np.load(DENSITIES_FILE) as file:
        skin, other = (np.exp(file[name] / np.float32(STEPS_PER_NAT)) for name in ("skin", "other"))
    return skin, other


def fit_densities(skin: Colors, non_skin: Colors, scenery: Colors) -> tuple[Floats, Floats]:
    """Both densities, from a table's skin and non-skin colors and the pixels of empty scenes."""
    table, population = (
        under_other_lights(vary_contrast(colors), DRAWS, stops=0.8, cast=0.13)
        for colors in (skin, simulate_skin(DRAWS, seed=1))
    )
    swatches = under_other_lights(MONK_SWATCHES, DRAWS, stops=0.25, cast=0.04)
    skin_density = (
        0.35 * density_of(table, blur=3)
        + 0.60 * density_of(population, blur=3)
        + 0.05 * density_of(swatches, blur=3)
    )
    other_density = 0.4 * density_of(non_skin, blur=6) + 0.4 * density_of(scenery, blur=6) + 0.2
    return skin_density + 1e-3, other_density


def density_of(colors: Colors, blur: float, weights: Floats | None = None) -> Floats:
    """The histogram of (..., 3) colors, blurred by `blur` levels. "Any color alike" is 1."""
    counts = rgb_histogram(colors, BINS, weights).astype(np.float32)
    # Blurring along one axis is a product with a matrix, which is far quicker than filtering.
    spread = ndimage.gaussian_filter1d(np.eye(BINS, dtype=np.float32), blur * BINS / 256)
    density: Floats = counts / counts.mean()
    for _ in range(3):
        density = np.tensordot(density, spread, axes=(0, 0))  # that axis comes out last
    return density


def under_other_lights(colors: Colors, count: int, stops: float, cast: float) -> Colors:
    """Draw up to `count` of the colors as other lights would show them.

    `stops` is the standard deviation of the exposure, and `cast` that of the light's warmth.
    """
    random = np.random.default_rng(0)
    exposure, warmth, tint = random.normal(size=(3, count, 1))
    gain = 2 ** (stops * exposure + cast * (warmth * [1, 0, -1] + tint * [0, 0.25, 0]))
    light = to_linear(random.choice(colors, count)) * gain
    not_burned_out = light.max(axis=1) < 1.2
    return from_linear(light[not_burned_out])


def vary_contrast(colors: Colors) -> Colors:
    """Draw from the colors as cameras render them: added contrast makes dark skin more vivid."""
    random = np.random.default_rng(1)
    contrast = random.lognormal(0.1, 0.3, (DRAWS, 1))
    light = to_linear(random.choice(colors, DRAWS))
    return from_linear(MIDTONE * (light / MIDTONE) ** contrast)
