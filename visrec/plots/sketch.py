"""Histograms and tables as plain HTML, which a browser redraws as fast as a slider moves."""

from collections.abc import Iterable, Mapping, Sequence
from html import escape
from typing import NamedTuple
from urllib.parse import quote

import numpy as np

from visrec.data.arrays import Floats

LIT = (255, 0, 200)
"""The color of a bin that is pointed at, and of its pixels."""

_HISTOGRAM_STYLE = """<style>
.sketch {display: flex; flex-wrap: wrap; gap: .2rem 1rem; font-size: .9rem; line-height: 1.3}
.sketch figure {flex: 1; min-width: 0; margin: 0; text-align: center}
.sketch .legend {flex: 100%; display: flex; flex-wrap: wrap; column-gap: 1rem}
.sketch .plot {position: relative; margin-bottom: 1.3rem; border-top: 1px solid #8884;
  border-bottom: 1px solid #888}
.sketch img {display: block; width: 100%; height: 100%}
.sketch .plot > * {position: absolute; white-space: nowrap}
.sketch .tick {top: 100%; opacity: .75}
.sketch .mark {bottom: 0; padding-inline: .25rem; border: 0 solid}
.sketch .mark b {padding: .1rem .3rem; border-radius: .25rem; background: #31333f; color: #fff}
</style>"""

_TABLE_STYLE = """<style>
.numbers {overflow-x: auto}
.numbers table {border-collapse: collapse; font-variant-numeric: tabular-nums}
.numbers :is(th, td) {padding: .3rem .8rem; border-bottom: 1px solid #8884; text-align: right;
  white-space: nowrap}
.numbers tr > :first-child {text-align: left}
@media (max-width: 640px) {.numbers :is(th, td) {padding-inline: .3rem; white-space: normal}}
</style>"""


class Series(NamedTuple):
    """One histogram: filled bars, or only their outline."""

    shares: Floats
    color: str
    filled: bool = True


class Marker(NamedTuple):
    """A named vertical line. Its place and height are 0 to 1."""

    text: str
    place: float
    height: float = 1
    line: str = "solid"


def panel(
    histograms: Sequence[Series],
    top: float,
    title: str,
    ticks: Mapping[float, str],
    height: int,
    marks: Sequence[Marker] = (),
) -> str:
    """Histograms on one pair of axes, up to the share `top`. `ticks` are by place, 0 to 1."""
    shapes = "".join(shape(series, top) for series in histograms)
    parts = [svg_image(shapes, "0 0 1000 1000", title)]
    parts.append(f'<span style="top: 0; right: 0; opacity: .75">{top:.0%}</span>')
    for place, text in ticks.items():
        shift = 0 if place == 0 else -100 if place > 0.97 else -50
        position = f"left: {place:.2%}; transform: translateX({shift}%)"
        parts.append(f'<span class="tick" style="{position}">{escape(text)}</span>')
    for mark in marks:
        side, offset = ("left", mark.place) if mark.place < 0.6 else ("right", 1 - mark.place)
        line = f"{side}: {offset:.2%}; border-{side}: 2px {mark.line}; height: {mark.height:.0%}"
        parts.append(f'<span class="mark" style="{line}"><b>{escape(mark.text)}</b></span>')
    plot = f'<div class="plot" style="height: {height / 16:g}rem">{"".join(parts)}</div>'
    return f"<figure>{plot}<figcaption>{escape(title)}</figcaption></figure>"


def panels(figures: Iterable[str], heading: str, legend: Mapping[str, str]) -> str:
    """Panels side by side, under what their height means and a legend of colors by name."""
    keys = "".join(
        f'<span><span style="color: {color}">■</span> {escape(name)}</span>'
        for name, color in legend.items()
    )
    above = f'<div class="legend"><b>{escape(heading)}</b>{keys}</div>'
    return f'<div class="sketch">{_HISTOGRAM_STYLE}{above}{"".join(figures)}</div>'


def lit_bar(bar: int, count: int) -> str:
    """HTML to lay over `count` bars that fill their view: a frame around one of them."""
    place = f"left: {bar / count:.2%}; width: {1 / count:.2%}; top: 0; bottom: 0"
    look = f"outline: .15rem solid rgb{LIT}; background: rgba{(*LIT, 0.15)}"
    return f'<i style="position: absolute; {place}; {look}"></i>' * (0 <= bar < count)


def table(header: Iterable[str], rows: Iterable[Iterable[str]]) -> str:
    """A column of names, then columns of numbers. A wide table scrolls."""
    return f'<div class="numbers" tabindex="0">{_TABLE_STYLE}{bare_table(header, rows)}</div>'


def bare_table(header: Iterable[object], rows: Iterable[Iterable[object]]) -> str:
    """A table that takes its look from the page."""
    lines = [cells("th", header), *(cells("td", row) for row in rows)]
    return "<table>" + "".join(f"<tr>{line}</tr>" for line in lines) + "</table>"


def cells(tag: str, values: Iterable[object]) -> str:
    """Each value as escaped text in a tag of its own."""
    return "".join(f"<{tag}>{escape(str(value))}</{tag}>" for value in values)


def svg_image(shapes: str, box: str, alt: str) -> str:
    """A drawing that stretches to fill its place. `box` is its left, top, width and height."""
    svg = (
        f"<svg xmlns='http://www.w3.org/2000/svg' viewBox='{box}' "
        f"preserveAspectRatio='none'>{shapes}</svg>"
    )
    return f'<img alt="{escape(alt)}" src="data:image/svg+xml,{quote(svg, safe=" ,/=")}">'


def shape(series: Series, top: float) -> str:
    """SVG of one histogram up to the share `top`, in a box of 1000 by 1000."""
    edges = np.linspace(0, 1000, len(series.shares) + 1).tolist()
    tops = (1000 - 1000 * series.shares / top).tolist()
    if series.filled:
        width = 0.94 * edges[1]
        bars = (
            f"M{x:.1f} 1000V{y:.0f}h{width:.1f}V1000" for x, y in zip(edges, tops, strict=False)
        )
        return f"<path d='{''.join(bars)}' fill='{series.color}' opacity='.8'/>"
    steps = "".join(f"V{y:.0f}H{x:.1f}" for x, y in zip(edges[1:], tops, strict=True))
    stroke = f"stroke='{series.color}' stroke-width='2' vector-effect='non-scaling-stroke'"
    return f"<path d='M0 1000{steps}' fill='none' {stroke}/>"
