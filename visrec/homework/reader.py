"""An answer as a student pastes or saves it: numbers, labels, a .npy file or a mask's picture."""

import io
import re
from collections.abc import Sequence
from itertools import takewhile
from typing import Any

import numpy as np
from numpy.typing import NDArray

from visrec.data.images import looks_like_picture, read_mask
from visrec.data.tables import TOP_ROWS, Row, decode, parse_number, split_line
from visrec.errors import InputError
from visrec.homework.headings import Pasted, arranged, split_names
from visrec.svd.reader import as_numbers, read_matrix, typed_rows

MAX_CHARACTERS = 1_000_000
MAX_MASK_SIDE = 1024
WRAPPED = 55  # NumPy breaks one long row into lines of at least this many characters
SEPARATORS = r"[\s,;|]+"
NO_DATA = re.compile(  # a rule, a row of empty cells, a code fence, or what pandas prints below
    r"[\s,;|:=+-]*|```\w*|(Name|dtype): .*|\[\d+ rows x \d+ columns\]"
)
LABEL_HEADINGS = r"(y_)?pred(icted|ictions?)?([ _](labels?|class))?", r"labels?|class"


def read_file(data: bytes, name: str) -> NDArray[Any] | str:
    """An array, or text for `read_text`."""
    if data.startswith(b"\x93NUMPY"):
        try:
            return np.load(io.BytesIO(data), allow_pickle=False)
        except Exception as error:  # a damaged header fails in many ways
            raise InputError(f"{name} is damaged, or is no plain array of numbers.") from error
    if looks_like_picture(data):
        return read_mask(data, name, MAX_MASK_SIDE)
    return decode(data, name)


def read_text(text: str, *, is_labels: bool = False, classes: Sequence[str] = ()) -> Pasted:
    """What Python or MATLAB prints, cells from a spreadsheet, or a CSV file.

    `classes` is the order for rows and columns that are headed with class names.

    >>> read_text("(np.float64(0.5), np.float64(2.0))").values.tolist()
    [[0.5, 2.0]]
    """
    if len(text) > MAX_CHARACTERS:
        raise InputError(f"That is over {MAX_CHARACTERS:,} characters. Upload it as a .npy file.")
    if "..." in text or "…" in text:
        raise InputError('Some numbers were left out at "...". Save them all with np.save instead.')
    text = re.sub(r"np\.(?:float|u?int|str_)\d*\(([^()]{0,200})\)", r"\1", text.strip("\ufeff"))
    text = re.sub(r", {0,99}\n? {0,99}(?:dtype|shape)=(?:\([\d, ]{0,50}\)|[^,()]{0,50})", "", text)
    lines = [line for line in text.splitlines() if not NO_DATA.fullmatch(line)]
    return Pasted(_labels(_label_column(lines))) if is_labels else _numbers(lines, classes)


def _label_column(lines: list[str]) -> str:
    """Of a table, the column headed "predicted" or "label", without the rows' numbers."""
    for heading in LABEL_HEADINGS:
        for top, line in enumerate(lines[:-1][:TOP_ROWS]):
            names = [cell.strip().casefold() for cell in _cells(line)]
            if places := [n for n, name in enumerate(names) if re.fullmatch(heading, name)]:
                if len(names) == 1:
                    return _without_row_numbers(lines[top + 1 :])
                rows = filter(None, (_cells(each, like=line) for each in lines[top + 1 :]))
                from_end = len(names) - places[0]  # the rows' numbers may have no heading
                return "\n".join(row[-min(len(row), from_end)] for row in rows)
    return _without_row_numbers(lines)


def _without_row_numbers(lines: list[str]) -> str:
    """pandas numbers each name, and heads them all with 0."""
    if len(lines) < 2 or not re.search(r"[^\W\d]", lines[-1]):
        return "\n".join(lines)
    lines = lines[1:] if re.fullmatch(r"(index)?\W*0", lines[0]) else lines
    parts = [re.fullmatch(r"\s*(\d{1,9})[\s,;]+([^\s,;].*)", line) for line in lines]
    starts = {int(part[1]) - place if part else None for place, part in enumerate(parts)}
    return "\n".join([part[2] for part in parts if part] if starts in ({0}, {1}) else lines)


def _labels(text: str) -> NDArray[Any]:
    quoted = [one or two for one, two in re.findall(r"""'([^'"\n]+)'|"([^'"\n]+)\"""", text)]
    inside = re.sub(r"^\s*array|[\[\]()]", "", text).strip()
    cells = re.split(r"[,;\t\r\n]", inside)
    is_spaced = len(cells) == 1 or "[" in text  # NumPy prints no commas
    cells = re.split(SEPARATORS, inside) if is_spaced else cells
    labels = quoted or list(filter(None, map(str.strip, cells)))
    if max(map(len, labels), default=0) > 100:
        raise InputError("A label is too long. Give one class name for each picture.")
    numbers = [parse_number(label) for label in labels]
    return np.array(labels if None in numbers else numbers)


def _numbers(lines: list[str], classes: Sequence[str]) -> Pasted:
    above = takewhile(_is_above_the_numbers, lines[:-1][:TOP_ROWS])
    start = max((n for n, line in enumerate(above, 1) if _is_heading(line)), default=0)
    headings = [line for line in lines[:start] if len(_cells(line)) > 1] or lines[:start]
    heading, lines = "".join(headings[-1:]), lines[start:]
    factor = re.fullmatch(r"\s*(1\.0e[+-]\d\d) \*\s*", lines[0]) if lines else None  # MATLAB's
    lines = lines[bool(factor) :]
    text = re.sub(r"(?i)\bfalse\b", "0", re.sub(r"(?i)\btrue\b", "1", "\n".join(lines)))
    if re.fullmatch(r"\s*\([^()\[]*\)\s*", text):  # a tuple
        text = text.replace("(", "[").replace(")", "]")
    if text.count("[") == 1 and ";" not in text and text.find("\n") >= WRAPPED:
        text = text.replace("\n", " ")

    columns: Row = _cells(heading)
    names: Row = []
    if "[" in text or not re.search(r"\d", text):
        values = read_matrix(text, max_side=MAX_CHARACTERS)
    else:
        is_split_alike = _separator(heading) == _separator(text) != " "
        rows = [_cells(line, heading) for line in text.split("\n")] if is_split_alike else []
        columns, names, rows = split_names(columns, rows or typed_rows(text))
        values = as_numbers(rows, MAX_CHARACTERS)
    return arranged(values * (float(factor[1]) if factor else 1), columns, names, classes)


def _separator(text: str) -> str:
    return next((mark for mark in "\t;|," if mark in text), " ")


def _cells(line: str, like: str = "") -> Row:
    return split_line(line, _separator(like or line))


def _is_above_the_numbers(line: str) -> bool:
    """A heading, or a title that may hold a date."""
    return _is_heading(line) or bool(re.search(r"[^\W\d]{3}", line))


def _is_heading(line: str) -> bool:
    """Such as "R,G,B" or "ans =": it has a word, and no number."""
    has_word = bool(re.search(r"[^\W\d]", line))
    is_array = bool(re.search(r"\[(?![^\W\d]|0-)", line))  # and no unit, as in "R [0-255]"
    return has_word and not is_array and all(parse_number(cell) is None for cell in _cells(line))
