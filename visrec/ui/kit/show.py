"""Put a picture, a chart or a download on the page."""

import html
from collections.abc import Callable, Sequence
from contextlib import nullcontext
from typing import Any

import plotly.graph_objects as go
import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from visrec.data import exports
from visrec.data.arrays import Image, Mask, as_image, shrink
from visrec.plots.layers import Layer
from visrec.plots.overlays import gradient
from visrec.ui.kit.components import mount
from visrec.ui.kit.text import plain
from visrec.ui.kit.viewer import following
from visrec.ui.server import downloads
from visrec.ui.server.cache import cached

SCREEN_SIDE = 900  # pixels: sliders work on a copy of this size
CRISP_SIDE = 300  # a crisp picture is enlarged to about this size, so that no browser blurs it


def encode(pixels: Image | Mask, crisp: bool = False) -> bytes:
    """A picture as the browser gets it: JPEG for photos, PNG for masks and crisp pictures."""
    pixels = shrink(pixels, 1440)
    if crisp:
        factor = max(1, CRISP_SIDE // max(pixels.shape[:2]))
        pixels = pixels.repeat(factor, axis=0).repeat(factor, axis=1)
    is_exact = crisp or pixels.dtype == bool
    return exports.png(pixels) if is_exact else exports.jpeg(as_image(pixels), 85)


def picture(
    pixels: Image | Mask | bytes, caption: str = "", *, crisp: bool = False, alt: str = ""
) -> None:
    """Fill the width with a picture, or with what `encode` made of one. The caption is plain text.

    `crisp` keeps every pixel exact and square: for small faces and flat colors.
    """
    file = pixels if isinstance(pixels, bytes) else encode(pixels, crisp)
    st.image(
        file,
        plain(caption) or None,
        width="stretch",
        output_format="PNG" if exports.is_png(file) else "JPEG",
        alt=alt or caption,
    )


def color_bar(low: str, high: str, scale: str = "Viridis") -> None:
    """The legend of a `colorize`d map, with what its two ends mean."""
    st.html(
        f'<div class="color-bar"><span>{html.escape(low)}</span>'
        f'<span style="background: {gradient(scale)}"></span><span>{html.escape(high)}</span></div>'
    )


def row(count: int, min_width: int = 150) -> list[DeltaGenerator]:
    """Equal cells side by side. Unlike columns, two of them stay side by side on a phone."""
    grid = st.grid(count, min_column_width=min_width)
    return [grid.container(gap="xsmall") for _ in range(count)]


def chart(
    figure: go.Figure | str,
    *,
    key: str,
    alt: str,
    clickable: bool = False,
    moves: Sequence[Layer] = (),
) -> Any:
    """Draw a Plotly figure, or its JSON, in the page's colors. The view survives a rerun.

    A clickable chart returns its last clicked point: `{"x", "y", "index", "trace", "customdata"}`.
    For a heatmap, `index` is `[row, column]`. `moves` are from `layers.moving_trace`.
    """
    data = {"figure": figure if isinstance(figure, str) else figure.to_json(), "alt": alt}
    with following(*(move["dial"] for move in moves)) if moves else nullcontext():
        state = mount(
            "chart",
            "dials",
            isolate_styles=False,  # Plotly adds its styles to the document
            key=f"chart-{key}",
            data={**data, "clickable": clickable, "moves": moves},
            on_clicked_change=lambda: None,
        )
    return state.get("clicked")


@cached("Drawing")
def drawn(plot: Callable[..., go.Figure], *arguments: Any) -> str:
    """`plot(*arguments)` as JSON for `chart`. Building a figure takes longer than a slider may."""
    return plot(*arguments).to_json()


def download(label: str, make: downloads.Maker, file_name: str) -> None:
    """A download button. `make` runs only on a click, and must not call Streamlit."""
    token = downloads.offer(file_name, make)
    icon, state = ("download", f'data-offer="{token}"') if token else ("lock", "disabled")
    label += "" if token else ": teacher only, with the class's pictures"
    st.html(
        f'<button class="button" {state}>'
        f'<i aria-hidden="true">{icon}</i><span>{html.escape(label)}</span></button>',
        width="content",
    )
