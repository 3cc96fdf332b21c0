"""Two classes in the plane, as SVG, which a viewer can flip through."""

from typing import Any, NamedTuple

import numpy as np
import plotly.graph_objects as go

from visrec.data.arrays import Floats
from visrec.plots.sketch import svg_image
from visrec.plots.style import CLASSIC, GRAY, GREEN, PINK, REFINED, figure
from visrec.svd.two_classes import Labels, Rule, TwoClasses

CLASS_MARKS = ((GREEN, "●", "round"), (PINK, "■", "square"))
DASHES = {"solid": "none", "dashed": "10 7", "dotted": "3 5"}
WHITENED_REACH = 6  # standard deviations; classes that are further apart get more
HALF = 200  # a plane runs from -HALF to HALF in the units of its drawing
PLANE_STYLE = """<style>
.plane {display: grid; grid-template-columns: auto auto minmax(0, min(22rem, 35vh));
  gap: .2rem .4rem; font-size: .95rem; line-height: 1.2; justify-content: center}
.plane .legend {grid-column: 1 / -1; display: flex; flex-wrap: wrap; gap: 0 .9rem}
.plane .legend i {display: inline-block; width: 1.4rem; vertical-align: middle}
.plane img {width: 100%; aspect-ratio: 1}
.plane :is(.x, .y) {display: flex; justify-content: space-between; text-align: right}
.plane .y {flex-direction: column-reverse}
.plane .y-name {writing-mode: vertical-rl; rotate: 180deg; text-align: center}
.plane :is(.x, .x-name) {grid-column: 3; text-align: center}
</style>"""


class Line(NamedTuple):
    name: str
    through: Floats
    direction: Floats
    color: str
    dash: str = "solid"


def turned_plane(found: TwoClasses, direction: Floats) -> str:
    """HTML of the points, and of their shadows on a line through the mean."""
    line = Line("Direction a", found.lda.mean, direction, REFINED)
    return _plane(found.points, found.labels, [line], shadows=True)


def directions_plane(found: TwoClasses, reach: int) -> str:
    """HTML of PCA's direction against Fisher's, both through the mean."""
    lines = [
        Line("PCA", found.lda.mean, found.pca.direction, CLASSIC, "dashed"),
        Line("Fisher", found.lda.mean, found.fisher.direction, REFINED),
    ]
    return _plane(found.points, found.labels, lines, reach)


def boundaries_plane(found: TwoClasses, reach: int) -> str:
    """HTML of where LDA and least squares change their answer."""
    lines = [
        _boundary("LDA", found.fisher, REFINED, "solid"),
        _boundary("Least squares", found.least_squares, CLASSIC, "dotted"),
    ]
    return _plane(found.points, found.labels, lines, reach)


def whitened_plane(found: TwoClasses) -> str:
    """HTML of the whitened points, where the best direction simply joins the means."""
    line = Line("u", np.zeros(2), found.whitened_direction, REFINED)
    reach = max(WHITENED_REACH, int(np.ceil(np.abs(found.whitened).max())))
    return _plane(found.whitened, found.labels, [line], reach, axis="Whitened x")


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
            marker={
                "color": color,
                "opacity": 0.8,
                "pattern": {"shape": "/" * label, "fillmode": "overlay"},
            },
            **options,
        )
        for label, (color, *_) in enumerate(CLASS_MARKS)
    ]


def _boundary(name: str, rule: Rule, color: str, dash: str) -> Line:
    return Line(name, rule.direction * rule.threshold, rule.direction[::-1] * [-1, 1], color, dash)


def _plane(
    points: Floats,
    labels: Labels,
    lines: list[Line],
    reach: int = 0,
    *,
    axis: str = "x",
    shadows: bool = False,
) -> str:
    reach = reach or int(np.ceil(np.abs(points).max()))
    keys = [
        f'<b style="color: {color}">{symbol}</b> Class {label}'
        for label, (color, symbol, _) in enumerate(CLASS_MARKS)
    ]
    keys += [f'<i style="border-top: 3px {one.dash} {one.color}"></i> {one.name}' for one in lines]
    legend = "".join(f"<span>{key}</span>" for key in keys)
    ticks = f"<span>−{reach}</span><span>0</span><span>{reach}</span>"
    alt = f"Two classes with lines for {' and '.join(line.name for line in lines)}"
    drawing = _drawing(points, labels, lines, reach)
    if shadows:
        _, through, direction, *_ = lines[0]
        beside = np.outer(labels - 0.5, direction[::-1] * [-1, 1]) * reach / 16
        cast = through + np.outer((points - through) @ direction, direction) + beside
        drawing = f'<g opacity=".3">{drawing}</g>{_drawing(cast, labels, lines, reach)}'
    box = f"-{HALF} -{HALF} {2 * HALF} {2 * HALF}"
    return (
        f'<div class="plane">{PLANE_STYLE}<div class="legend">{legend}</div>'
        f'<div class="y-name">{axis}₂</div><div class="y">{ticks}</div>'
        f"{svg_image(drawing, box, alt)}"
        f'<div class="x">{ticks}</div><div class="x-name">{axis}₁</div></div>'
    )


def _drawing(points: Floats, labels: Labels, lines: list[Line], reach: int) -> str:
    scale = np.array([1, -1]) * HALF / reach  # y points down in SVG
    rules = "".join(f"M{at} -{HALF}V{HALF}M-{HALF} {at}H{HALF}" for at in (-HALF, 0, HALF))
    shapes = [f'<path d="{rules}" stroke="{GRAY}" opacity=".6"/>']
    for label, (color, _, cap) in enumerate(CLASS_MARKS):
        marks = "".join(
            f"M{x:.0f} {y:.0f}h0" for x, y in (points[labels == label] * scale).tolist()
        )
        shapes.append(
            f'<path d="{marks}" stroke="{color}" stroke-width="7" stroke-linecap="{cap}"/>'
        )
    for line in lines:
        ends = (line.through + np.outer([-3, 3], reach * line.direction)) * scale
        shapes.append(
            '<path d="M{:.1f} {:.1f}L{:.1f} {:.1f}" '.format(*ends.ravel())
            + f'stroke="{line.color}" stroke-width="3.5" stroke-dasharray="{DASHES[line.dash]}"/>'
        )
    return "".join(shapes)
