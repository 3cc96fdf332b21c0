"""Pictures and plots of face searches."""

from collections.abc import Mapping, Sequence

import numpy as np
import PIL.Image
import plotly.graph_objects as go
from numpy.typing import NDArray
from PIL import ImageDraw
from scipy.spatial import KDTree

from visrec.data.arrays import Floats, Image, as_gray, as_rgb
from visrec.data.exports import data_url, png
from visrec.faces.finder.boxes import Box
from visrec.faces.finder.classic import ErrorMap, Window, at_scale
from visrec.faces.refined.alignment import clear_tilts
from visrec.plots import style
from visrec.plots.overlays import HIGHLIGHT, Color, colorize, outline
from visrec.ui.labs.faces.plots import levels

COLORS: dict[str, Color] = {"Refined": HIGHLIGHT, "Classic": style.rgb(style.CLASSIC)}
LINES = {
    "Refined": {"color": style.REFINED},
    "Classic, variant": {"color": style.CLASSIC},
    "Classic, distance": {"color": style.CLASSIC, "dash": "dot"},
}
MAP_SCALE = "Viridis_r"
GAP = 6
HOUSE = np.array([-1 - 1j, -1.35j, 1 - 1j, 1 + 1j, -1 + 1j])  # corners x + iy, around 0

Shape = list[tuple[float, float]]  # a frame's corners (x, y)


def shapes(photo: Image, boxes: Sequence[Sequence[float]], *, tilted: bool = False) -> list[Shape]:
    """With `tilted`, the frame of a tilted face turns with it, and has a roof over the hair."""
    frames: list[Shape] = []
    for (left, top, right, bottom, *_), tilt in zip(
        boxes, _tilts(photo, boxes, tilted), strict=True
    ):
        if tilt:
            turned = max(right - left, bottom - top) * np.exp(-1j * np.radians(tilt)) * HOUSE
            frames.append(
                [(z.real, z.imag) for z in (complex(left + right, top + bottom) + turned) / 2]
            )
        else:
            frames.append([(left, top), (right, top), (right, bottom), (left, bottom)])
    return frames


def marked(photo: Image, boxes: Sequence[Box], method: str) -> Image:
    """The photo with its frames drawn in, as `svg` lays them over it."""
    picture = PIL.Image.fromarray(as_rgb(photo))
    for shape in shapes(photo, boxes, tilted=method == "Refined"):
        for color, widths in ("black", 1.6), (COLORS[method], 1):
            width = round(widths * _line_width(shape, picture.size))
            ImageDraw.Draw(picture).line(shape + shape[:2], color, width, joint="curve")
    return np.asarray(picture)


def svg(frames: Sequence[Shape], color: Color, size: tuple[int, int]) -> str:
    """Frames to lay over a photo of `size` (width, height). Black edges show on any ground."""
    polygons = ""
    for shape in frames:
        points = " ".join(f"{x:.0f},{y:.0f}" for x, y in shape)
        polygons += f"<polygon points='{points}' stroke-width='{_line_width(shape, size)}'/>"
    look = f"fill: none; stroke: {style.css(color)}; filter: {'drop-shadow(0 0 1px #000) ' * 2}"
    return f'<svg class="layer" viewBox="0 0 {size[0]} {size[1]}" style="{look}">{polygons}</svg>'


def _line_width(shape: Shape, size: tuple[int, int]) -> int:
    shorter_side = min(max(axis) - min(axis) for axis in zip(*shape, strict=True))
    return max(1, round(min(shorter_side / 8, max(size) / 140)))


def large(verdict: str) -> str:
    return f'<b style="font-size: clamp(1rem, 4vw, 1.4rem)">{verdict}</b>'


def window_card(window: Window, error: str, words: str, share: float = 0) -> str:
    """HTML of a window beside its projection, and its error with a bar of this share's length."""
    figures = "".join(
        f'<figure><img alt="" src="{data_url(png(levels(pixels)))}">{name}</figure>'
        for pixels, name in ((window.normalized, "Window w"), (window.projection, "Projection p"))
    )
    bar = f'<i style="width: {share:.0%}"></i>' if share else ""
    return f'<div class="window-card">{figures}<div>{large(error)}{bar}<p>{words}</p></div></div>'


