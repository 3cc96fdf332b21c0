"""Look behind bare trees. Twigs give the sky the texture of the ground, so the prior misses it."""

import numpy as np
from scipy.ndimage import grey_closing, uniform_filter

from visrec.data.arrays import Image, Mask

WINDOW = 15  # pixels a side
LOWEST = 0.6  # of the photo's height: below it, blue with dark lines is more often water


def without_twigs(photo: Image) -> tuple[Image, Mask]:
    """The photo with twigs painted over in the blue around them, and the gaps between them."""
    red, green, blue = channels = np.moveaxis(photo, -1, 0).astype(np.float32)
    is_blue = (blue > red + 15) & (blue > green - 5) & (blue > 140)
    is_twig = grey_closing(blue, 5) - blue > 30  # thin, and darker than both its sides
    blue_share, twig_share = (uniform_filter(np.float32(1) * m, WINDOW) for m in (is_blue, is_twig))
    is_crown = (blue_share > 0.25) & (twig_share > 0.15)
    is_crown[round(LOWEST * len(photo)) :] = False
    around = uniform_filter(channels * is_blue, (0, WINDOW, WINDOW)) / np.maximum(blue_share, 0.25)
    painted = np.where(is_crown, around, channels).clip(0, 255).astype(np.uint8)
    return np.dstack(list(painted)), is_crown & is_blue
