"""Files of dishes: Kaggle's JSON, JSON Lines or a spreadsheet's table, zipped or not."""

import json
import re
from collections.abc import Iterator
from dataclasses import replace
from pathlib import PurePosixPath

from visrec.data.bundled import SAMPLES
from visrec.data.collection.files import open_files
from visrec.data.files import MEGABYTE, Source, name_of, read_bytes
from visrec.data.tables import decode, quoted
from visrec.errors import InputError
from visrec.recipes.dishes import Dishes, Record, collect
from visrec.recipes.table import dish_table, table_records

SAMPLE = SAMPLES / "recipes" / "dishes.csv"
MAX_MEGABYTES = 50
SUFFIXES = (".json", ".jsonl", ".ndjson", ".csv", ".tsv", ".txt", ".zip")
PREAMBLE = r"(?:\s|(?:```|//)[^\r\n]*+)*+"  # blank lines, comments or a code fence
JSON_START = re.compile(PREAMBLE + r"(\{|\[(?! *[^\W\d]))")  # but "[My dishes]" is a title


def read(
    path_or_bytes: Source,
    *,
    name: str | None = None,
    part: str = "train",
    as_written: bool = False,
    ingredients: str | None = None,
    cuisine: str | None = None,
    row: str | None = None,
) -> Dishes:
    """Read a file of dishes.

    Args:
        path_or_bytes: JSON, JSON Lines or a table, zipped or not. The content decides the format.
        name: what errors call the file.
        part: how the wanted name starts, among several files in a zip or lists in a JSON object.
        as_written: keep "Salt" and "salt" apart.
        ingredients, cuisine: the headings of those columns, where a table leaves it open.
        row: what a table's row holds, "dish" or "ingredient", where that is open.

    Returns: Dishes, with `.vectors` (N, V), `.ingredients` (V,), `.labels` (N,) and `.ids` (N,).

    >>> read(b"cuisine,ingredients\\nthai,lime;rice\\ngreek,feta;Rice").ingredients
    ('feta', 'lime', 'rice')
    """
    text, name = _text(path_or_bytes, name, part)
    if JSON_START.match(text):
        return collect(_unwrapped(_json_records(text, name), part), name, as_written)
    records, reading = table_records(dish_table(text, name, ingredients), ingredients, cuisine, row)
    return replace(collect(records, name, as_written), reading=reading)


def headings(source: Source, name: str | None = None) -> list[str]:
    """The columns that `read` can be told to use. JSON has none."""
    text, name = _text(source, name, "train")
    header = () if JSON_START.match(text) else dish_table(text, name).header
    return [cell for cell in dict.fromkeys(map(str.strip, header)) if cell]


def _text(source: Source, name: str | None, part: str) -> tuple[str, str]:
    name = name_of(source, name)
    data = read_bytes(source, name, MAX_MEGABYTES)
    for _ in range(2):  # Kaggle's download is a zip of zips
        if data.startswith(b"PK\x03\x04"):
            data, name = _unzip(data, name, part)
    return decode(data, name), name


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


def _unwrapped(records: Iterator[Record], part: str) -> Iterator[Record]:
    """Look inside an object that is no dish but holds a list of them: {"recipes": [...]}."""
    for place, record in records:
        fields = record if isinstance(record, dict) else {}
        lists = [key for key, value in fields.items() if _is_list_of_dishes(value)]
        lists = [key for key in lists if key.lower().startswith(part.lower())] or lists
        if len(lists) > 1:
            raise InputError(
                f"{place}: there are dishes under each of {quoted(lists)}. "
                f'Keep one list (part="{lists[0]}").'
            )
        if not lists:
            yield place, record
        for number, dish in enumerate(fields[lists[0]] if lists else (), start=1):
            yield f'{place.rpartition(", line ")[0]}, "{lists[0][:40]}", dish {number}', dish


def _is_list_of_dishes(value: object) -> bool:
    first = value[0] if isinstance(value, list) and value else None
    return isinstance(first, dict) and "ingredients" in (key.strip().casefold() for key in first)
