"""Matrices as heatmaps, and what a rank costs and saves."""

import numpy as np
import plotly.graph_objects as go

from visrec.data.arrays import Floats
from visrec.plots.style import BLUE, GRAY, ORANGE, figure

SIGNED = [(0, ORANGE), (0.5, "#f2f2f2"), (1, BLUE)]
MAX_WRITTEN = 8  # with more rows or columns than this, a cell's value shows on hover only


def heatmap(matrix: Floats, title: str, limit: float | None = None) -> go.Figure:
    """Blue above zero and orange below, in full color at `limit`."""
    limit = limit or float(np.abs(matrix).max()) or 1.0
    height, width = matrix.shape
    exact = np.where(np.abs(matrix) > 1e-12 * limit, matrix, 0)
    cells = go.Heatmap(
        z=exact,
        x0=1,
        y0=1,
        zmin=-limit,
        zmax=limit,
        colorscale=SIGNED,
        showscale=False,
        xgap=2,
        ygap=2,
        text=[[_short(value) for value in row] for row in exact],
        texttemplate="%{text}" if max(height, width) <= MAX_WRITTEN else "",
        textfont={"color": "#111"},
        hovertemplate="row %{y}, column %{x}: %{z:.6g}<extra></extra>",
    )
    axis = {"dtick": 1, "showgrid": False, "zeroline": False, "fixedrange": True}
    return figure(
        [cells],
        "Column",
        "Row",
        height=250,
        title={"text": title, "font_size": 14},
        xaxis=axis,
        yaxis={**axis, "autorange": "reversed"},
    )


def error_figure(errors: Floats, k: int) -> go.Figure:
    """A small matrix's error at each rank, with rank k picked out."""
    ranks = np.arange(len(errors))
    bars = go.Bar(
        x=ranks,
        y=errors,
        marker_color=[BLUE if rank == min(k, ranks[-1]) else GRAY for rank in ranks],
        texttemplate="%{y:.4~g}",
        textposition="outside",
        cliponaxis=False,
        hoverinfo="skip",
    )
    return figure([bars], "Rank k", "‖M − Mₖ‖", 280, xaxis_dtick=1, yaxis_rangemode="nonnegative")


def trade_off_figure(errors: Floats, storage: Floats, k: int) -> go.Figure:
    """A photo's error, as a share of the photo itself, and its storage, from rank 1 up."""
    ranks = np.arange(1, len(errors))
    curves = {"Error": (errors, ORANGE), "Storage": (storage, BLUE)}
    traces = [
        go.Scatter(
            x=ranks,
            y=100 * shares[1:],
            name=name,
            mode="lines+markers",
            line={"color": color, "dash": "solid" if name == "Error" else "dot"},
            marker={"size": np.where(ranks == k, 12, 0), "opacity": 1, "line_width": 0},
            hovertemplate="k = %{x}: %{y:.1f}%",
        )
        for name, (shares, color) in curves.items()
    ]
    ticks = {"type": "log", "tickvals": [1, 3, 10, 30, 100, 300]}
    return figure(traces, "Rank k", "% of the photo", 300, xaxis=ticks, yaxis_range=[-3, 103])


def _short(value: float) -> str:
    text = f"{value:.2f}".rstrip("0").rstrip(".") if 0.01 <= abs(value) < 100 else f"{value:.3g}"
    return (f"{value:.0f}" if 100 <= abs(value) < 1e6 else text).replace("-", "−")
