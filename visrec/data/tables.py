"""The one reader of delimited text, as spreadsheets save it and as people type it.

The `csv` module splits the text. Its `Sniffer` is misled by titles and decimal commas, so the
separator is found by trying each one and asking the caller which rows make sense.
"""

import csv
import io
import math
import re
from collections.abc import Callable, Container, Iterable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from visrec.data.arrays import Floats
from visrec.data.files import MEGABYTE
from visrec.errors import InputError

MAX_MEGABYTES = 20
SEPARATORS = "\t;|, "  # in order of preference: text between tabs may well hold commas
TOP_ROWS = 40  # how far down the header or the first row of data may be
DECIMAL_COMMA = re.compile(r"[+-]?\d+,\d+([eE][+-]?\d+)?")
THOUSANDS_COMMA = re.compile(r"[+-]?[1-9]\d{0,2},\d{3}")
MINUS_SIGNS = str.maketrans(dict.fromkeys("−–—‐‑‒﹣－", "-"))  # as word processors set them

Row = Sequence[str]


@dataclass(frozen=True)
class Table:
    """Rows of text cells, without titles, blank rows, or empty cells at the end of a row."""

    name: str
    header: Row  # empty when the table has none
    rows: list[Row]
    lines: list[int]  # the line of the file on which each row starts

    def error(self, row: int, problem: str) -> InputError:
        """An error that points at one of `rows`."""
        return InputError(f"{self.name}, line {self.lines[row]}: {problem}")

    def column(self, index: int) -> list[str]:
        """The cells of one column; a row too short to reach it gives an empty cell."""
        return [row[index] if index < len(row) else "" for row in self.rows]

    def find(self, heading: str) -> int:
        """The place of the column that the user named."""
        headings = [cell.strip().casefold() for cell in self.header]
        if heading.strip().casefold() not in headings:
            raise InputError(f'{self.name} has no column "{heading}", only {quoted(self.header)}.')
        return headings.index(heading.strip().casefold())

    def numbers(self, index: int) -> Floats:
        """One column as finite numbers, or an error that names the first cell that is not one."""
        cells = self.column(index)
        parsed = {cell: parse_number(cell) for cell in set(cells)}
        values = np.array([parsed[cell] for cell in cells], dtype=np.float64)  # None becomes NaN
        for row in np.flatnonzero(np.isnan(values))[:1]:
            raise self.error(int(row), f"column {index + 1} {why_not_a_number(cells[row])}")
        return values


def decode(data: bytes, name: str) -> str:
    """The text of a UTF-8 file, with or without a byte-order mark."""
    try:
        return data.decode("utf-8-sig")
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise InputError(
            f"{name}, line {line}: this is not UTF-8 text. Save it as plain text in UTF-8 "
            '(in a spreadsheet, as "CSV UTF-8").'
        ) from error


def read_table(
    text: str, name: str, *, is_header: Callable[[Row], int] = lambda _: False, bare: bool = False
) -> Table:
    """Split text at tabs, semicolons, commas, bars or spaces, whichever it uses.

    The header is the first row that `is_header` rates highest, and anything above it is a title.
    Failing that, the table is taken to hold numbers, and starts where they do.
    A `bare` table has neither title nor header: every row is data.

    >>> table = read_table("Prices\\n\\nitem;cost\\ntea;2,5", "prices.csv")
    >>> table.header, table.numbers(1).tolist()
    (('item', 'cost'), [2.5])
    """
    if len(text) > MAX_MEGABYTES * MEGABYTE:
        raise InputError(f"{name} is over {MAX_MEGABYTES} MB. Use fewer rows.")

    def evidence(rows: list[Row]) -> tuple[int, int]:
        if (header := _header_row(rows, is_header)) is not None:
            return min(len(rows[header]), 2), is_header(rows[header])
        return 0, sum(len(row) > 1 and _count_numbers(row) > 0 for row in rows)

    separator, top = _find_separator(text, SEPARATORS, evidence)
    found = _header_row(top, is_header)
    start = 0 if bare else _first_numbers(top) if found is None else found + 1
    rows, lines = _split(text, separator, name)
    header = rows[start - 1] if 0 < start <= len(rows) else ()
    kept = [index for index in range(start, len(rows)) if rows[index] != header]  # it may repeat
    if not kept:
        raise InputError(f"{name} has no rows of data. Check that it is the right file.")
    if separator == " " and header and header[0] == "#":  # as numpy.savetxt writes it
        header = header[1:]
    return Table(name, header, [rows[i] for i in kept], [lines[i] for i in kept])


def separator_of(line: str, is_known: Callable[[str], bool]) -> str:
    """The separator, other than a space, that sets a known cell apart; failing that, a tab.

    >>> separator_of("Smith, Ann;7", str.isdigit)
    ';'
    """

    def evidence(rows: list[Row]) -> bool:
        return any(len(row) > 1 and any(is_known(cell.strip()) for cell in row) for row in rows)

    present = "".join(mark for mark in SEPARATORS.strip(" ") if mark in line)
    return _find_separator(line, "\t" + present, evidence)[0]


