"""The confusion matrix, and what the reject threshold trades for what."""

from collections import Counter
from itertools import zip_longest

import numpy as np
import plotly.graph_objects as go

from visrec.core.evaluation import Evaluation
from visrec.core.reject import TradeOff
from visrec.plots import style

MAX_CLASSES_WITH_NUMBERS = 24
MAX_NAME = 22
MANY_ITEMS = 1000


def confusion_figure(
    evaluation: Evaluation, shares: bool = False, marked: tuple[int, int] | None = None
) -> go.Figure:
    """Rows actual, columns predicted: blue is right, red is wrong. `marked` outlines one cell.

    A cell's x and y are its places in `evaluation.matrix()`.
    """
    matrix = evaluation.matrix()
    rows = [evaluation.rows[row] for row in matrix.rows]
    columns = [evaluation.columns[column] for column in matrix.columns]
    strength = matrix.shares if shares else matrix.counts / max(matrix.counts.max(), 1)
    sign = np.where(matrix.rows[:, None] == matrix.columns, 1, -1)
    # Mistakes have a scale of their own, or beside a full diagonal they would all look alike.
    worst = max(strength[sign < 0].max(initial=0), 0.1 if len(evaluation) > MANY_ITEMS else 1)
    strength = np.where(sign < 0, strength / worst, strength)
    has_numbers = len(rows) <= MAX_CLASSES_WITH_NUMBERS
    faintest = 0.08 if has_numbers else 0.5  # a single mistake must show
    cells = go.Heatmap(
        z=(sign * (faintest + (1 - faintest) * np.sqrt(strength)) * (matrix.counts > 0)).round(2),
        zmin=-1,
        zmax=1,
        colorscale=_diverging(0.65 if has_numbers else 1),
        showscale=False,
        xgap=1,
        ygap=1,
        hoverinfo="text",
        text=[
            [
                f"{style.label(row)} → {style.label(column)}: {count:,} ({share:.0%})"
                for column, count, share in zip(columns, counts, row_shares, strict=True)
            ]
            for row, counts, row_shares in zip(rows, matrix.counts, matrix.shares, strict=True)
        ],
    )
    traces = [cells]
    if has_numbers:
        y, x = np.nonzero(matrix.counts)
        numbers = np.round(100 * matrix.shares).astype(int) if shares else matrix.counts
        text = [str(number or "·") for number in numbers[y, x]]
        font = {"size": 18 if len(rows) <= 8 else 13}
        traces.append(go.Scatter(x=x, y=y, text=text, mode="text", textfont=font, hoverinfo="skip"))
    angle = -90 if len(columns) > 12 else None
    figure = style.figure(
        traces,
        x="Predicted" + (" (% of each row)" if shares and has_numbers else ""),
        y="Actual",
        height=int(np.clip(200 + 50 * len(rows), 320, max(520, 15 * len(rows) + 120))),
        showlegend=False,
        xaxis={**_axis(columns), "range": [-0.5, len(columns) - 0.5], "tickangle": angle},
        yaxis={**_axis(rows), "range": [len(rows) - 0.5, -0.5]},
    )
    if not has_numbers:  # so many names would overlap
        extra = np.flatnonzero(matrix.columns >= len(evaluation.classes)).tolist()
        figure.layout.xaxis.tickvals = extra
        figure.layout.xaxis.ticktext = [style.label(columns[place]) for place in extra]
        figure.layout.xaxis.title.text = "Predicted, in the order of the rows"
    if marked and marked[0] in matrix.rows and marked[1] in matrix.columns:
        top = np.searchsorted(matrix.rows, marked[0]) - 0.5
        left = np.searchsorted(matrix.columns, marked[1]) - 0.5
        outline = {"color": style.ORANGE, "width": 3}
        figure.add_shape(type="rect", x0=left, x1=left + 1, y0=top, y1=top + 1, line=outline)
    return figure


def trade_off_figure(curve: TradeOff) -> go.Figure:
    """Known pictures accepted and unknown ones rejected, by threshold, and then a cursor."""
    lines = [
        go.Scatter(x=curve.thresholds, y=shares, name=name, mode="lines", line_dash=dash)
        for name, shares, dash in (
            ("Known, accepted", curve.accepted, "solid"),
            ("Unknown, rejected", curve.rejected, "dash"),
        )
    ]
    figure = style.figure([*lines, style.cursor()], "Threshold", "Share of pictures")
    return figure.update_layout(yaxis_tickformat=".0%", hovermode="x unified")


def _diverging(opacity: float) -> list[tuple[float, str]]:
    """See-through, so that the page's text color can be read on it, light or dark."""
    wrong, right = style.rgb(style.RED), style.rgb(style.BLUE)
    return [
        (0, f"rgba{(*wrong, opacity)}"),
        (0.49, f"rgba{(*wrong, 0.08)}"),
        (0.5, "rgba(128, 128, 128, 0.07)"),
        (0.51, f"rgba{(*right, 0.08)}"),
        (1, f"rgba{(*right, opacity)}"),
    ]


def short_names(names: list[str]) -> list[str]:
    """Long names without their middles. Those that would read the same show where they differ."""
    half = MAX_NAME // 2
    short = [name if len(name) <= MAX_NAME else f"{name[:half]}…{name[-half:]}" for name in names]
    for text in _repeated(short):
        alike = [k for k, each in enumerate(short) if each == text]
        columns = enumerate(zip_longest(*(names[k] for k in alike)))
        differs = next((place for place, letters in columns if len(set(letters)) > 1), 0)
        start = max(differs - 3, half)
        for k in alike:
            name, end = names[k], start + half
            short[k] = (
                name[:half] + "…" * (start > half) + name[start:end] + "…" * (end < len(name))
            )
    still = _repeated(short)
    return [f"{text} ({k})" if text in still else text for k, text in enumerate(short, 1)]


def _repeated(texts: list[str]) -> set[str]:
    return {text for text, count in Counter(texts).items() if count > 1}


def _axis(names: list[str]) -> dict[str, object]:
    return {
        "tickvals": list(range(len(names))),
        "ticktext": [style.label(name) for name in short_names(names)],
        "ticks": "",
        "autotickangles": [0, -90],  # a slanted last name would be dropped
        "showgrid": False,
        "zeroline": False,
        "fixedrange": True,
    }
