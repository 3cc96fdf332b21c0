"""Distances and error rates, as figures and in words."""

from collections.abc import Mapping

import numpy as np
import plotly.graph_objects as go

from visrec.data.collection.items import Collection
from visrec.faces.verification import Claims, Errors
from visrec.plots import layers, sketch, style
from visrec.plots.layers import Layer
from visrec.plots.ranking import number
from visrec.ui.labs.faces.plots import DASHES, with_line
from visrec.ui.labs.faces.work import Recognizer
from visrec.ui.labs.verify import work
from visrec.ui.server.cache import cached

HISTOGRAM_BINS = 70
LEGEND = sketch.panels([], "Distances of", {"true claims": style.SKY, "false claims": style.RED})


def unit(method: Recognizer) -> str:
    return "1 − score" if method.method == "refined" else "mean squared error"


def in_words(errors: Errors) -> tuple[str, str]:
    return (
        f"{errors.false_accepts:,} of {errors.impostors:,} ({errors.false_accept_rate:.2%})",
        f"{errors.false_rejects:,} of {errors.genuine:,} ({errors.false_reject_rate:.1%})",
    )


def errors_row(claims: Claims, threshold: float) -> dict[str, str]:
    accepts, rejects = in_words(claims.errors(threshold))
    return {"Threshold": number(threshold), "False accepts": accepts, "False rejects": rejects}


def distance_histograms(claims: Claims, reach: float, distance: float | None = None) -> str:
    """HTML of both distributions up to `reach`, and where the claim at hand falls."""
    edges = np.linspace(0, reach, HISTOGRAM_BINS + 1)
    bars = [
        sketch.Series(np.histogram(distances, edges)[0] / len(distances), color)
        for distances, color in ((claims.genuine, style.SKY), (claims.impostor, style.RED))
    ]
    top = float(np.ceil(120 * max(0.01, *(each.shares.max() for each in bars))) / 100)
    step = float(f"{reach / 3:.1g}")
    ticks = {float(at / reach): f"{at:,.10g}" for at in np.arange(0, 0.95 * reach, step)}
    marks = [] if distance is None else [sketch.Marker("This claim", min(distance / reach, 1), 0.8)]
    panel = sketch.panel(bars, min(top, 1), "", ticks, 170, marks)
    return f'<div class="face-claims">{sketch.panels([panel], "", {})}</div>'


@cached("Drawing")
def error_rates_chart(
    method: Recognizer, test: Collection, stops: tuple[float, ...], reach: float
) -> tuple[str, list[Layer]]:
    """False accepts and false rejects against the threshold. They cross at the equal error rate."""
    claims, thresholds = work.claims(method, test), np.linspace(0, reach, 300)
    errors = [claims.errors(threshold) for threshold in thresholds]
    lines = [
        go.Scatter(x=thresholds, y=rates, name=name, mode="lines", line=line)
        for name, rates, line in (
            (
                "False accepts",
                [e.false_accept_rate for e in errors],
                {"color": style.RED, "width": 3},
            ),
            (
                "False rejects",
                [e.false_reject_rate for e in errors],
                {"color": style.SKY, "width": 3},
            ),
        )
    ]
    layout = {"yaxis_tickformat": ".0%", "hovermode": "x unified"}
    figure = style.figure(lines, f"Threshold ({unit(method)})", "Share of claims", 300, **layout)
    return with_line(figure, "threshold", stops)


@cached("Drawing")
def roc_point(method: Recognizer, test: Collection, stops: tuple[float, ...], trace: int) -> Layer:
    """Where each threshold lies on this method's ROC."""
    claims = work.claims(method, test)
    errors = [claims.errors(threshold) for threshold in stops]
    x = [[max(each.false_accepts, 0.5) / each.impostors] for each in errors]
    y = [[1 - each.false_reject_rate] for each in errors]
    return layers.moving_trace("threshold", trace, x=x, y=y)


def roc_figure(methods: Mapping[str, Recognizer], test: Collection) -> go.Figure:
    """Each method's ROC. The false accept axis is logarithmic, so its 0 is drawn at the edge."""
    lines = []
    for name, dash in zip(methods, DASHES[1::-1], strict=True):
        claims = work.claims(methods[name], test)
        _, false_accepts, false_rejects = claims.curve
        corners = np.flatnonzero(np.diff(false_rejects, prepend=-1))
        corners = np.append(corners, len(false_rejects) - 1)
        x = false_accepts[corners].clip(0.5 / len(claims.impostor))
        line = {"color": style.RUNGS[name], "dash": dash, "shape": "hv", "width": 3}
        lines.append(
            go.Scatter(x=x, y=1 - false_rejects[corners], name=name, mode="lines", line=line)
        )
    dot = {"size": 14, "color": style.RED}
    return style.figure(
        [*lines, go.Scatter(name="This threshold", mode="markers", marker=dot)],
        "False claims accepted",
        "True claims accepted",
        height=380,
        xaxis={"type": "log", "dtick": 1, "tickformat": ".2~%"},
        yaxis={"tickformat": ".0%", "range": [0, 1.02]},
    )
