"""The default's first stage: is this color likelier on skin of any tone than on anything else?

A Bayes classifier on two color densities (Jones and Rehg 2002). What makes it fair is its training
set: the UCI faces, the published range of human skin and the Monk scale, each under many lights.
"""

from functools import cache

import numpy as np
from numpy.typing import ArrayLike

from visrec.core.color import from_linear, to_linear
from visrec.data.arrays import Colors, Floats, Mask, as_colors
from visrec.data.bundled import MODELS
from visrec.skin import cube
from visrec.skin.tones import MONK_SWATCHES, simulate_skin

DENSITIES_FILE = MODELS / "skin-densities.npz"
BINS = 64
STEPS_PER_NAT = 8  # the file holds each density's logarithm, rounded to one byte
DRAWS = 400_000


def is_skin(colors: ArrayLike) -> Mask:
    """Which of (N, 3) RGB colors could be skin, by color alone.

    >>> is_skin([[96, 65, 52], [234, 218, 186], [70, 130, 200]]).tolist()
    [True, True, False]
    """
    table = as_colors(colors)
    skin, other = densities()
    return cube.look_up(skin, table) > cube.look_up(other, table)


@cache
def densities() -> tuple[Floats, Floats]:
    """The shipped P(color | skin) and P(color | anything else), as tables over the RGB cube."""
    with np.load(DENSITIES_FILE) as file:
        skin, other = (np.exp(file[name] / np.float32(STEPS_PER_NAT)) for name in ("skin", "other"))
    return skin, other


def fit_densities(skin: Colors, non_skin: Colors, scenery: Colors) -> tuple[Floats, Floats]:
    """Both densities, from a table's skin and non-skin colors and the pixels of empty scenes."""

    def density(colors: Colors, blur: float) -> Floats:
        return cube.density(cube.count(colors, BINS), blur)

    skin_density = (
        0.35 * density(relight(skin, stops=0.8), blur=3)
        + 0.60 * density(relight(simulate_skin(DRAWS, seed=1), stops=0.8), blur=3)
        + 0.05 * density(relight(MONK_SWATCHES, stops=0.25), blur=3)
    )
    other_density = 0.4 * density(non_skin, blur=6) + 0.4 * density(scenery, blur=6) + 0.2
    return skin_density + 1e-3, other_density


def relight(colors: Colors, stops: float) -> Colors:
    """Draw from the colors as cameras might record them: brighter or dimmer, warmer or cooler.

    `stops` is the standard deviation of the exposure. The color of the light varies in proportion.
    """
    random = np.random.default_rng(0)
    exposure, warmth, tint = random.normal(0, stops, (3, DRAWS, 1))
    gain = 2 ** (exposure + warmth * [0.16, 0, -0.16] + tint * [0, 0.04, 0])
    light = to_linear(random.choice(colors, DRAWS)) * gain
    not_burned_out = light.max(axis=1) < 1.2
    return from_linear(light[not_burned_out])
