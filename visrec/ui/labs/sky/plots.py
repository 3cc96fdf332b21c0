"""Pictures and figures of the sky lab: the words and their errors."""

import numpy as np
import plotly.graph_objects as go
from numpy.typing import NDArray

from visrec.data.arrays import Image, Mask, as_gray, as_rgb
from visrec.plots import cloud
from visrec.plots.layers import handle
from visrec.plots.overlays import inked
from visrec.plots.style import BLUE, GRAY, ORANGE, css
from visrec.sky import Words
from visrec.sky.training import labeled_colors
from visrec.ui.labs.sky.work import ClassicSky, examples

SIDES = ("Sky", "Not sky")
SHOWN_COLORS = 700  # a side
SHOWN_ERRORS = 6


def word_name(words: Words, index: int) -> str:
    return f"{SIDES[index // words.k]} {index % words.k + 1}"


def swatches(words: Words, dial: str) -> str:
    """Each class's words as swatches that turn `dial`. A few have room for their R, G and B."""

    def swatch(index: int) -> str:
        color = words.colors[index]
        ink = "#000" if color @ (0.3, 0.6, 0.1) > 118 else "#fff"
        levels = "".join(f"<br>{level}" for level in color if words.k <= 10)
        return (
            f'<div {handle(dial, index)} style="background: {css(color)}; color: {ink}; '
            f'padding: .3rem 0; border-radius: .3rem"><b>{index % words.k + 1}</b>{levels}</div>'
        )

    note = ": red, green, blue" if words.k <= 10 else ""
    return "".join(
        f'<b>{name}</b> words{note}<div style="display: grid; gap: .15rem; margin-bottom: .5rem; '
        "font-size: .875rem; line-height: 1.25; text-align: center; grid-template-columns: "
        'repeat(auto-fit, minmax(1.8rem, 1fr))">'
        f"{''.join(map(swatch, range(side * words.k, (side + 1) * words.k)))}</div>"
        for side, name in enumerate(SIDES)
    )


def word_cloud(classic: ClassicSky) -> go.Figure:
    """The training colors in RGB, with the words of each side as large markers among them."""
    words, colors = classic.fit(), labeled_colors(*examples(classic.training))
    traces = []
    for side, name in enumerate(SIDES):
        shown = colors[side][:: -(-len(colors[side]) // SHOWN_COLORS)]
        indices = range(side * words.k, (side + 1) * words.k)
        symbol, ring = (("circle", BLUE), ("diamond", ORANGE))[side]
        pixels = cloud.points(shown, shown, f"{name} pixels", size=2)
        centers = cloud.points(
            words.words[indices],
            words.colors[indices],
            f"{name} words",
            size=8,
            symbol=symbol,
            line={"color": ring, "width": 2},
        )
        centers["text"] = [word_name(words, index) for index in indices]
        centers["hovertemplate"] = "%{text}: %{x:.0f}, %{y:.0f}, %{z:.0f}<extra></extra>"
        traces += [pixels | {"showlegend": False}, centers]
    return cloud.space(traces, ranges=[(0, 270)] * 3)  # or the bluest words are cut in half


def error_bars(words: Words, errors: NDArray[np.intp], pixels: int, dial: str) -> str:
    """A bar in its own color for each of the words that get most pixels wrong. They turn `dial`."""
    worst = np.argsort(-errors, kind="stable")[:SHOWN_ERRORS]
    return "<b>Wrong pixels, as a share of the photo</b>" + "".join(
        f'<div {handle(dial, index)} style="display: grid; grid-template-columns: 5.5rem 1fr '
        f'3.2rem; padding: .3rem; border-radius: .3rem">{word_name(words, index)}<i style="width: '
        f"{errors[index] / errors.max():.0%}; background: {css(words.colors[index])}; border: 1px "
        f'solid {GRAY}"></i><b style="text-align: right">{errors[index] / pixels:.1%}</b></div>'
        for index in worst
        if errors[index]
    )


def two_tone(photo: Image, blue: Mask, orange: Mask) -> Image:
    """The photo in gray, with two sets of pixels in the lab's two inks."""
    return inked(as_rgb(as_gray(photo)), {BLUE: blue, ORANGE: orange}, 0.7)
