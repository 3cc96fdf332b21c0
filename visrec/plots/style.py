"""The look that all plots share. Text and grid colors come from the page, light or dark."""

import html
from collections.abc import Iterable
from typing import Any

import pandas  # noqa: F401  (Plotly fails if it finds pandas half imported by another thread)
import plotly.graph_objects as go

# Okabe and Ito's palette, which color-blind readers can tell apart.
BLUE, ORANGE, GREEN, PINK = "#1f83c9", "#e69f00", "#009e73", "#cc79a7"
SKY, RED, YELLOW, GRAY = "#56b4e9", "#d55e00", "#d9c92b", "#8c939c"
PALETTE = (BLUE, ORANGE, GREEN, PINK, SKY, RED, YELLOW, GRAY)
CLASSIC, REFINED, PRETRAINED = ORANGE, BLUE, GREEN  # the same in every lab
RUNGS = {"Classic": CLASSIC, "Refined": REFINED, "Pretrained": PRETRAINED}


def figure(
    traces: Iterable[Any], x: str = "", y: str = "", height: int = 340, **layout: Any
) -> go.Figure:
    """A figure with named axes. `layout` takes Plotly's own keywords, such as `yaxis_range`."""
    base = {
        "template": {},
        "height": height,
        "colorway": PALETTE,
        "margin": {"l": 10, "r": 10, "t": 30, "b": 10},
        "legend": {"orientation": "h", "x": 0, "y": 1, "yanchor": "bottom"},
        "dragmode": False,  # so that a finger on a chart scrolls the page
        "xaxis": {"title": {"text": x}},
        "yaxis": {"title": {"text": y}},
    }
    return go.Figure(list(traces), base).update_layout(layout)


def cursor() -> go.Scatter:
    """An upright line across shares from 0 to 1, for a `layers.moving_trace` to move."""
    line = {"color": GRAY, "dash": "dot", "width": 3}
    return go.Scatter(y=[0, 1], mode="lines", line=line, showlegend=False, hoverinfo="skip")


def label(text: object) -> str:
    """Escape a user's name for Plotly, which renders some HTML and fills in %{fields}."""
    return html.escape(str(text), quote=False).replace("%{", "%&#123;")


def css(color: Iterable[int]) -> str:
    """An RGB color as #rrggbb."""
    return "#" + bytes(map(int, color)).hex()


def rgb(code: str) -> tuple[int, int, int]:
    """#rrggbb as an RGB color."""
    red, green, blue = bytes.fromhex(code[1:])
    return red, green, blue
