"""Which class and side each picture has: lists overrule sidecars, and sidecars overrule paths."""

import posixpath
import re
from collections import Counter, defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from visrec.data.collection.files import Member, is_picture
from visrec.data.collection.paths import SIDE_FOLDER, Clue, read_paths
from visrec.data.collection.text import (
    BoxFormat,
    Sidecar,
    label_first,
    parse_list,
    parse_sidecar,
    read_lines,
)
from visrec.errors import InputError

NO_CLASS = "It has no class. Put it in a folder named after its class, or name it like mug_1.jpg."


class Skipped(NamedTuple):
    """A file that was left out, and why."""

    name: str
    reason: str


@dataclass
class Labeling:
    """Everything that can be known without opening a picture."""

    clues: dict[str, Clue]
    sidecars: dict[str, Sidecar] = field(default_factory=dict)
    skipped: list[Skipped] = field(default_factory=list)


def read_layout(files: dict[str, Member], box_format: BoxFormat) -> Labeling:
    """Label the pictures; every other file is either used for that or listed as skipped."""
    layout = Labeling({clue.name: clue for clue in read_paths(list(filter(is_picture, files)))})
    by_stem = defaultdict(list)
    for name, clue in layout.clues.items():
        by_stem[posixpath.splitext(name)[0].casefold()].append(clue)
        by_stem[name.casefold()].append(clue)

    lists = []
    for name, file in files.items():
        stem, suffix = posixpath.splitext(name.casefold())
        stem = stem.removesuffix(suffix)  # Windows hides extensions, so people type a second one
        side = SIDE_FOLDER.fullmatch(posixpath.basename(stem).removesuffix("_list"))
        if suffix == ".txt" and stem in by_stem:
            _apply_sidecar(layout, file, stem, by_stem[stem], box_format)
        elif suffix in (".txt", ".csv", ".tsv") and side:
            lists.append((file, side["side"]))
        elif name not in layout.clues:
            layout.skipped.append(Skipped(name, _why_unused(suffix)))

    _distrust_odd_names(layout)
    _apply_lists(layout, lists)
    _unify_spelling(list(layout.clues.values()))
    for clue in list(layout.clues.values()):
        if clue.problem or not clue.label:
            layout.skipped.append(Skipped(clue.name, clue.problem or NO_CLASS))
            del layout.clues[clue.name]
    return layout


def given_layout(files: dict[str, Member], labels: Mapping[str, str]) -> Labeling:
    """The layout when the caller names each picture's class."""
    clues = {
        name: Clue(name, (), "", label=labels[name], origin="the names you gave")
        for name in files
        if name in labels
    }
    return Labeling(clues, skipped=[Skipped(name, NO_CLASS) for name in files if name not in clues])


def _why_unused(suffix: str) -> str:
    if suffix == ".txt":
        return "No picture has the same name, so it is not a sidecar."
    if suffix in (".csv", ".tsv"):
        return "A list of labels is read only if it is named train or test, as in train.csv."
    if suffix == ".zip":
        return "It is a damaged zip, or a zip inside the collection. Unpack it first."
    return "It is not a picture."


def _apply_sidecar(
    layout: Labeling, file: Member, stem: str, clues: list[Clue], box_format: BoxFormat
) -> None:
    try:
        sidecar = parse_sidecar(read_lines(file), posixpath.basename(stem), box_format)
    except InputError as error:
        for clue in clues:
            clue.problem = f"Its sidecar, {posixpath.basename(file.name)}, cannot be used. {error}"
        return
    if sidecar is None:
        reason = "It is not a sidecar: picture's file name, object name, keywords, box, comments."
        layout.skipped.append(Skipped(file.name, reason))
        return
    for clue in clues:
        clue.label, clue.origin, clue.problem = sidecar.label, "sidecar files", ""
        layout.sidecars[clue.name] = sidecar


def _distrust_odd_names(layout: Labeling) -> None:
    """Where sidecars name the classes, a picture that lacks one does not start a class by name."""
    known = {sidecar.label.casefold() for sidecar in layout.sidecars.values()}
    mostly_sidecars = 2 * len(layout.sidecars) >= len(layout.clues)
    folders_are_classes = len({clue.folders[:1] for clue in layout.clues.values()}) > 1
    for clue in layout.clues.values():
        is_class_folder = folders_are_classes and clue.origin == "folder names"
        if mostly_sidecars and not is_class_folder and clue.label.casefold() not in known:
            clue.label = ""


