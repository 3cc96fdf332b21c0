"""Matrices as heatmaps, and what a rank costs and saves.

What follows the rank slider is plain HTML, which a browser redraws far sooner than a chart.
"""

from collections.abc import Mapping, Sequence
from html import escape

import numpy as np
import plotly.graph_objects as go

from visrec.data.arrays import Floats
from visrec.plots.style import BLUE, GRAY, ORANGE, SKY, figure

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
