"""Figures for the face labs: sheets of faces, curves against r, face space and verification."""

from collections.abc import Mapping, Sequence

import numpy as np
import plotly.graph_objects as go

from visrec.data.arrays import Floats, Image
from visrec.faces.verification import Claims
from visrec.plots import cloud, sketch, style
from visrec.plots.overlays import stretch

SYMBOLS = ("circle", "diamond", "square", "cross", "x")
DASHES = ("solid", "dash", "dot")
CLASSIC_COLORS = (style.CLASSIC, style.GREEN, style.PINK)
HISTOGRAM_BINS = 70


def levels(values: Floats) -> Image:
    """Gray levels that may stray outside 0 to 255, as a picture."""
    return stretch(values, 0, 255)


def signed(values: Floats, reach: float | None = None) -> Image:
    """Values around zero as a picture: 0 is middle gray, and ±`reach` white and black."""
    reach = float(np.abs(values).max()) if reach is None else reach
    return stretch(values, -reach, reach)


def sheet(faces: Sequence[Image], columns: int, width: int = 1300) -> Image:
    """Gray faces of one shape in a grid, each pixel enlarged to a square so that none blurs."""
    zoom = max(1, width // (columns * faces[0].shape[1]))
    tiles = np.stack([*faces, *[np.full_like(faces[0], 255)] * (-len(faces) % columns)])
    tiles = tiles.repeat(zoom, axis=1).repeat(zoom, axis=2)
    tiles = np.pad(tiles, ((0, 0), (0, 2), (0, 2)), constant_values=255)
    return np.vstack([np.hstack(list(row)) for row in np.split(tiles, len(tiles) // columns)])[
        :-2, :-2
    ]


def against_rank(
    curves: Mapping[str, Floats], y: str, y_format: str = "", x: str = "Eigenfaces, r"
) -> go.Figure:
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
    return style.figure(lines, x, y, 300, showlegend=len(curves) > 1, **layout)


def accuracy_figure(curves: Mapping[str, Floats], default: float) -> go.Figure:
    """The classic methods' accuracy against r, under the default's, which has no r."""
    figure = against_rank(curves, "Test faces named rightly", ".0%")
    level = np.full(max([2, *map(len, curves.values())]), default)
    figure.add_scatter(x0=1, y=level, name="Default", mode="lines", line_color=style.DEFAULT)
    return figure.update_layout(height=420, showlegend=True, yaxis_range=[0, 1.02])


def face_space_figure(points: Floats, labels: Sequence[str], first: int) -> go.Figure:
    """Faces (N, 3) along eigenface number `first` and the next two, a color and shape a person."""
    colors = len(style.PALETTE)
    traces = [
        cloud.trace(
            points[np.array(labels) == name],
            name=style.label(name),
            mode="markers",
            marker={
                "size": 4,
                "color": style.PALETTE[index % colors],
                "symbol": SYMBOLS[index // colors % len(SYMBOLS)],
            },
        )
        for index, name in enumerate(dict.fromkeys(labels))
    ]
    axes = [f"Eigenface {first + step}" for step in range(3)]
    return cloud.space(traces, axes, ranges=None, height=520)


def distance_range(claims: Claims) -> float:
    """A distance beyond every true claim and most false ones."""
    return 1.05 * float(max(claims.genuine.max(), np.quantile(claims.impostor, 0.97), 1e-6))


def distance_histograms(claims: Claims, threshold: float, distance: float, unit: str) -> str:
    """HTML of both distributions, the threshold, and where the claim at hand falls."""
    reach = distance_range(claims)
    edges = np.linspace(0, reach, HISTOGRAM_BINS + 1)
    colors = {"Genuine": style.SKY, "Impostor": style.RED}
    layers = [
        sketch.Series(np.histogram(distances, edges)[0] / len(distances), color)
        for distances, color in zip((claims.genuine, claims.impostor), colors.values(), strict=True)
    ]
    top = float(np.ceil(120 * max(layer.shares.max() for layer in layers)) / 100)
    step = float(f"{reach / 4:.1g}")
    ticks = {float(tick / reach): f"{tick:,.10g}" for tick in np.arange(0, reach, step)}
    marks = [
        sketch.Marker("Threshold", float(np.clip(threshold / reach, 0, 1)), line="dashed"),
        sketch.Marker("This claim", float(np.clip(distance / reach, 0, 1)), height=0.88),
    ]
    title = f"Distance ({unit}): left of the threshold is accepted"
    panel = sketch.panel(layers, min(top, 1), title, ticks, 220, marks)
    return sketch.panels([panel], "Share of claims", colors)


def error_rates_figure(claims: Claims, unit: str) -> go.Figure:
    """False accepts and false rejects against the threshold. They cross at the equal error rate."""
    thresholds = np.linspace(0, distance_range(claims), 300)
    errors = [claims.errors(threshold) for threshold in thresholds]
    lines = [
        go.Scatter(x=thresholds, y=rates, name=name, mode="lines", line=line)
        for name, rates, line in (
            ("False accepts", [e.false_accept_rate for e in errors], {"color": style.RED}),
            ("False rejects", [e.false_reject_rate for e in errors], {"color": style.SKY}),
        )
    ]
    layout = {"yaxis_tickformat": ".0%", "hovermode": "x unified"}
    return style.figure(lines, f"Threshold ({unit})", "Share of claims", 300, **layout)


def roc_figure(methods: Mapping[str, Claims]) -> go.Figure:
    """Each method's ROC. The false accept axis is logarithmic, so its 0 is drawn at the edge."""
    lines = []
    for (name, claims), color, dash in zip(
        methods.items(), (style.DEFAULT, style.CLASSIC), DASHES, strict=False
    ):
        _, false_accepts, false_rejects = claims.curve
        corners = np.flatnonzero(np.diff(false_rejects, prepend=-1))
        corners = np.append(corners, len(false_rejects) - 1)
        x = false_accepts[corners].clip(0.5 / len(claims.impostor))
        line = {"color": color, "dash": dash, "shape": "hv"}
        lines.append(
            go.Scatter(x=x, y=1 - false_rejects[corners], name=name, mode="lines", line=line)
        )
    return style.figure(
        lines,
        "Impostor claims accepted",
        "Genuine claims accepted",
        height=380,
        xaxis={"type": "log", "dtick": 1, "tickformat": ".2~%"},
        yaxis={"tickformat": ".0%", "range": [0, 1.02]},
    )
