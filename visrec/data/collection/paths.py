"""Classes and sides as folders and file names give them: train/cat/1.jpg, coast_test2.jpg."""

import re
import string
from collections import Counter, defaultdict
from dataclasses import dataclass
from pathlib import PurePosixPath

SIDE = r"(?P<side>train|test|val)(?:ing|id|idation)?"
SIDE_FOLDER = re.compile(
    rf"(?:(?P<rest>.+?)[ _-])?{SIDE}(?:[ _-]?(?:set|data|images|pictures|photos|\d+))?", re.I
)
SIDE_LAST = re.compile(r"(?P<rest>.*?)(?<![^\W\d_])(?P<side>train|test)(?:ing)?[\W_\d]*", re.I)
SIDE_FIRST = re.compile(r"(?P<side>train|test)(?:ing)?[ _.-]+(?P<rest>.+)", re.I)
COPY_MARKS = re.compile(r"(?:\s*\(\d+\)|[ _-]+copy(?: \d+)?)+$", re.I)
PERSON_AND_POSE = re.compile(r"([^\W\d_]+\d+)\.[^\W\d_]+")  # as in the Yale faces: subject01.happy
CAMERA_NAME = re.compile(
    r"(?:img|image|dsc[nf]?|pxl|photo|pic|picture|screenshot|screen shot|whatsapp image|win)"
    r"(?:[ _-]*e?\d.*)?|[\W_\d]*",
    re.I,
)


@dataclass
class Clue:
    """What is known so far about one picture. An empty label or side is not known."""

    name: str
    folders: tuple[str, ...]
    stem: str
    side: str = ""
    label: str = ""
    origin: str = ""
    problem: str = ""


def read_paths(names: list[str]) -> list[Clue]:
    """The label and side of each picture, as far as its path tells them."""
    paths = [PurePosixPath(name) for name in names]
    clues = [
        Clue(name, path.parent.parts, path.stem) for name, path in zip(names, paths, strict=True)
    ]
    _drop_wrappers(clues)
    _take_sides_from_folders(clues)
    _take_sides_from_names(clues)
    _drop_wrappers(clues)
    _set_aside_other_sets(clues)
    _take_labels([clue for clue in clues if not clue.problem])
    return clues


def _drop_wrappers(clues: list[Clue]) -> None:
    """Remove outer folders that hold all the other folders, as a zip's top folder does."""
    while len({clue.folders[0] for clue in clues if clue.folders}) == 1:
        if all(len(clue.folders) <= 1 for clue in clues):
            return
        for clue in clues:
            clue.folders = clue.folders[1:]


def _take_sides_from_folders(clues: list[Clue]) -> None:
    """A folder called train is a side only if there is a test side too: it may hold locomotives."""
    found = []
    for clue in clues:
        for depth, folder in enumerate(clue.folders):
            if match := SIDE_FOLDER.fullmatch(folder):
                found.append((clue, depth, match["side"].lower(), match["rest"]))
                break
    sides = {side for _, _, side, _ in found}
    if "train" not in sides or sides == {"train"}:
        found = [entry for entry in found if entry[2:] == ("test", None)]
        if len(found) == len(clues):
            return
    held_out = "test" if "test" in sides else "val"
    for clue, depth, side, rest in found:
        outer, folder, inner = clue.folders[:depth], clue.folders[depth], clue.folders[depth + 1 :]
        if len(inner) > 1 and inner[0] == folder:  # Windows unzips train.zip as train/train/
            inner = inner[1:]
        clue.folders = (*outer, *([rest] if rest else []), *inner)
        clue.side = "test" if side == held_out else "train"


def _take_sides_from_names(clues: list[Clue]) -> None:
    """As in coast_train1 or train_coast1, if every name is so or a class gets both sides by it."""
    for pattern, counter in ((SIDE_LAST, "_0"), (SIDE_FIRST, "")):  # so s1_train2 keeps its 1
        marked = {
            clue.name: (match["side"].lower(), match["rest"] + counter)
            for clue in clues
            if (match := pattern.fullmatch(COPY_MARKS.sub("", clue.stem)))
        }
        labels = defaultdict(set)
        for clue in clues:
            side, stem = marked.get(clue.name, ("train", clue.stem))
            labels[side].add(_label_in_name(stem).casefold())
        if len(marked) == len(clues) or labels["train"] & labels["test"]:
            for clue in clues:
                side, clue.stem = marked.get(clue.name, ("", clue.stem))
                clue.side = clue.side or side
            return


def _set_aside_other_sets(clues: list[Clue]) -> None:
    """If one folder alone holds a whole task, with classes and sides, the others are no part."""
    sides = defaultdict(set)
    for clue in clues:
        sides[clue.folders, _label_in_name(clue.stem)].add(clue.side)
    complete = Counter(
        folders for (folders, label), seen in sides.items() if label and {"train", "test"} <= seen
    )
    tasks = [folders for folders, classes in complete.items() if classes > 1]
    if len(tasks) != 1 or not tasks[0]:
        return
    for clue in clues:
        if clue.folders != tasks[0]:
            clue.problem = (
                f"It is outside {tasks[0][-1]}, whose file names give classes and a split of "
                "their own. Move it there to use it."
            )


def _take_labels(clues: list[Clue]) -> None:
    """A folder a class if there are several folders, or if the names tell no classes apart."""
    folders = {clue.folders[0] for clue in clues if clue.folders}
    in_names = {label for clue in clues if len(label := _label_in_name(clue.stem)) > 1}
    has_strays = any(not clue.folders for clue in clues)
    by_folder = len(folders) > 1 or (len(folders) == 1 and len(in_names) < 2 and not has_strays)
    folded = {folder.casefold() for folder in folders}
    for clue in clues:
        label = _label_in_name(clue.stem)
        if clue.folders and (by_folder or not label):
            clue.label, clue.origin = clue.folders[0].strip(), "folder names"
        elif not by_folder or label.casefold() in folded:
            clue.label, clue.origin = label, "file names"


def _label_in_name(stem: str) -> str:
    """The class in a file name: mug in mug_03, person01 in person01_12, none in IMG_5195."""
    stem = COPY_MARKS.sub("", stem)
    posed = PERSON_AND_POSE.fullmatch(stem)
    label = posed[1] if posed else stem.rstrip(string.digits).strip(" _.-")
    is_numbered_class = label.isdigit() and len(label) <= 3
    return "" if CAMERA_NAME.fullmatch(label) and not is_numbered_class else label
