"""Which class and side each picture has: sheets overrule sidecars, and sidecars overrule paths."""

import posixpath
import re
from collections import Counter, defaultdict
from functools import cache, partial
from typing import NamedTuple

from visrec.data.collection.choices import Choices
from visrec.data.collection.files import TEXT_SUFFIXES, Member, is_picture, read_lines, stem_of
from visrec.data.collection.paths import Clue, take_labels, take_sides
from visrec.data.collection.sheets import (
    Listed,
    PictureFinder,
    has_label_heading,
    read_sheet,
    side_of_sheet,
)
from visrec.data.collection.sidecars import apply_sidecar, named_box
from visrec.errors import InputError

NO_CLASS = "It has no class. Put it in a folder named after its class, or name it like mug_1.jpg."
NO_SIDECAR = "It is not a sidecar: picture's file name, object name, keywords, box, comments."
NO_SHEET = 'It is no sidecar, nor a list like "a.jpg mug" or a sheet with a column headed "label".'
NO_ZIP = "It is a damaged zip, or a zip inside the collection. Unpack it first."

Row = tuple[str, Listed, Clue | None]  # with its sheet's name, and its picture


class Skipped(NamedTuple):
    """A file that was left out, and why."""

    name: str
    reason: str


def read_layout(files: dict[str, Member], choices: Choices) -> tuple[list[Clue], list[Skipped]]:
    """Label the pictures; every other file is either used for that or listed as skipped."""
    clues, by_stem = [], defaultdict(list)
    for name in (name for name, file in files.items() if file.is_picture):
        *folders, stem = stem_of(name).split("/")
        clues.append(Clue(name, tuple(folders), stem))
        for key in {name.casefold(), stem_of(name).casefold()}:
            by_stem[key].append(clues[-1])
    take_sides(clues)

    finder, skipped = PictureFinder(clues), []
    rows: list[Row] = []
    for name, file in files.items():
        stem, suffix = posixpath.splitext(name.casefold())
        stem = stem.removesuffix(suffix)  # Windows hides extensions, so people type a second one
        if suffix == ".txt" and stem in by_stem:
            if not _use_sidecar(file, posixpath.basename(stem), by_stem[stem], choices):
                skipped.append(Skipped(name, NO_SIDECAR))
        elif suffix in TEXT_SUFFIXES:
            rows += (found := _rows_of(file, finder, clues, choices))
            skipped += [] if found else [Skipped(name, NO_SHEET)]
        elif not file.is_picture:
            skipped.append(Skipped(name, NO_ZIP if suffix == ".zip" else "It is not a picture."))
    listed_in = _use_rows(rows, skipped, choices)
    _label_the_rest([clue for clue in clues if not clue.problem], choices)
    _settle_unlisted(clues, listed_in)

    spelling: dict[str, str] = {}
    for label, _ in Counter(clue.label for clue in clues).most_common():
        spelling.setdefault(class_key(label), label)
    held_out = (
        "test" if any(c.side == "test" and c.label and not c.problem for c in clues) else "val"
    )
    for clue in clues:
        clue.label = spelling[class_key(clue.label)]
        clue.side = "test" if clue.side == held_out else "train"
        clue.problem = clue.problem or ("" if clue.label else NO_CLASS)
    skipped += [Skipped(clue.name, clue.problem) for clue in clues if clue.problem]
    return [clue for clue in clues if not clue.problem], skipped


def class_key(label: str) -> str:
    """Mug and mug are one class, as are 01 and a spreadsheet's 1.0. The letters A and a differ."""
    if number := re.fullmatch(r"0*(\d+)(?:\.0+)?", label):
        return number[1]
    return label.casefold() if len(label) > 1 else label


def _use_sidecar(file: Member, stem: str, clues: list[Clue], choices: Choices) -> bool:
    try:
        return all(apply_sidecar(read_lines(file), clue, stem, choices) for clue in clues)
    except InputError as error:
        for clue in clues:
            clue.problem = f"Its sidecar, {posixpath.basename(file.name)}, cannot be used. {error}"
        return True


