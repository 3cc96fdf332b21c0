"""Tables of colors, a row each, optionally labeled as skin or not."""

import re
import unicodedata
from dataclasses import dataclass, replace
from typing import Any, Literal

import numpy as np
from numpy.typing import NDArray

from visrec.data.files import Source, name_of, read_bytes
from visrec.data.tables import (
    MAX_MEGABYTES,
    TOP_ROWS,
    Row,
    Table,
    columns_named,
    decode,
    parse_number,
    quoted,
    read_table,
)
from visrec.errors import InputError

CHANNEL_NAMES = ({"r", "red"}, {"g", "green"}, {"b", "blue"})
CHANNEL_COLUMNS = {"RGB": [0, 1, 2], "BGR": [2, 1, 0]}
LABEL_HEADING = re.compile(
    r"(is|skin|class)?(skin|label|class|target|category|result)s?(1(skin|yes).*)?"
)
OPPOSITE_HEADING = re.compile(r"(is)?((non|not|no)skin|background)")
ROW_NUMBERS = {"id", "index", "n", "no", "number", "row", "sample"}
OTHER_WORDS = ["nonskin", "notskin", "noskin", "other", "background"]
CLASS_WORDS = {"skin": True} | dict.fromkeys(OTHER_WORDS, False)
YES, NO = [1, "yes", "y", "true"], [0, 2, "no", "n", "false"]  # the UCI table has 1 and 2
ANSWERS = dict.fromkeys(YES, True) | dict.fromkeys(NO, False)


@dataclass(frozen=True)
class ColorTable:
    colors: NDArray[Any]  # (N, 3) RGB from 0 to 255: uint8, or float if there are decimals
    is_skin: NDArray[np.bool_]  # (N,), all true in a table without labels
    reading: str  # how the file was understood, in words


def read_color_table(
    source: Source,
    name: str | None = None,
    order: str | None = None,
    *,
    label: str | Literal[False] | None = None,
    skin: str | None = None,
    scale: float | None = None,
) -> ColorTable:
    """Read three color columns and an optional column of labels.

    Args:
        order: "RGB" or "BGR", for a table whose header does not name the channels.
        label: the heading of the labels, or False if every row is skin.
        skin: the label that means skin, if that is not 1, "yes" or "skin".
        scale: the value of full brightness: 255, or 1.
    """
    table = _table(source, name)
    channels = _named_channels(table.header) or _ordered_channels(table, order)
    width = len(table.header)
    for row, cells in enumerate(table.rows):
        if len(cells) > width:
            raise table.error(row, f"expected {width} cells, found {len(cells)}. Remove the rest.")
    column = table.find(label) if label else None if label is False else _label_column(table)
    is_skin = np.ones(len(table.rows), bool) if column is None else _skin_rows(table, column, skin)
    labels = "with no labels" if column is None else f'going by "{table.header[column].strip()}"'
    reading = (
        f"Red, green and blue are {quoted(table.header[each] for each in channels)}, from 0 to "
        f"{scale or 255:g}. {is_skin.sum():,} of {len(is_skin):,} rows are skin, {labels}."
    )
    return ColorTable(_colors(table, channels, scale), is_skin, reading)


def label_choices(source: Source, name: str | None = None) -> dict[str, list[str]]:
    """The headings that `label` can name, each with the first few values that `skin` can."""
    table = _table(source, name)
    return {table.header[i].strip(): _values(table, i)[:10] for i in _other_columns(table)}


def _table(source: Source, name: str | None) -> Table:
    """The table, with a heading for every column."""
    name = name_of(source, name)
    text = decode(read_bytes(source, name, MAX_MEGABYTES), name)
    table = read_table(text, name, is_header=lambda row: bool(_named_channels(row)))
    width = max(map(len, table.rows[:TOP_ROWS]))
    if _named_channels(table.header) or len(table.header) == width:
        return table
    return replace(table, header=[f"column {number + 1}" for number in range(width)])


def _named_channels(header: Row) -> list[int]:
    """The columns of red, green and blue, or nothing unless the header names each just once."""
    found = [columns_named(header, names) for names in CHANNEL_NAMES]
    return [columns[0] for columns in found] if all(len(each) == 1 for each in found) else []