def upright_crops(photo: Image, boxes: Sequence[Box], method: str) -> list[Image]:
    """Each box's pixels, with a tilted face turned upright."""
    picture, crops = PIL.Image.fromarray(photo), []
    for box, tilt in zip(boxes, _tilts(photo, boxes, method == "Refined"), strict=True):
        center = (box.left + box.right) / 2, (box.top + box.bottom) / 2
        turned = picture.rotate(-tilt, PIL.Image.Resampling.BILINEAR, center=center)
        crops.append(np.asarray(turned.crop(box[:4])))
    return crops


def _tilts(photo: Image, boxes: Sequence[Sequence[float]], tilted: bool) -> list[float]:
    return clear_tilts(photo, boxes) if tilted else [0] * len(boxes)


def many_windows(photo: Image, corners: Floats, size: tuple[int, int]) -> Image:
    """Thin frames on a darkened photo; `corners` (N, 4) belong to a copy of it at `size`."""
    picture = PIL.Image.fromarray(as_rgb(as_gray(photo) // 2))
    draw = ImageDraw.Draw(picture)
    for box in corners * np.tile(np.divide(picture.size, size), 2):
        draw.rectangle(box.tolist(), outline=HIGHLIGHT)
    return np.asarray(picture)


def side_by_side(pictures: Sequence[Image]) -> Image:
    """Pictures in a row on gray, their bottoms level."""
    height = max(len(picture) for picture in pictures)
    margins = [((height - len(picture), 0), (0, GAP), (0, 0)) for picture in pictures]
    padded = [
        np.pad(as_rgb(picture), margin, constant_values=128)
        for picture, margin in zip(pictures, margins, strict=True)
    ]
    return np.hstack(padded)[:, :-GAP]


def corners_in_row(pictures: Sequence[Image]) -> Floats:
    """Where `side_by_side` puts each picture's top left corner, (x, y)."""
    heights, widths = np.transpose([picture.shape[:2] for picture in pictures])
    return np.column_stack([np.cumsum(widths + GAP) - widths - GAP, heights.max() - heights])


def two_rows(pictures: Sequence[Image]) -> Image:
    """An even number of equal pictures on a sheet."""
    upper, lower = (
        side_by_side(pictures[: len(pictures) // 2]),
        side_by_side(pictures[len(pictures) // 2 :]),
    )
    return np.vstack([upper, np.full_like(upper[:GAP], 128), lower])


def nearest(points: Floats, size: tuple[int, int]) -> NDArray[np.intp]:
    """A coarse map of a picture of `size`: which of the points (x, y), 0 to 1, is nearest."""
    steps = (np.arange(100) + 0.5) / 100
    grid = np.stack(np.meshgrid(steps, steps), axis=-1)
    return np.asarray(KDTree(points * size).query(grid * size)[1])


def error_picture(photo: Image, level: ErrorMap, window: tuple[int, int]) -> Image:
    """Each window's log error at its center, over a faint photo, with the least one framed."""
    logs = np.log1p(level.errors)
    height, width = window
    colors = colorize(logs, float(logs.min()), float(np.quantile(logs, 0.75)), MAP_SCALE)
    picture = as_rgb(at_scale(as_gray(photo), level.scale))
    centers = picture[height // 2 :, width // 2 :][: len(logs), : logs.shape[1]]
    centers[:] = 0.25 * centers + 0.75 * colors
    top, left = np.array(np.unravel_index(logs.argmin(), logs.shape))
    frame = (left, top, left + width, top + height)
    return outline(picture, [frame], style.rgb(style.RED))


def precision_recall_figure(curves: Mapping[str, tuple[Floats, Floats]]) -> go.Figure:
    """A (precision, recall) curve for each search named in LINES."""
    traces = [
        go.Scatter(x=recall, y=precision, name=name, mode="lines", line=LINES[name])
        for name, (precision, recall) in curves.items()
    ]
    return style.figure(
        traces,
        "Recall: share of the faces that are found",
        "Precision: share of boxes on a face",
        xaxis_range=(0, 1.02),
        yaxis_range=(0, 1.04),
    )