def _apply_lists(layout: Labeling, lists: list[tuple[Member, str]]) -> None:
    """Training lists come first, so that a picture named on both sides is never tested."""
    held_out = "test" if any(side == "test" for _, side in lists) else "val"
    finder = _PictureFinder(layout.clues)
    listed_in: dict[str, str] = {}
    for file, side in sorted(lists, key=lambda entry: entry[1] == held_out):
        entries, unclear = parse_list(read_lines(file))
        if not entries:
            layout.skipped.append(Skipped(file.name, "No line is like: images/cat1.jpg cat"))
        for line in unclear:
            layout.skipped.append(Skipped(file.name, f'The line "{line[:80]}" names no picture.'))
        folder = posixpath.dirname(file.name)
        for path, label in entries:
            clue = finder.find(path, folder)
            if clue is None and not label:
                turned = label_first(path)
                clue, label = finder.find(turned.path, folder), turned.label
            if clue is None:
                reason = f"{file.name} lists it, but no single picture has that path."
                layout.skipped.append(Skipped(path, reason))
            elif clue.name in listed_in:
                reason = f"{file.name} repeats it; the line in {listed_in[clue.name]} counts."
                layout.skipped.append(Skipped(path, reason))
            else:
                listed_in[clue.name] = file.name
                clue.side = "test" if side == held_out else "train"
                if label:
                    clue.label, clue.origin = label, "the lists"
    if listed_in:
        _settle_unlisted(layout, listed_in)


def _settle_unlisted(layout: Labeling, listed_in: dict[str, str]) -> None:
    """With one list, the other pictures of its classes form the other side; with both, none."""
    listed = [layout.clues[name] for name in listed_in]
    sides = {clue.side for clue in listed}
    labels = {clue.label for clue in listed if clue.origin == "the lists"}
    reason = f"It is not in {' or '.join(sorted(set(listed_in.values())))}."
    for name, clue in layout.clues.items():
        has_foreign_label = bool(labels) and clue.label not in labels
        if name in listed_in:
            if has_foreign_label:
                clue.problem = f"Its line in {listed_in[name]} has no label. Add one."
        elif len(sides) == 2 or has_foreign_label:
            clue.problem = reason
        else:
            clue.side = "test" if sides == {"train"} else "train"


class _PictureFinder:
    """Finds the picture that a list means, from whichever folder the list was written."""

    def __init__(self, clues: dict[str, Clue]) -> None:
        self.by_name = {name.casefold(): clue for name, clue in clues.items()}
        self.by_ending: dict[str, list[Clue]] = defaultdict(list)
        for name, clue in self.by_name.items():
            for ending in _endings(name):
                self.by_ending[ending].append(clue)

    def find(self, path: str, list_folder: str) -> Clue | None:
        for ending in _endings(path):
            if clue := self.by_name.get(posixpath.join(list_folder, ending).casefold()):
                return clue
        candidates = self.by_ending.get(path.casefold(), [])
        return candidates[0] if len(candidates) == 1 else None


def _endings(path: str) -> list[str]:
    """a/b/c.jpg, b/c.jpg and c.jpg."""
    parts = path.split("/")[-20:]
    return ["/".join(parts[start:]) for start in range(len(parts))]


def _unify_spelling(clues: list[Clue]) -> None:
    """Mug and mug are one class, under the commoner spelling."""
    spelling: dict[str, str] = {}
    for label, _ in Counter(clue.label for clue in clues).most_common():
        spelling.setdefault(class_key(label), label)
    for clue in clues:
        clue.label = spelling[class_key(clue.label)]


def class_key(label: str) -> str:
    """A spreadsheet turns 01 into 1 or 1.0, which is the same class. The letters A and a differ."""
    if number := re.fullmatch(r"0*(\d+)(?:\.0+)?", label):
        return number[1]
    return label.casefold() if len(label) > 1 else label
