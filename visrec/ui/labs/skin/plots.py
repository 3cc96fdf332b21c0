"""The colorspace in 3D and as pictures, and whom a skin model accepts."""

from collections.abc import Mapping, Sequence
from itertools import pairwise

import numpy as np
import plotly.graph_objects as go
from scipy.spatial import ConvexHull

from visrec.core.speed import sample_pixels
from visrec.data.arrays import Colors, Floats
from visrec.plots import cloud
from visrec.plots.style import BLUE, GRAY, GREEN, ORANGE, PINK, RUNGS, css, figure
from visrec.skin import Audit, tones
from visrec.skin.classic import coordinates
from visrec.ui.labs.skin.work import Training
from visrec.ui.pickers.photos import Photo

MODEL_COLORS = RUNGS | {"Repaired": PINK}
PHOTO_POINTS = 1500
VIEWS = {
    "RGB": cloud.RGB_AXES,
    "Centered": ("Red − mean", "Green − mean", "Blue − mean"),
    "PCA": ("p₁", "p₂", "p₃"),
}
_CUBE = np.array(np.meshgrid(*cloud.RGB_RANGES)).reshape(3, -1).T


def colorspace_figure(training: Training, photo: Photo, view: str, threshold: float) -> go.Figure:
    """Training colors and the photo's, with the principal axes and the threshold's cylinder."""
    space, colors = training.space, training.colors
    turn = space.transform if view == "PCA" else np.eye(3)
    origin = 0 if view == "RGB" else space.mean

    def place(colors: Colors | Floats) -> Floats:
        return (colors - np.asarray(origin, float)) @ turn.T

    def place_coordinates(p: Floats) -> Floats:
        return place(space.mean + p @ space.transform)

    pixels = sample_pixels(photo.pixels, PHOTO_POINTS)
    along = coordinates(_CUBE, space.mean, space.transform)[0]
    cylinder = place_coordinates(_cylinder(threshold, along.min(), along.max()))
    traces = [
        cloud.points(place(colors), colors, "Training skin", symbol="diamond", size=2),
        cloud.points(place(pixels), pixels, "Photo"),
        cloud.trace(cylinder, name="Threshold", mode="lines", line={"color": GRAY, "width": 2}),
    ]
    lengths = 2.5 * np.sqrt(space.eigenvalues / space.count) + 30
    for tip, name, color in zip(np.diag(lengths), VIEWS["PCA"], (BLUE, ORANGE, GREEN), strict=True):
        ends = place_coordinates(np.array([-tip, tip]))
        traces.append(cloud.trace(ends, name=name, mode="lines", line={"color": color, "width": 6}))
    corners = place(_CUBE)
    ranges = np.stack([corners.min(axis=0), corners.max(axis=0)], axis=1).tolist()
    return cloud.space(traces, VIEWS[view], ranges, to_scale=True)


def recall_by_band(accepted: Mapping[str, Sequence[float]]) -> go.Figure:
    """Each model's recall from dark to light skin, and beside it the non-skin it accepts."""
    groups = [f"{low}–{high}" for low, high in pairwise(tones.BAND_EDGES)] + ["<b>Not skin</b>"]
    bars = [
        go.Bar(
            x=groups,
            y=shares,
            text=[*(f"{share:.0%}" for share in shares[:-1]), f"{shares[-1]:.1%}"],
            textposition="outside",
            constraintext="none",
            textfont_size=11,
            textangle=-90,
            hoverinfo="name+text",
            name=name,
            marker_color=MODEL_COLORS[name],
        )
        for name, shares in accepted.items()
    ]
    middles = np.convolve(tones.BAND_EDGES, [0.5, 0.5], "valid")
    chips = go.Scatter(
        x=groups[:-1],
        y=[-0.08] * len(middles),
        mode="markers",
        marker=_squares(tones.typical_skin(middles), size=18),
        showlegend=False,
        hoverinfo="skip",
    )
    return figure(
        [*bars, chips],
        "Skin by lightness L*, dark to light",
        "Accepted as skin",
        yaxis={"range": [-0.16, 1.2], "tickformat": ".0%", "tickvals": [0, 0.25, 0.5, 0.75, 1]},
    ).add_vline(len(middles) - 0.5, line={"color": GRAY, "dash": "dot", "width": 1})


def accepted_swatches(audits: Mapping[str, Audit]) -> go.Figure:
    """A row of Monk swatches for each model, ticked where it accepts them."""
    numbers = np.arange(1, len(tones.MONK_SWATCHES) + 1)
    lightness, _ = tones.lightness_and_chroma(tones.MONK_SWATCHES)
    rows = figure(
        [],
        "Monk swatch, light to dark",
        height=70 + 64 * len(audits),
        xaxis={"tickvals": numbers, "range": [0.4, 10.6], "showgrid": False},
        yaxis={"visible": False, "range": [len(audits) - 0.6, -0.7]},
        margin_t=0,
        showlegend=False,
    )
    for row, (name, audit) in enumerate(audits.items()):
        rows.add_scatter(
            x=numbers,
            y=[row] * len(numbers),
            mode="markers+text",
            marker=_squares(tones.MONK_SWATCHES, size=26),
            text=np.where(audit.swatches, "✓", "×"),
            textfont={"color": np.where(lightness > 50, "black", "white"), "size": 16},
            hoverinfo="skip",
        )
        verdict = (
            f"<b>{name}</b>: {audit.swatches.sum()} of 10, and {audit.non_skin:.1%} of non-skin"
        )
        rows.add_annotation(text=verdict, x=0.5, y=row, yshift=26, xanchor="left", showarrow=False)
    return rows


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
        "Chroma C*, gray to vivid",
        "Lightness L*, dark to light",
        height=400,
        xaxis_rangemode="tozero",
        yaxis_range=[0, 100],
    ).update_traces(hovertemplate="L* %{y:.0f}, C* %{x:.0f}")


def _cylinder(radius: float, start: float, end: float) -> Floats:
    """A wire frame around the first axis, as one line broken by rows of NaN."""
    angle, p1 = np.meshgrid(np.linspace(0, 2 * np.pi, 25), np.linspace(start, end, 13))
    rings = np.stack([p1, radius * np.cos(angle), radius * np.sin(angle)], axis=-1)
    lines = [*rings, *rings.swapaxes(0, 1)[:-1:3]]
    return np.vstack([np.vstack([line, [np.nan] * 3]) for line in lines])


def _squares(colors: Colors, size: int) -> dict[str, object]:
    edge = {"color": GRAY, "width": 1}
    return {"symbol": "square", "size": size, "color": list(map(css, colors)), "line": edge}
