"""The objects lab's figures: the histogram as a cloud, shared bins, lighting."""

from collections.abc import Mapping, Sequence
from functools import cache
from typing import Any

import numpy as np
import plotly.graph_objects as go

from visrec.core.histograms import SPACES, ColorBins
from visrec.data.arrays import Colors, Floats, Image
from visrec.data.images import GROUND
from visrec.objects.explain import HistogramPair, bin_centers
from visrec.plots import cloud, ranking, style

MAX_CLOUD_BINS = 1500
BARS = 24


def survival(shares: Mapping[str, float]) -> str:
    """HTML of a bar for each color space."""
    cells = (
        f'<div class="facts"><b>{space}</b> {share:.0%}'
        f'<div class="bar" style="width: {share:.0%}; background: {style.CLASSIC}"></div></div>'
        for space, share in shares.items()
    )
    return f'<div class="ranking">{ranking.STYLE}<div class="row">{"".join(cells)}</div></div>'


def squared(image: Image) -> Image:
    """A tall picture on a square ground, so that it does not push the page down."""
    margin = max(image.shape[0] - image.shape[1], 0) // 2
    return np.pad(image, ((0, 0), (margin, margin), (0, 0)), constant_values=GROUND[0])


def spotlight(image: Image, support: Floats) -> Image:
    """The picture, darkened where `support` (H, W) is near 0."""
    return (image * (0.1 + 0.9 * support[..., None])).astype(np.uint8)


def histogram_cloud(bins: ColorBins, shares: Floats, colors: Colors) -> go.Figure:
    """A ball for each filled bin, in its own color; its volume follows its share of the pixels."""
    filled = np.argsort(-shares)[: min(np.count_nonzero(shares), MAX_CLOUD_BINS)]
    centers = bin_centers(bins)[filled]
    if len(bins.shape) == 2:  # chromaticities lie on the plane r + g + b = 1
        centers = np.column_stack([centers, np.maximum(1 - centers.sum(axis=1), 0)])
    sizes = 3 + 37 * np.cbrt(shares[filled] / shares.max())
    outline = {"width": 1, "color": style.GRAY}
    balls = cloud.points(centers, colors[filled], "", size=sizes.round(1).tolist(), line=outline)
    balls["text"] = [f"{share:.2%}" for share in shares[filled]]
    balls["hovertemplate"] = "%{text} of the pixels<extra></extra>"
    return go.Figure([balls], _cloud_layout(bins.space), _validate=False)


@cache  # Plotly takes longer over a layout than all the rest of a slider's move
def _cloud_layout(space: str) -> dict[str, Any]:
    _, axes, ranges = SPACES[space]
    if len(axes) == 2:
        axes, ranges = (*axes, "b = 1 − r − g"), (*ranges, (0, 1))
    return cloud.space([], axes, ranges, height=380).layout.to_plotly_json()


def shared_bins(comparison: HistogramPair, colors: Colors) -> go.Figure:
    """The fullest bins: the picture's share upward, the model's downward, solid where shared."""
    larger = np.maximum(comparison.picture, comparison.model)
    fullest = np.argsort(-larger)[: min(np.count_nonzero(larger), BARS)]
    fullest = fullest[np.argsort(-comparison.shared[fullest], kind="stable")]
    shared = comparison.shared[fullest]
    marker = {"color": [style.css(color) for color in colors[fullest]]}
    marker_line = {"color": style.GRAY, "width": 1}
    bars = [
        {
            "type": "bar",
            "name": name,
            "y": (sign * shares).tolist(),
            "marker": {**marker, "line": marker_line, "opacity": opacity},
            "text": [f"{share:.1%}" for share in shares],
            "textposition": "none",
            "hovertemplate": "%{text}",
        }
        for name, shares, sign, opacity in (
            ("picture", comparison.picture[fullest], 1, 0.3),
            ("model", comparison.model[fullest], -1, 0.3),
            ("shared", shared, 1, 1),
            ("shared", shared, -1, 1),
        )
    ]
    return go.Figure(bars, _bars_layout(float(f"{larger.max():.1g}")), _validate=False)


@cache
def _bars_layout(tick: float) -> dict[str, Any]:
    ticks = {"tickvals": [-tick, 0, tick], "ticktext": [f"{tick:.0%}", "0", f"{tick:.0%}"]}
    options: dict[str, Any] = {
        "barmode": "overlay",
        "showlegend": False,
        "xaxis_showticklabels": False,
    }
    empty = style.figure([], "The fullest bins", "Model ↓   Picture ↑", 280, yaxis=ticks, **options)
    return empty.layout.to_plotly_json()


def lighting_figure(
    stops: Sequence[float], accuracies: Mapping[str, Sequence[float]], current: float
) -> go.Figure:
    """Accuracy against the light, a line for each method; the first is the refined one."""
    symbols = ("circle", "square", "diamond", "triangle-up", "x")
    lines = [
        go.Scatter(x=stops, y=shares, name=name, mode="lines+markers", marker_symbol=symbol)
        for (name, shares), symbol in zip(accuracies.items(), symbols, strict=False)
    ]
    lines[0].update(line={"width": 5, "dash": "dash", "color": style.DEFAULT}, marker_size=11)
    for line, color in zip(
        lines[1:], (style.ORANGE, style.GREEN, style.PINK, style.RED), strict=False
    ):
        line.update(line_color=color)
    marker = {"type": "line", "x0": current, "x1": current, "y0": 0, "y1": 1, "yref": "paper"}
    return style.figure(
        lines,
        "Light, in stops",
        "Closest class right",
        yaxis_tickformat=".0%",
        yaxis_range=(-0.04, 1.04),
        shapes=[{**marker, "line": {"color": style.GRAY, "dash": "dot"}}],
        hovermode="x unified",
    )
