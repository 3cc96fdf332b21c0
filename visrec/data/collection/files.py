"""The files of a collection, in a folder, a zip or memory: read one by one, never unpacked."""

import contextlib
import io
import os
import posixpath
import re
import unicodedata
import zipfile
import zlib
from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import partial
from itertools import islice
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from visrec.data.collection.choices import Choices
from visrec.data.collection.code_pages import decode_names
from visrec.data.files import MEGABYTE, as_path
from visrec.data.images import SUFFIXES, looks_like_picture
from visrec.data.order import natural_order
from visrec.data.tables import decode
from visrec.errors import InputError

CollectionSource = str | os.PathLike[str] | bytes | Mapping[str, bytes]
"""A folder, a zip file, a zip's bytes, or loose files (zips among them) as {name: bytes}."""

MAX_PICTURES = 10_000
MAX_FILES = 100_000
MAX_BYTES = 10**9
CLUTTER = {"__macosx", "thumbs.db", "desktop.ini", "icon\r"}
MAX_TEXT_BYTES = 5_000_000
MAX_LINE = 1_000
HEAD_BYTES = 64
TEXT_SUFFIXES = (".txt", ".csv", ".tsv")
PATH_AND_REST = re.compile(rf"(.*?(?:{'|'.join(map(re.escape, SUFFIXES))}))([\s,;|\"'].*)?", re.I)


class Member(NamedTuple):
    """A file's path inside the collection, its size in bytes, and a way to get them."""

    name: str
    size: int
    stamp: int  # changes when the content does
    read: Callable[..., bytes]  # all of them, or the first so many
    is_picture: bool = False


@contextlib.contextmanager
def open_files(
    source: CollectionSource, choices: Choices | None = None
) -> Iterator[dict[str, Member]]:
    """The files by name, in natural order. Refuses a source past the limits before reading any."""
    with contextlib.ExitStack() as archives:
        files: dict[str, Member] = {}
        pictures = total_bytes = 0
        listed = list(islice(_list_source(source, archives), MAX_FILES + 1))
        names = decode_names(
            [file.name for file in listed], choices or Choices({"encoding": "cp850"})
        )
        for count, (file, name) in enumerate(zip(listed, map(clean_path, names), strict=True)):
            if name and not any(_is_clutter(part) for part in name.split("/")):
                name = unused_name(name, files)
                files[name] = file._replace(name=name, is_picture=_holds_picture(name, file))
                pictures += files[name].is_picture
                total_bytes += file.size
            _check_limits(count + 1, pictures, total_bytes)
        yield {name: files[name] for name in sorted(files, key=natural_order)}


def clean_path(path: str) -> str:
    """A relative path with forward slashes and composed accents, whichever system wrote it."""
    parts = unicodedata.normalize("NFC", path).replace("\\", "/").split("/")
    return "/".join(part for part in parts if part not in ("", ".", ".."))


def is_picture(name: str) -> bool:
    """Whether the name ends like a picture's."""
    return PurePosixPath(name).suffix.lower() in SUFFIXES


def stem_of(name: str) -> str:
    """The path without a picture's suffix. In subject01.happy, all of it is the name."""
    return posixpath.splitext(name)[0] if is_picture(name) else name


def read_lines(file: Member) -> list[str]:
    """A text file's lines that hold something, without the padding that spreadsheets add."""
    if file.size > MAX_TEXT_BYTES:
        raise InputError(f"{file.name} is over {MAX_TEXT_BYTES // MEGABYTE} MB. Shorten it.")
    try:
        data = file.read()
    except InputError as error:
        raise InputError(f"{file.name} cannot be read. {error}") from error
    lines = unicodedata.normalize("NFC", decode(data, file.name)).splitlines()
    return [
        line[:MAX_LINE].strip(" ").rstrip(" \t,;|") for line in lines if line.strip(" \t,;|\"'")
    ]


def unused_name(name: str, taken: Mapping[str, object]) -> str:
    """The name itself or, if it is taken, the name with a number added."""
    stem, suffix = posixpath.splitext(name)
    number = len(taken)
    while name in taken:
        number += 1
        name = f"{stem} ({number}){suffix}"
    return name


def _holds_picture(name: str, file: Member) -> bool:
    """A file that is named as a picture counts as one, so that it is reported if damaged."""
    if is_picture(name) or name.lower().endswith(TEXT_SUFFIXES):
        return is_picture(name)
    try:
        return looks_like_picture(file.read(HEAD_BYTES))
    except InputError:
        return False


def _is_clutter(part: str) -> bool:
    return part.startswith(".") or part.lower() in CLUTTER


