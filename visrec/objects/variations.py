"""Made-up examples: an object as another photo might show it, and something else in its place."""

import numpy as np
import PIL.Image

from visrec.core.color import relight
from visrec.data.arrays import Image, Mask, as_image, as_rgb, counted_pixels, resize

AREA = 160 * 160
"""Every picture is brought to about this many pixels."""

_SHORTEST_SIDE = 32


def cut_out(image: Image, mask: Mask | None) -> tuple[Image, Mask | None]:
    """The box around the pixels that count, with the others made gray."""
    image = as_image(image)
    mask = counted_pixels(mask, image)
    if mask is not None:
        rows, columns = np.flatnonzero(mask.any(axis=1)), np.flatnonzero(mask.any(axis=0))
        box = np.s_[rows[0] : rows[-1] + 1, columns[0] : columns[-1] + 1]
        image, mask = as_rgb(image[box]).copy(), mask[box]
        image[~mask] = 128
    return image, mask


def working_size(image: Image, mask: Mask | None) -> tuple[Image, Mask | None]:
    """The `cut_out` at about AREA pixels."""
    image, mask = cut_out(image, mask)
    ideal_height = (AREA * image.shape[0] / image.shape[1]) ** 0.5
    height = round(np.clip(ideal_height, _SHORTEST_SIDE, AREA / _SHORTEST_SIDE))
    width = round(AREA / height)
    small_mask = None if mask is None else resize(mask, height, width)
    if small_mask is not None and not small_mask.any():  # thinner than a pixel at this size
        small_mask = None
    return as_rgb(resize(image, height, width)), small_mask


def another_view(image: Image, mask: Mask | None, number: int) -> tuple[Image, Mask | None]:
    """The picture turned, moved, zoomed, squeezed and lit a little differently.

    Views 0 and 1, 2 and 3... are opposites, so that they average out at the picture itself.
    """
    image, mask = working_size(image, mask)
    height, width = image.shape[:2]
    draws = np.random.default_rng(number // 2).uniform(-1, 1, 7) * (-1) ** number
    angle, zoom, squeeze, stops, warmth = draws[:5] * [np.radians(35), 0.25, 0.12, 0.5, 0.2]
    turn = np.array([[np.cos(angle), -np.sin(angle)], [np.sin(angle), np.cos(angle)]])
    matrix = turn * np.exp([zoom + squeeze, zoom - squeeze])
    center = np.array([width, height]) / 2
    offset = center * (1 + 0.2 * draws[5:]) - matrix @ center
    # Alpha carries the mask along, and marks the corners that the turn leaves empty.
    alpha = np.full((height, width), 255, np.uint8) if mask is None else mask * np.uint8(255)
    moved = PIL.Image.fromarray(np.dstack([image, alpha])).transform(
        (width, height),
        PIL.Image.Transform.AFFINE,
        np.column_stack([matrix, offset]).ravel().tolist(),
        PIL.Image.Resampling.BILINEAR,
    )
    pixels = np.asarray(moved)
    counted = pixels[..., 3] > 127
    return (relight(pixels[..., :3], stops, warmth), counted) if counted.any() else (image, mask)


def decoy(image: Image, mask: Mask | None, number: int) -> tuple[Image, Mask | None]:
    """The same surroundings with blotches of arbitrary colors in the middle."""
    image, mask = working_size(image, mask)
    height, width = image.shape[:2]
    random = np.random.default_rng(number)
    grays = random.uniform(0, 255, (6, 1))
    palette = (grays + random.normal(0, 40, (6, 3))).clip(0, 255).astype(np.uint8)
    side = random.integers(3, 20)
    blotches = resize(palette[random.integers(0, 6, (side, side))], height, width)
    radius = np.hypot(np.linspace(-1, 1, height)[:, None], np.linspace(-1, 1, width))
    middle = radius < random.uniform(0.6, 0.9)
    return np.where(middle[..., None], blotches, image), mask
