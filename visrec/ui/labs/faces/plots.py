"""Pictures and plots that several face labs draw."""

from collections.abc import Mapping

import numpy as np
import plotly.graph_objects as go

from visrec.data.arrays import Floats, Image, as_rgb, resize
from visrec.faces.refined.landmarks import Points
from visrec.plots import style
from visrec.plots.overlays import HIGHLIGHT, stretch

DASHES = ("solid", "dash", "dot")
CLASSIC_COLORS = (style.CLASSIC, style.GREEN, style.PINK)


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


def against_rank(curves: Mapping[str, Floats], y: str, y_format: str = "") -> go.Figure:
    """Curves whose first value is for r = 1."""
    lines = [
        go.Scatter(
            x0=1,
            y=values,
            name=name,
            mode="lines" if len(values) > 1 else "markers",
            line={"dash": DASHES[index % 3], "color": CLASSIC_COLORS[index % 3]},
        )
        for index, (name, values) in enumerate(curves.items())
    ]
    layout = {"yaxis_tickformat": y_format, "yaxis_rangemode": "tozero", "hovermode": "x unified"}
    return style.figure(lines, "Eigenfaces, r", y, 300, showlegend=len(curves) > 1, **layout)
