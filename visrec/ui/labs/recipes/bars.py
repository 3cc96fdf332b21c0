"""The bars at the top of the recipes page, as HTML, which appears sooner than a chart."""

from collections.abc import Iterable, Mapping
from html import escape

from visrec.data.arrays import Floats
from visrec.plots.ranking import number
from visrec.plots.style import BLUE, CLASSIC, DEFAULT, GRAY, ORANGE
from visrec.recipes import METHODS, Answer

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
        bar = _bar(0, folds.mean(), DEFAULT if method == "words" else CLASSIC)
        dots = "".join(f'<i title="{each:.4f}" style="left: {each:.1%}"></i>' for each in folds)
        rows.append((METHODS[method], folds.mean(), bar + dots))
    return _table(rows)


def ranking_bars(answer: Answer) -> str:
    """The best few cuisines."""
    best = dict(list(answer.ranking.items())[:SHOWN])
    return _from_zero(best, [BLUE] + [GRAY] * (len(best) - 1))


def driver_bars(answer: Answer) -> str:
    """The ingredients that weighed most, for the winner or against it."""
    strongest = sorted(answer.drivers, key=lambda name: -abs(answer.drivers[name]))[:SHOWN]
    pushes = {name: push for name, push in answer.drivers.items() if name in strongest}
    return _from_zero(pushes, [BLUE if push > 0 else ORANGE for push in pushes.values()])


def _from_zero(values: Mapping[str, float], colors: Iterable[str]) -> str:
    """Bars that go right from zero for a positive value, and left for a negative one."""
    low, high = min([0, *values.values()]), max([0, *values.values()])
    span = high - low or 1
    return _table(
        (name, value, _bar((min(value, 0) - low) / span, abs(value) / span, color))
        for (name, value), color in zip(values.items(), colors, strict=True)
    )


def _bar(start: float, length: float, color: str) -> str:
    return f'<div style="margin-left: {start:.1%}; width: {length:.1%}; background: {color}"></div>'


def _table(rows: Iterable[tuple[str, float, str]]) -> str:
    cells = (
        f"<span>{escape(name)}</span><b>{number(value)}</b><div>{bar}</div>"
        for name, value, bar in rows
    )
    return f'<div class="bars">{STYLE}{"".join(cells)}</div>'
