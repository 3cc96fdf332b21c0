"""Matrices as heatmaps, what a rank costs and saves, and two classes in the plane.

What follows a slider is HTML or SVG, which a browser redraws far sooner than a chart.
"""

from collections.abc import Mapping, Sequence
from html import escape
from typing import Any, NamedTuple

import numpy as np
import plotly.graph_objects as go

from visrec.data.arrays import Floats
from visrec.plots.sketch import svg_image
from visrec.plots.style import BLUE, CLASSIC, GRAY, GREEN, ORANGE, PINK, REFINED, SKY, figure
from visrec.svd.two_classes import Labels, Rule, TwoClasses

MAX_WRITTEN = 8  # with more columns than this, a cell's value shows on hover only

HEATMAP_STYLE = """<style>
.heatmaps {display: flex; flex-wrap: wrap; gap: .5rem min(1.5rem, 2vw); justify-content: center}
.heatmaps figure {flex: 1 1 calc(var(--columns) * 2.2rem); max-width: 26rem; margin: 0;
  display: flex; flex-direction: column; container-type: inline-size}
.heatmaps figcaption {flex: 1; font-size: .9rem; line-height: 1.3; margin-bottom: .3rem}
.heatmaps table {width: 100%; height: min(12rem, 120cqw); table-layout: fixed; color: #111;
  border-collapse: separate; border-spacing: 2px; text-align: center;
  font-size: clamp(.55rem, 30cqw / var(--columns), 1rem); line-height: 1.1}
.heatmaps td {padding: 0; overflow-wrap: anywhere}
</style>"""
COLUMNS_STYLE = """<style>
.by-rank {font-size: .9rem}
.by-rank .columns {display: flex; align-items: end; gap: 2px; height: 5rem; margin-bottom: .4rem;
  border-bottom: 1px solid #888}
.by-rank i {flex: 1; min-height: 1px}
.by-rank .axis {display: flex; justify-content: space-between; font-size: .8rem}
</style>"""
CLASS_MARKS = ((GREEN, "●", "m-3 0a3 3 0 1 0 0-.1"), (PINK, "◆", "m-4 0 4-4 4 4-4 4z"))
DASHES = {"solid": "none", "dashed": "10 7", "dotted": "3 5"}
HALF = 200  # a plane runs from -HALF to HALF in the units of its drawing
PLANE_STYLE = """<style>
.plane {display: grid; grid-template-columns: auto auto minmax(0, 22rem); gap: .2rem .4rem;
  font-size: .85rem; line-height: 1.2; justify-content: start}
.plane .legend {grid-column: 1 / -1; display: flex; flex-wrap: wrap; gap: 0 .9rem}
.plane .legend i {display: inline-block; width: 1.4rem; vertical-align: middle}
.plane img {width: 100%; aspect-ratio: 1}
.plane :is(.x, .y) {display: flex; justify-content: space-between; text-align: right}
.plane .y {flex-direction: column-reverse}
.plane .y-name {writing-mode: vertical-rl; rotate: 180deg; text-align: center}
.plane :is(.x, .x-name) {grid-column: 3; text-align: center}
</style>"""


def heatmaps(matrices: Mapping[str, Floats], limit: float | None = None) -> str:
    """HTML of titled matrices: blue above zero and orange below, in full color at `limit`."""
    figures = "".join(_heatmap(matrix, title, limit) for title, matrix in matrices.items())
    return f'<div class="heatmaps">{HEATMAP_STYLE}{figures}</div>'


