"""Dishes in a spreadsheet's table: which columns to read, and what a row holds."""

import re

from visrec.data.tables import (
    Row,
    Table,
    column_name,
    parse_number,
    quoted,
    read_table,
    split_items,
)
from visrec.errors import InputError
from visrec.recipes.dishes import Record

ID_NAMES = ("id", "name", "dish", "recipe", "title")  # in order of preference
ROWS = ("dish", "ingredient")


def dish_table(text: str, name: str, ingredients: str | None = None) -> Table:
    """The header is the row that mentions most of ingredients, cuisine and id."""

    def rating(row: Row) -> int:
        found = [bool(_mentions(row, word)) for word in ("ingredient", "cuisine", "id")]
        is_named = (ingredients or "").casefold() in {
            cell.strip().casefold() or " " for cell in row
        }
        return sum(found) + is_named if found[0] or found[1] or is_named else 0

    return read_table(text, name, is_header=rating)


def table_records(
    table: Table, ingredients: str | None, cuisine: str | None, row: str | None
) -> tuple[list[Record], str]:
    """The dishes, and in words how they were read."""
    columns = _columns(table, "ingredient", "ingredients", ingredients)
    if not columns:
        raise InputError(
            f'{table.name} has no column named "ingredients". Start it with a header such as '
            "id,cuisine,ingredients, or use a JSON list of dishes with those keys."
        )
    labeled = _columns(table, "cuisine", "cuisine", cuisine)
    names = [column_name(cell) for cell in table.header]
    spare = [None if i in columns + labeled else each for i, each in enumerate(names)]
    named = [spare.index(each) for each in ID_NAMES if each in spare]
    blank = [""] * len(table.rows)
    ids, labels = (table.column(each[0]) if each else blank for each in (named, labeled))
    lists = [_row_ingredients(table, index, columns) for index in range(len(table.rows))]
    keys = [
        (id_, label) if id_ else i for i, (id_, label) in enumerate(zip(ids, labels, strict=True))
    ]
    if row is None:
        row = "dish" if len(set(keys)) == len(keys) else _what_a_row_holds(table, columns, lists)
    if row not in ROWS:
        raise InputError(f'A row holds a "dish" or an "ingredient", not {row!r}.')

    dishes: dict[object, tuple[int, list[str]]] = {}
    for index, (key, items) in enumerate(zip(keys, lists, strict=True)):
        dishes.setdefault(key if row == "ingredient" else index, (index, []))[1].extend(items)
    records: list[Record] = [
        (
            f"{table.name}, line {table.lines[i]}",
            {"id": ids[i], "cuisine": labels[i], "ingredients": items},
        )
        for i, items in dishes.values()
    ]
    used = {"Ingredients": columns, "Cuisines": labeled, "Ids": named[:1]}
    said = [
        f"{what} are in {quoted(table.header[i] for i in at)}." for what, at in used.items() if at
    ]
    return records, " ".join([f"Each row is one {row}.", *said])


def _mentions(header: Row, word: str) -> list[int]:
    """The headings with this word in them, but not a whole line that was split wrongly."""
    pattern = rf"(?:[^,;|\t，]*[ _.-])?{word}s?(?:list|[ _.\d-][^,;|\t，]*| ?\(.*\)|:)?"
    return [i for i, cell in enumerate(header) if re.fullmatch(pattern, cell.strip(), re.I)]


def _columns(table: Table, word: str, option: str, chosen: str | None) -> list[int]:
    """The chosen column, those named just `word`, or the only one of text that mentions it."""
    if chosen:
        return [table.find(chosen)]
    found = _mentions(table.header, word)
    plain = [i for i in found if re.fullmatch(rf"{word}s?[\s_]*\d*", table.header[i].strip(), re.I)]
    found = plain or [i for i in found if parse_number(table.column(i)[0]) is None]
    if len(found) > 1 and not (plain and word == "ingredient"):
        raise InputError(
            f"{table.name} could have its {option} in any of "
            f"{quoted(table.header[i] for i in found)}. "
            f'Choose the column ({option}="{table.header[found[0]].strip()}").'
        )
    return found


def _what_a_row_holds(table: Table, columns: list[int], lists: list[list[str]]) -> str:
    """For a table in which some rows share an id."""
    several = sum(len(items) > 1 for items in lists)
    if several == 0 or [table.header[i].strip().casefold() for i in columns] == ["ingredient"]:
        return "ingredient"
    if 2 * several > len(lists):
        return "dish"
    raise InputError(
        f"{table.name} has rows that share an id. They could be separate dishes, or the "
        'ingredients of one. Choose what a row holds (row="dish" or row="ingredient").'
    )


def _row_ingredients(table: Table, row: int, columns: list[int]) -> list[str]:
    """Where the ingredients come last, they may run on into as many cells as they need."""
    cells, width = table.rows[row], len(table.header)
    if len(cells) > width and columns[-1] != width - 1:
        raise table.error(
            row, f"{len(cells)} cells under {width} headings. Put the ingredients in quotes."
        )
    listed = [*(cells[column] for column in columns if column < len(cells)), *cells[width:]]
    return [ingredient for cell in listed for ingredient in split_items(cell)]
