"""A visitor's collections as the workspace keeps them (files and boxes), and reading them."""

import uuid
import weakref
from collections.abc import Callable, Iterator
from copy import copy
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path, PurePosixPath

import psutil

from visrec.data.arrays import Corners
from visrec.data.collection.files import CollectionSource, is_picture, open_files, unused_name
from visrec.data.collection.items import Collection
from visrec.data.collection.layout import class_key, read_layout
from visrec.data.collection.reader import read_collection
from visrec.data.collection.text import BoxFormat
from visrec.data.files import MEGABYTE
from visrec.data.images import Picture, read_picture
from visrec.errors import InputError
from visrec.ui.kit.show import SCREEN_SIDE
from visrec.ui.pickers.files import size_in_words
from visrec.ui.server import hosting, workspace
from visrec.ui.server.cache import cached, report_progress
from visrec.ui.server.uploads import File
from visrec.ui.server.workspace import Holding

Prepare = Callable[[Collection], Collection]

BY_CLASS = "Yours: class by class"
LOOSE_FILES = "Yours: files"
CLASSROOM_DECODED_MEGABYTES = 1600  # 2,000 pictures of the largest size
_TABLES = ("files", "classes", "class_of", "boxes")


@dataclass(eq=False)
class Entry:
    """One choice in the picker: a path or uploaded files, and the visitor's changes to it."""

    path: Path | None = None
    is_public: bool = False
    files: dict[str, File] = field(default_factory=dict)
    classes: dict[str, str] | None = None  # if built class by class: their names, by token
    class_of: dict[str, str] = field(default_factory=dict)  # and each file's token
    boxes: dict[str, Corners | None] = field(default_factory=dict)
    box_format: BoxFormat | None = None  # until the picker or the visitor sets it
    token: str = field(default_factory=lambda: uuid.uuid4().hex)
    latest: Callable[[], Collection | None] = lambda: None  # weak: arrays belong in the cache

    @property
    def labels(self) -> dict[str, str] | None:
        if self.classes is None:
            return None
        return {name: self.classes[token] for name, token in self.class_of.items()}

    def name_class(self, label: str, token: str | None = None) -> str:
        """Rename a class, or with no token add one. Gives its token."""
        assert self.classes is not None
        if not label:
            raise InputError("A class needs a name. Type one.")
        for other, name in self.classes.items():
            if other != token and class_key(name) == class_key(label):
                raise InputError(f"There already is a class called {name}.")
        self.classes[token := token or uuid.uuid4().hex] = label
        return token

    def remove_class(self, token: str) -> None:
        for name in [name for name, owner in self.class_of.items() if owner == token]:
            self.remove_picture(name)
        (self.classes or {}).pop(token, None)

    def remove_picture(self, name: str) -> None:
        for table in (self.files, self.class_of, self.boxes):
            table.pop(name, None)

    def read(self) -> Collection:
        collection = _read(self._request())
        self.latest = weakref.ref(collection)
        return collection

    def read_prepared(self, prepare: Prepare | None) -> Collection:
        collection = self.read()
        return _prepared(prepare, collection) if prepare and not self.is_public else collection

    def whole_picture(self, name: str) -> Picture:
        """One picture without its crop, at screen size."""
        return _whole_picture(replace(self, boxes={})._request(), name)

    def has_sidecars(self) -> bool:
        return _has_sidecars(replace(self, boxes={})._request())

    def _request(self) -> "_Request":
        """A copy for the cache's thread, which may still be reading when this entry changes."""
        tables = {name: copy(getattr(self, name)) for name in _TABLES}
        return _Request(replace(self, **tables))


