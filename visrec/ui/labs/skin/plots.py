"""Whom a skin model accepts, and the colors that it learned from."""

from collections.abc import Mapping, Sequence
from itertools import pairwise

import numpy as np
import plotly.graph_objects as go
from scipy.spatial import ConvexHull

from visrec.data.arrays import Colors
from visrec.plots import layers
from visrec.plots.layers import Layer
from visrec.plots.style import GRAY, GREEN, PINK, RUNGS, css, figure
from visrec.skin import Audit, tones
from visrec.ui.labs.skin.work import Training

MODEL_COLORS = RUNGS | {"Repaired": PINK}
BAND_COLORS = tones.typical_skin(np.convolve(tones.BAND_EDGES, [0.5, 0.5], "valid"))
BAND_NAMES = ("Darkest", "Dark", "Medium", "Light", "Lightest")


def color_band(colors: Colors) -> str:
    """Some of the colors as HTML stripes, from dark to light."""
    ordered = colors[np.argsort(colors.sum(axis=1))][:: len(colors) // 60 + 1]
    stripes = "".join(f'<i style="flex: 1; background: {css(each)}"></i>' for each in ordered)
    return f'<div style="display: flex; height: 3rem">{stripes}</div>'


def shares_accepted(audit: Audit) -> list[float]:
    return [*audit.bands, audit.non_skin]


def acceptance(dial: str, audits: Sequence[Audit]) -> Layer:
    """A bar for each lightness of skin, and one for what is not skin, with an audit a stop."""
    names, colors = [*BAND_NAMES, "Not skin"], [*map(css, BAND_COLORS), GRAY]
    rows = "".join(
        f'<span>{name}</span><i style="width: {{s{row}}}%; min-width: .3rem; height: 1.3rem; '
        f'background: {color}; outline: 1px solid {GRAY}"></i>'
        f'<b style="font-size: 1.25rem; text-align: right">{{s{row}}}%</b>'
        for row, (name, color) in enumerate(zip(names, colors, strict=True))
    )
    template = (
        '<b>Colors accepted as skin</b><div style="display: grid; gap: .2rem .6rem; '
        f'align-items: center; grid-template-columns: auto 1fr 3.6rem">{rows}</div>'
        '<div style="font-size: .875rem">Simulated skin, and the UCI table\'s other colors.</div>'
    )
    shares = 100 * np.transpose([shares_accepted(audit) for audit in audits])
    return layers.readout(dial, template, {f"s{row}": each for row, each in enumerate(shares)})


def recall_by_band(accepted: Mapping[str, Sequence[float]]) -> go.Figure:
    """Each model's recall from dark to light skin, and beside it the non-skin it accepts."""
    groups = [f"{low}–{high}" for low, high in pairwise(tones.BAND_EDGES)] + ["<b>Not skin</b>"]
    bars = [
        go.Bar(
            x=groups,
            y=shares,
            texttemplate=["%{y:.0%}"] * len(BAND_COLORS) + ["%{y:.1%}"],
            textposition="outside",
            constraintext="none",
            textangle=-90,
            hoverinfo="name+y",
            name=name,
            marker_color=MODEL_COLORS[name],
        )
        for name, shares in accepted.items()
    ]
    chips = go.Scatter(
        x=groups[:-1],
        y=[-0.08] * len(BAND_COLORS),
        mode="markers",
        marker=_squares(BAND_COLORS, size=18),
        showlegend=False,
        hoverinfo="skip",
    )
    return figure(
        [*bars, chips],
        "Skin lightness, from 0 to 100",
        "Accepted as skin",
        yaxis={"range": [-0.16, 1.3], "tickformat": ".0%", "tickvals": [0, 0.25, 0.5, 0.75, 1]},
    ).add_vline(len(BAND_COLORS) - 0.5, line={"color": GRAY, "dash": "dot", "width": 1})


def accepted_swatches(dial: str, name: str, audits: Sequence[Audit]) -> Layer:
    """The Monk swatches, ticked where a model accepts them, with an audit a stop."""
    lightness, _ = tones.lightness_and_chroma(tones.MONK_SWATCHES)
    inks = np.where(lightness > 50, "black", "white")
    swatches = "".join(
        f'<b style="flex: 1; background: {css(color)}; color: {inks[n]}">{{s{n}}}</b>'
        for n, color in enumerate(tones.MONK_SWATCHES)
    )
    template = (
        f'<b>{name}</b> accepts <b>{{count}} of 10</b> Monk swatches<div style="display: flex; '
        f'text-align: center; line-height: 2rem; outline: 1px solid {GRAY}">{swatches}</div>'
    )
    accepted = np.transpose([audit.swatches for audit in audits])
    ticks = {f"s{n}": np.where(each, "✓", "×") for n, each in enumerate(accepted)}
    return layers.readout(dial, template, ticks | {"count": accepted.sum(axis=0)})


def coverage(training: Training) -> go.Figure:
    """Training colors by lightness and vividness, against human skin and the Monk scale."""
    lightness, chroma = tones.lightness_and_chroma(training.colors)
    colors = go.Scatter(
        x=chroma,
        y=lightness,
        mode="markers",
        marker={"color": list(map(css, training.colors)), "size": 5},
        name="Training colors",
    )
    lightness, chroma = tones.lightness_and_chroma(tones.simulate_skin(1000))
    corners = ConvexHull(np.column_stack([chroma, lightness])).vertices
    around = [*corners, corners[0]]
    human = go.Scatter(
        x=chroma[around], y=lightness[around], mode="lines", line_color=GREEN, name="Human skin"
    )
    lightness, chroma = tones.lightness_and_chroma(tones.MONK_SWATCHES)
    swatches = go.Scatter(
        x=chroma,
        y=lightness,
        mode="markers",
        marker=_squares(tones.MONK_SWATCHES, size=13),
        name="Monk swatches",
    )
    return figure(
        [colors, human, swatches],
        "Chroma, from gray to vivid",
        "Lightness, from dark to light",
        height=400,
        xaxis_rangemode="tozero",
        yaxis_range=[0, 100],
    ).update_traces(hovertemplate="Lightness %{y:.0f}, chroma %{x:.0f}")


def _squares(colors: Colors, size: int) -> dict[str, object]:
    edge = {"color": GRAY, "width": 1}
    return {"symbol": "square", "size": size, "color": list(map(css, colors)), "line": edge}
