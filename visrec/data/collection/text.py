"""The text files that describe a collection: five-line sidecars, and lists such as train.txt."""

import re
import unicodedata
from typing import Literal, NamedTuple

from visrec.data.arrays import Corners
from visrec.data.collection.files import Member, clean_path, is_picture
from visrec.data.files import MEGABYTE
from visrec.data.images import SUFFIXES
from visrec.data.tables import decode, separator_of, split_line
from visrec.errors import InputError

BoxFormat = Literal["corners", "xywh", "ignore"]

MAX_TEXT_BYTES = 5_000_000
MAX_LINE = 1_000
SUFFIX = "|".join(re.escape(suffix) for suffix in sorted(SUFFIXES))
PATH_AND_REST = re.compile(rf"(.*?(?:{SUFFIX}))([\s,;|\"'].*)?", re.IGNORECASE)
PADDING = " \t,;|\"'"
FIELD_NAME = re.compile(r"^(?:object(?: name)?|name|class|label|keywords)\s*[:=]\s*", re.I)
LABEL_HEADERS = ("label", "class", "category", "object", "person")
NUMBER = r"-?\d{1,9}(?:\.\d*)?"
BOX_WORDS = r"\b(?:bounding|b?box|left|top|right|bottom|[xy][012]?|width|height|w|h|px)\b"


class Sidecar(NamedTuple):
    """What a picture's own text file says about it."""

    label: str
    keywords: tuple[str, ...]
    box: Corners | None


class Listed(NamedTuple):
    """One line of a list: a picture's path and its label, which may be empty."""

    path: str
    label: str


def read_lines(file: Member) -> list[str]:
    """The lines that hold something, without the padding that spreadsheets add."""
    if file.size > MAX_TEXT_BYTES:
        raise InputError(f"{file.name} is over {MAX_TEXT_BYTES // MEGABYTE} MB. Shorten it.")
    try:
        data = file.read()
    except InputError as error:
        raise InputError(f"{file.name} cannot be read. {error}") from error
    text = decode(data, file.name)
    lines = unicodedata.normalize("NFC", text).splitlines()
    tidied = (line[:MAX_LINE].strip().strip(" \t,;|") for line in lines)
    return [line for line in tidied if line.strip(PADDING)]


def parse_sidecar(lines: list[str], stem: str, box_format: BoxFormat) -> Sidecar | None:
    """File name, object name, keywords, box, comments; None if the text is something else.

    Blank lines carry no meaning, so a missing line is told by what the next one looks like.
    """
    lines = [FIELD_NAME.sub("", line.strip(PADDING)) for line in lines]
    starts = [
        index
        for index, line in enumerate(lines[:-1])
        if PATH_AND_REST.fullmatch(line) or (index == 0 and line.casefold() == stem.casefold())
    ]
    if not starts:
        return None
    label, *rest = lines[starts[0] + 1 :]
    if len(_box_numbers(label)) == 4:
        raise InputError("It has no object name. Write one on the second line.")
    keywords: list[str] = []
    if rest and not _box_numbers(rest[0]):
        keywords = re.findall(r"\w[\w-]*", rest.pop(0).lower())
    box = None if box_format == "ignore" else _find_box(rest, box_format)
    return Sidecar(label, tuple(keywords), box)


def parse_list(lines: list[str]) -> tuple[list[Listed], list[str]]:
    """The `path label` lines, and the lines below the first of them that name no picture.

    Under a header that names a label column, the columns may come in any order.
    """
    listed: list[Listed] = []
    unclear = []
    label_column = None  # counted from the right: a row number on the left may have no header
    separator = "\t"
    for line in lines:
        line = re.sub(r'^"([^"]*)"$', r"\1", line)  # a spreadsheet took the line for one cell
        match = PATH_AND_REST.fullmatch(line)
        if match and not line.startswith("#"):
            rest = re.sub(r"\s# .*", "", match[2] or "").lstrip("\"'")
            after = _cells(rest, separator_of(line, is_picture))
            path, label = match[1].lstrip(PADDING), next(filter(None, after), "")
            cells = _cells(line, separator)
            if label_column is not None and len(cells) >= max(2, -label_column):
                path, label = next(filter(is_picture, cells), path), cells[label_column]
            listed.append(Listed(clean_path(path), " ".join(label.split())))
        elif not listed:
            tried = separator_of(line, _is_label_heading)
            headings = _cells(line, tried)
            if named := [index for index, cell in enumerate(headings) if _is_label_heading(cell)]:
                label_column, separator = named[0] - len(headings), tried
        elif not line.startswith("#"):
            unclear.append(line)
    return listed, unclear


def label_first(text: str) -> Listed:
    """Read a line that ends in a picture's path the other way around: `label path`."""
    cells = _cells(text, separator_of(text, is_picture))
    label, *rest = cells if len(cells) > 1 else text.split(maxsplit=1)
    return Listed(rest[-1] if rest else "", label)


def _cells(line: str, separator: str) -> list[str]:
    """Split at one kind of separator, so that the others can be part of a label."""
    return [cell.strip(PADDING) for cell in split_line(line, separator)]


def _is_label_heading(cell: str) -> bool:
    return cell.lower() in LABEL_HEADERS


def _box_numbers(line: str) -> list[float]:
    """The numbers on a line that holds nothing else, apart from names such as `left=`."""
    bare = re.sub(BOX_WORDS, " ", line.lower())
    if re.search(r"[^\W\d]", bare):
        return []
    return [float(number) for number in re.findall(NUMBER, bare)]


def _find_box(lines: list[str], box_format: BoxFormat) -> Corners | None:
    """The box among the lines after the keywords; a comment alone means the whole picture."""
    for line in lines:
        if len(numbers := _box_numbers(line)) == 4:
            if max(numbers) <= 1 and any(number % 1 for number in numbers):
                raise InputError(f'Its box, "{line[:60]}", is in fractions. Write it in pixels.')
            left, top, right, bottom = numbers
            if box_format == "xywh":
                right, bottom = left + right, top + bottom
            return round(left), round(top), round(right), round(bottom)
    if lines and (_box_numbers(lines[0]) or len(re.findall(NUMBER, lines[0])) >= 3):
        raise InputError(f'Its box, "{lines[0][:60]}", is not four numbers. Write: 10 20 110 220.')
    return None
