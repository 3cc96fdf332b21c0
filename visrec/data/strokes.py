"""Brush strokes, and the masks that they paint at any size."""

from collections.abc import Iterable
from typing import Literal, NamedTuple

import numpy as np
import PIL.Image
from PIL import ImageDraw

from visrec.data.arrays import Mask


class Stroke(NamedTuple):
    tool: Literal["brush", "lasso", "erase", "clear"]
    is_class: bool  # paints the class (sky, skin) and not its opposite
    radius: float  # as a share of the photo's longer side
    points: tuple[tuple[float, float], ...]  # (x, y), as shares of its width and height


def paint(strokes: Iterable[Stroke], shape: tuple[int, ...]) -> tuple[Mask, Mask]:
    """Replay strokes on a photo of this shape: where the class is, and where any paint is."""
    unpainted, other, wanted = 0, 1, 2
    height, width = shape[:2]
    labels = PIL.Image.new("L", (width, height), unpainted)
    draw = ImageDraw.Draw(labels)
    for stroke in strokes:
        ink = unpainted if stroke.tool == "erase" else wanted if stroke.is_class else other
        points = [(x * width, y * height) for x, y in stroke.points]
        if stroke.tool == "clear":
            labels.paste(unpainted, (0, 0, width, height))
        elif stroke.tool != "lasso":
            radius = stroke.radius * max(height, width)
            draw.line(points, ink, width=max(1, round(2 * radius)))
            for point in points:
                draw.circle(point, radius, ink)
        elif len(points) >= 3:
            draw.polygon(points, ink)
    painted = np.asarray(labels)
    return painted == wanted, painted != unpainted
