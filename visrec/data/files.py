"""A user's file, given as a path, as its bytes, or opened in binary mode."""

import io
import os
import secrets
from pathlib import Path

from visrec.errors import InputError

Source = str | os.PathLike[str] | bytes | bytearray | memoryview | io.BufferedIOBase
MEGABYTE = 1_000_000


def name_of(source: Source, name: str | None = None) -> str:
    """What to call the file in a message."""
    return name or (Path(source).name if isinstance(source, str | os.PathLike) else "The file")


def as_path(path: object) -> Path:
    """A path as a person means it: ~ is their home folder, and empty text is no path."""
    text = os.fspath(path) if isinstance(path, os.PathLike) else path
    if not isinstance(text, str) or not text or "\0" in text or "\n" in text:
        raise InputError(f"Expected the path of a file or folder, but got {path!r:.60}.")
    return Path(text).expanduser() if Path(text).parts[:1] == ("~",) else Path(text)


def read_bytes(source: Source, name: str, max_megabytes: int) -> bytes:
    """The file's content. One that is too large is refused unread."""
    if isinstance(source, io.BufferedIOBase):
        source = source.read(max_megabytes * MEGABYTE + 1)
    if isinstance(source, bytes | bytearray | memoryview):
        _check_size(len(source), name, max_megabytes)
        return bytes(source)
    if not isinstance(source, str | os.PathLike):
        raise InputError(f"Expected a file's path or bytes, but got {type(source).__name__}.")
    path = as_path(source)
    try:
        if path.is_dir():
            raise InputError(f"{name} is a folder. Give one of the files in it.")
        _check_size(path.stat().st_size, name, max_megabytes)
        return path.read_bytes()
    except OSError as error:
        raise InputError(f"{name} cannot be opened: {error.strerror}. Check its path.") from error


def write_text(path: str | os.PathLike[str], text: str) -> None:
    """Write UTF-8 text. A file already at `path` is replaced only by a complete new one."""
    target = as_path(path).resolve()
    draft = target.parent / f".{secrets.token_hex(8)}.part"
    try:
        with draft.open("x", encoding="utf-8", newline="\n") as file:
            file.write(text)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(target)
    except OSError as error:
        raise InputError(f"Cannot save {path}: {error.strerror}. Choose another place.") from error
    finally:
        if draft.exists():
            draft.unlink()


def _check_size(size: int, name: str, max_megabytes: int) -> None:
    if size == 0:
        raise InputError(f"{name} is empty. Save or copy it again.")
    if size > max_megabytes * MEGABYTE:
        raise InputError(
            f"{name} is too large: {size / MEGABYTE:,.1f} MB, and the limit is "
            f"{max_megabytes} MB. Save a smaller copy."
        )
