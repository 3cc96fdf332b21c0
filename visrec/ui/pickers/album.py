"""A visitor's photos, and what they have added to any photo: strokes, masks and boxes."""

import json
import time
from collections.abc import Container, Iterator
from dataclasses import dataclass, field
from functools import cached_property, partial
from typing import Any

from visrec.classroom.posts import is_class_file
from visrec.data.arrays import Corners
from visrec.data.files import MEGABYTE
from visrec.data.strokes import Stroke
from visrec.errors import InputError
from visrec.ui.pickers.files import size_in_words
from visrec.ui.server import workspace
from visrec.ui.server.uploads import File
from visrec.ui.server.workspace import Holding

MAX_PHOTOS = 100
MAX_MEGABYTES = 300

Use = tuple[str, tuple[str, str]]
"""What a mark is for, such as "sky training", and its photo's digest."""


@dataclass(frozen=True)
class Drawing(File):
    """Strokes as the canvas sent them. As a file, they are hashed once and not on every run."""

    made: float = field(default_factory=time.monotonic)

    @cached_property
    def strokes(self) -> tuple[Stroke, ...]:
        return tuple(Stroke(**each) for each in json.loads(self.data))


@dataclass
class Album(workspace.Part):
    photos: dict[str, File] = field(default_factory=dict)  # by their titles in the menu
    strokes: dict[Use, Drawing] = field(default_factory=dict)
    masks: dict[Use, File] = field(default_factory=dict)
    boxes: dict[Use, Corners] = field(default_factory=dict)

    def add(self, photo: File) -> str:
        """Keep a photo, and give its title."""
        title, copy = f"Yours: {photo.name}", 1
        while title in self.photos and self.photos[title] != photo:  # phones call all image.jpg
            copy += 1
            title = f"Yours: {photo.name} ({copy})"
        check_room([*(self.photos | {title: photo}).values()], photo)
        self.photos[title] = photo
        return title

    def remove(self, title: str) -> None:
        """Remove a photo, with every mark on it."""
        if photo := self.photos.pop(title, None):
            for marks in self._marks().values():
                for use in [use for use in marks if use[1] == photo.digest]:
                    del marks[use]

    def keep_marks_on(self, class_pictures: Container[str]) -> None:
        own = {photo.name for photo in self.photos.values()}
        for marks in self._marks().values():
            for use in [use for use in marks if is_class_file(use[1][0])]:
                if (name := use[1][0]) not in class_pictures and name not in own:
                    del marks[use]

    def holdings(self) -> Iterator[Holding]:
        for title, photo in self.photos.items():
            name = title.removeprefix("Yours: ")
            yield Holding(name, f"photo, {size_in_words([photo])}", partial(self.remove, title))
        for kind, marks in self._marks().items():
            for use in marks:
                purpose, (name, _) = use
                yield Holding(f"{kind} on {name}", purpose, partial(marks.pop, use, None))

    def _marks(self) -> dict[str, dict[Use, Any]]:
        return {"Strokes": self.strokes, "Mask": self.masks, "Box": self.boxes}


def album() -> Album:
    return workspace.current().part(Album)


def check_room(photos: list[File], newest: File) -> None:
    """Refuse the newest of these photos if they are too many or too large."""
    megabytes = sum(len(photo.data) for photo in photos) / MEGABYTE
    if len(photos) > MAX_PHOTOS or megabytes > MAX_MEGABYTES:
        raise InputError(
            f"{newest.name} does not fit: you can keep {MAX_PHOTOS} photos and "
            f"{MAX_MEGABYTES} MB here. Remove some first."
        )
