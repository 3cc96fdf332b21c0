"""Dishes, cuisines and classifiers as HTML, which a viewer can flip through; and one chart."""

from collections.abc import Container, Iterable, Mapping, Sequence
from html import escape

import numpy as np
import plotly.graph_objects as go

from visrec.plots import layers
from visrec.plots.style import BLUE, CLASSIC, GRAY, ORANGE, RED, REFINED, figure
from visrec.recipes import METHODS, Explanation, Validation
from visrec.recipes.insight import Bell

SHOWN = 5  # bars in a ranking
STYLE = f"""<style>
.bars {{display: grid; grid-template-columns: auto auto minmax(25%, 1fr); gap: .4rem .7rem;
  align-items: center; padding-right: .4rem; line-height: 1.2}}
.bars > span {{overflow-wrap: anywhere}}
.bars > b {{text-align: right}}
.bars > div {{position: relative; background: #8882; border-radius: .25rem}}
.bars > div > div {{height: 1.3rem; border-radius: .25rem}}
.bars i {{position: absolute; top: 50%; width: .6rem; height: .6rem; translate: -50% -50%;
  border: 1.5px solid #222; border-radius: 50%; background: white}}
.chips {{display: flex; flex-wrap: wrap; gap: .35rem; margin-bottom: .7rem}}
.chips > * {{padding: .1rem .6rem; border: 1px solid #8888; border-radius: 1rem;
  overflow-wrap: anywhere}}
.chips .on {{background: {BLUE}33; border-color: {BLUE}}}
.chips .off {{border-style: dashed; opacity: .65}}
.chips .out {{background: {RED}22; border-color: {RED}; text-decoration: line-through}}
.sheet {{width: 100%; border-collapse: collapse}}
.sheet :is(td, th) {{padding: .25rem .4rem; border-bottom: 1px solid #8884; text-align: right}}
.sheet :is(td, th):first-child {{text-align: left; overflow-wrap: anywhere}}
</style>"""


def accuracy_bars(validations: Mapping[str, Validation]) -> str:
    """Each method's mean accuracy as a bar, and each fold's as a dot."""
    rows = []
    for method, found in validations.items():
        bar = _bar(0, found.mean, REFINED if method == "words" else CLASSIC)
        dots = (f'<i title="{each:.4f}" style="left: {each:.1%}"></i>' for each in found.accuracies)
        rows.append((METHODS[method], f"<big>{found.mean:.1%}</big>", bar + "".join(dots)))
    return _bar_grid(rows)


def ranking_bars(answer: Explanation, method: str, shown: int = SHOWN) -> str:
    """The best few cuisines."""
    if not answer.ranking:
        return "<p>No ingredient so far is in the table.</p>"
    best = dict(list(answer.ranking.items())[:shown])
    colors = [REFINED if method == "words" else CLASSIC] + [GRAY] * (len(best) - 1)
    return bars(best, "+.2f" if method == "words" else ".0%", colors)


def driver_bars(answer: Explanation) -> str:
    """The ingredients that weighed most, for the winner or against it."""
    strongest = sorted(answer.drivers, key=lambda name: -abs(answer.drivers[name]))[: SHOWN + 1]
    pushes = {name: push for name, push in answer.drivers.items() if name in strongest}
    return bars(pushes, "+.2f", [BLUE if push > 0 else ORANGE for push in pushes.values()])


def bars(values: Mapping[str, float], form: str, colors: Sequence[str] = ()) -> str:
    """Bars that go right from zero for a positive value, and left for a negative one."""
    low, high = min([0, *values.values()]), max([0, *values.values()])
    span = high - low or 1
    return _bar_grid(
        (
            name,
            format(value, form).replace("-", "−"),
            _bar((min(value, 0) - low) / span, abs(value) / span, color),
        )
        for (name, value), color in zip(values.items(), colors or [BLUE] * len(values), strict=True)
    )


def chips(names: Iterable[str], dial: str = "", **kinds: Container[str]) -> str:
    """Names in a row, of the kinds "on", "off" or "out". Pointing at one turns the `dial`."""
    tags = []
    for place, name in enumerate(names):
        kind = " ".join(kind for kind, members in kinds.items() if name in members)
        handle = layers.handle(dial, place) if dial else ""
        tags.append(f'<span class="{kind}" {handle}>{escape(name)}</span>')
    return f'<div class="chips">{STYLE}{"".join(tags)}</div>'


def sheet(header: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    lines = [
        "".join(f"<{tag}>{escape(cell)}</{tag}>" for cell in row)
        for tag, row in [("th", header), *(("td", row) for row in rows)]
    ]
    table = "".join(f"<tr>{line}</tr>" for line in lines)
    return f'<div style="overflow-x: auto">{STYLE}<table class="sheet">{table}</table></div>'


def vector_sheet(dish: Iterable[str], ingredients: Sequence[str]) -> str:
    """The places of a dish's first few ones, and how many zeros lie between them."""
    ones = sorted(ingredients.index(name) for name in dish if name in ingredients)[:4]
    rows, last = [], -1
    for place in ones:
        if place > last + 1:
            rows.append((f"… {place - last - 1:,} that it lacks", "", "0"))
        rows.append((ingredients[place], f"{place + 1:,}", "1"))
        last = place
    rest = [("… and so on", "", "")] if last + 1 < len(ingredients) else []
    return sheet(("Ingredient", "Place i", "xᵢ"), [*rows, *rest])


def bell_figure(bell: Bell) -> go.Figure:
    """The two values that a feature takes, under the Gaussian fitted to them."""
    x = np.union1d(np.linspace(-0.75, 1.75, 251), bell.mean + np.linspace(-0.05, 0.05, 41))
    shares = go.Bar(x=[0, 1], y=[1 - bell.mean, bell.mean], width=0.3, marker_color=BLUE)
    curve = go.Scatter(x=x, y=np.minimum(bell.density(x), 50), mode="lines", line_color=ORANGE)
    ticks = {"tickvals": [0, 1], "ticktext": ["absent", "present"]}
    return figure(
        [shares, curve],
        height=200,
        xaxis=ticks,
        yaxis={"range": [0, 2], "tickvals": [0, 1, 2]},
        showlegend=False,
        hovermode=False,
        margin_t=10,
    )


def _bar(start: float, length: float, color: str) -> str:
    return f'<div style="margin-left: {start:.1%}; width: {length:.1%}; background: {color}"></div>'


def _bar_grid(rows: Iterable[tuple[str, str, str]]) -> str:
    cells = (
        f"<span>{escape(name)}</span><b>{value}</b><div>{bar}</div>" for name, value, bar in rows
    )
    return f'<div class="bars">{STYLE}{"".join(cells)}</div>'
