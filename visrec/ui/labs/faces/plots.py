"""Pictures and plots that several face labs draw."""

from collections.abc import Iterable, Mapping, Sequence
from html import escape

import numpy as np
import plotly.graph_objects as go

from visrec.data.arrays import Floats, Image, as_rgb, resize, shrink
from visrec.faces.refined.landmarks import Points
from visrec.plots import layers, ranking, style
from visrec.plots.layers import Layer
from visrec.plots.overlays import HIGHLIGHT, stretch

DASHES = ("solid", "dash", "dot")
CLASSIC_COLORS = (style.CLASSIC, style.GREEN, style.PINK)
RANK_LABEL = "Number of eigenfaces (r)"
LIVE_SIDE = 128  # pixels, at most, of a face that is sent at every r


def levels(values: Floats) -> Image:
    """Gray levels that may stray outside 0 to 255, as a picture."""
    return stretch(values, 0, 255)


def signed(values: Floats, reach: float | None = None) -> Image:
    """Values around zero as a picture: 0 is middle gray, and ±`reach` white and black."""
    reach = float(np.abs(values).max()) if reach is None else reach
    return stretch(values, -reach, reach)


def with_points(face: Image, points: Points, side: int = 256) -> Image:
    """The face with `side` pixels along its longer side, and a dot on each point x + iy."""
    zoom = side / max(face.shape[:2])
    height, width = (max(round(zoom * length), 1) for length in face.shape[:2])
    places = np.arange(width) + 1j * np.arange(height)[:, None]
    is_dot = (np.abs(places[..., None] - zoom * points) < 4).any(axis=-1, keepdims=True)
    return np.where(is_dot, HIGHLIGHT, as_rgb(resize(face, height, width))).astype(np.uint8)


def building_up(dial: str, pictures: Iterable[Floats], grain: int = 4) -> Layer:
    """A picture for each stop, sent as the first one and what each stop adds to it.

    Rounded to `grain` gray levels, a late eigenface adds almost nothing. So this packs far smaller
    than the eigenfaces themselves would.
    """
    small = np.array([shrink(each, LIVE_SIDE).clip(0, 255) for each in pictures])
    rounded = grain * (small / grain).round()
    additions = np.diff(rounded, axis=0, prepend=rounded[:1])
    return layers.weighted_sum(rounded[0], additions, {dial: np.tri(len(additions))})


def figures(captions: Mapping[str, str]) -> str:
    """HTML of large numbers side by side, by the words that stand under them."""
    cells = (ranking.figure(number, words) for words, number in captions.items())
    return f'<div class="figures">{"".join(cells)}</div>'


def under(words: str) -> str:
    """HTML of the words under a picture."""
    return f'<p class="face-caption">{escape(words)}</p>'


def with_line(figure: go.Figure, dial: str, places: Sequence[float]) -> tuple[str, list[Layer]]:
    """A chart of curves, and the move that takes an upright line on it to each stop's place."""
    top = max(float(np.max(curve.y)) for curve in figure.data)
    line = {"color": style.GRAY, "width": 2}
    figure.add_scatter(y=[0, top], mode="lines", line=line, showlegend=False, hoverinfo="skip")
    move = layers.moving_trace(dial, len(figure.data) - 1, x=np.transpose([places, places]))
    return figure.to_json(), [move]


def against_rank(curves: Mapping[str, Floats], y: str, y_format: str = "") -> go.Figure:
    """Curves whose first value is for r = 1."""
    lines = [
        go.Scatter(
            x0=1,
            y=values,
            name=name,
            mode="lines" if len(values) > 1 else "markers",
            line={"dash": DASHES[index % 3], "color": CLASSIC_COLORS[index % 3], "width": 3},
        )
        for index, (name, values) in enumerate(curves.items())
    ]
    layout = {"yaxis_tickformat": y_format, "yaxis_rangemode": "tozero", "hovermode": "x unified"}
    return style.figure(lines, RANK_LABEL, y, 300, showlegend=len(curves) > 1, **layout)
