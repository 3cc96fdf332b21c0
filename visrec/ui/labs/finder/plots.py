"""Pictures and plots of face searches."""

from collections.abc import Mapping, Sequence

import numpy as np
import PIL.Image
import plotly.graph_objects as go
from PIL import ImageDraw

from visrec.data.arrays import Floats, Image, as_gray, as_rgb
from visrec.faces.finder.boxes import Box
from visrec.faces.finder.classic import ErrorMap, at_scale
from visrec.faces.refined.alignment import clear_tilts
from visrec.plots import style
from visrec.plots.overlays import HIGHLIGHT, Color, colorize, outline

COLORS: dict[str, Color] = {"Refined": HIGHLIGHT, "Classic": style.rgb(style.CLASSIC)}
LINES = {
    "Refined": {"color": style.REFINED},
    "Classic, variant": {"color": style.CLASSIC},
    "Classic, distance": {"color": style.CLASSIC, "dash": "dot"},
}
MAP_SCALE = "Viridis_r"
GAP = 6
HOUSE = np.array([-1 - 1j, -1.35j, 1 - 1j, 1 + 1j, -1 + 1j])  # corners x + iy, around 0


def marked(photo: Image, boxes: Sequence[Box], method: str) -> Image:
    """The frame of a tilted face turns with it, and has a roof on the side of the hair."""
    tilts = dict(zip(boxes, _tilts(photo, boxes, method), strict=True))
    level = [box for box in boxes if not tilts[box]]
    picture = PIL.Image.fromarray(outline(photo, level, COLORS[method], lined=True))
    for box in filter(tilts.get, boxes):
        left, top, right, bottom, _ = box
        side = max(right - left, bottom - top)
        turned = side * np.exp(-1j * np.radians(tilts[box])) * HOUSE
        points = [(z.real, z.imag) for z in (complex(left + right, top + bottom) + turned) / 2]
        for color, widths in ("black", 2), (COLORS[method], 1):
            width = widths * max(1, round(side / 15))
            ImageDraw.Draw(picture).line(points + points[:2], color, width, joint="curve")
    return np.asarray(picture)


def frames_svg(boxes: Sequence[Box], method: str, size: tuple[int, int]) -> str:
    """Frames to lay over a photo of `size` (width, height)."""
    path = "".join(f"M{box.left} {box.top}H{box.right}V{box.bottom}H{box.left}z" for box in boxes)
    lines = "".join(
        f'<path d="{path}" stroke="{color}" stroke-width="{width * max(size) / 200:.1f}"/>'
        for color, width in (("black", 2), (style.css(COLORS[method]), 1))
    )
    return f'<svg viewBox="0 0 {size[0]} {size[1]}" fill="none">{lines}</svg>'


def upright_crops(photo: Image, boxes: Sequence[Box], method: str) -> list[Image]:
    """Each box's pixels, with a tilted face turned upright."""
    picture, crops = PIL.Image.fromarray(photo), []
    for box, tilt in zip(boxes, _tilts(photo, boxes, method), strict=True):
        center = (box.left + box.right) / 2, (box.top + box.bottom) / 2
        turned = picture.rotate(-tilt, PIL.Image.Resampling.BILINEAR, center=center)
        crops.append(np.asarray(turned.crop(box[:4])))
    return crops


def _tilts(photo: Image, boxes: Sequence[Box], method: str) -> list[float]:
    return clear_tilts(photo, boxes) if method == "Refined" else [0] * len(boxes)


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


def scales_picture(photo: Image, scales: Sequence[float], window: tuple[int, int]) -> Image:
    """The photo at each scale, with the window drawn in its middle."""
    pictures = []
    for scale in scales:
        resized = at_scale(as_gray(photo), scale)
        top, left = np.subtract(resized.shape, window) // 2
        frame = (left, top, left + window[1], top + window[0])
        pictures.append(outline(resized, [frame], COLORS["Classic"]))
    return side_by_side(pictures)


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
        "Recall: share of the faces found",
        "Precision: share of the boxes right",
        xaxis_range=(0, 1.02),
        yaxis_range=(0, 1.04),
    )
