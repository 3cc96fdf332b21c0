"""Distances and error rates, as figures and in words."""

from collections.abc import Mapping

import numpy as np
import plotly.graph_objects as go

from visrec.data.collection.items import Collection
from visrec.faces.verification import Claims, Errors
from visrec.plots import sketch, style
from visrec.plots.ranking import number
from visrec.ui.labs.faces.plots import DASHES
from visrec.ui.labs.faces.work import Recognizer
from visrec.ui.labs.verify import work

HISTOGRAM_BINS = 70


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


def distance_range(claims: Claims) -> float:
    """A distance beyond every true claim and most false ones."""
    return 1.05 * float(max(claims.genuine.max(), np.quantile(claims.impostor, 0.97), 1e-6))


def distance_histograms(claims: Claims, threshold: float, distance: float, unit: str) -> str:
    """HTML of both distributions, the threshold, and where the claim at hand falls."""
    reach = distance_range(claims)
    edges = np.linspace(0, reach, HISTOGRAM_BINS + 1)
    colors = {"Genuine": style.SKY, "Impostor": style.RED}
    layers = [
        sketch.Series(np.histogram(distances, edges)[0] / len(distances), color)
        for distances, color in zip((claims.genuine, claims.impostor), colors.values(), strict=True)
    ]
    top = float(np.ceil(120 * max(layer.shares.max() for layer in layers)) / 100)
    step = float(f"{reach / 4:.1g}")
    ticks = {float(tick / reach): f"{tick:,.10g}" for tick in np.arange(0, reach, step)}
    marks = [
        sketch.Marker("Threshold", float(np.clip(threshold / reach, 0, 1)), line="dashed"),
        sketch.Marker("This claim", float(np.clip(distance / reach, 0, 1)), height=0.88),
    ]
    title = f"Distance ({unit}): left of the threshold is accepted"
    panel = sketch.panel(layers, min(top, 1), title, ticks, 220, marks)
    return sketch.panels([panel], "Share of claims", colors)


def error_rates_figure(method: Recognizer, test: Collection) -> go.Figure:
    """False accepts and false rejects against the threshold. They cross at the equal error rate."""
    claims = work.claims(method, test)
    thresholds = np.linspace(0, distance_range(claims), 300)
    errors = [claims.errors(threshold) for threshold in thresholds]
    lines = [
        go.Scatter(x=thresholds, y=rates, name=name, mode="lines", line=line)
        for name, rates, line in (
            ("False accepts", [e.false_accept_rate for e in errors], {"color": style.RED}),
            ("False rejects", [e.false_reject_rate for e in errors], {"color": style.SKY}),
        )
    ]
    layout = {"yaxis_tickformat": ".0%", "hovermode": "x unified"}
    return style.figure(lines, f"Threshold ({unit(method)})", "Share of claims", 300, **layout)


def roc_figure(methods: Mapping[str, Recognizer], test: Collection) -> go.Figure:
    """Each method's ROC. The false accept axis is logarithmic, so its 0 is drawn at the edge."""
    lines = []
    for name, dash in zip(methods, DASHES[1::-1], strict=True):
        claims = work.claims(methods[name], test)
        _, false_accepts, false_rejects = claims.curve
        corners = np.flatnonzero(np.diff(false_rejects, prepend=-1))
        corners = np.append(corners, len(false_rejects) - 1)
        x = false_accepts[corners].clip(0.5 / len(claims.impostor))
        line = {"color": style.RUNGS[name], "dash": dash, "shape": "hv"}
        lines.append(
            go.Scatter(x=x, y=1 - false_rejects[corners], name=name, mode="lines", line=line)
        )
    return style.figure(
        lines,
        "Impostor claims accepted",
        "Genuine claims accepted",
        height=380,
        xaxis={"type": "log", "dtick": 1, "tickformat": ".2~%"},
        yaxis={"tickformat": ".0%", "range": [0, 1.02]},
    )