def trade_off(errors: Floats, storage: Floats, ranks: Sequence[int], k: int) -> str:
    """HTML of a photo's error and storage, a column for each of `ranks`, with k picked out."""
    rows = []
    for name, shares, color in ("Error", errors, ORANGE), ("Storage", storage, BLUE):
        top = shares[list(ranks)].max() or 1
        columns = "".join(
            f'<i title="k = {rank}: {shares[rank]:.1%}" style="height: {shares[rank] / top:.1%}; '
            f'background: {color}; opacity: {1 if rank == k else 0.35}"></i>'
            for rank in ranks
        )
        rows.append(f'{name} <b>{shares[k]:.1%}</b><div class="columns">{columns}</div>')
    axis = "".join(
        f"<span>{text}</span>" for text in (ranks[0], "Rank k, by slider stop", ranks[-1])
    )
    return (
        f'<div class="by-rank">{COLUMNS_STYLE}{"".join(rows)}<div class="axis">{axis}</div></div>'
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


def _heatmap(matrix: Floats, title: str, limit: float | None) -> str:
    limit = limit or float(np.abs(matrix).max()) or 1.0
    exact = np.where(np.abs(matrix) > 1e-12 * limit, matrix, 0)
    width, largest = matrix.shape[1], np.abs(exact).max()

    def cell(value: float) -> str:
        strength = min(abs(value) / limit, 1)
        color = f"color-mix(in srgb, {SKY if value > 0 else ORANGE} {strength:.0%}, #f2f2f2)"
        text = _short(value, largest) if width <= MAX_WRITTEN else ""
        return f'<td title="{value:.6g}" style="background: {color}">{text}</td>'

    rows = "".join(f"<tr>{''.join(map(cell, row))}</tr>" for row in exact)
    return (
        f'<figure style="--columns: {min(width, MAX_WRITTEN)}">'
        f"<figcaption>{escape(title)}</figcaption><table>{rows}</table></figure>"
    )


def _short(value: float, largest: float) -> str:
    """A cell in few characters, to the same precision as the largest in its matrix."""
    if not 0.1 <= largest < 1e5:
        return f"{value:.2g}".replace("-", "−")
    decimals = 0 if largest >= 100 or value % 1 == 0 else 2
    return f"{value:z.{decimals}f}".replace("-", "−")


class Line(NamedTuple):
    name: str
    through: Floats
    direction: Floats
    color: str
    dash: str = "solid"


def directions_plane(found: TwoClasses) -> str:
    """HTML of PCA's direction against Fisher's, both through the mean."""
    lines = [
        Line("PCA", found.lda.mean, found.pca.direction, CLASSIC, "dashed"),
        Line("Fisher", found.lda.mean, found.fisher.direction, REFINED),
    ]
    return _plane(found.points, found.labels, lines)


def boundaries_plane(found: TwoClasses) -> str:
    """HTML of where LDA and least squares change their answer."""
    lines = [
        _boundary("LDA", found.fisher, REFINED, "solid"),
        _boundary("Least squares", found.least_squares, CLASSIC, "dotted"),
    ]
    return _plane(found.points, found.labels, lines)


def whitened_plane(found: TwoClasses) -> str:
    """HTML of the whitened points, where the best direction simply joins the means."""
    line = Line("u", np.zeros(2), found.whitened_direction, REFINED)
    return _plane(found.whitened, found.labels, [line], axis="Whitened x")


def projections_figure(found: TwoClasses) -> go.Figure:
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
            marker={"color": color, "opacity": 0.8, "pattern_shape": "/" * label},
            **options,
        )
        for label, (color, *_) in enumerate(CLASS_MARKS)
    ]


def _boundary(name: str, rule: Rule, color: str, dash: str) -> Line:
    return Line(name, rule.direction * rule.threshold, rule.direction[::-1] * [-1, 1], color, dash)


def _plane(points: Floats, labels: Labels, lines: list[Line], axis: str = "x") -> str:
    reach = int(np.ceil(np.abs(points).max()))
    keys = [
        f'<b style="color: {color}">{symbol}</b> Class {label}'
        for label, (color, symbol, _) in enumerate(CLASS_MARKS)
    ]
    keys += [f'<i style="border-top: 3px {one.dash} {one.color}"></i> {one.name}' for one in lines]
    legend = "".join(f"<span>{key}</span>" for key in keys)
    ticks = f"<span>−{reach}</span><span>0</span><span>{reach}</span>"
    alt = f"Two classes with lines for {' and '.join(line.name for line in lines)}"
    box = f"-{HALF} -{HALF} {2 * HALF} {2 * HALF}"
    return (
        f'<div class="plane">{PLANE_STYLE}<div class="legend">{legend}</div>'
        f'<div class="y-name">{axis}₂</div><div class="y">{ticks}</div>'
        f"{svg_image(_drawing(points, labels, lines, reach), box, alt)}"
        f'<div class="x">{ticks}</div><div class="x-name">{axis}₁</div></div>'
    )


def _drawing(points: Floats, labels: Labels, lines: list[Line], reach: int) -> str:
    scale = np.array([1, -1]) * HALF / reach  # y points down in SVG
    rules = "".join(f"M{at} -{HALF}V{HALF}M-{HALF} {at}H{HALF}" for at in (-HALF, 0, HALF))
    shapes = [f'<path d="{rules}" stroke="{GRAY}" opacity=".6"/>']
    for label, (color, _, outline) in enumerate(CLASS_MARKS):
        marks = "".join(f"M{x:.0f} {y:.0f}{outline}" for x, y in points[labels == label] * scale)
        shapes.append(f'<path d="{marks}" fill="{color}" opacity=".85"/>')
    for line in lines:
        ends = (line.through + np.outer([-3, 3], reach * line.direction)) * scale
        shapes.append(
            '<path d="M{:.1f} {:.1f}L{:.1f} {:.1f}" '.format(*ends.ravel())
            + f'stroke="{line.color}" stroke-width="3.5" stroke-dasharray="{DASHES[line.dash]}"/>'
        )
    return "".join(shapes)
