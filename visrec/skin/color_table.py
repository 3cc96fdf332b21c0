"""Tables of colors, a row each, optionally labeled as skin or not."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from visrec.data.arrays import Colors
from visrec.data.files import Source, name_of, read_bytes
from visrec.data.tables import (
    MAX_MEGABYTES,
    TOP_ROWS,
    Row,
    Table,
    columns_named,
    decode,
    parse_number,
    read_table,
)
from visrec.errors import InputError

CHANNEL_NAMES = ({"r", "red"}, {"g", "green"}, {"b", "blue"})
CHANNEL_COLUMNS = {"RGB": [0, 1, 2], "BGR": [2, 1, 0]}
LABEL_NAMES = {"label", "class", "skin", "is", "isskin", "target", "category", "type"}
ID_NAMES = {"id", "index", "n", "no", "number", "row", "sample"}
SKIN_WORDS = {"skin", "yes", "y", "true"}
OTHER_WORDS = {"nonskin", "notskin", "noskin", "no", "n", "false", "other", "background"}


@dataclass(frozen=True)
class ColorTable:
    """`colors` is (N, 3) uint8 RGB; `is_skin` is (N,), all true in a table without labels."""

    colors: Colors
    is_skin: NDArray[np.bool_]


def read_color_table(
    source: Source, name: str | None = None, order: str | None = None
) -> ColorTable:
    """Read three color columns, 0 to 255, and an optional column of labels.

    A header that names the channels decides their order; otherwise `order`, "RGB" or "BGR", does.
    Labels are 1 for skin and 2 (as in the UCI table) or 0 for anything else, or words.
    """
    name = name_of(source, name)
    text = decode(read_bytes(source, name, MAX_MEGABYTES), name)
    table = read_table(text, name, is_header=lambda row: bool(_named_channels(row)))
    channels = _named_channels(table.header)
    if channels:
        width, labels = len(table.header), _label_column(table, channels)
    else:
        width = max(map(len, table.rows[:TOP_ROWS]))
        channels, labels = _ordered_channels(table, width, order), 3 if width == 4 else None
    for row, cells in enumerate(table.rows):
        if len(cells) > width:
            raise table.error(row, f"expected {width} cells, found {len(cells)}. Remove the rest.")
    is_skin = np.ones(len(table.rows), bool) if labels is None else _skin_rows(table, labels)
    return ColorTable(_colors(table, channels), is_skin)


def _named_channels(header: Row) -> list[int]:
    """The columns of red, green and blue, or nothing unless the header names each just once."""
    found = [columns_named(header, names) for names in CHANNEL_NAMES]
    return [columns[0] for columns in found] if all(len(each) == 1 for each in found) else []


def _ordered_channels(table: Table, width: int, order: str | None) -> list[int]:
    if width not in (3, 4):
        raise InputError(
            f"{table.name} has {width} column(s); expected three color values and an optional "
            "label. Remove the others, or add a header that names the columns R, G and B."
        )
    if order is None:
        raise InputError(
            f"{table.name} has no header that names its channels, so they could be R G B or B G R "
            "(as in the UCI skin table). Choose the order, or add a header such as R,G,B."
        )
    if order.upper() not in CHANNEL_COLUMNS:
        raise InputError(f'The channel order must be "RGB" or "BGR", not "{order}".')
    return CHANNEL_COLUMNS[order.upper()]


def _label_column(table: Table, channels: list[int]) -> int | None:
    """The column named as labels, or else one that holds nothing but labels."""
    titled = [i for i, cell in enumerate(table.header) if i not in channels and cell.strip()]
    others = [i for i in titled if i not in columns_named(table.header, ID_NAMES)]
    named = [i for i in columns_named(table.header, LABEL_NAMES) if i in others]
    unnamed = (i for i in others if None not in map(_label_code, set(table.column(i))))
    return named[0] if named else next(unnamed, None)


def _label_code(cell: str) -> float | None:
    """1 for skin, 0 or 2 for anything else, None for a cell that is no label."""
    word = "".join(filter(str.isalpha, cell.casefold()))
    if word in SKIN_WORDS | OTHER_WORDS:
        return word in SKIN_WORDS
    number = parse_number(cell)
    return number if number in (0, 1, 2) else None


def _skin_rows(table: Table, column: int) -> NDArray[np.bool_]:
    cells = table.column(column)
    codes = {cell: _label_code(cell) for cell in dict.fromkeys(cells)}
    advice = 'Use 1 or "skin" for skin, and 2, 0 or "non-skin" for the rest.'
    for cell, code in codes.items():
        if code is None:
            raise table.error(cells.index(cell), f'"{cell[:40]}" is not a label. {advice}')
    if 1 not in codes.values():
        raise InputError(f"{table.name} labels no row as skin. {advice}")
    return np.array([codes[cell] == 1 for cell in cells])


def _colors(table: Table, channels: list[int]) -> Colors:
    values = np.column_stack([table.numbers(column) for column in channels])
    for row, channel in np.argwhere((values < 0) | (values > 255))[:1]:
        raise table.error(row, f"{values[row, channel]:g} is not a color value. Use 0 to 255.")
    if values.max() <= 1 and (values % 1).any():  # fractions of full brightness
        values = values * 255
    return values.round().astype(np.uint8)
