"""The classic scene method in plots: a picture's histograms, and accuracy against their size."""

from collections.abc import Sequence

import numpy as np
import plotly.graph_objects as go

from visrec.data.arrays import Floats
from visrec.plots import style

CHANNELS = {"R": style.RED, "G": style.GREEN, "B": style.BLUE}


def histograms_figure(shares: Floats, nearest: Floats) -> go.Figure:
    """The R, G and B histograms end to end as bars, and the nearest picture's as marks."""
    bins = len(shares) // 3
    places = np.arange(bins) + (bins + max(1, bins // 8)) * np.arange(3)[:, None]
    bars = [
        go.Bar(
            x=x,
            y=y,
            customdata=np.arange(bins),
            marker={"color": color, "line_width": 0},
            showlegend=False,
            hovertemplate=f"{name}, bin %{{customdata}}: %{{y:.1%}}<extra></extra>",
        )
        for (name, color), x, y in zip(CHANNELS.items(), places, shares.reshape(3, -1), strict=True)
    ]
    marks = go.Scatter(
        x=places.ravel(),
        y=nearest,
        mode="markers",
        name="Nearest training picture",
        marker={"color": style.GRAY, "size": 8 if bins <= 16 else 3, "symbol": "diamond"},
        hovertemplate="%{y:.1%}<extra></extra>",
    )
    return style.figure(
        [*bars, marks],
        f"The {3 * bins} numbers, dark to bright",
        "Share of pixels",
        height=210,
        showlegend=True,
        barmode="overlay",
        bargap=0.1,
        xaxis={"tickvals": places.mean(axis=1), "ticktext": ["Red", "Green", "Blue"]},
        yaxis_tickformat=".0%",
    )


def bins_figure(
    bin_counts: Sequence[int], accuracies: Sequence[float], default: float
) -> go.Figure:
    """The classic method's accuracy for each number of bins, under the default's."""
    x = list(bin_counts)
    lines = [
        go.Scatter(x=x, y=accuracies, name="Classic", line_color=style.CLASSIC),
        go.Scatter(
            x=x,
            y=[default] * len(x),
            name="Default (has no bins)",
            mode="lines",
            line={"color": style.DEFAULT, "dash": "dash"},
        ),
    ]
    return style.figure(
        lines,
        "Bins a channel",
        "Test accuracy",
        height=280,
        xaxis={"type": "log", "tickvals": x},
        yaxis={"tickformat": ".0%", "range": [0, 1.05]},
    )


def scores_figure(classes: Sequence[str], scores: Sequence[float], count: int = 5) -> go.Figure:
    """The best few classes, best on top."""
    best = np.argsort(np.negative(scores), kind="stable")[:count]
    bars = go.Bar(
        x=[scores[index] for index in best],
        orientation="h",
        marker_color=[style.DEFAULT] + [style.GRAY] * (len(best) - 1),
        hovertemplate="%{x:.2f}<extra></extra>",
    )
    names = [style.label(classes[index][:20]) for index in best]
    axis = {"tickvals": list(range(len(best))), "ticktext": names, "autorange": "reversed"}
    return style.figure([bars], "Score", height=220, yaxis=axis, margin_t=0)
