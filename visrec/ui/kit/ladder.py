"""The ladder from Classic to Refined: one idea more at each stop, with its picture and score."""

from collections.abc import Sequence
from html import escape
from typing import NamedTuple

import streamlit as st

from visrec.plots import layers, style
from visrec.plots.layers import Layer
from visrec.ui.kit import show, viewer

DIAL = "ladder"


class Idea(NamedTuple):
    """One stop. The name and the sentence on why it helps are plain text; the score is 0 to 1."""

    name: str
    why: str
    score: float


def ladder(
    ideas: Sequence[Idea], *pictured: Layer, score: str, form: str = ".2f", alt: str = ""
) -> None:
    """Call this in a step. The first idea is the classic method; each adds to those before it.

    `pictured` are layers that follow `DIAL`. `score` says what was measured, and on what.
    """
    bars, result = show.row(2, min_width=260) if pictured else (st.container(), None)
    with bars:
        rows = [_rows(ideas, stop, score, form) for stop in range(len(ideas))]
        viewer.view(layers.frames(DIAL, rows), key="ladder-scores")
        viewer.player(DIAL, len(ideas), "Ideas switched on", seconds=2.5 * len(ideas))
    with result or bars:
        if pictured:
            viewer.view(*pictured, key="ladder", alt=alt)
        whys = [f'<p class="why">{escape(idea.why)}</p>' for idea in ideas]
        viewer.view(layers.frames(DIAL, whys), key="ladder-why")


def _rows(ideas: Sequence[Idea], stop: int, score: str, form: str) -> str:
    rows = ""
    for place, idea in enumerate(ideas):
        is_on, before = place <= stop, ideas[max(place - 1, 0)].score
        shown = format(idea.score, form)
        if shown != format(before, form):
            shown = f"{'▲' if idea.score > before else '▼'} {shown}"
        color = style.RED if "▼" in shown else style.REFINED if place else style.CLASSIC
        bar = f'<i style="width: {idea.score * is_on:.1%}; background: {color}"></i>'
        rows += (
            f'<button data-turns="{DIAL}" data-stop="{place}" aria-pressed="{str(is_on).lower()}">'
            f"<span>{'+ ' * bool(place)}{escape(idea.name)}</span>"
            f"<b>{shown if is_on else '?'}</b>{bar}</button>"
        )
    return f'<div class="ladder">{rows}<small>{escape(score)}</small></div>'
