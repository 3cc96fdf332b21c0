"""What a student can send to the class: a picture, or an entry for the face-off."""

import re
import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from typing import Any, Literal, NamedTuple

from visrec.data import exports
from visrec.data.arrays import shrink
from visrec.data.collection.items import Collection, Item, split
from visrec.data.collection.reader import read_collection
from visrec.data.images import read_picture
from visrec.errors import InputError

MAX_NAME = 30  # characters of a label or a nickname
MAX_LINE = 80  # and of a result
SIDE, TILE_SIDE = 900, 480  # pixels of a shared picture, and of its copy on the wall

State = Literal["waiting", "accepted", "held back"]


class Participant(NamedTuple):
    """Who is asking. The token is never shown."""

    token: str
    is_teacher: bool = False


class Screen(NamedTuple):
    """A page with its settings, none of which names anyone's own file."""

    path: str
    query: dict[str, str]  # what its address says
    settings: dict[str, str]  # also those that are at their defaults


@dataclass(frozen=True, eq=False)
class CleanPicture:
    """A small copy of a photo's pixels. It has no EXIF data, and not the file's name."""

    file: bytes
    tile: bytes
    item: Item

    @classmethod
    def of(cls, data: bytes, name: str) -> "CleanPicture":
        picture = read_picture(data, name, SIDE)
        pixels, opaque = picture.pixels, picture.opaque
        if opaque is None:
            file, tile = exports.jpeg(pixels), exports.jpeg(shrink(pixels, TILE_SIDE), 80)
        else:
            file = exports.png(pixels, opaque)
            tile = exports.png(shrink(pixels, TILE_SIDE), shrink(opaque, TILE_SIDE))
        (item,) = read_collection({"picture": file}, labels={"picture": "picture"}).items
        return cls(file, tile, item)

    @property
    def bytes_held(self) -> int:
        return len(self.file) + len(self.tile) + self.item.image.nbytes + self.item.mask.size


@dataclass(frozen=True, eq=False, kw_only=True)
class Post:
    name: str  # a picture's label, or an entry's nickname
    number: int = 0  # the room fills in these three
    sender: str = field(default="", repr=False)
    state: State = "waiting"


@dataclass(frozen=True, eq=False, kw_only=True)
class SharedPicture(Post):
    picture: CleanPicture
    screen: Screen | None = None  # the lab that it was shared from
    result: str = ""  # what that lab made of it

    @property
    def file_name(self) -> str:
        return f"our-class-{self.number}.{'png' if exports.is_png(self.picture.file) else 'jpg'}"


@dataclass(frozen=True, eq=False, kw_only=True)
class Contestant(Post):
    settings: Any  # the Objects lab's, without any picture
    description: str


def is_class_file(name: str) -> bool:
    """Whether this reads like a `SharedPicture.file_name`."""
    return bool(re.fullmatch(r"our-class-\d+\.(png|jpg)", name))


def one_line(text: str) -> str:
    """Its start, without the invisible characters that could turn its neighbors around."""
    words = " ".join(text[:MAX_LINE].split())
    return "".join(each for each in words if unicodedata.category(each)[0] != "C").strip()


def tidy_name(text: str) -> str:
    if len(name := one_line(text)) > MAX_NAME:
        raise InputError(f"A name can have {MAX_NAME} characters. Choose a shorter one.")
    return name


def as_collection_of(pictures: Iterable[SharedPicture], *, test_share: float = 0) -> Collection:
    """Those that have a label, with a share of each class drawn for testing."""
    items = [
        replace(each.picture.item, name=each.file_name, label=each.name, shared=True)
        for each in pictures
        if each.name
    ]
    return Collection(tuple(split(items, test_share=test_share)), is_drawn=True)