def _rows_of(file: Member, finder: PictureFinder, clues: list[Clue], choices: Choices) -> list[Row]:
    """A text that does not call itself labels may be credits or notes, so class folders beat it."""
    name = posixpath.basename(file.name).lower()
    is_labels = bool(side_of_sheet(name) or re.search("label|class|annot|split", name))
    try:
        lines = [] if "submission" in name else read_lines(file)  # Kaggle's holds made-up labels
    except InputError:
        if is_labels or name.endswith("sv"):
            raise
        return []
    has_header = has_label_heading(lines)
    is_labels = is_labels or has_header
    if not is_labels and len({clue.folders for clue in clues}) > 1:
        return []
    find = cache(partial(finder.find, file.name))
    rows = [(file.name, r, find(r.path)) for r in read_sheet(file.name, lines, find, choices)]
    if has_suffixes := any(is_picture(row.path) for _, row, _ in rows):  # then `b` is not b.png
        rows = [
            (s, row, c if c and is_picture(row.path) == is_picture(c.name) else None)
            for s, row, c in rows
        ]
    labels = [row.label for _, row, clue in rows if clue and (row.label or row.side)]
    is_key = not (has_header or side_of_sheet(name) or has_suffixes)  # such as `1 mug`, `2 pen`
    if is_labels and not is_key:
        return rows if labels or side_of_sheet(name) else []
    return rows if len(labels) > max(len(set(labels)), len(clues) / 2) else []


def _use_rows(rows: list[Row], skipped: list[Skipped], choices: Choices) -> dict[str, str]:
    """Gives each listed picture's sheet. Training rows come first, so none is tested as well."""
    listed_in: dict[str, str] = {}
    sides_given = set()
    rows = [(s, row._replace(side=row.side or side_of_sheet(s)), clue) for s, row, clue in rows]
    for sheet, row, clue in sorted(
        rows, key=lambda r: ("train", "val", "test", "").index(r[1].side)
    ):
        if clue is None and not is_picture(row.path):
            skipped.append(Skipped(sheet, f'The line with "{row.path[:80]}" names no picture.'))
        elif clue is None:
            reason = f"{sheet} lists it, but no single picture has that path."
            skipped.append(Skipped(row.path, reason))
        elif listed_in.get(clue.name) == sheet or (row.side and clue.name in sides_given):
            reason = f"{sheet} repeats it; the first line in {listed_in[clue.name]} counts."
            skipped.append(Skipped(row.path, reason))
        else:
            listed_in[clue.name], clue.side = sheet, row.side or clue.side
            sides_given |= {clue.name} if row.side else set()
            if row.label and clue.origin != "the lists":
                clue.label, clue.origin = row.label, "the lists"
            try:
                clue.box = named_box(row.numbers, choices) or clue.box
            except InputError as error:
                clue.problem = str(error)
    return listed_in


def _label_the_rest(clues: list[Clue], choices: Choices) -> None:
    """Where text files name the classes, a picture that they leave out starts none by its name."""
    known = {class_key(clue.label) for clue in clues if clue.label}
    rest = [clue for clue in clues if not clue.label]
    by_lists = any(clue.origin == "the lists" for clue in clues)
    if not by_lists and 2 * len(rest) > len(clues):
        written = [(clue, clue.label, clue.origin) for clue in clues if clue.label]
        take_labels(clues, choices)
        for clue, label, origin in written:
            clue.label, clue.origin = label, origin
        return
    are_classes = not by_lists and any(c.label and c.label == c.folder for c in clues)
    for clue in rest:
        if folder := next((f for f in clue.folders if are_classes or class_key(f) in known), ""):
            clue.label, clue.origin = folder, "folder names"
        elif class_key(clue.named) in known:
            clue.label, clue.origin = clue.named, "file names"


def _settle_unlisted(clues: list[Clue], listed_in: dict[str, str]) -> None:
    """With one side listed, the other pictures of its classes form the other; with both, none."""
    sides = {clue.side for clue in clues if clue.name in listed_in}
    sheets = " or ".join(sorted(set(listed_in.values())))
    for clue in clues if listed_in else ():
        if clue.name in listed_in:
            if not clue.label:
                clue.problem = f"Its line in {listed_in[clue.name]} has no label. Add one."
        elif len(sides - {""}) > 1 or not clue.label:
            clue.problem = clue.problem or f"It is not in {sheets}."
        elif "" not in sides:
            clue.side = "test" if sides == {"train"} else "train"
