"""Files of dishes: Kaggle's JSON, JSON Lines or a spreadsheet's table, zipped or not."""

import json
import re
from collections.abc import Iterator
from pathlib import PurePosixPath

from visrec.data.bundled import SAMPLES
from visrec.data.collection.files import open_files
from visrec.data.files import MEGABYTE, Source, name_of, read_bytes
from visrec.data.tables import Row, Table, column_name, decode, read_table, split_items
from visrec.errors import InputError
from visrec.recipes.dishes import Dishes, Record, collect

SAMPLE = SAMPLES / "recipes" / "dishes.csv"
MAX_MEGABYTES = 50
SUFFIXES = (".json", ".jsonl", ".ndjson", ".csv", ".tsv", ".txt", ".zip")
ID_NAMES = ("id", "name", "dish", "recipe", "title")  # in order of preference
PREAMBLE = r"(?:\s|(?:```|//)[^\r\n]*+)*+"  # blank lines, comments or a code fence
INGREDIENT_NAME = re.compile(r"ingredients?[\s_]*(\d+|list|\(.*\))?", re.IGNORECASE)


def read(
    path_or_bytes: Source, *, name: str | None = None, part: str = "train", as_written: bool = False
) -> Dishes:
    """Read a file of dishes.

    Args:
        path_or_bytes JSON, JSON Lines or a table, zipped or not. The content decides the format.
            name What errors call the file. part How the wanted file's name starts, in a zip of
            several such as Kaggle's whole download. as_written Keep "Salt" and "salt" apart.

    Returns: Dishes With `.vectors` (N, V), `.ingredients` (V,), `.labels` (N,) and `.ids` (N,).

    >>> read(b"cuisine,ingredients\\nthai,lime;rice\\ngreek,feta;Rice").ingredients
    ('feta', 'lime', 'rice')
    """
    name = name_of(path_or_bytes, name)
    data = read_bytes(path_or_bytes, name, MAX_MEGABYTES)
    for _ in range(2):  # Kaggle's download is a zip of zips
        if data.startswith(b"PK\x03\x04"):
            data, name = _unzip(data, name, part)
    text = decode(data, name)
    is_json = re.match(PREAMBLE + r"(\{|\[(?! *[^\W\d]))", text)  # but "[My dishes]" is a title
    records = _json_records(text, name) if is_json else _table_records(text, name)
    return collect(records, name, as_written)


def _unzip(data: bytes, name: str, part: str) -> tuple[bytes, str]:
    try:
        with open_files(data) as files:
            tables = [path for path in files if path.lower().endswith(SUFFIXES)]
            wanted = [path for path in tables if PurePosixPath(path).name.lower().startswith(part)]
            found = wanted or tables
            if len(found) != 1:
                raise InputError(
                    f"It holds {len(found)} JSON or CSV files. Give one such file; "
                    'save a workbook as "CSV UTF-8".'
                )
            file = files[found[0]]
            if file.size > MAX_MEGABYTES * MEGABYTE:
                raise InputError(f"It unpacks to over {MAX_MEGABYTES} MB. Use fewer dishes.")
            return file.read(), PurePosixPath(file.name).name
    except InputError as error:
        raise InputError(f"{name} cannot be read as a zip of dishes. {error}") from error


def _json_records(text: str, name: str) -> Iterator[Record]:
    """The dishes of one JSON list, or of one JSON object after another."""
    text = text.replace("\r\n", "\n").replace("\r", "\n")
    gap = re.compile(r"(?:[\s,\]]|```\w*)*")
    opening = re.match(PREAMBLE + r"(\[?)", text)
    assert opening  # every part of the pattern is optional
    decoder = json.JSONDecoder()
    start, position, number, line = 0, opening.end(), 0, 1
    while (skipped := gap.match(text, position)) and skipped.end() < len(text):
        number += 1
        line += text.count("\n", start, skipped.end())
        start = skipped.end()
        try:
            record, position = decoder.raw_decode(text, start)
        except (ValueError, RecursionError) as error:
            raise InputError(
                f"{name}, dish {number}: this is not valid JSON ({error}). Correct it there."
            ) from error
        yield f"{name}, line {line}, dish {number}", record
    if opening.group(1) and "]" not in text[position:]:
        raise InputError(f"{name} is cut off after dish {number}. Save or copy it again.")


def _table_records(text: str, name: str) -> Iterator[Record]:
    """A dish a row; or, under the headings "id" and "ingredient", an ingredient a row."""
    table = read_table(text, name, is_header=lambda row: bool(_ingredient_columns(row)))
    columns = _ingredient_columns(table.header)
    if not columns:
        raise InputError(
            f'{name} has no column named "ingredients". Start it with a header such as '
            "id,cuisine,ingredients, or use a JSON list of dishes with those keys."
        )
    names = [column_name(cell) for cell in table.header]
    id_column = next((names.index(each) for each in ID_NAMES if each in names), None)
    blank = [""] * len(table.rows)
    ids = blank if id_column is None else table.column(id_column)
    labels = table.column(names.index("cuisine")) if "cuisine" in names else blank
    is_long = len(columns) == 1 and names[columns[0]] == "ingredient"

    dishes: dict[object, tuple[str, dict[str, str], list[str]]] = {}
    for row, (dish_id, label, line) in enumerate(zip(ids, labels, table.lines, strict=True)):
        key = (dish_id, label) if is_long and dish_id else row
        new_dish = f"{name}, line {line}", {"id": dish_id, "cuisine": label}
        _, _, ingredients = dishes.setdefault(key, (*new_dish, []))
        ingredients += _row_ingredients(table, row, columns)
    for place, fields, ingredients in dishes.values():
        yield place, {**fields, "ingredients": ingredients}


def _ingredient_columns(header: Row) -> list[int]:
    return [index for index, cell in enumerate(header) if INGREDIENT_NAME.fullmatch(cell.strip())]


def _row_ingredients(table: Table, row: int, columns: list[int]) -> list[str]:
    """Where the ingredients come last, they may run on into as many cells as they need."""
    cells, width = table.rows[row], len(table.header)
    if len(cells) > width and columns[-1] != width - 1:
        raise table.error(
            row, f"{len(cells)} cells under {width} headings. Put the ingredients in quotes."
        )
    listed = [*(cells[column] for column in columns if column < len(cells)), *cells[width:]]
    return [ingredient for cell in listed for ingredient in split_items(cell)]
