"""Matrices as heatmaps, and what a rank costs and saves, as HTML for a viewer."""

from collections.abc import Mapping
from html import escape

import numpy as np

from visrec.data.arrays import Floats
from visrec.plots.style import ORANGE, SKY

MAX_WRITTEN = 8  # with more columns than this, a cell's value shows on hover only

HEATMAP_STYLE = """<style>
.heatmaps {display: flex; flex-wrap: wrap; gap: .5rem min(1.5rem, 2vw); justify-content: center}
.heatmaps figure {flex: 1 1 calc(var(--columns) * 2.7rem); max-width: 26rem; margin: 0;
  display: flex; flex-direction: column; container-type: inline-size}
.heatmaps figcaption {flex: 1; line-height: 1.3; margin-bottom: .3rem}
.heatmaps table {width: 100%; height: min(9rem, 120cqw); table-layout: fixed; color: #111;
  border-collapse: separate; border-spacing: 2px; text-align: center;
  font-size: clamp(.85rem, 30cqw / var(--columns), 1rem); line-height: 1.1}
.heatmaps td {padding: 0; overflow-wrap: anywhere}
</style>"""
COLUMNS_STYLE = """<style>
.by-rank b {font-size: 1.3rem}
.by-rank div {display: flex; align-items: end; gap: 2px; height: 3.5rem; margin-bottom: .5rem;
  border-bottom: 1px solid #888}
.by-rank i {flex: 1; min-height: 1px; background: currentColor; opacity: .35}
</style>"""


def heatmaps(matrices: Mapping[str, Floats], limit: float | None = None, decimals: int = 2) -> str:
    """HTML of titled matrices: blue above zero and orange below, in full color at `limit`."""
    figures = "".join(
        _heatmap(matrix, title, limit, decimals) for title, matrix in matrices.items()
    )
    return f'<div class="heatmaps">{HEATMAP_STYLE}{figures}</div>'


def by_rank(name: str, values: Floats, stop: int, form: str, color: str) -> str:
    """A column for each of a slider's stops, with one picked out and written large."""
    top = values.max() or 1
    columns = "".join(
        f'<i style="height: {value / top:.0%}{"; opacity: 1" * (place == stop)}"></i>'
        for place, value in enumerate(values)
    )
    return (
        f'<div class="by-rank">{COLUMNS_STYLE}{name} <b>{values[stop]:{form}}</b>'
        f'<div style="color: {color}">{columns}</div></div>'
    )


def _heatmap(matrix: Floats, title: str, limit: float | None, decimals: int) -> str:
    limit = limit or float(np.abs(matrix).max()) or 1.0
    exact = np.where(np.abs(matrix) > 1e-12 * limit, matrix, 0)
    width, largest = matrix.shape[1], np.abs(exact).max()

    def cell(value: float) -> str:
        strength = min(abs(value) / limit, 1)
        color = f"color-mix(in srgb, {SKY if value > 0 else ORANGE} {strength:.0%}, #f2f2f2)"
        text = _short(value, largest, decimals) if width <= MAX_WRITTEN else ""
        return f'<td title="{value:.6g}" style="background: {color}">{text}</td>'

    rows = "".join(f"<tr>{''.join(map(cell, row))}</tr>" for row in exact)
    return (
        f'<figure style="--columns: {min(width, MAX_WRITTEN) * (decimals + 3) / 5}">'
        f"<figcaption>{escape(title)}</figcaption><table>{rows}</table></figure>"
    )


def _short(value: float, largest: float, decimals: int) -> str:
    """A cell in few characters, to the same precision as the largest in its matrix."""
    if not 0.1 <= largest < 1e5:
        return f"{value:.2g}".replace("-", "−")
    decimals = 0 if largest >= 100 or value % 1 == 0 else decimals
    return f"{value:z.{decimals}f}".replace("-", "−")