@dataclass
class Shelf:
    """What one picker holds for one visitor."""

    key: str
    entries: dict[str, Entry] = field(default_factory=dict)
    newcomer: tuple[str, Entry] | None = None  # and its title, until it has been read
    arrivals: int = 0
    refusal: str = ""

    @classmethod
    def of(cls, key: str) -> "Shelf":
        return workspace.current().part(Shelves).by_key.setdefault(key, cls(key))

    @property
    def setting(self) -> str:
        return f"{self.key}-set"

    @property
    def own(self) -> list[str]:
        """The titles of the visitor's own collections."""
        entries = self.entries.items()
        return [title for title, e in entries if not e.is_public and (e.files or e.path)]

    def check_room(self, files: list[File]) -> None:
        entries = [*self.entries.values(), *(self.newcomer or ())[1:]]
        kept = {id(file): file for entry in entries for file in entry.files.values()}
        limit = hosting.upload_megabytes()
        if sum(len(file.data) for file in [*kept.values(), *files]) > limit * MEGABYTE:
            raise InputError(f"You can keep {limit:,} MB of files here. Remove some first.")

    def add_upload(self, files: list[File]) -> None:
        """A zip or a folder is a collection of its own; loose files join the earlier ones."""
        self.check_room(files)
        first, entry = PurePosixPath(files[0].name), Entry()
        if len(first.parts) > 1 or (len(files) == 1 and first.suffix.lower() == ".zip"):
            title = f"Yours: {first.parts[0]}{'/' * (len(first.parts) > 1)}"
            if title in self.entries and [*self.entries[title].files.values()] != files:
                title = unused_name(title, self.entries)
        else:
            title = LOOSE_FILES
            entry = (self.entries | dict(filter(None, [self.newcomer]))).get(title, entry)
        self._welcome(title, replace(entry, files=_joined(entry.files, files)))

    def add_folder(self, typed: str) -> None:
        """Choosing the same folder again reads what has changed in it, and keeps its boxes."""
        path = Path(typed.strip().strip("\"'"))
        if not hosting.is_personal():
            raise InputError("On a shared server, upload your pictures instead.")
        with open_files(path):
            title = f"Yours: {path}"
        self._welcome(title, replace(self.entries.get(title, Entry(path)), token=uuid.uuid4().hex))

    def admit_newcomer(self, prepare: Prepare | None, box_format: BoxFormat) -> None:
        """Read what was just added, and choose it. If it cannot be used, say why."""
        if not self.newcomer:
            return
        title, entry = self.newcomer
        entry.box_format = entry.box_format or box_format
        try:
            entry.read_prepared(prepare)
        except InputError as error:
            self.refusal = str(error)
        else:
            self.entries[title] = entry
            workspace.current().choose(self.setting, title)
        self.newcomer = None

    def remove(self, title: str) -> None:
        self.entries.pop(title, None)
        self.refusal = ""

    def _welcome(self, title: str, entry: Entry) -> None:
        if self.newcomer and self.newcomer[0] != title:  # unread yet, but not to be lost
            self.entries.update([self.newcomer])
        self.newcomer, self.arrivals, self.refusal = (title, entry), self.arrivals + 1, ""


@dataclass
class Shelves(workspace.Part):
    by_key: dict[str, Shelf] = field(default_factory=dict)

    def holdings(self) -> Iterator[Holding]:
        for key, shelf in self.by_key.items():
            for title, entry in shelf.entries.items():
                remove, files = partial(shelf.remove, title), [*entry.files.values()]
                if entry.is_public and entry.boxes:
                    yield Holding(f"Boxes on {title}", f"{len(entry.boxes):,} drawn", remove)
                elif files or entry.classes or (entry.path and not entry.is_public):
                    size = f", {size_in_words(files)}" if files else ""
                    yield Holding(title.removeprefix("Yours: "), f"set of {key}{size}", remove)


def _joined(earlier: dict[str, File], files: list[File]) -> dict[str, File]:
    """A new picture under a taken name gets a number, with its sidecar. A text file replaces."""
    joined = dict(earlier)
    renamed: dict[str, str] = {}
    for file in sorted(files, key=lambda file: not is_picture(file.name)):
        name = file.name
        if is_picture(name) and joined.get(name, file) != file:
            name = unused_name(name, joined)
            renamed |= dict.fromkeys([f"{file.stem}.txt", f"{file.name}.txt"], f"{name}.txt")
        joined[renamed.get(name, name)] = file
    return joined


@dataclass(frozen=True)
class _Request:
    """An entry as the cache sees it."""

    entry: Entry

    @property
    def shared(self) -> bool:
        return self.entry.is_public and not self.entry.boxes

    @property
    def digest(self) -> tuple[object, ...]:
        entry = self.entry
        files = tuple((name, file.digest) for name, file in entry.files.items())
        version = entry.token if entry.path and not entry.is_public else None
        return entry.path, version, files, repr((entry.labels, entry.boxes, entry.box_format))

    @property
    def source(self) -> CollectionSource:
        return self.entry.path or {name: file.data for name, file in self.entry.files.items()}


@cached("Reading the pictures")
def _read(request: _Request) -> Collection:
    entry, latest = request.entry, request.entry.latest()
    reused = sum(image.nbytes for image in latest.images) if latest else 0
    megabytes = (psutil.virtual_memory().available / 2 + reused) / MEGABYTE
    if hosting.is_shared():
        megabytes = min(megabytes, CLASSROOM_DECODED_MEGABYTES)
    collection = read_collection(
        request.source,
        box_format=entry.box_format or "corners",
        boxes=entry.boxes,
        labels=entry.labels,
        reuse=latest,
        max_megabytes=megabytes,
        progress=report_progress,
    )
    return collection.with_items(replace(item, shared=request.shared) for item in collection.items)


@cached("Preparing the pictures")
def _prepared(prepare: Prepare, collection: Collection) -> Collection:
    return prepare(collection)


@cached("Listing the files")
def _has_sidecars(request: _Request) -> bool:
    with open_files(request.source) as files:
        return bool(read_layout(files, "ignore").sidecars)


@cached("Reading the picture")
def _whole_picture(request: _Request, name: str) -> Picture:
    with open_files(request.source) as files:
        if name not in files:
            raise InputError(f"{name} is not among the files.")
        return read_picture(files[name].read(), name, SCREEN_SIDE)
