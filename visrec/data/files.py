"""A user's file, given as a path or as its bytes."""

import os
from pathlib import Path

from visrec.errors import InputError

Source = str | os.PathLike[str] | bytes | bytearray | memoryview
MEGABYTE = 1_000_000


def name_of(source: Source, name: str | None = None) -> str:
    """What to call the file in a message."""
    return name or (Path(source).name if isinstance(source, str | os.PathLike) else "The file")


def read_bytes(source: Source, name: str, max_megabytes: int) -> bytes:
    """The file's content. One that is too large is refused unread."""
    try:
        if isinstance(source, str | os.PathLike):
            _check_size(Path(source).stat().st_size, name, max_megabytes)
            return Path(source).read_bytes()
    except OSError as error:
        raise InputError(f"{name} cannot be opened: {error.strerror}. Check its path.") from error
    _check_size(len(source), name, max_megabytes)
    return bytes(source)


def _check_size(size: int, name: str, max_megabytes: int) -> None:
    if size == 0:
        raise InputError(f"{name} is empty. Save or copy it again.")
    if size > max_megabytes * MEGABYTE:
        raise InputError(
            f"{name} is too large: {size / MEGABYTE:,.1f} MB, and the limit is "
            f"{max_megabytes} MB. Save a smaller copy."
        )
