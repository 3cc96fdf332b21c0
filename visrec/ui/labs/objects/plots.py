"""The objects lab's figures: the histogram as a cloud, shared bins, lighting."""

from collections.abc import Mapping, Sequence
from functools import cache
from html import escape
from typing import Any

import numpy as np
import plotly.graph_objects as go
from numpy.typing import NDArray

from visrec.core.histograms import SPACES, ColorBins
from visrec.data.arrays import Colors, Floats, Image
from visrec.data.images import GROUND
from visrec.objects.explain import HistogramPair, bin_centers
from visrec.plots import cloud, ranking, sketch, style

MAX_CLOUD_BINS = 1500
BARS = 24
_OUTLINE = {"color": style.GRAY, "width": 1}
_PAIR_STYLE = """<style>
.pair {display: grid; grid-template-columns: auto 1fr; gap: 0 .8rem; margin-top: .3rem}
.pair img {width: min(6.5rem, 22vw); height: 6.5rem; object-fit: contain}
</style>"""


def survival(shares: Mapping[str, float]) -> str:
    """HTML of a bar for each color space."""
    rows = (
        f'<div class="row"><div class="facts">{space} keeps <b>{share:.0%}</b> of the histogram'
        f'<div class="bar" style="width: {share:.0%}; background: {style.CLASSIC}"></div>'
        "</div></div>"
        for space, share in shares.items()
    )
    return f'<div class="ranking">{ranking.STYLE}{"".join(rows)}</div>'


def squared(image: NDArray[Any], ground: int = GROUND[0]) -> NDArray[Any]:
    """A tall picture or map on a square ground, so that it does not push the page down."""
    margin = max(image.shape[0] - image.shape[1], 0) // 2
    margins = [(0, 0), (margin, margin), (0, 0)]
    return np.pad(image, margins[: image.ndim], constant_values=ground)


def spotlit(image: Image, light: Floats) -> Image:
    """The picture, dark where `light` (H, W) is 0."""
    return (image * (0.08 + 0.92 * light.clip(0, 1)[..., None])).astype(np.uint8)


def marked(image: Image, amount: Floats) -> Image:
    """The picture, painted over where `amount` (H, W) is 1."""
    paint = 0.85 * amount[..., None]
    return (image * (1 - paint) + np.array(sketch.LIT) * paint).astype(np.uint8)


def fullest(shares: Floats) -> NDArray[np.intp]:
    """The bins that get a bar."""
    filled = np.flatnonzero(shares)
    return filled[np.argsort(-shares[filled], kind="stable")[:BARS]]


def bin_name(bins: ColorBins, position: int) -> str:
    """Such as "The bin of red 0 to 32, green 32 to 64, blue 96 to 128"."""
    _, axes, ranges = SPACES[bins.space]
    places, spans = np.unravel_index(position, bins.shape), []
    for axis, (low, high), edges, place in zip(axes, ranges, bins.edges, places, strict=True):
        start, end = [low, *edges, high][place : place + 2]
        spans.append(f"{axis} {start:.3g} to {end:.3g}")
    return f"The bin of {', '.join(spans)}"


def bars(shares: Floats, colors: Colors) -> str:
    """HTML of a bar for each bin, in its own color."""
    return _drawing(_bars(shares / shares.max(), colors), len(shares), 12)


def shared_bins(pair: HistogramPair, colors: Colors, pictures: Sequence[str]) -> str:
    """HTML of the picture's fullest bins over the model's, solid where both have them."""
    larger = np.maximum(pair.picture, pair.model)
    chosen, top, rows = np.sort(fullest(larger)), larger.max(), ""
    solid = _bars(pair.shared[chosen] / top, colors[chosen])
    for address, shares, flip in zip(pictures, (pair.picture, pair.model), (1, -1), strict=True):
        pale = f'<g fill-opacity=".25">{_bars(shares[chosen] / top, colors[chosen])}</g>'
        rows += (
            f'<img alt="" src="{escape(address)}">{_drawing(pale + solid, len(chosen), 6.5, flip)}'
        )
    words = f"Top: this picture. Bottom: the closest model, {pair.label}. Solid bars are in both."
    in_common = ranking.figure(f"{pair.shared.sum():.0%} of the pixels in common", words)
    return f'{in_common}<div class="pair">{_PAIR_STYLE}{rows}</div>'


def _bars(heights: Floats, colors: Colors) -> str:
    return "".join(
        f'<path d="M{10 * x + 1} 99v-{98 * height:.0f}h8V99z" fill="{style.css(color)}"/>'
        for x, (height, color) in enumerate(zip(heights, colors, strict=True))
    )


def _drawing(shapes: str, count: int, rem: float, flip: int = 1) -> str:
    look = f"display: block; width: 100%; height: {rem}rem; scale: 1 {flip}"
    look += "; background: #ecebe8"  # or dark bins would vanish in the dark theme
    return (
        f'<svg role="img" aria-label="The fullest bins" viewBox="0 0 {10 * count} 100" '
        f'preserveAspectRatio="none" stroke="{style.GRAY}" stroke-width=".35" style="{look}">'
        f"{shapes}</svg>"
    )


def histogram_cloud(bins: ColorBins, shares: Floats, colors: Colors) -> go.Figure:
    """A ball for each filled bin, in its own color; its volume follows its share of the pixels."""
    filled = np.argsort(-shares)[: min(np.count_nonzero(shares), MAX_CLOUD_BINS)]
    centers = bin_centers(bins)[filled]
    if len(bins.shape) == 2:  # chromaticities lie on the plane r + g + b = 1
        centers = np.column_stack([centers, np.maximum(1 - centers.sum(axis=1), 0)])
    sizes = 3 + 37 * np.cbrt(shares[filled] / shares.max())
    balls = cloud.points(centers, colors[filled], "", size=sizes.round(1).tolist(), line=_OUTLINE)
    balls["text"] = [f"{share:.2%}" for share in shares[filled]]
    balls["hovertemplate"] = "%{text} of the pixels<extra></extra>"
    return go.Figure([balls], _cloud_layout(bins.space), _validate=False)


@cache  # Plotly takes longer over a layout than all the rest of a slider's move
def _cloud_layout(space: str) -> dict[str, Any]:
    _, axes, ranges = SPACES[space]
    if len(axes) == 2:
        axes, ranges = (*axes, "b = 1 − r − g"), (*ranges, (0, 1))
    return cloud.space([], axes, ranges, height=380).layout.to_plotly_json()


def lighting_figure(stops: Sequence[float], accuracies: Mapping[str, Sequence[float]]) -> go.Figure:
    """Accuracy against the light, a line for each method; the last is the refined one."""
    symbols = ("square", "diamond", "triangle-up", "x", "circle")
    colors = (style.ORANGE, style.GREEN, style.PINK, style.RED, style.REFINED)
    lines = [
        go.Scatter(x=stops, y=accuracies[name], name=name, marker_symbol=symbol, line_color=color)
        for name, symbol, color in zip(accuracies, symbols, colors, strict=True)
    ]
    lines[-1].update(line_width=5, line_dash="dash", marker_size=11)
    axis = {"tickformat": ".0%", "range": (-0.04, 1.04)}
    x, y = "Light (each stop doubles it)", "Closest class is right"
    figure = style.figure([style.cursor(), *lines], x, y, yaxis=axis)
    return figure.update_layout(hovermode="x unified")
