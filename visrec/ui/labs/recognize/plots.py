"""Accuracy against the number of eigenfaces."""

from collections.abc import Mapping

import numpy as np
import plotly.graph_objects as go

from visrec.data.arrays import Floats
from visrec.plots import style
from visrec.ui.labs.faces.plots import against_rank


def accuracy_figure(curves: Mapping[str, Floats], refined: float) -> go.Figure:
    """The classic methods' accuracy against r, under the refined one's, which has no r."""
    figure = against_rank(curves, "Test faces named rightly", ".0%")
    level = np.full(max([2, *map(len, curves.values())]), refined)
    figure.add_scatter(x0=1, y=level, name="Default", mode="lines", line_color=style.DEFAULT)
    return figure.update_layout(height=420, showlegend=True, yaxis_range=[0, 1.02])
