"""A small matrix as people type or paste it."""

import re

import numpy as np

from visrec.data.arrays import Floats
from visrec.data.tables import parse_number, read_table, why_not_a_number
from visrec.errors import InputError

MAX_SIDE = 12
MAX_CHARACTERS = 10_000
FRACTION = re.compile(r"([+-]?\d{1,15})/(0*[1-9]\d{0,14})")


def read_matrix(text: str) -> Floats:
    """Read up to 12 × 12 numbers or fractions, a row a line.

    Args:
        text Typed rows, spreadsheet cells, NumPy's [[1, 2], [3, 4]] or MATLAB's [1 2; 3 4].

    Returns: (m, n) float

    >>> read_matrix("[1 1/2; 3 4]").tolist()
    [[1.0, 0.5], [3.0, 4.0]]
    """
    limit = f"The limit is {MAX_SIDE} rows and {MAX_SIDE} columns. Remove some."
    if len(text) > MAX_CHARACTERS:
        raise InputError(f"The matrix is too long. {limit}")
    if not re.search(r"\d", text):
        raise InputError("The matrix has no numbers. Type a row a line, such as: 1 0 3")
    table = read_table(_fill_in_commas(_a_row_a_line(text)), "The matrix", bare=True)
    height, width = len(table.rows), max(map(len, table.rows))
    if max(height, width) > MAX_SIDE:
        raise InputError(f"The matrix has {height} rows and {width} columns. {limit}")
    matrix = np.empty((height, width))
    for row, column in np.ndindex(matrix.shape):
        cell = table.column(column)[row]
        fraction = FRACTION.fullmatch(cell.strip())
        value = int(fraction[1]) / int(fraction[2]) if fraction else parse_number(cell)
        if value is None:
            raise InputError(f"Row {row + 1}, column {column + 1} {why_not_a_number(cell)}")
        matrix[row, column] = value
    _check_decimal_marks([cell.strip() for row in table.rows for cell in row])
    return matrix


def _check_decimal_marks(cells: list[str]) -> None:
    """Beside 0,5 the cell 1.800 may well mean 1800."""
    with_comma = [cell for cell in cells if "," in cell]
    with_point = [cell for cell in cells if re.fullmatch(r"[+-]?[1-9]\d{0,2}\.\d{3}", cell)]
    if with_comma and with_point:
        raise InputError(
            f'The matrix has both "{with_comma[0]}" and "{with_point[0]}". '
            "Use one decimal mark throughout, and no mark for thousands."
        )


def _a_row_a_line(text: str) -> str:
    """Rewrite the bracket notations. Without brackets, semicolons end rows only on one line."""
    if "[" in text:
        inner = text[text.index("[") :].rsplit("]", 1)[0]
        if inner.count("[") > 1:  # NumPy wraps long rows, so only a bracket ends one
            inner = re.sub(r"\]\s*,?", ";", " ".join(inner.split()))
        return inner.replace("[", " ").replace(";", "\n")
    if len(text.strip().splitlines()) == 1 and re.search(r"\d,? +[-+.\d]", text):
        return text.replace(";", "\n")
    return re.sub(r"; *(?=[\r\n]|$)", "", text)


def _fill_in_commas(text: str) -> str:
    """Where some numbers are followed by a comma and a space, forgive a forgotten comma."""
    return re.sub(r"(?<=\d) +(?=[-+.\d])", ", ", text) if ", " in text else text
