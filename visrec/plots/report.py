"""Evaluations as tables, as a CSV file, and as one HTML file that needs nothing else."""

from collections.abc import Mapping, Sequence
from html import escape

from visrec.core.evaluation import Evaluation
from visrec.data.exports import csv_table
from visrec.plots.exhibits import Exhibits, answer_cards
from visrec.plots.sketch import bare_table, cells

Records = list[dict[str, str | int]]
Evaluations = Mapping[str, Evaluation]
"""Each method's answers for the same items, by the method's name."""

NO_THRESHOLD = "No threshold: every test picture takes its closest class."
MAX_MISTAKES = 200
RIGHT_RGB, WRONG_RGB = "0, 114, 178", "213, 94, 0"
HEAD = """<!doctype html><html lang="en"><meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="color-scheme" content="light dark">
<style>
body {font: 16px/1.5 system-ui, sans-serif; max-width: 70rem; margin: 2rem auto; padding: 0 1rem}
.scroll {overflow-x: auto; margin: 1rem 0}
table {border-collapse: collapse; font-size: .9rem}
th, td {border: 1px solid #8884; padding: .2rem .6rem; text-align: left}
.matrix td {text-align: center}
.matrix thead th + th {writing-mode: vertical-rl; padding: .6rem .2rem}
</style>"""


def summary_table(evaluations: Evaluations) -> Records:
    """A row a method: accuracy with its interval and, where it can reject, without rejection."""
    table: Records = []
    for method, evaluation in evaluations.items():
        low, high = evaluation.interval
        table.append(
            {
                "Method": method,
                "Right": f"{evaluation.right:,} of {len(evaluation):,}",
                "Accuracy": percent(evaluation.accuracy),
                "95% interval": f"{percent(low)} to {percent(high)}",
            }
        )
        if any(other.can_reject for other in evaluations.values()):
            table[-1]["Closest class right"] = percent(evaluation.closest_accuracy)
    return table


def class_table(evaluation: Evaluation) -> Records:
    """A row a class that was tested or predicted."""
    return [
        {
            "Class": row.name,
            "Tested": row.tested,
            "Right": row.right,
            "Recall": percent(row.recall),
            "Precision": percent(row.precision),
            "F1": percent(row.f1),
        }
        for row in evaluation.per_class()
        if row.f1 is not None
    ]


def percent(share: float | None) -> str:
    """One decimal, and a dash for a share of nothing."""
    return "–" if share is None else f"{share:.1%}"


def matches_table(
    method: str, evaluation: Evaluation, exhibits: Exhibits
) -> list[tuple[object, ...]]:
    """A header, then a row an item: its file, its match or "reject", the score, and the truth."""
    scores, (unit, sign) = evaluation.scores, exhibits.unit(method)
    rows = (
        (
            exhibits.names[index],
            evaluation.answer(index),
            "" if scores is None else float(f"{sign * scores[index]:z.7g}"),
            evaluation.classes[evaluation.closest[index]],
            actual,
            "yes" if evaluation.row[index] == evaluation.column[index] else "no",
        )
        for index, actual in enumerate(evaluation.actual)
    )
    first = "item" if exhibits.images is None else "file"
    return [(first, "match", unit, "closest", "actual", "right"), *rows]


def results_csv(method: str, evaluation: Evaluation, exhibits: Exhibits) -> bytes:
    return csv_table(matches_table(method, evaluation, exhibits))


def html_report(
    title: str, evaluations: Evaluations, exhibits: Exhibits, notes: Sequence[str] = ()
) -> bytes:
    """The comparison, then each method's matrix, class figures, mistakes and matches."""
    parts = [HEAD, f"<title>{escape(title)}</title><h1>{escape(title)}</h1>", cells("p", notes)]
    parts.append(_html_table(summary_table(evaluations)))
    for method, evaluation in evaluations.items():
        mistakes = evaluation.mistakes
        shown = mistakes[:: len(mistakes) // (MAX_MISTAKES + 1) + 1]
        sampled = f" ({len(shown)} shown, evenly spread)" if len(shown) < len(mistakes) else ""
        parts += [
            f"<h2>{escape(method)}</h2>",
            _html_matrix(evaluation),
            _html_table(class_table(evaluation)),
            f"<h3>Mistakes: {len(mistakes):,}{sampled}</h3>",
            answer_cards(method, evaluation, exhibits, shown),
        ]
        if exhibits.images is not None:
            header, *rows = matches_table(method, evaluation, exhibits)
            parts.append(f'<h3>Matches</h3><div class="scroll">{bare_table(header, rows)}</div>')
    return "\n".join([*parts, "</html>"]).encode()


def _html_table(table: Records) -> str:
    return f'<div class="scroll">{bare_table(table[0], (row.values() for row in table))}</div>'


def _html_matrix(evaluation: Evaluation) -> str:
    matrix = evaluation.matrix()
    head = cells("th", ["actual ↓ predicted →", *(evaluation.columns[k] for k in matrix.columns)])
    body = ""
    for row, counts, shares in zip(matrix.rows, matrix.counts, matrix.shares, strict=True):
        body += f"<tr>{cells('th', [evaluation.rows[row]])}"
        for column, count, share in zip(matrix.columns, counts, shares, strict=True):
            color = f"rgba({RIGHT_RGB if row == column else WRONG_RGB}, {0.1 + 0.5 * share:.2f})"
            body += f'<td style="background: {color}">{count}</td>' if count else "<td></td>"
        body += "</tr>"
    is_cut = len(matrix.rows) < len(evaluation.rows)
    caption = "<caption>The classes with the most mistakes</caption>" if is_cut else ""
    table = f'<table class="matrix">{caption}<thead><tr>{head}</tr></thead>{body}</table>'
    return f'<div class="scroll">{table}</div>'
