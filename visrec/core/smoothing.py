"""Edge-aware smoothing, and the way from a small probability map to a full-size mask.

Both rest on the guided filter (He, Sun and Tang 2013). In every window it explains the values
as a linear function of the photo's color, `values = slope . color + offset`, so the result can
change sharply only where the color does.
"""

from itertools import product

import numpy as np
from PIL import Image as Pillow
from scipy import ndimage

from visrec.data.arrays import Floats, Image, Mask, as_rgb, resize

TILE_SIDE = 128


def guided_filter(
    values: Floats, photo: Image, *, radius: int = 4, contrast: float = 0.03
) -> Floats:
    """Smooth `values` (H, W) within the regions of a `photo` of the same size.

    Windows are `2 * radius + 1` pixels wide. A color step weaker than `contrast` (on a scale
    of 0 to 1) is smoothed over, and a stronger one is kept. The result may overshoot a little.
    """
    photo = as_rgb(photo)
    return _apply(_linear_models(values, photo, radius, contrast), photo)


def upsample_mask(
    probability: Floats,
    photo: Image,
    *,
    threshold: float = 0.5,
    radius: int = 2,
    contrast: float = 0.03,
) -> Mask:
    """Turn a small `probability` map (h, w) into a mask (H, W) that follows the photo's edges.

    The linear models are fitted at the small size, then enlarged and applied to the full-size
    colors (He and Sun 2015, "Fast Guided Filter"). Only the tiles that a boundary passes through
    need that; the others are filled. `radius` counts pixels of the small map.
    """
    photo = as_rgb(photo)
    height, width = photo.shape[:2]
    small_height, small_width = probability.shape
    small_photo = resize(photo, small_height, small_width)
    models = _linear_models(probability, small_photo, radius, contrast)
    planes = [Pillow.fromarray(plane) for plane in models]
    inside = probability > threshold

    mask = np.empty((height, width), dtype=bool)
    for top, left in product(range(0, height, TILE_SIDE), range(0, width, TILE_SIDE)):
        bottom, right = min(top + TILE_SIDE, height), min(left + TILE_SIDE, width)
        box = (
            left * small_width / width,
            top * small_height / height,
            right * small_width / width,
            bottom * small_height / height,
        )
        tile = np.s_[top:bottom, left:right]
        nearby = _around(inside, box, margin=2 * radius + 1)
        if nearby.all() or not nearby.any():
            mask[tile] = nearby[0, 0]
        else:
            size = (right - left, bottom - top)
            enlarged = [plane.resize(size, Pillow.Resampling.BILINEAR, box) for plane in planes]
            mask[tile] = _apply(np.array(enlarged), photo[tile]) > threshold
    return mask


def _linear_models(values: Floats, photo: Image, radius: int, contrast: float) -> Floats:
    """Each pixel's red, green and blue slope and its offset, as (4, H, W): a ridge regression."""

    def window_mean(planes: Floats) -> Floats:
        means: Floats = ndimage.uniform_filter(planes, 2 * radius + 1, axes=(-2, -1))
        return means

    color = np.moveaxis(photo, -1, 0).astype(np.float32, order="C") / 255
    values = values.astype(np.float32)
    mean_color, mean_value = window_mean(color), window_mean(values)
    cross_covariance = window_mean(color * values) - mean_color * mean_value
    covariance = window_mean(color[:, None] * color) - mean_color[:, None] * mean_color
    covariance[range(3), range(3)] += contrast**2

    slope = _solve_symmetric(covariance, cross_covariance)
    offset = mean_value - (slope * mean_color).sum(axis=0)
    return window_mean(np.concatenate([slope, offset[None]]))


def _solve_symmetric(matrix: Floats, vector: Floats) -> Floats:
    """Solve a (3, 3, H, W) stack of systems by Cramer's rule, which beats one call a pixel."""
    first, second, third = matrix.astype(np.float64)
    pairs = [(second, third), (third, first), (first, second)]
    adjugate = np.stack([np.cross(one, other, axis=0) for one, other in pairs])
    determinant = (adjugate[0] * first).sum(axis=0)
    solution: Floats = ((adjugate * vector).sum(axis=1) / determinant).astype(np.float32)
    return solution


def _apply(models: Floats, photo: Image) -> Floats:
    red, green, blue, offset = models
    values: Floats = (red * photo[..., 0] + green * photo[..., 1] + blue * photo[..., 2]) / 255
    return values + offset


def _around(mask: Mask, box: tuple[float, float, float, float], margin: int) -> Mask:
    left, top, right, bottom = (int(side) for side in box)
    rows = slice(max(top - margin, 0), bottom + margin + 1)
    columns = slice(max(left - margin, 0), right + margin + 1)
    return mask[rows, columns]
