"""Ranked matches as HTML: a picture, a bar and a score for each of the best classes."""

from collections.abc import Mapping, Sequence
from html import escape

import numpy as np

from visrec.data.arrays import Floats
from visrec.plots import style

RANKS = 4

STYLE = """<style>
.ranking {font-size: .9rem; line-height: 1.3}
.ranking .row {display: flex; gap: .6rem; align-items: center; margin-bottom: .4rem}
.ranking :is(img, .blank) {flex: none; width: 4.4rem; height: 4.4rem; object-fit: contain;
  border-radius: .4rem; background: #8882}
.ranking .facts {flex: 1; min-width: 0; overflow-wrap: anywhere}
.ranking .bar {height: .5rem; margin-block: .2rem; border-radius: .25rem}
.ranking small {opacity: .75}
.ranking .limit {margin-bottom: .4rem; border-top: 2px dashed #888a; text-align: right}
</style>"""


def ranking(
    classes: Sequence[str],
    scores: Floats,
    threshold: float,
    pictures: Mapping[str, str],
    color: str,
) -> str:
    """HTML of the best classes with a line at the threshold. `pictures` are data URLs by class."""
    best = np.argsort(-scores, kind="stable")[:RANKS]
    low, high = min(scores.min(), threshold), max(scores.max(), threshold)
    if low > -0.5 and 0 < high < 1.5:  # shares and ridge outputs; distances have no fixed scale
        low, high = 0, 1
    rows = []
    for index in best:
        name, score = classes[index], scores[index]
        picture = (
            f'<img alt="" src="{pictures[name]}">' if name in pictures else "<i class=blank></i>"
        )
        width = np.clip((score - low) / max(high - low, 1e-12), 0.02, 1)
        fill = color if score >= threshold else style.GRAY
        bar = f'<div class="bar" style="width: {width:.0%}; background: {fill}"></div>'
        facts = f"<b>{escape(name)}</b>{bar}<small>score {number(score)}</small>"
        rows.append(f'<div class="row">{picture}<div class="facts">{facts}</div></div>')
    limit = f'<div class="limit"><small>reject below {number(threshold)}</small></div>'
    rows.insert(int((scores[best] >= threshold).sum()), limit)
    return f'<div class="ranking">{STYLE}{"".join(rows)}</div>'


def number(score: float) -> str:
    """A score with as many decimals as matter."""
    return f"{score:z,.3f}" if abs(score) < 100 else f"{score:,.0f}"
