"""Pictures and figures of the sky lab: the words and their errors."""

import numpy as np
import plotly.graph_objects as go
from numpy.typing import NDArray

from visrec.data.arrays import Image, Mask, as_gray, as_rgb
from visrec.plots import cloud
from visrec.plots.overlays import inked
from visrec.plots.style import BLUE, GRAY, ORANGE, css, figure
from visrec.sky import Words
from visrec.sky.training import labeled_colors
from visrec.ui.labs.sky.work import ClassicSky, examples

SIDES = ("Sky", "Not sky")
SHOWN_COLORS = 700  # a side
SHOWN_ERRORS = 6


def word_name(words: Words, index: int) -> str:
    return f"{SIDES[index // words.k]} {index % words.k + 1}"


def swatches(words: Words) -> str:
    """Each side's words as a row of HTML swatches that give their R, G and B."""
    rows = []
    for side, centers in zip(SIDES, np.split(words.words, 2), strict=True):
        cells = "".join(
            f'<div style="background: {css(center.round())}; padding: .3rem; border-radius: .3rem;'
            f' color: {"#000" if center @ (0.3, 0.6, 0.1) > 118 else "#fff"}"><b>{number}</b><br>'
            f"{'<br>'.join(f'{level:.0f}' for level in center)}</div>"
            for number, center in enumerate(centers, 1)
        )
        rows.append(
            f'<b>{side}</b><div style="display: grid; gap: 3px; margin-bottom: .5rem; font-size:'
            f" .75rem; line-height: 1.25; text-align: center; grid-template-columns:"
            f' repeat(auto-fill, minmax(2.6rem, 1fr))">{cells}</div>'
        )
    return "".join(rows)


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
    return cloud.space(traces)


def worst_words(errors: NDArray[np.intp]) -> list[int]:
    """The words that put the most pixels on the wrong side, worst first."""
    order = np.argsort(-errors, kind="stable")[:SHOWN_ERRORS]
    return [int(index) for index in order if errors[index]]


def error_bars(words: Words, errors: NDArray[np.intp], pixels: int) -> go.Figure:
    """A bar for each of the worst words, in the word's own color."""
    worst = worst_words(errors)
    bars = go.Bar(
        x=100 * errors[worst] / pixels,
        y=[word_name(words, index) for index in worst],
        orientation="h",
        marker={
            "color": [css(c) for c in words.colors[worst]],
            "line": {"color": GRAY, "width": 1},
        },
        hovertemplate="%{y}: %{x:.1f}%<extra></extra>",
    )
    return figure([bars], "Wrong pixels, % of the photo", "Word", 220, yaxis_autorange="reversed")


def two_tone(photo: Image, blue: Mask, orange: Mask) -> Image:
    """The photo in gray, with two sets of pixels in the lab's two inks."""
    return inked(as_rgb(as_gray(photo)), {BLUE: blue, ORANGE: orange}, 0.7)


def spotlight(photo: Image, mask: Mask) -> Image:
    """The masked pixels in their own color, and all others dimmed to a dark gray."""
    return np.where(mask[..., None], photo, as_rgb(as_gray(photo) // 4))
