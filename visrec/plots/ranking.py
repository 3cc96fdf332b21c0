"""Ranked matches as HTML: a picture, a bar and a score for each of the best classes."""

from collections.abc import Mapping, Sequence
from html import escape
from typing import Literal

import numpy as np

from visrec.core.classifier import Classifier
from visrec.data.arrays import Floats
from visrec.plots import style

RANKS = 4

Unit = Literal["score", "distance", "error"]
"""What a ranking prints. A distance or an error is minus the score."""

STYLE = """<style>
.ranking {line-height: 1.25}
.ranking .row {display: flex; gap: .6rem; align-items: center; margin-bottom: .4rem}
.ranking :is(img, .blank) {flex: none; width: 3.6rem; height: 3.6rem; object-fit: contain;
  border-radius: .4rem; background: #8882}
.ranking .facts {flex: 1; min-width: 0; overflow-wrap: anywhere}
.ranking .bar {height: .5rem; margin-block: .15rem; border-radius: .25rem}
.ranking small {font-size: .9rem}
.ranking small b {font-size: 1.05rem; font-variant-numeric: tabular-nums}
.ranking .limit {margin-bottom: .3rem; border-top: 2px dashed #888a; text-align: right}
@media (max-width: 640px) {.ranking :is(img, .blank) {width: 2.6rem; height: 2.6rem}}
</style>"""


def best_classes(scores: Floats) -> list[int]:
    """The places of the classes that a ranking shows, best first."""
    return np.argsort(-scores, kind="stable")[:RANKS].tolist()


def ranking(
    classes: Sequence[str],
    scores: Floats,
    threshold: float | None,
    pictures: Mapping[str, str],
    color: str,
    unit: Unit = "score",
) -> str:
    """HTML of the best classes, and a line at any threshold. `pictures` are data URLs by class."""
    best = best_classes(scores)
    sign, beyond = (1, "below") if unit == "score" else (-1, "above")
    accepted = 1 if threshold is None else int((scores[best] >= threshold).sum())
    widths = _bar_widths(scores, threshold, unit)
    rows = []
    for rank, index in enumerate(best):
        name = classes[index]
        picture = (
            f'<img alt="" src="{pictures[name]}">' if name in pictures else "<i class=blank></i>"
        )
        fill = color if rank < accepted else style.GRAY
        bar = f'<div class="bar" style="width: {widths[index]:.0%}; background: {fill}"></div>'
        score = f"<small>{unit} <b>{number(sign * scores[index])}</b></small>"
        facts = f"<b>{escape(name)}</b>{bar}{score}"
        rows.append(f'<div class="row">{picture}<div class="facts">{facts}</div></div>')
    if threshold is not None:
        limit = f"<small>reject {beyond} {number(sign * threshold)}</small>"
        rows.insert(accepted, f'<div class="limit">{limit}</div>')
    return f'<div class="ranking">{STYLE}{"".join(rows)}</div>'


def verdict(
    model: Classifier,
    scores: Floats,
    actual: str,
    pictures: Mapping[str, str],
    color: str,
    *,
    unit: Unit = "score",
    reject: bool = True,
    advice: str = "",
) -> str:
    """HTML of a model's answer over its ranking. `actual` is "" for a photo of unknown class."""
    (match,) = model.matches(scores[None])
    is_named = match.accepted or not reject
    words = f"<b>{escape(match.label)}</b>" if is_named else "<b><i>unknown</i></b>"
    if actual:
        words += " " + judgment(match.label, is_named, actual, actual in model.classes)
    threshold = model.threshold if reject else None
    ranked = ranking(model.classes, scores, threshold, pictures, color, unit)
    note = advice if reject else "But it is unlike any training picture."
    below = "" if match.accepted or not note else f'<p class="remark">{escape(note)}</p>'
    return f'<p class="verdict">{words}</p>{ranked}{below}'


def judgment(closest: str, is_named: bool, actual: str, is_known: bool) -> str:
    """HTML of "right" or "wrong". "Unknown" is right only for a class that is not known."""
    is_right = closest == actual if is_named else not is_known
    mark, kind = ("✓", "right") if is_right else ("✗", "wrong")
    return f'<mark class="{kind}">{mark} {kind}</mark>'


def figure(large: str, words: str) -> str:
    """HTML of a figure that reads from the back row, over what it means."""
    return f'<p class="large-figure"><b>{escape(large)}</b> {escape(words)}</p>'


def test_score(right: int, tested: int) -> str:
    return figure(f"{right:,} of {tested:,}", "test pictures right")


def waiting(html: str) -> str:
    """Stands in for a frame that is too slow to make before the slider is let go."""
    return f'<div class="waiting"><div>{html}</div><b>Let go to see</b></div>'


def _bar_widths(scores: Floats, threshold: float | None, unit: Unit) -> Floats:
    """Longer is closer, 0 to 1. A class twice as far as the nearest has half its bar."""
    if unit != "score":
        return ((scores.max() - 1e-9) / (scores - 1e-9)).clip(0.02, 1)
    levels = scores if threshold is None else np.append(scores, threshold)
    low, high = levels.min(), levels.max()
    if low > -0.5 and 0 < high < 1.5:  # shares and ridge outputs; others have no fixed scale
        low, high = 0, 1
    return ((scores - low) / max(high - low, 1e-12)).clip(0.02, 1)


def number(score: float) -> str:
    """A score with as many decimals as matter."""
    return f"{score:z,.3f}" if abs(score) < 100 else f"{score:,.0f}"
