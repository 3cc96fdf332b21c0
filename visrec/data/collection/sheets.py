"""Lists and sheets of file names and labels, as people type them and as labeling tools export."""

import posixpath
import re
from collections import defaultdict
from collections.abc import Callable
from typing import NamedTuple
from urllib.parse import unquote

from visrec.data.collection.choices import Choices, some
from visrec.data.collection.files import PATH_AND_REST, clean_path, is_picture, stem_of
from visrec.data.collection.paths import Clue, side_in
from visrec.data.collection.sidecars import EDGE, PADDING
from visrec.data.tables import parse_number, separator_of, split_line

FILE = re.compile(r"(?:file|image|img|picture|photo)?(?:name|path|file|id|url)?")
LABEL = re.compile(r"(?:label|class|category|object|person|choice|kind|target)(?:s|es|name|id)?")
SPLIT = re.compile(r"split|(?:sub|data)?set|side|partition|usage")
NO_LABEL = re.compile(rf"{EDGE}|.*(?:width|height|size)|(?:image)?id|index|idx|row|no|unnamed\d*|")
JSON_LABEL = re.compile(r'.*?"(?:\w*labels|choices)": *\["(.*?)".*')  # Label Studio's cells

Find = Callable[[str], Clue | None]


class Listed(NamedTuple):
    """One row of a sheet. Its label and side may be empty."""

    path: str
    label: str
    side: str
    numbers: dict[str, float]  # by heading, which may name a box


class PictureFinder:
    """Finds the picture that a sheet means, from whichever folder, with or without its suffix."""

    def __init__(self, clues: list[Clue]) -> None:
        self.by_name = {key.casefold(): c for c in clues for key in (stem_of(c.name), c.name)}
        self.by_ending: dict[str, list[Clue]] = defaultdict(list)
        for clue in clues:
            for ending in {*_endings(clue.name), *_endings(stem_of(clue.name))}:
                self.by_ending[ending].append(clue)

    def find(self, sheet: str, path: str) -> Clue | None:
        endings, folder = _endings(clean_path(path)), posixpath.dirname(sheet).casefold()
        for ending in endings:
            if clue := self.by_name.get(posixpath.join(folder, ending)):
                return clue
        found = self.by_ending.get(endings[0], [])
        if not found and re.match(r"/|\w+:", path):  # Label Studio puts a code before the name
            found = self.by_ending.get(re.sub("^[0-9a-f]{8}-", "", unquote(endings[-1])), [])
            found = found or self.by_ending.get(endings[-1], [])
        if len(found) > 1:
            found = [c for c in found if c.side and c.side == side_of_sheet(sheet)]
        return found[0] if len(found) == 1 else None


def side_of_sheet(name: str) -> str:
    """Windows hides extensions, so people type a second one: train.txt.txt."""
    stem = re.sub(r"[ _-]labels$|^labels[ _-]", "", posixpath.basename(name).split(".")[0].lower())
    return side_in(stem)[0]


def read_sheet(name: str, lines: list[str], find: Find, choices: Choices) -> list[Listed]:
    """The rows from the first that names a picture. A title is not among them."""
    header, rows = _split(lines, find)
    if not rows:
        return []
    width = max(map(len, [header, *rows]))
    if header and all(len(row) == len(header) + 1 for row in rows) and not find(rows[0][0]):
        header = ["", *header]  # row numbers may have no heading
    has_header = bool(header)
    header += [f"column {number + 1}" for number in range(len(header), width)]
    columns = {h: [(row[at:] or [""])[0] for row in rows] for at, h in enumerate(header)}

    def names_pictures(heading: str) -> tuple[bool, bool, int]:
        found = {cell for cell in set(columns[heading]) if find(cell)}
        is_headed = bool(found and _key(heading) and FILE.fullmatch(_key(heading)))
        return any(map(is_picture, found)), is_headed, len(found)

    paths = columns.pop(path_heading := max(columns, key=names_pictures))
    beside = [] if has_header else header[header.index(path_heading) + 1 :][:1]
    usual = [h for h in beside if parse_number(columns[h][0]) is None]
    usual += [h for h in columns if _key(h) in ("label", "class", "classname")]
    sides = [""] * len(rows)
    for heading, cells in list(columns.items()):
        named = [side_in(cell)[0] for cell in cells]
        is_sides = all(named) and "test" in named and not LABEL.fullmatch(_key(heading))
        if is_sides or (any(named) and SPLIT.fullmatch(_key(heading))):
            sides = named
            del columns[heading]
    labels = _labels(name, columns, usual, choices) or [""] * len(rows)
    edges = {_key(h): cells for h, cells in columns.items() if re.fullmatch(EDGE, _key(h))}
    numbers = [
        {edge: n for edge, cells in edges.items() if (n := parse_number(cells[at])) is not None}
        for at in range(len(rows))
    ]
    return list(map(Listed, paths, labels, sides, numbers))


