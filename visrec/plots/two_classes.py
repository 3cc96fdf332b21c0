"""Two classes in the plane, with the directions and boundaries found for them."""

from typing import Any

import numpy as np
import plotly.graph_objects as go

from visrec.data.arrays import Floats
from visrec.plots.style import CLASSIC, DEFAULT, GRAY, GREEN, PINK, figure
from visrec.svd.two_classes import Comparison, Labels, Rule

CLASS_MARKS = ({"color": GREEN, "symbol": "circle"}, {"color": PINK, "symbol": "diamond"})
ORIGIN = np.zeros(2)


def directions_figure(found: Comparison) -> go.Figure:
    """PCA's direction against Fisher's, both through the mean."""
    lines = [
        _line("PCA", found.lda.mean, found.pca.direction, color=CLASSIC, dash="dash"),
        _line("Fisher", found.lda.mean, found.fisher.direction, color=DEFAULT),
    ]
    return _plane(found.points, found.labels, lines)


def boundaries_figure(found: Comparison) -> go.Figure:
    """Where LDA and least squares change their answer."""
    lines = [
        _boundary("LDA", found.fisher, color=DEFAULT),
        _boundary("Least squares", found.least_squares, color=GRAY, dash="dot", width=5),
    ]
    return _plane(found.points, found.labels, lines)


def whitened_figure(found: Comparison) -> go.Figure:
    """The whitened points, where the best direction simply joins the means."""
    line = _line("u", ORIGIN, found.whitened_direction, color=DEFAULT)
    return _plane(found.whitened, found.labels, [line], "Whitened x₁", "Whitened x₂")


def projections_figure(found: Comparison) -> go.Figure:
    """Each class's histogram along PCA's direction, and below it along Fisher's."""
    bars = [
        *_histograms(found.points @ found.pca.direction, found.labels, yaxis="y2"),
        *_histograms(found.points @ found.fisher.direction, found.labels, showlegend=False),
    ]
    return figure(
        bars,
        "Position along the direction",
        "Points, Fisher",
        barmode="overlay",
        yaxis_domain=[0, 0.46],
        yaxis2={"domain": [0.54, 1], "title": {"text": "Points, PCA"}},
    )


def _histograms(positions: Floats, labels: Labels, **options: Any) -> list[go.Bar]:
    edges = np.histogram_bin_edges(positions, 24)
    return [
        go.Bar(
            x=(edges[:-1] + edges[1:]) / 2,
            y=np.histogram(positions[labels == label], edges)[0],
            width=0.95 * (edges[1] - edges[0]),
            name=f"Class {label}",
            legendgroup=label,
            marker={"color": mark["color"], "opacity": 0.8, "pattern_shape": "/" * label},
            **options,
        )
        for label, mark in enumerate(CLASS_MARKS)
    ]


def _plane(
    points: Floats, labels: Labels, lines: list[go.Scatter], x: str = "x₁", y: str = "x₂"
) -> go.Figure:
    clouds = [
        go.Scatter(
            x=points[labels == label, 0],
            y=points[labels == label, 1],
            name=f"Class {label}",
            mode="markers",
            marker={**mark, "size": 6, "opacity": 0.7},
            hoverinfo="skip",
        )
        for label, mark in enumerate(CLASS_MARKS)
    ]
    reach = float(np.ceil(np.abs(points).max()))
    axis = {"range": [-reach, reach], "fixedrange": True, "constrain": "domain"}
    return figure([*clouds, *lines], x, y, 440, xaxis=axis, yaxis={**axis, "scaleanchor": "x"})


def _boundary(name: str, rule: Rule, **style: Any) -> go.Scatter:
    across = rule.direction[::-1] * [-1, 1]
    return _line(name, rule.direction * rule.threshold, across, **style)


def _line(name: str, through: Floats, direction: Floats, **style: Any) -> go.Scatter:
    x, y = (through + np.outer([-100, 100], direction)).T
    return go.Scatter(x=x, y=y, name=name, mode="lines", line={"width": 3, **style})
