"""Pictures that show a result: a mask on its photo, boxes, and a colored map."""

from collections.abc import Iterable, Mapping, Sequence
from functools import cache

import numpy as np
import PIL.Image
import plotly.colors
from PIL import ImageDraw

from visrec.data.arrays import Floats, Image, Mask, as_rgb
from visrec.plots.style import css, rgb

Color = tuple[int, int, int]
HIGHLIGHT: Color = (0, 200, 255)  # far from skin and earth for every kind of color vision


def overlay(photo: Image, mask: Mask, color: Color = HIGHLIGHT, opacity: float = 0.6) -> Image:
    """The photo with `color` laid over the masked pixels."""
    picture = PIL.Image.fromarray(as_rgb(photo))
    picture.paste(color, mask=PIL.Image.fromarray(mask * np.uint8(round(255 * opacity))))
    return np.asarray(picture)


def inked(photo: Image, masks: Mapping[str, Mask], opacity: float) -> Image:
    """The photo with each mask painted on it. The keys are color codes."""
    for color, mask in masks.items():
        photo = overlay(photo, mask, rgb(color), opacity)
    return photo


def outline(
    photo: Image, boxes: Iterable[Sequence[float]], color: Color = HIGHLIGHT, lined: bool = False
) -> Image:
    """The photo with a frame around each (left, top, right, bottom) box, in proportion to it.

    A `lined` frame has black around it, to show on any ground.
    """
    picture = PIL.Image.fromarray(as_rgb(photo))
    draw = ImageDraw.Draw(picture)
    for left, top, right, bottom, *_ in boxes:
        width = max(1, round(min(right - left, bottom - top) / 20))
        corners = np.array([left, top, max(left, right - 1), max(top, bottom - 1)])
        if lined:
            draw.rectangle(
                (corners + width * np.array([-1, -1, 1, 1])).tolist(), None, "black", width
            )
        draw.rectangle(corners.tolist(), None, color, width)
    return np.asarray(picture)


def stretch(values: Floats, low: float | None = None, high: float | None = None) -> Image:
    """Values as levels: `low` (by default the least) is 0 and `high` is 255."""
    low = float(values.min()) if low is None else low
    high = float(values.max()) if high is None else high
    if high <= low:
        return np.full(values.shape, 128, np.uint8)
    return ((values - low) * (255 / (high - low)) + 0.5).clip(0, 255).astype(np.uint8)


def colorize(values: Floats, low: float, high: float, scale: str = "Viridis") -> Image:
    """An (H, W) map in the colors of a Plotly color scale, such as Viridis or RdBu."""
    picture = PIL.Image.fromarray(stretch(values, low, high))
    picture.putpalette(_palette(scale).tobytes())
    return np.asarray(picture.convert("RGB"))


def gradient(scale: str = "Viridis") -> str:
    """The same colors as a CSS gradient, for a color bar."""
    return f"linear-gradient(to right, {', '.join(map(css, _palette(scale)[::15]))})"


@cache
def _palette(scale: str) -> Image:
    stops, codes = zip(*plotly.colors.get_colorscale(scale), strict=True)
    colors = [rgb(code) if code[0] == "#" else plotly.colors.unlabel_rgb(code) for code in codes]
    channels = [
        np.interp(np.linspace(0, 1, 256), stops, channel) for channel in np.transpose(colors)
    ]
    return np.stack(channels, axis=1).round().astype(np.uint8)
