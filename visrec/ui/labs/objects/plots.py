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
_OUTLINE = {"color": style.GRAY, "width": 1}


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


def histogram_cloud(bins: ColorBins, shares: Floats, colors: Colors) -> go.Figure:
    """A ball for each filled bin, in its own color; its volume follows its share of the pixels."""
    filled = np.argsort(-shares)[: min(np.count_nonzero(shares), MAX_CLOUD_BINS)]
    centers = bin_centers(bins)[filled]
    if len(bins.shape) == 2:  # chromaticities lie on the plane r + g + b = 1
        centers = np.column_stack([centers, np.maximum(1 - centers.sum(axis=1), 0)])
    sizes = 3 + 37 * np.cbrt(shares[filled] / shares.max())
    balls = cloud.points(centers, colors[filled], "", size=sizes.round(1).tolist(), line=_OUTLINE)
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
    marker = {"color": list(map(style.css, colors[fullest])), "line": _OUTLINE}
    bars = [
        {
            "type": "bar",
            "name": name,
            "y": (sign * shares).tolist(),
            "marker": {**marker, "opacity": opacity},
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
    empty = style.figure([], "The fullest bins", "Model ↓   Picture ↑", 280, yaxis=ticks)
    empty.update_layout(barmode="overlay", showlegend=False, xaxis_showticklabels=False)
    return empty.layout.to_plotly_json()


def lighting_figure(
    stops: Sequence[float], accuracies: Mapping[str, Sequence[float]], current: float
) -> go.Figure:
    """Accuracy against the light, a line for each method; the first is the refined one."""
    symbols = ("circle", "square", "diamond", "triangle-up", "x")
    colors = (style.REFINED, style.ORANGE, style.GREEN, style.PINK, style.RED)
    lines = [
        go.Scatter(x=stops, y=accuracies[name], name=name, marker_symbol=symbol, line_color=color)
        for name, symbol, color in zip(accuracies, symbols, colors, strict=True)
    ]
    lines[0].update(line_width=5, line_dash="dash", marker_size=11)
    axis = {"tickformat": ".0%", "range": (-0.04, 1.04)}
    figure = style.figure(lines, "Light, in stops", "Closest class right", yaxis=axis)
    figure.add_vline(current, line={"color": style.GRAY, "dash": "dot"})
    return figure.update_layout(hovermode="x unified")
