"""Classes and sides as folders and file names give them: train/cat/1.jpg, coast_test2.jpg."""

import re
import string
from collections import Counter, defaultdict
from dataclasses import dataclass

from visrec.data.arrays import Corners
from visrec.data.collection.choices import Choices, some

SIDE_WORD = re.compile(
    r"(?:(?P<rest>.+?)[ _-])??(?:(?P<train>train(?:ing)?|modell?ed)|(?P<val>val(?:id|idation)?)"
    r"|(?P<test>test(?:ing)?|(?:un|non|not)[ _-]?modell?ed))"
    r"(?:[ _-]?(?:set|data|images|pictures|photos|objects|faces|list|\d+))?",
    re.I,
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
EXPRESSION = re.compile(r"smil[ei]|neutral", re.I)
VIEW = re.compile(
    r"\w?|\d+|front|back|side|top|left|right|view|shot|frame|sample|neutral|smil\w+|happy|sad", re.I
)


@dataclass
class Clue:
    """What is known so far about one picture. An empty label or side is not known."""

    name: str
    folders: tuple[str, ...]  # without those that only wrap the set or name a side
    stem: str
    side: str = ""
    label: str = ""
    origin: str = ""
    problem: str = ""
    keywords: tuple[str, ...] = ()
    box: Corners | None = None

    @property
    def folder(self) -> str:
        return self.folders[0].strip() if self.folders else ""

    @property
    def named(self) -> str:
        """The class in the name: mug in mug_03, person01 in person01_12, none in IMG_5195."""
        stem = COPY_MARKS.sub("", self.stem)
        posed = PERSON_AND_POSE.fullmatch(stem)
        label = posed[1] if posed else stem.rstrip(string.digits).strip(" _.-")
        is_numbered_class = label.isdigit() and len(label) <= 3
        return "" if CAMERA_NAME.fullmatch(label) and not is_numbered_class else label


def side_in(word: str) -> tuple[str, str]:
    """The side that a word names, if any, and what stands before it: train and seg in seg_train."""
    match = SIDE_WORD.fullmatch(word)
    return (match.lastgroup or "", match["rest"] or "") if match else ("", "")


def take_sides(clues: list[Clue]) -> None:
    """If one folder alone holds a whole task, with classes and sides, the others are no part."""
    _drop_wrappers(clues)
    homes = _sides_from_folders(clues)
    _sides_from_names(clues)
    sides = defaultdict(set)
    for clue in clues:
        home = homes.setdefault(clue.name, clue.folders)
        if label := clue.folders[len(home) :][:1] or clue.named:
            sides[home, label].add(clue.side == "train" if clue.side else None)
    whole = Counter(home for (home, _), seen in sides.items() if {True, False} <= seen)
    if len(tasks := [home for home, classes in whole.items() if classes > 1]) == 1:
        place = "/".join(tasks[0][-1:]) or "the training and test pictures"
        _keep(clues, [clue for clue in clues if homes[clue.name] == tasks[0]], place)


def take_labels(clues: list[Clue], choices: Choices) -> None:
    """A folder a class if there are several folders, or if the names tell no classes apart."""
    _drop_wrappers(clues)
    clues = _choose_folder(clues, choices)
    folders = {clue.folder.casefold() for clue in clues if clue.folder}
    names = [clue.named for clue in clues if len(clue.named) > 1]
    source = choices.given.get("classes_from")
    if len(folders) > 1 and _by_shared_names(clues, choices):
        return
    if len(folders) == 1 and all(clue.folder for clue in clues):
        if len(set(names)) < 2:
            source = source or "folders"
        elif len({clue.stem for clue in clues} & set(names)) == len(clues):
            plain = "folders" if all(map(VIEW.fullmatch, names)) else ""
            source = _folders_or_names(clues, names, choices, plain)
    by_folder = source == "folders" if source else len(folders) > 1
    people = {clue.named for clue in clues if PERSON_AND_POSE.fullmatch(clue.stem)}
    for clue in clues:
        if clue.folder and (by_folder or not clue.named):
            clue.label, clue.origin = clue.folder, "folder names"
        elif not by_folder or clue.named.casefold() in folders:
            clue.label, clue.origin = clue.stem if clue.stem in people else clue.named, "file names"


def _drop_wrappers(clues: list[Clue]) -> None:
    """Remove outer folders that hold all the other folders, as a zip's top folder does."""
    while len({c.folder for c in clues if c.folders}) == 1 and any(c.folders[1:] for c in clues):
        for clue in clues:
            clue.folders = clue.folders[1:]


def _keep(clues: list[Clue], kept: list[Clue], place: str) -> None:
    names = {clue.name for clue in kept}
    for clue in clues:
        if clue.name not in names:
            clue.problem = f"It is outside {place}, a set of its own. Move it there to use it."


def _sides_from_folders(clues: list[Clue]) -> dict[str, tuple[str, ...]]:
    """Gives the folders above each side. Train needs a counterpart: it may hold locomotives."""
    words = {folder: side_in(folder) for clue in clues for folder in clue.folders}
    prefixes = Counter(rest for side, rest in set(words.values()) if side and rest)
    has_pairs = max(prefixes.values(), default=0) > 1  # mug_train and mug_test, not toy train
    has_pairs |= all(clue.folders and words[clue.folders[-1]][0] for clue in clues)
    marks = {f: side for f, (side, rest) in words.items() if side and (has_pairs or not rest)}
    if "train" not in marks.values() or len(set(marks.values())) == 1:
        marks = {folder: side for folder, side in marks.items() if side == "test"}
    tested = {c.folders[1] for c in clues if c.folders[1:] and marks.get(c.folder) == "test"}
    homes = {}
    for clue in clues:
        depth = next((at for at, folder in enumerate(clue.folders) if folder in marks), None)
        if depth is None or (clue.folders == (clue.folder,) and clue.folder in tested):
            continue
        folder, *inner = clue.folders[depth:]
        if len(inner) > 1 and inner[0] == folder:  # Windows unzips train.zip as train/train/
            del inner[0]
        clue.side, homes[clue.name] = marks[folder], clue.folders[:depth]
        clue.folders = (*homes[clue.name], *filter(None, words[folder][1:]), *inner)
    return homes


def _sides_from_names(clues: list[Clue]) -> None:
    """As in coast_train1 or train_coast1, if every name is so or a class gets both sides by it."""
    for pattern, counter in ((SIDE_LAST, "_0"), (SIDE_FIRST, "")):  # so s1_train2 keeps its 1
        matches = [pattern.fullmatch(COPY_MARKS.sub("", clue.stem)) for clue in clues]
        marked = [
            Clue("", (), match["rest"] + counter, match["side"].lower()) if match else clue
            for clue, match in zip(clues, matches, strict=True)
        ]
        tested = {m.named.casefold() for m in marked if m.side == "test" and not m.name}
        others = {m.named.casefold() for m in marked if m.side != "test" or m.name}
        if all(matches) or tested & others:
            for clue, mark in zip(clues, marked, strict=True):
                clue.stem, clue.side = mark.stem, clue.side or mark.side
            return


def _choose_folder(clues: list[Clue], choices: Choices) -> list[Clue]:
    """A folder with classes inside it may be the set, and the folders beside it no part of it."""
    inside = defaultdict(list)
    for clue in clues:
        inside[clue.folder].append(clue.folders[1] if clue.folders[1:] else clue.named)
    inside.pop("", None)
    subfolders = Counter(path[0] for path in {clue.folders[:2] for clue in clues} if path[1:])
    readings = {
        folder: f"only {folder}, with the classes {some(labels)}"
        for folder, labels in inside.items()
        if len(counts := Counter(labels)) > 1 and all(labels)
        if subfolders[folder] > 1 or (min(counts.values()) > 1 and len(labels) > len(clues) * 2 / 3)
    }
    if len(inside) < 2 or not readings:
        return clues
    are_alike = len(readings) >= min(len(inside), 3) or all(clue.side for clue in clues)
    plain = "." if are_alike else ""
    readings["."] = f"every folder, with the classes {some(list(inside))}"
    folder = choices.decide("folder", "Which folder holds the set?", readings, plain)
    if folder == ".":
        return clues
    kept = [clue for clue in clues if clue.folder == folder]
    _keep(clues, kept, folder)
    _drop_wrappers(kept)
    return kept


def _by_shared_names(clues: list[Clue], choices: Choices) -> bool:
    """With the same names in each folder, as in neutral/ and smiling/, one folder may train."""
    folders = list(dict.fromkeys(clue.folder for clue in clues if clue.folder))
    names_tell = len({clue.named.casefold() for clue in clues if clue.named}) > 1
    names = [(names_tell and clue.named) or clue.stem for clue in clues]
    places = {(name.casefold(), clue.folder) for name, clue in zip(names, clues, strict=True)}
    counts = Counter(name for name, _ in places)
    shared = [c for c, name in zip(clues, names, strict=True) if counts[name.casefold()] > 1]
    are_poses = any(map(EXPRESSION.search, folders))
    are_alike = (
        len(counts) > 1 and len(shared) > len(clues) * 2 / 3 and (len(folders) == 2 or are_poses)
    )
    if any(c.side for c in clues) or not (are_alike or choices.given.get("classes_from")):
        return False
    are_views = all(VIEW.fullmatch(clue.named) for clue in shared)
    plain = "names" if are_poses and len(folders) == 2 else "folders" if are_views else ""
    if _folders_or_names(clues, names, choices, plain) == "folders":
        return False
    readings = {folder: f"training on {folder}" for folder in folders}
    trained = choices.decide("train_on", "Which folder trains?", readings, folders[0])
    choices.warnings.append(f"The names are the classes, and only the folder {trained} trains.")
    for clue, name in zip(clues, names, strict=True):
        clue.label, clue.origin = name if clue.folder else "", "file names"
        clue.side = "train" if clue.folder == trained else "test"
    return True


def _folders_or_names(clues: list[Clue], names: list[str], choices: Choices, plain: str) -> str:
    readings = {
        "folders": f"a class a folder: {some([clue.folder for clue in clues if clue.folder])}",
        "names": f"a class a file name: {some(names)}",
    }
    return choices.decide("classes_from", "Do folders or names give the classes?", readings, plain)