def _labels(
    name: str, columns: dict[str, list[str]], usual: list[str], choices: Choices
) -> list[str]:
    """The column that is named as the label, or the only one that could be, or one-hot columns."""
    columns = {h: cells for h, cells in columns.items() if any(cells)}
    able = [h for h in columns if not NO_LABEL.fullmatch(_key(h))]
    if len(able) > 1 and not usual:
        rows = list(zip(*(columns[h] for h in able), strict=True))
        if all(set(row) <= {"0", "1", "0.0", "1.0"} for row in rows):
            return [" and ".join(h for h, c in zip(able, r, strict=True) if float(c)) for r in rows]
    named = [h for h in able if LABEL.fullmatch(_key(h))]
    able = [h for h in named if not _key(h).endswith("id")] or named or able
    if not named:
        able = [h for h in able if h in usual or 1 < len(set(columns[h])) < len(columns[h])] or able
    if not able:
        return []
    asked = choices.given.get("label_column")
    able += [asked] if asked in columns and asked not in able else []
    if len(able) > 1:
        question, readings = (
            f"Which column of {name} is the class?",
            {h: f"{h}: {some(columns[h])}" for h in able},
        )
        able = [
            choices.decide("label_column", question, readings, usual[0] if len(usual) == 1 else "")
        ]
    return [" ".join(JSON_LABEL.sub(r"\1", cell).split()) for cell in columns[able[0]]]


def has_label_heading(lines: list[str]) -> bool:
    return any(LABEL.fullmatch(_key(cell)) for line in lines[:5] for cell in _as_header(line)[0])


def _as_header(line: str) -> tuple[list[str], str]:
    """A header's cells and separator. Below one of two words, a label may hold spaces."""
    line = re.sub(r"(?<=\w) (?=name|path)", "_", line.lstrip("# "))
    for mark in separator_of(line, _is_heading), " ":
        cells = [cell.strip(PADDING) for cell in split_line(line, mark)]
        if len(cells) > 1 and (all if mark == " " else any)(map(_is_heading, cells)):
            return cells, "" if mark == " " and len(cells) == 2 else mark
    return [], ""


def _split(lines: list[str], find: Find) -> tuple[list[str], list[list[str]]]:
    """The header, if there is one, and the rows below it and below any title."""
    header: list[str] = []
    rows: list[list[str]] = []
    separator = ""
    for line in lines:
        line = re.sub(r"\s# .*", "", re.sub(r'^"([^"]*)"$', r"\1", line))  # taken for one cell
        cells = _cells(line, separator, find)
        if rows or any(
            is_picture(cell) or (find(cell) and not _is_heading(cell)) for cell in cells
        ):
            rows += [cells] if cells != header and not line.startswith("#") else []
        elif (found := _as_header(line))[0]:
            header, separator = found
    return header, rows


def _cells(line: str, separator: str, find: Find) -> list[str]:
    """Split at one kind of separator, so that the others can be part of a label."""
    mark = separator or separator_of(line, lambda cell: is_picture(cell) or bool(find(cell)))
    cells = list(split_line(line, mark))
    if len(cells) < 2 and not find(bare := line.strip(PADDING)):
        match = PATH_AND_REST.fullmatch(bare)
        words = bare.split(maxsplit=1)
        if match and match[2]:
            cells = list(match.groups())
        elif any(map(find, words)):
            cells = words
    return [cell.strip(PADDING) for cell in cells]


def _is_heading(cell: str) -> bool:
    key = _key(cell)
    return bool(key) and any(kind.fullmatch(key) for kind in (FILE, LABEL, SPLIT, NO_LABEL))


def _key(heading: str) -> str:
    return re.sub(r"[\W_]", "", heading.casefold())


def _endings(path: str) -> list[str]:
    """a/b/c.jpg, b/c.jpg and c.jpg."""
    parts = path.casefold().split("/")[-20:]
    return ["/".join(parts[start:]) for start in range(len(parts))]
