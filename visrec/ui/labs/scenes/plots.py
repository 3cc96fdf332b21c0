"""The classic scene method in plots: a picture's histograms, and accuracy against their size."""

from collections.abc import Sequence

import numpy as np
import plotly.graph_objects as go

from visrec.data.arrays import Floats
from visrec.plots import sketch, style
from visrec.scenes import BIN_COUNTS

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
    heading = f"The {len(shares)} numbers, as shares of the pixels"
    return sketch.panels(figures, heading, {"Outline: the nearest training picture": style.GRAY})


def bins_figure(accuracies: Sequence[float], refined: float) -> go.Figure:
    """The classic method's accuracy for each number of bins, under the refined one's."""
    x, level = list(BIN_COUNTS), [refined] * len(BIN_COUNTS)
    dashed = {"color": style.REFINED, "dash": "dash"}
    lines = [
        go.Scatter(x=x, y=accuracies, name="Classic", line_color=style.CLASSIC),
        go.Scatter(x=x, y=level, name="Refined (has no bins)", mode="lines", line=dashed),
    ]
    figure = style.figure(lines, "Bins a channel", "Test accuracy", 280)
    return figure.update_xaxes(type="log", tickvals=x).update_yaxes(
        tickformat=".0%", range=[0, 1.05]
    )
