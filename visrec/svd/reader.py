"""A small matrix as people type or paste it."""

import re

import numpy as np

from visrec.data.arrays import Floats
from visrec.data.tables import MINUS_SIGNS, Row, parse_number, read_table, why_not_a_number
from visrec.errors import InputError

MAX_SIDE = 12
MAX_CHARACTERS = 10_000
LIMIT = f"The limit is {MAX_SIDE} rows and {MAX_SIDE} columns. Remove some."
FRACTION = re.compile(r"([+-]?\d{1,15})/(0*[1-9]\d{0,14})")

NUMBER = r"[+-]?(?:\d+\.?\d*|\.\d+)(?:[eE][+-]?\d+)?"
FACTOR = rf"\(? ?({NUMBER}(?:/\d+)?) ?\)?"
TIMES = r"\.?[*×·]"
BEFORE = re.compile(
    rf"(?:[^\W\d]\w* ?= ?)?(?:(-)|{FACTOR} ?(?:{TIMES})?)? ?"
    r"(?:(?:np\.|numpy\.)?(?:array|matrix) ?\()?"
)
CLOSING = re.compile(r"(?:, ?dtype ?= ?(?:np\.)?float\d*)? ?\)")
AFTER = re.compile(rf" ?(?:(\.?['’′]|\.T|\^T|ᵀ)|({TIMES}|\.?/) ?({NUMBER}))")


def read_matrix(text: str, *, max_side: int = MAX_SIDE) -> Floats:
    """Read up to 12 × 12 numbers or fractions, a row a line.

    Args:
        text: typed rows, spreadsheet cells, NumPy's [[1, 2], [3, 4]] or MATLAB's [1 2; 3 4].
            Brackets may have a factor and a transpose, as in 0.5 * [1 2; 3 4]'.
        max_side: a higher limit, for a caller that limits the text's length itself.

    Returns: (m, n) float

    >>> read_matrix("[1 1/2; 3 4]").tolist()
    [[1.0, 0.5], [3.0, 4.0]]
    """
    if len(text) > MAX_CHARACTERS and max_side == MAX_SIDE:
        raise InputError(f"The matrix is too long. {LIMIT}")
    if not re.search(r"\d", text):
        raise InputError("The matrix has no numbers. Type a row a line, such as: 1 0 3")
    text = re.sub(r"```\w*", "", text.translate(MINUS_SIGNS)).strip("\ufeff").rstrip()
    if not (parts := re.fullmatch(r"([^\[]*)\[(.*)\]([^\]]*)", text, re.DOTALL)):
        return as_numbers(typed_rows(text), max_side)
    before, inside, after = parts.groups()
    matrix = as_numbers(_bracketed_rows(inside), max_side)
    is_flat = "[" not in inside and "array" in before
    return _apply(" ".join(before.split()), matrix, " ".join(after.split()).rstrip("; "), is_flat)


def typed_rows(text: str) -> list[Row]:
    """On a single line semicolons end rows, as in MATLAB. On several they may separate cells."""
    text = re.sub(r"; *(?=[\r\n]|$)", "", text)
    if len(text.strip().splitlines()) == 1 and ";" in text:
        pieces = text.split(";")
        if "," not in text or None in map(parse_number, pieces):
            return _bracketed_rows(text)
        if all("," in piece for piece in pieces):
            raise InputError(
                f"The matrix could be {len(pieces)} rows of two numbers, or one row with decimal "
                f"commas. Write [{text.strip()}] or [{' '.join(pieces).replace(',', '.').strip()}]."
            )
    if ", " in text:  # forgive a forgotten comma
        text = re.sub(r"(?<=\d) +(?=[-+.\d])", ", ", text)
    return read_table(text, "The matrix", bare=True).rows


def _bracketed_rows(inside: str) -> list[Row]:
    """Commas and spaces separate cells. NumPy wraps long rows, so there only a bracket ends one."""
    if "[" in inside or "]" in inside:
        nested = inside if inside.lstrip().startswith("[") else f"[{inside}]"
        row = r"\[([^\[\];]*)\]"
        if stray := re.sub(row, "", nested).strip(",; \t\r\n\xa0"):
            raise _not_understood(stray)
        lines = re.findall(row, nested)
    else:
        lines = re.split(r"[;\r\n]", inside)
    lines = [line.strip().removesuffix(",").rstrip() for line in lines]
    return [re.split(r"\s*,\s*|\s+", line) for line in list(filter(None, lines)) or [""]]


def as_numbers(rows: list[Row], max_side: int) -> Floats:
    height, width = len(rows), max(map(len, rows))
    if max(height, width) > max_side:
        raise InputError(f"The matrix has {height} rows and {width} columns. {LIMIT}")
    values = []
    for row, column in np.ndindex(height, width):
        cell = rows[row][column] if column < len(rows[row]) else ""
        if (value := _number(cell)) is None:
            raise InputError(f"Row {row + 1}, column {column + 1} {why_not_a_number(cell)}")
        values.append(value)
    _check_decimal_marks([cell.strip() for row in rows for cell in row])
    return np.array(values, float).reshape(height, width)


def _number(cell: str) -> float | None:
    fraction = FRACTION.fullmatch(cell.strip())
    return int(fraction[1]) / int(fraction[2]) if fraction else parse_number(cell)


def _apply(before: str, matrix: Floats, after: str, is_flat: bool) -> Floats:
    """Carry out what stands around the brackets. NumPy's .T leaves a flat array as it is."""
    if len(before + after) > 200:
        raise _not_understood(max(before, after, key=len))
    front = BEFORE.fullmatch(before)
    if not front or (factor := -1.0 if front[1] else _number(front[2] or "1")) is None:
        raise _not_understood(before)
    if before.endswith("(") and (closing := CLOSING.match(after)):
        after = after[closing.end() :]
    while after:
        step = AFTER.match(after)
        if not step or not (step[1] or _number(step[3])):
            raise _not_understood(after)
        if step[1]:
            matrix = matrix if is_flat else matrix.T
        else:
            factor = factor / float(step[3]) if "/" in step[2] else factor * float(step[3])
        after = after[step.end() :]
    if not np.isfinite(factor * float(np.abs(matrix).max())):
        raise InputError("The matrix is too large with its factor. Use a smaller one.")
    return factor * matrix


def _not_understood(text: str) -> InputError:
    return InputError(
        f'The matrix has "{text.strip()[:40]}" around its rows, which cannot be worked out here. '
        "Give one matrix, with at most a factor and a transpose, as in 0.5 * [1 2; 3 4]'."
    )


def _check_decimal_marks(cells: list[str]) -> None:
    """Beside 0,5 the cell 1.800 may well mean 1800."""
    with_comma = [cell for cell in cells if "," in cell]
    with_point = [cell for cell in cells if re.fullmatch(r"[+-]?[1-9]\d{0,2}\.\d{3}", cell)]
    if with_comma and with_point:
        raise InputError(
            f'The matrix has both "{with_comma[0]}" and "{with_point[0]}". '
            "Use one decimal mark throughout, and no mark for thousands."
        )
