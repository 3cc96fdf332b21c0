"""What the headings of a pasted table say: which cells are the answer, and in which order."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from visrec.data.tables import Row, parse_number, quoted
from visrec.homework.compare import Array

CHANNELS = {"r": 0, "red": 0, "g": 1, "green": 1, "b": 2, "blue": 2}
INDEX = re.compile(r"(?i)|#|id|index|no\.?|row|unnamed: 0")  # the heading of the rows' numbers
NAME = re.compile(r"(?i)(?!(nan|inf)$)[^\W\d]")


class Pasted(NamedTuple):
    values: Array
    note: str = ""  # how they were read, in case that is why they are wrong


def split_names(header: Row, rows: list[Row]) -> tuple[Row, Row, list[Row]]:
    """The names of the columns and of the rows, and the cells that are left.

    >>> split_names(["id", "B", "R"], [["1", "5", "6"]])
    (['B', 'R'], [], [['5', '6']])
    """
    if len(rows) > 1 and _is_pandas_header(rows[0], len(rows[1])):
        header, *rows = rows
    width = max(map(len, rows))
    if width * len(rows) > 2 * sum(map(len, rows)):  # mostly gaps: the caller names the first
        return [], [], rows
    header = [""] * (len(header) == width - 1 > 0) + [cell.strip() for cell in header]
    has_header = len(header) == width
    kept: list[tuple[str, Row]] = []
    row_names: Row = []
    for place in range(width):
        cells = [row[place].strip() if place < len(row) else "" for row in rows]
        heading = header[place] if has_header else ""
        is_index = has_header and INDEX.fullmatch(heading) and _is_numbering(cells)
        is_text = (has_header or not kept) and all(map(NAME.match, cells))
        if _channel(heading) >= 0 or not (is_index or is_text or set(cells) <= {"", "="}):
            kept.append((heading, cells))
        elif is_text:
            row_names = row_names or cells
    if not kept:
        return [], [], rows
    names, columns = zip(*kept, strict=True)
    return list(names), row_names, [list(row) for row in zip(*columns, strict=True)]


def arranged(values: Array, columns: Row, rows: Row, classes: Sequence[str]) -> Pasted:
    """Red, green, blue; v1, v2, v3; and classes in their given order, wherever each stood.

    >>> arranged(np.array([[5, 6, 7]]), ["Blue", "Green", "Red"], [], []).values.tolist()
    [[7, 6, 5]]
    """
    is_symmetric = values.shape == values.T.shape and np.allclose(values, values.T)
    if is_symmetric and {*map(_channel, [*columns, *rows])} >= {0, 1, 2}:  # as a Gram matrix is
        columns, rows = (columns if any(columns) else rows), rows or columns
    notes = []
    for axis, side, names in (1, "columns", columns), (0, "rows", rows):
        if len(names) != values.shape[axis] or sum(map(bool, map(NAME.match, names))) < 2:
            continue
        if (order := _order(names, classes)) is None:
            notes.append(f"Its {side} {quoted(names)} were read in the order in which they stand.")
        elif order != list(range(len(names))):
            values = values.take(order, axis)
            notes.append(f"Its {side} were read in the order {quoted(names[n] for n in order)}.")
    return Pasted(values, " ".join(notes))


def without_numbering(values: Array) -> Iterator[Array]:
    """What is left if a first row 0, 1, 2... or such a first column is no part of the answer."""
    has_top = len(values) > 1 and _counts(values[0], 0)
    for rest in [values, values[1:]] if has_top else [values]:
        if rest is not values:
            yield rest
        if min(rest.shape) > 1 and (_counts(rest[:, 0], 0) or _counts(rest[:, 0], 1)):
            yield rest[:, 1:]


def _counts(values: Array, first: int) -> bool:
    return np.array_equal(values, first + np.arange(len(values)))


def _is_numbering(cells: Row) -> bool:
    return all(map(str.isdigit, cells)) and len(set(cells)) == len(cells)


def _is_pandas_header(row: Row, width: int) -> bool:
    """It numbers the columns from 0, and leaves the corner above the rows' numbers blank."""
    cells = row[1:] if row and INDEX.fullmatch(row[0].strip()) else row
    return len(cells) == width - 1 and {*map(parse_number, cells)} == {*range(len(cells))}


def _order(names: Row, classes: Sequence[str]) -> list[int] | None:
    """The places to take the named lines from, or None if their names do not say."""
    places = range(len(names))
    if set(names) <= set(classes):
        return sorted(places, key=lambda place: classes.index(names[place]))
    channels = [_channel(name) for name in names]
    if sorted(channel for channel in channels if channel >= 0) == [0, 1, 2]:
        return [channels.index(channel) for channel in range(3)]
    stems = {tuple(word for word in _words(name) if word not in CHANNELS) for name in names}
    keys = [(_channel(name), *map(int, re.findall(r"\d{1,9}", name))) for name in names]
    is_series = len(stems) == 1 and len(set(keys)) == len(keys)
    return sorted(places, key=keys.__getitem__) if is_series else None


def _channel(name: str) -> int:
    """0 for "R", "mean_red" or "Red (0-255)", and -1 for what names no channel."""
    found = {CHANNELS[word] for word in _words(name) if word in CHANNELS}
    return found.pop() if len(found) == 1 else -1


def _words(name: str) -> list[str]:
    return re.findall(r"[^\W\d_]+", name.casefold())
