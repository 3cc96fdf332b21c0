"""Figures of dishes, cuisines and the classifiers that tell them apart.

The bars at the top of the page are HTML, which appears sooner than a chart.
"""

from collections.abc import Iterable, Mapping, Sequence
from html import escape
from typing import Any

import numpy as np
import plotly.graph_objects as go

from visrec.data.arrays import Floats
from visrec.plots.ranking import number
from visrec.plots.style import BLUE, CLASSIC, GRAY, ORANGE, REFINED, figure, label
from visrec.recipes import METHODS, Explanation
from visrec.recipes.insight import Bell, Telling

LONGEST_NAME = 26
SHOWN = 6  # bars in the ranking and among the reasons
STYLE = """<style>
.bars {display: grid; grid-template-columns: auto auto minmax(35%, 1fr); gap: .4rem .7rem;
  align-items: center; padding-right: .4rem; font-size: .9rem; line-height: 1.2}
.bars > span {overflow-wrap: anywhere}
.bars > b {text-align: right}
.bars > div {position: relative; background: #8882}
.bars > div > div {height: 1.4rem}
.bars i {position: absolute; top: 50%; width: .6rem; height: .6rem; translate: -50% -50%;
  border: 1.5px solid #222; border-radius: 50%; background: white}
</style>"""


def accuracy_bars(accuracies: Mapping[str, Floats]) -> str:
    """Each method's mean accuracy as a bar, and each fold's as a dot."""
    rows = []
    for method, folds in accuracies.items():
        bar = _html_bar(0, folds.mean(), REFINED if method == "words" else CLASSIC)
        dots = "".join(f'<i title="{each:.4f}" style="left: {each:.1%}"></i>' for each in folds)
        rows.append((METHODS[method], folds.mean(), bar + dots))
    return _bar_grid(rows)


def ranking_bars(answer: Explanation) -> str:
    """The best few cuisines."""
    best = dict(list(answer.ranking.items())[:SHOWN])
    return _from_zero(best, [BLUE] + [GRAY] * (len(best) - 1))


def driver_bars(answer: Explanation) -> str:
    """The ingredients that weighed most, for the winner or against it."""
    strongest = sorted(answer.drivers, key=lambda name: -abs(answer.drivers[name]))[:SHOWN]
    pushes = {name: push for name, push in answer.drivers.items() if name in strongest}
    return _from_zero(pushes, [BLUE if push > 0 else ORANGE for push in pushes.values()])


def _from_zero(values: Mapping[str, float], colors: Iterable[str]) -> str:
    """Bars that go right from zero for a positive value, and left for a negative one."""
    low, high = min([0, *values.values()]), max([0, *values.values()])
    span = high - low or 1
    return _bar_grid(
        (name, value, _html_bar((min(value, 0) - low) / span, abs(value) / span, color))
        for (name, value), color in zip(values.items(), colors, strict=True)
    )


def _html_bar(start: float, length: float, color: str) -> str:
    return f'<div style="margin-left: {start:.1%}; width: {length:.1%}; background: {color}"></div>'


def _bar_grid(rows: Iterable[tuple[str, float, str]]) -> str:
    cells = (
        f"<span>{escape(name)}</span><b>{number(value)}</b><div>{bar}</div>"
        for name, value, bar in rows
    )
    return f'<div class="bars">{STYLE}{"".join(cells)}</div>'


def values_figure(values: Mapping[str, float], x: str) -> go.Figure:
    """Named values, such as weights, as bars."""
    bars = _bars(list(values.values()), marker_color=BLUE)
    return _rows([bars], _names(list(values)), x, 60 + 22 * len(values), margin_t=5)


def vector_figure(vector: Floats, ingredients: Sequence[str]) -> go.Figure:
    """One dish's binary vector: a spike for each 1."""
    ones = np.flatnonzero(vector)
    spikes = go.Scatter(
        x=ones,
        y=vector[ones],
        text=_names([ingredients[column] for column in ones.tolist()]),
        mode="markers",
        marker={"color": BLUE, "size": 9},
        error_y={"type": "constant", "value": 0, "valueminus": 1, "width": 0, "color": BLUE},
        hovertemplate="%{x}: %{text}<extra></extra>",
        cliponaxis=False,
    )
    return figure(
        [spikes],
        "Ingredient number, in alphabetical order",
        "Value",
        170,
        xaxis_range=[-0.5, len(vector) - 0.5],
        yaxis={"range": [0, 1.15], "tickvals": [0, 1]},
    )


def bell_figure(bell: Bell) -> go.Figure:
    """The two values that a feature takes, under the Gaussian fitted to them."""
    x = np.union1d(np.linspace(-0.75, 1.75, 251), bell.mean + np.linspace(-0.05, 0.05, 41))
    shares = go.Bar(
        x=[0, 1],
        y=[1 - bell.mean, bell.mean],
        width=0.16,
        name="Dishes",
        marker_color=BLUE,
        hoverinfo="skip",
    )
    curve = go.Scatter(
        x=x,
        y=np.minimum(bell.density(x), 50),
        name="Gaussian",
        mode="lines",
        line_color=ORANGE,
        hoverinfo="skip",
    )
    ticks = {"tickvals": [0, 1], "ticktext": ["0", "1"]}
    return figure(
        [shares, curve],
        "Absent (0) or present (1)",
        "Share or density",
        260,
        xaxis=ticks,
        yaxis_range=[0, 2],
    )


def telling_figure(cuisine: str, rows: Sequence[Telling]) -> go.Figure:
    """How common each telling ingredient is in its cuisine, and in all others."""
    ingredients, inside, outside = zip(*rows, strict=True)
    bars = [
        _bars(inside, name=_names([cuisine])[0], marker_color=BLUE),
        _bars(outside, name="All other cuisines", marker_color=GRAY),
    ]
    height = 110 + 30 * len(rows)
    return _rows(bars, _names(ingredients), "Share of dishes", height, xaxis_tickformat=".0%")


def _bars(values: Sequence[float] | Floats, **style: Any) -> go.Bar:
    return go.Bar(x=values, orientation="h", hovertemplate="%{x:,.5~g}<extra></extra>", **style)


def _rows(traces: list[Any], names: list[str], x: str, height: int, **layout: Any) -> go.Figure:
    """Rows are placed by number, so that names which look like numbers or repeat stay apart."""
    rows = {
        "tickvals": list(range(len(names))),
        "ticktext": names,
        "range": [len(names) - 0.5, -0.5],
        "showgrid": False,
        "zeroline": False,
        "ticklabelstandoff": 6,
    }
    return figure(traces, x, "", height, yaxis=rows, **layout)


def _names(names: Sequence[str]) -> list[str]:
    return [label(n if len(n) <= LONGEST_NAME else n[: LONGEST_NAME - 1] + "…") for n in names]
