"""A visitor's collections as the session keeps them (files and boxes), and reading them."""

import uuid
import weakref
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from pathlib import Path, PurePosixPath

import psutil
import streamlit as st

from visrec.data.arrays import Corners
from visrec.data.collection.files import MAX_BYTES, CollectionSource, is_picture, open_files
from visrec.data.collection.items import Collection
from visrec.data.collection.layout import read_layout
from visrec.data.collection.reader import read_collection
from visrec.data.collection.text import BoxFormat
from visrec.data.files import MEGABYTE
from visrec.data.images import Picture, read_picture
from visrec.errors import InputError
from visrec.ui.kit.show import SCREEN_SIDE
from visrec.ui.pickers.files import File
from visrec.ui.server import hosting
from visrec.ui.server.cache import cached, report_progress

Prepare = Callable[[Collection], Collection]

BY_CLASS = "Yours: class by class"
LOOSE_FILES = "Yours: files"
CLASSROOM_UPLOAD_MEGABYTES = 300
CLASSROOM_DECODED_MEGABYTES = 1600  # 2,000 pictures of the largest size


@dataclass(eq=False)
class Entry:
    """One choice in the picker: a path or uploaded files, and the visitor's changes to it."""

    path: Path | None = None
    is_public: bool = False
    files: dict[str, File] = field(default_factory=dict)
    labels: dict[str, str] | None = None
    boxes: dict[str, Corners | None] = field(default_factory=dict)
    box_format: BoxFormat | None = None  # until the picker or the visitor sets it
    token: str = field(default_factory=lambda: uuid.uuid4().hex)
    latest: Callable[[], Collection | None] = lambda: None  # weak: arrays belong in the cache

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
        labels = None if self.labels is None else dict(self.labels)
        return _Request(
            replace(self, files=dict(self.files), labels=labels, boxes=dict(self.boxes))
        )


@dataclass
class Shelf:
    """What one picker holds for one visitor."""

    entries: dict[str, Entry] = field(default_factory=dict)
    classes: list[str] = field(default_factory=list)  # of the class-by-class entry, even if empty
    chosen: str | None = None
    has_new_files: bool = False
    refusals: list[str] = field(default_factory=list)
    lone_picture: File | None = None  # uploaded, and waiting to become the query
    before_upload: tuple[dict[str, Entry], str | None] | None = None  # until it has been read

    @classmethod
    def of(cls, key: str) -> "Shelf":
        return st.session_state.setdefault(f"shelf of {key}", cls())

    def has_room_for(self, files: list[File]) -> bool:
        kept = [file for entry in self.entries.values() for file in entry.files.values()]
        limit = MAX_BYTES // MEGABYTE if hosting.is_personal() else CLASSROOM_UPLOAD_MEGABYTES
        fits = sum(len(file.data) for file in kept + files) <= limit * MEGABYTE
        refusal = f"You can keep {limit:,} MB of files here. Remove some, or upload fewer."
        self.refusals = [] if fits else [refusal]
        return fits

    def add_upload(self, files: list[File]) -> None:
        """A zip or a folder is a collection of its own; loose files join the earlier ones."""
        if not self.has_room_for(files):
            return
        self.before_upload = self.before_upload or (dict(self.entries), self.chosen)
        first = PurePosixPath(files[0].name)
        if len(first.parts) > 1 or (len(files) == 1 and first.suffix.lower() == ".zip"):
            self.chosen = f"Yours: {first.parts[0]}{'/' * (len(first.parts) > 1)}"
            self.entries[self.chosen] = Entry()
        else:
            self.chosen = LOOSE_FILES
        earlier = self.entries.get(self.chosen, Entry())
        joined = earlier.files | {file.name: file for file in files}
        self.entries[self.chosen] = replace(earlier, files=joined)
        self.has_new_files = True

    def add_set_or_photo(self, files: list[File]) -> None:
        """One picture alone is no set: it is a photo to ask about."""
        if len(files) == 1 and is_picture(files[0].name):
            self.lone_picture, self.refusals = files[0], []
        else:
            self.add_upload(files)

    def check_upload(self, prepare: Prepare | None, box_format: BoxFormat) -> None:
        """Read what was just added. If it cannot be used, say why and go back to what was there."""
        if self.before_upload and (entry := self.entries.get(self.chosen or "")):
            entry.box_format = entry.box_format or box_format
            try:
                entry.read_prepared(prepare)
            except InputError as error:
                self.entries, self.chosen = self.before_upload
                self.refusals = [str(error)]
        self.before_upload = None

    def choose(self, title: str) -> None:
        self.chosen, self.refusals = title, []

    def remove(self, title: str) -> None:
        self.entries.pop(title, None)
        self.refusals = []

    def add_folder(self, typed: str) -> None:
        """Choosing the same folder again reads what has changed in it, and keeps its boxes."""
        path = Path(typed.strip().strip("\"'"))
        if not hosting.is_personal():
            raise InputError("On a shared server, upload your pictures instead.")
        with open_files(path):
            self.before_upload = dict(self.entries), self.chosen
            self.chosen = f"Yours: {path}"
        self.entries.setdefault(self.chosen, Entry(path)).token = uuid.uuid4().hex
        self.has_new_files = True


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
    if not hosting.is_personal():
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
