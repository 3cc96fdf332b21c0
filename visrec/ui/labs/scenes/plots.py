"""The classic scene method in plots: a picture's histograms, and accuracy against their size."""

from collections.abc import Sequence

import numpy as np
import plotly.graph_objects as go

from visrec.data.arrays import Floats
from visrec.plots import ranking, sketch, style
from visrec.scenes import BIN_COUNTS
from visrec.scenes.classic import PixelCount

CHANNELS = {"Red": style.RED, "Green": style.GREEN, "Blue": style.BLUE}


def histograms(shares: Floats, nearest: Floats) -> str:
    """HTML of the R, G and B histograms as bars, and the nearest picture's as an outline."""
    top = float(np.ceil(100 * max(shares.max(), nearest.max())) / 100)
    figures = []
    for (name, color), own, other in zip(
        CHANNELS.items(), shares.reshape(3, -1), nearest.reshape(3, -1), strict=True
    ):
        layers = sketch.Series(own, color), sketch.Series(other, style.GRAY, filled=False)
        figures.append(sketch.panel(layers, top, name, {0: "0", 1: "255"}, height=110))
    heading = f"The picture's {len(shares)} numbers, as shares of the pixels"
    return sketch.panels(figures, heading, {"Outline: the nearest training picture": style.GRAY})


def bars(heights: Floats, color: str, name: str) -> str:
    """HTML of one channel's histogram, filling its view. The heights are 0 to 1."""
    drawing = sketch.svg_image(
        sketch.shape(sketch.Series(heights, color), 1.05), "0 0 1000 1000", ""
    )
    look = "display: grid; grid-template: 5.5rem / 100%; border-bottom: 1px solid #888"
    style_of_image = "<style>.channel img {width: 100%; height: 100%}</style>"
    title = f'<b style="position: absolute; right: .3rem">{name}</b>'
    return f'<div class="channel" style="{look}">{drawing}{title}{style_of_image}</div>'


def counts(count: PixelCount) -> str:
    """HTML of the histograms as a table, and of the check on their sum."""
    by_channel = zip(CHANNELS, count.counts.tolist(), strict=True)
    rows = ([channel, *(f"{n:,}" for n in row)] for channel, row in by_channel)
    table = sketch.table(["Bin", *map(str, range(count.counts.shape[1]))], rows)
    sums = " + ".join(f"{total:,}" for total in count.counts.sum(axis=1))
    sign = "=" if count.is_three_times else "≠"
    check = ranking.figure(
        f"{count.total:,} {sign} 3 × {count.pixels:,} pixels", f"The rows: {sums}."
    )
    return f"{table}<br>{check}"


def bins_figure(accuracies: Sequence[float], refined: float) -> go.Figure:
    """The classic method's accuracy for each number of bins, under the refined one's."""
    x, level = list(BIN_COUNTS), [refined] * len(BIN_COUNTS)
    dashed = {"color": style.REFINED, "dash": "dash"}
    lines = [
        go.Scatter(x=x, y=accuracies, name="Classic", line_color=style.CLASSIC),
        go.Scatter(x=x, y=level, name="Refined (has no bins)", mode="lines", line=dashed),
    ]
    figure = style.figure([style.cursor(), *lines], "Bins per channel", "Test pictures right", 280)
    return figure.update_xaxes(type="log", tickvals=x).update_yaxes(
        tickformat=".0%", range=[0, 1.05]
    )
