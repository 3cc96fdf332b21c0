"""Made-up examples: an object as another photo might show it, and something else in its place."""

import numpy as np
import PIL.Image

from visrec.core.color import relight
from visrec.data.arrays import Image, Mask, resize
from visrec.objects.appearance import working_size


def another_view(
    image: Image, mask: Mask | None, random: np.random.Generator
) -> tuple[Image, Mask | None]:
    """The picture turned, moved, zoomed, squeezed and lit a little differently."""
    image, mask = working_size(image, mask)
    height, width = image.shape[:2]
    angle = np.radians(random.uniform(-35, 35))
    turn = np.array([[np.cos(angle), -np.sin(angle)], [np.sin(angle), np.cos(angle)]])
    matrix = turn * random.uniform(0.7, 1.15) * random.uniform(0.85, 1.15, 2)
    center = np.array([width, height]) / 2
    offset = center * (1 + random.uniform(-0.2, 0.2, 2)) - matrix @ center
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
    lit = relight(pixels[..., :3], random.uniform(-0.5, 0.5), random.uniform(-0.2, 0.2))
    return (lit, counted) if counted.any() else (image, mask)


def decoy(
    image: Image, mask: Mask | None, random: np.random.Generator
) -> tuple[Image, Mask | None]:
    """The same surroundings with blotches of arbitrary colors in the middle."""
    image, mask = working_size(image, mask)
    height, width = image.shape[:2]
    grays = random.uniform(0, 255, (6, 1))
    palette = (grays + random.normal(0, 40, (6, 3))).clip(0, 255).astype(np.uint8)
    side = random.integers(3, 20)
    blotches = resize(palette[random.integers(0, 6, (side, side))], height, width)
    down, across = np.ogrid[-1 : 1 : height * 1j, -1 : 1 : width * 1j]  # type: ignore[misc]
    middle = np.hypot(down, across) < random.uniform(0.6, 0.9)
    return np.where(middle[..., None], blotches, image), mask