def _check_limits(files: int, pictures: int, total_bytes: int) -> None:
    if pictures > MAX_PICTURES:
        excess = f"{MAX_PICTURES:,} pictures"
    elif total_bytes > MAX_BYTES:
        excess = f"{MAX_BYTES / 10**9:g} GB once unpacked"
    elif files > MAX_FILES:
        excess = f"{MAX_FILES:,} files"
    else:
        return
    raise InputError(f"This collection holds more than {excess}, the limit. Choose a part of it.")


def _list_source(source: CollectionSource, archives: contextlib.ExitStack) -> Iterable[Member]:
    if isinstance(source, Mapping):
        return _list_loose(source, archives)
    if isinstance(source, bytes | bytearray):
        return _list_zip(io.BytesIO(source), "The file", archives)
    if not isinstance(source, str | os.PathLike):
        raise InputError(
            f"Expected a folder, a zip file or {{name: bytes}}, but got {type(source).__name__}."
        )
    path = as_path(source)
    with contextlib.suppress(OSError):  # a name too long
        if path.is_dir():
            return _list_folder(path)
        if path.is_file():
            return _list_zip(path, path.name, archives)
    raise InputError(f"There is no folder or zip file at {source}. Check the path.")


def _list_loose(files: Mapping[str, bytes], archives: contextlib.ExitStack) -> Iterator[Member]:
    """Loose files. Each of several zips stands for a folder of its name, as in cats.zip."""
    for name, data in files.items():
        stem, suffix = posixpath.splitext(name)
        if suffix.lower() != ".zip":
            yield Member(name, len(data), hash(bytes(data)), partial(_read_loose, data))
            continue
        try:
            members = _list_zip(io.BytesIO(data), name, archives)
        except InputError:
            if len(files) == 1:
                raise
            yield Member(name, len(data), hash(bytes(data)), partial(_read_loose, data))
            continue
        for file in members:
            needs_folder = len(files) > 1 and not file.name.startswith(f"{stem}/")
            yield file._replace(name=f"{stem}/{file.name}") if needs_folder else file


def _read_loose(data: bytes, size: int | None = None) -> bytes:
    return bytes(data[:size])


def _list_folder(root: Path) -> Iterator[Member]:
    visited = set()
    for folder, subfolders, names in os.walk(root, followlinks=True):
        if os.path.realpath(folder) in visited:
            subfolders.clear()
            continue
        visited.add(os.path.realpath(folder))
        subfolders[:] = sorted(name for name in subfolders if not _is_clutter(name))
        for name in names:
            path = Path(folder, name)
            size = stamp = 0
            with contextlib.suppress(OSError):  # reading it will say what is wrong
                size, stamp = path.stat().st_size, path.stat().st_mtime_ns
            shown = os.fsencode(path.relative_to(root)).decode(errors="surrogateescape")
            yield Member(shown, size, stamp, partial(_read_path, path))


def _read_path(path: Path, size: int = -1) -> bytes:
    try:
        if not path.is_file():
            raise InputError("It is a broken link or not an ordinary file.")
        with path.open("rb") as stream:
            return stream.read(size)
    except OSError as error:
        raise InputError(f"It cannot be read: {error.strerror}.") from error


def _list_zip(file: Path | io.BytesIO, name: str, archives: contextlib.ExitStack) -> list[Member]:
    try:
        archive = archives.enter_context(zipfile.ZipFile(file))
    except (zipfile.BadZipFile, OSError, ValueError, NotImplementedError) as error:
        raise InputError(
            f"{name} is not a zip file, or is damaged. Give a folder of pictures, or zip it again."
        ) from error
    return [
        Member(
            _member_name(entry), entry.file_size, entry.CRC, partial(_read_member, archive, entry)
        )
        for entry in archive.infolist()
        if not entry.filename.endswith(("/", "\\"))
    ]


def _member_name(member: zipfile.ZipInfo) -> str:
    """macOS writes UTF-8 names without the flag that says so, and zipfile reads them as CP437."""
    if not member.flag_bits & 0x800:
        with contextlib.suppress(UnicodeError):
            return member.filename.encode("cp437").decode(errors="surrogateescape")
    return member.filename


def _read_member(archive: zipfile.ZipFile, member: zipfile.ZipInfo, size: int = MAX_BYTES) -> bytes:
    """Never more bytes than the zip declared, which zipfile can promise only for deflate."""
    if member.flag_bits & 0x1:
        raise InputError("It is locked with a password. Zip it again without one.")
    if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise InputError("It is packed by an unusual method. Zip it again with default settings.")
    try:
        with archive.open(member) as stream:
            return stream.read(min(size, member.file_size))
    except (zipfile.BadZipFile, zlib.error, EOFError, OSError, ValueError, RuntimeError) as error:
        raise InputError("It is damaged inside the zip. Zip it again.") from error
