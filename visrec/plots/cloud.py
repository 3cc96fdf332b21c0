"""3D plots of colors, each point drawn in the color that it stands for."""

from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np
import plotly.graph_objects as go
from numpy.typing import ArrayLike

from visrec.plots.style import figure

RGB_AXES = ("Red", "Green", "Blue")
RGB_RANGES = ((0, 255),) * 3

Trace = dict[str, Any]


def points(positions: ArrayLike, colors: ArrayLike, name: str, **marker: Any) -> Trace:
    """(N, 3) positions in their (N, 3) RGB colors. `marker` takes `size`, `symbol` and so on."""
    digits = np.asarray(colors, np.uint8).tobytes().hex()
    codes = [f"#{digits[start : start + 6]}" for start in range(0, len(digits), 6)]
    marker = {"size": 2.5, "color": codes, "line": {"width": 0}, "opacity": 1, **marker}
    return trace(positions, name=name, mode="markers", marker=marker)


def trace(positions: ArrayLike, **properties: Any) -> Trace:
    """Any 3D scatter trace through (N, 3) positions. A row of NaN breaks a line."""
    x, y, z = np.asarray(positions, np.float32).reshape(-1, 3).T.copy()
    hover = "%{x:.3~g}, %{y:.3~g}, %{z:.3~g}"
    return {"type": "scatter3d", "x": x, "y": y, "z": z, "hovertemplate": hover, **properties}


def space(
    traces: Iterable[Trace],
    axes: Sequence[str] = RGB_AXES,
    ranges: Sequence[Sequence[float]] | None = RGB_RANGES,
    height: int = 480,
    to_scale: bool = False,
) -> go.Figure:
    """The 3D figure, as a cube or with its ranges to scale. Fixed ranges keep it from jumping."""
    scene: dict[str, Any] = {
        "aspectmode": "cube",
        "dragmode": "turntable",
        "camera": {"eye": {"x": 1.45, "y": -1.45, "z": 0.7}, "center": {"z": -0.15}},
    }
    for index, name in enumerate("xyz"):
        limits = {} if ranges is None else {"range": [float(end) for end in ranges[index]]}
        scene[f"{name}axis"] = {"title": {"text": axes[index]}, "nticks": 5, **limits}
    if to_scale and ranges is not None:
        lengths = np.ptp(ranges, axis=1)
        ratios = dict(zip("xyz", (lengths / lengths.mean()).tolist(), strict=True))
        scene |= {"aspectmode": "manual", "aspectratio": ratios}
    layout = figure([], height=height, scene=scene, legend_itemsizing="constant").layout
    # Checking thousands of colors one by one would take longer than all the rest.
    return go.Figure(list(traces), layout, _validate=False)