def split_line(line: str, separator: str) -> Row:
    """The cells of one line, even if its quotation marks do not pair up."""
    return next(iter(_split(line, separator, "", limit=1)[0]), ())


def split_items(text: str) -> list[str]:
    """A list in one cell, as people type it or as pandas saves it: ['salt', 'rice'].

    Commas separate items, except inside parentheses or where semicolons or bars do that job.
    """
    text = text.strip()
    if re.match(r"""\[\s*['"]""", text) and text.endswith("]"):
        pairs = re.findall(r"""(['"])((?:\\.|(?!\1)[^\\])*)\1""", text)
        return [item.replace("\\" + quote, quote) for quote, item in pairs]
    has_semicolons = re.search("[;|；｜؛]", text)
    item = r"[^;|；｜؛、\n]+" if has_semicolons else r"(?:[(（][^()（）\n]*[)）]|[^,，、､،\n])+"
    return [name for found in re.findall(item, text.strip("[]")) if (name := found.strip())]


def quoted(cells: Iterable[str]) -> str:
    """The first few cells, for a message."""
    return ", ".join(f'"{cell.strip()[:40]}"' for cell in list(cells)[:8])


def columns_named(header: Row, names: Container[str]) -> list[int]:
    """The places of the headings whose `column_name` is one of `names`."""
    return [index for index, cell in enumerate(header) if column_name(cell) in names]


def column_name(cell: str) -> str:
    """The first word of a header cell in lower case: "Red (0-255)" gives "red"."""
    word = re.search(r"[^\W\d_]+", cell)
    return word.group().casefold() if word else ""


def parse_number(cell: str) -> float | None:
    """A finite number written with a decimal point or an unmistakable decimal comma, or None."""
    cell = cell.strip().translate(MINUS_SIGNS).replace("．", ".")
    if DECIMAL_COMMA.fullmatch(cell) and not THOUSANDS_COMMA.fullmatch(cell):
        cell = cell.replace(",", ".")
    try:
        value = float(cell)
    except ValueError:
        return None
    return value if math.isfinite(value) else None


def why_not_a_number(cell: str) -> str:
    """The end of a sentence about a cell that `parse_number` refused."""
    cell = cell.strip()
    if not cell:
        return "is empty. Put a number there."
    if THOUSANDS_COMMA.fullmatch(cell):
        point, plain = cell.replace(",", "."), cell.replace(",", "")
        return f'holds "{cell}", which could be {point} or {plain}. Write one of those.'
    return f'holds "{cell[:40]}", which is not a number. Put a number there.'


def _split(
    text: str, separator: str, name: str, limit: int | None = None
) -> tuple[list[Row], list[int]]:
    """The rows that are not blank, and their line numbers."""
    source = io.StringIO(text, newline=None)
    text_lines = (" ".join(line.split()) for line in source) if separator == " " else source
    reader = csv.reader(text_lines, delimiter=separator, skipinitialspace=True, strict=not limit)
    rows: list[Row] = []
    lines: list[int] = []
    line = 1
    try:
        for row in reader:
            while row and not row[-1].strip():
                row.pop()
            if row and not row[0].startswith("```"):  # a code fence, copied along with the table
                rows.append(tuple(row))
                lines.append(line)
                if len(rows) == limit:
                    break
            line = reader.line_num + 1
    except csv.Error as error:
        raise InputError(
            f"{name}, line {line}: cannot split this row into cells ({error}). "
            "Check that its quotation marks come in pairs, around whole cells."
        ) from error
    return rows, lines


def _find_separator(
    text: str, separators: str, evidence: Callable[[list[Row]], Any]
) -> tuple[str, list[Row]]:
    """The separator whose first rows give the most evidence, and those rows."""
    start = text[: csv.field_size_limit()]
    tries = [(separator, _split(start, separator, "", TOP_ROWS)[0]) for separator in separators]
    return max(tries, key=lambda each: evidence(each[1]))


def _header_row(rows: list[Row], is_header: Callable[[Row], int]) -> int | None:
    """Which row is the header. A row of one cell may be a mere title, so it is the last resort."""
    found = [index for index, row in enumerate(rows) if is_header(row)]
    return min(found, key=lambda i: (len(rows[i]) == 1, -is_header(rows[i])), default=None)


def _first_numbers(rows: list[Row]) -> int:
    """Which row is the first below any titles, in a table of numbers."""
    width = max(map(_count_numbers, rows), default=0)
    for index, row in enumerate(rows):
        numbers = _count_numbers(row)
        is_prose = 2 * numbers < len(row) and numbers < width and parse_number(row[0]) is None
        is_title = numbers == 0 or is_prose or numbers < len(row) < width
        if not is_title:
            return index
    return 0


def _count_numbers(row: Row) -> int:
    return sum(parse_number(cell) is not None for cell in row)
