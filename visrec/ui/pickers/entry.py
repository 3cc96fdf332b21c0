"""One collection as the workspace keeps it (files, boxes and answers), and reading it."""

import uuid
import weakref
from collections.abc import Callable
from copy import copy
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path
from typing import Any

import psutil

from visrec.data.arrays import Corners
from visrec.data.collection.choices import AmbiguousError, Choices
from visrec.data.collection.files import CollectionSource, open_files
from visrec.data.collection.items import Collection
from visrec.data.collection.layout import class_key
from visrec.data.collection.reader import read_collection
from visrec.data.collection.sidecars import BoxFormat
from visrec.data.files import MEGABYTE
from visrec.data.images import Picture, read_picture
from visrec.errors import InputError
from visrec.ui.kit.show import SCREEN_SIDE
from visrec.ui.server import hosting
from visrec.ui.server.cache import cached, report_progress
from visrec.ui.server.uploads import File

Prepare = Callable[[Collection], Collection]

CLASSROOM_DECODED_MEGABYTES = 1600  # 2,000 pictures of the largest size
_DEPENDENT = {"encoding": ("folder", "train_on"), "folder": ("classes_from", "train_on")}
_TABLES = ("files", "classes", "class_of", "boxes", "answers")


@dataclass(eq=False)
class Entry:
    """One choice in the picker: a path or uploaded files, and the visitor's changes to it."""

    path: Path | None = None
    is_public: bool = False
    files: dict[str, File] = field(default_factory=dict)
    classes: dict[str, str] | None = None  # if built class by class: their names, by token
    class_of: dict[str, str] = field(default_factory=dict)  # and each file's token
    boxes: dict[str, Corners | None] = field(default_factory=dict)
    answers: dict[str, str] = field(default_factory=dict)  # options of read_collection
    usual_box_format: BoxFormat | None = None  # the lab's, until the visitor answers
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
        encoding = next((f.in_use for f in self.read().forks if f.option == "encoding"), None)
        return _whole_picture(replace(self, boxes={})._request(), name, encoding)

    def answer(self, option: str, value: str) -> None:
        """Decide one question. Another folder brings other questions, so their answers go."""
        stale = _DEPENDENT.get(option, ())
        self.answers = {o: v for o, v in self.answers.items() if o not in stale} | {option: value}
        self.read()

    def _request(self) -> "_Request":
        """A copy for the cache's thread, which may still be reading when this entry changes."""
        tables = {name: copy(getattr(self, name)) for name in _TABLES}
        return _Request(replace(self, **tables))


@dataclass(frozen=True)
class _Request:
    """An entry as the cache sees it."""

    entry: Entry

    @property
    def shared(self) -> bool:
        return self.entry.is_public and not self.entry.boxes and not self.entry.answers

    @property
    def digest(self) -> tuple[object, ...]:
        entry = self.entry
        files = tuple((name, file.digest) for name, file in entry.files.items())
        version = entry.token if entry.path and not entry.is_public else None
        return entry.path, version, files, repr((entry.labels, entry.boxes, self.options))

    @property
    def options(self) -> dict[str, Any]:
        return {"box_format": self.entry.usual_box_format} | self.entry.answers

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
    read = partial(
        read_collection,
        request.source,
        boxes=entry.boxes,
        labels=entry.labels,
        reuse=latest,
        max_megabytes=megabytes,
        progress=report_progress,
    )
    collection = _likeliest(read, request.options)
    return collection.with_items(replace(item, shared=request.shared) for item in collection.items)


def _likeliest(read: Callable[..., Collection], options: dict[str, Any]) -> Collection:
    """Take the likeliest reading of an open question, and leave its fork with none `taken`."""
    try:
        return read(**options)
    except AmbiguousError as error:
        asked = error.fork._replace(taken="")
    collection = _likeliest(read, options | {asked.option: asked.in_use})
    forks = (asked if fork.option == asked.option else fork for fork in collection.forks)
    return replace(collection, forks=tuple(forks))


@cached("Preparing the pictures")
def _prepared(prepare: Prepare, collection: Collection) -> Collection:
    return prepare(collection)


@cached("Reading the picture")
def _whole_picture(request: _Request, name: str, encoding: str | None) -> Picture:
    with open_files(request.source, Choices({"encoding": encoding})) as files:
        if name not in files:
            raise InputError(f"{name} is not among the files.")
        return read_picture(files[name].read(), name, SCREEN_SIDE)
