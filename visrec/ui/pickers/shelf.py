"""The collections that a visitor has added to each picker."""

import uuid
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path, PurePosixPath

from visrec.data.collection.files import HEAD_BYTES, is_picture, open_files, unused_name
from visrec.data.collection.sidecars import BoxFormat
from visrec.data.files import MEGABYTE
from visrec.data.images import looks_like_picture
from visrec.errors import InputError
from visrec.ui.pickers.entry import Entry, Prepare
from visrec.ui.pickers.files import size_in_words
from visrec.ui.server import hosting, workspace
from visrec.ui.server.uploads import File
from visrec.ui.server.workspace import Holding

BY_CLASS = "Yours: class by class"
LOOSE_FILES = "Yours: files"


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

    @property
    def with_newcomer(self) -> dict[str, Entry]:
        return self.entries | dict(filter(None, [self.newcomer]))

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
            entry = self.with_newcomer.get(title, entry)
        self._welcome(title, replace(entry, files=_joined(entry.files, files)))

    def add_folder(self, typed: str) -> None:
        """Choosing the same folder again reads what has changed in it, and keeps its boxes."""
        path = Path(typed.strip().strip("\"'"))
        if not hosting.is_owner():
            raise InputError(f"Upload your pictures instead. {hosting.HOW_TO_BE_OWNER}")
        with open_files(path):  # refuses a wrong path
            title = f"Yours: {path}"
        self._welcome(title, replace(self.entries.get(title, Entry(path)), token=uuid.uuid4().hex))

    def admit_newcomer(self, prepare: Prepare | None, box_format: BoxFormat | None) -> None:
        """Read what was just added, and choose it. If it cannot be used, say why."""
        if not self.newcomer:
            return
        title, entry = self.newcomer
        entry.usual_box_format = box_format
        try:
            entry.read_prepared(prepare)
        except InputError as error:
            self.refusal = str(error)
        else:
            self.entries[title] = entry
            workspace.current().choose(self.setting, title)
        self.newcomer = None

    def answer(self, title: str, option: str, value: str) -> None:
        """Read a set another way. If it cannot be read so, it stays as it was."""
        if entry := self.entries.get(title):
            earlier, self.refusal = entry.answers, ""
            try:
                entry.answer(option, value)
            except InputError as error:
                entry.answers, self.refusal = earlier, str(error)

    def remove(self, title: str) -> None:
        self.entries.pop(title, None)
        if self.newcomer and self.newcomer[0] == title:
            self.newcomer = None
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
            for title, entry in shelf.with_newcomer.items():
                remove, files = partial(shelf.remove, title), [*entry.files.values()]
                if entry.is_public and entry.boxes:
                    yield Holding(f"Boxes on {title}", f"{len(entry.boxes):,} drawn", remove)
                elif files or entry.classes or (entry.path and not entry.is_public):
                    size = f", {size_in_words(files)}" if files else ""
                    yield Holding(title.removeprefix("Yours: "), f"set of {key}{size}", remove)


def holds_picture(file: File) -> bool:
    return is_picture(file.name) or looks_like_picture(file.data[:HEAD_BYTES])


def _joined(earlier: dict[str, File], files: list[File]) -> dict[str, File]:
    """A new picture under a taken name gets a number, with its sidecar. A text file replaces."""
    joined = dict(earlier)
    renamed: dict[str, str] = {}
    for file in sorted(files, key=lambda file: not holds_picture(file)):
        name = file.name
        if holds_picture(file) and joined.get(name, file) != file:
            name = unused_name(name, joined)
            renamed |= dict.fromkeys([f"{file.stem}.txt", f"{file.name}.txt"], f"{name}.txt")
        joined[renamed.get(name, name)] = file
    return joined