def _ordered_channels(table: Table, order: str | None) -> list[int]:
    if (width := len(table.header)) not in (3, 4):
        raise InputError(
            f"{table.name} has {width} column(s); expected three color values and an optional "
            "label. Remove the others, or add a header that names the columns R, G and B."
        )
    if order is None:
        raise InputError(
            f"{table.name} has no header that names its channels, so they could be R G B or B G R "
            '(as in the UCI skin table). Choose the order (order="RGB" or "BGR"), or add a header '
            "such as R,G,B."
        )
    if order.upper() not in CHANNEL_COLUMNS:
        raise InputError(f'The channel order must be "RGB" or "BGR", not "{order}".')
    return CHANNEL_COLUMNS[order.upper()]


def _other_columns(table: Table) -> list[int]:
    channels = _named_channels(table.header) or range(3)
    return [i for i, cell in enumerate(table.header) if i not in channels and cell.strip()]


def _values(table: Table, column: int) -> list[str]:
    return [cell for cell in dict.fromkeys(map(str.strip, table.column(column))) if cell]


def _key(cell: str) -> Any:
    """A cell as a number, or else as its letters and digits in lower case."""
    number = parse_number(cell)
    text = unicodedata.normalize("NFKC", cell).casefold()
    return "".join(filter(str.isalnum, text)) if number is None else number


def _label_column(table: Table) -> int | None:
    """The one column that says it holds labels. One that only looks so is asked about."""
    headings = [str(_key(cell)) for cell in table.header]
    named, possible = [], []
    for column in _other_columns(table):
        heading, keys = headings[column], set(map(_key, _values(table, column)))
        if (
            LABEL_HEADING.fullmatch(heading)
            or OPPOSITE_HEADING.fullmatch(heading)
            or heading == "column4"
            or (heading == "y" and "x" not in headings)
            or "skin" in keys
        ):
            named.append(column)
        elif heading not in ROW_NUMBERS and (
            len(keys) == 2 < len(table.rows) or 2 * len(keys & {*ANSWERS, *CLASS_WORDS}) > len(keys)
        ):
            possible.append(column)
    if len(named) == 1 or not (columns := named or possible):
        return named[0] if named else None
    raise InputError(
        f"{table.name} could have its labels in {quoted(table.header[i] for i in columns)}, or "
        f'every row could be skin. Choose the labels (label="{table.header[columns[0]].strip()}" '
        "or label=False)."
    )


def _skin_rows(table: Table, column: int, skin: str | None) -> NDArray[np.bool_]:
    cells = table.column(column)
    keys = {cell: _key(cell) for cell in dict.fromkeys(cells)}
    is_opposite = bool(OPPOSITE_HEADING.fullmatch(str(_key(table.header[column]))))
    meaning = {key: answer != is_opposite for key, answer in ANSWERS.items()} | CLASS_WORDS
    if skin is not None:
        meaning = {key: key == _key(str(skin)) for key in keys.values() if key != ""}
    advice = 'Use "skin" or "non-skin", or choose the label that means skin (skin=...).'
    for cell, key in keys.items():
        if key == "":
            raise table.error(cells.index(cell), "the label is empty. Add it, or remove the row.")
        if key not in meaning:
            raise table.error(cells.index(cell), f'"{cell[:40]}" is not a label. {advice}')
    if not any(meaning[key] for key in keys.values()):
        raise InputError(f"{table.name} labels no row as skin. {advice}")
    return np.array([meaning[keys[cell]] for cell in cells])


def _colors(table: Table, channels: list[int], scale: float | None) -> NDArray[Any]:
    if scale not in (None, 1, 255):
        raise InputError(f"The scale must be 1 or 255, not {scale!r}.")
    values = np.column_stack([table.numbers(column) for column in channels])
    top = scale or 255
    for row, channel in np.argwhere((values < 0) | (values > top))[:1]:
        raise table.error(row, f"{values[row, channel]:g} is not a color value. Use 0 to {top}.")
    if scale is None and values.max() < 2:
        raise InputError(
            f"{table.name} has no value above {values.max():g}, so its colors could run from 0 "
            "to 1, or be nearly black on 0 to 255. Choose the scale (scale=1 or scale=255)."
        )
    values = values * (255 / top)
    return values if (values % 1).any() else values.astype(np.uint8)
