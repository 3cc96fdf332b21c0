"""Does a photo have colors of its own, or only shades of gray or of one tone, such as sepia?"""

import numpy as np

from visrec.data.arrays import Image, shrink

GRAY_SPREAD = 6  # levels between channels that compression can leave in a black-and-white photo
SHADES = 64
FEWEST_SHADES = 28  # with fewer it is a plain surface, not a picture
MAX_STRAY = 4.0  # levels
STRAY_A_SHADE = 0.0025  # as a share of the tint


def is_monochrome(photo: Image) -> bool:
    """In a toned photo, a pixel's brightness tells its tint, all the way from dark to light.

    In a close-up of skin that nearly holds too, but over fewer shades. So the fewer there are,
    the less the tints may stray from their shade's mean.
    """
    if np.ptp(photo, axis=2).max() <= GRAY_SPREAD:
        return True
    colors = shrink(photo, 64).reshape(-1, 3).astype(float)
    gray = colors.mean(axis=1)
    tints = colors - gray[:, None]
    _, shade, counts = np.unique(gray * SHADES // 256, return_inverse=True, return_counts=True)
    mean_tints = np.column_stack([np.bincount(shade, tint) / counts for tint in tints.T])
    stray = np.linalg.norm(tints - mean_tints[shade], axis=1).mean()
    strength = np.linalg.norm(tints, axis=1).mean()
    shades = np.count_nonzero(counts > 0.003 * len(colors))
    return bool(
        shades >= FEWEST_SHADES and stray < min(MAX_STRAY, STRAY_A_SHADE * shades * strength)
    )
