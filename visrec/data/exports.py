"""Arrays and tables out, as the bytes of files. Pictures carry pixels only, never EXIF."""

import base64
import csv
import io
import zipfile
from collections.abc import Iterable, Iterator
from pathlib import PurePosixPath
from typing import Any

import numpy as np
import PIL.Image

from visrec.data.arrays import Image, Mask


def png(picture: Image | Mask, opaque: Mask | None = None) -> bytes:
    """A lossless file: for masks, flat colors and, with `opaque`, cut-outs."""
    if opaque is not None:  # what is cut away must not stay in the file, hidden behind alpha
        colors = np.atleast_3d(picture)
        picture = np.full((*opaque.shape, colors.shape[2] + 1), 255, np.uint8)
        picture[..., :-1] = colors
        picture *= opaque[..., None]
    file = io.BytesIO()
    PIL.Image.fromarray(picture).save(file, "PNG", compress_level=1)
    return file.getvalue()


def palette_png(indices: Image, colors: Image) -> bytes:
    """A small lossless file of an (H, W) map of indices into (N, 3) colors."""
    picture, file = PIL.Image.fromarray(indices), io.BytesIO()
    picture.putpalette(colors.tobytes())
    picture.save(file, "PNG")
    return file.getvalue()


def jpeg(picture: Image, quality: int = 90) -> bytes:
    """A small, quick file: for photos and overlays."""
    if max(picture.shape) > 65_500:  # the format's own limit
        return png(picture)
    file = io.BytesIO()
    PIL.Image.fromarray(picture).save(file, "JPEG", quality=quality)
    return file.getvalue()


def is_png(file: bytes) -> bool:
    return file.startswith(b"\x89PNG")


def data_url(file: bytes) -> str:
    """What `png` or `jpeg` made, as an address that holds the picture itself."""
    kind = "png" if is_png(file) else "jpeg"
    return f"data:image/{kind};base64,{base64.b64encode(file).decode()}"


def csv_table(rows: Iterable[Iterable[Any]], *, bom: bool = True) -> bytes:
    """A CSV file in which no text can become a spreadsheet formula.

    Excel needs the byte-order mark to show accents. Leave it out of a file that a program reads.
    """
    file = io.StringIO()
    csv.writer(file).writerows(map(_as_text_cell, row) for row in rows)
    return file.getvalue().encode("utf-8-sig" if bom else "utf-8")


def zip_archive(files: Iterable[tuple[str, bytes]]) -> bytes:
    """A zip of (name, content) pairs. Repeated names are numbered, so none is lost."""
    return b"".join(zip_pieces(files))


def zip_pieces(files: Iterable[tuple[str, bytes]]) -> Iterator[bytes]:
    """The same zip a file at a time, so that it is never all in memory."""
    tail = _Tail()
    taken: set[str] = set()
    with zipfile.ZipFile(tail, "w") as archive:
        for name, content in files:
            parts = name.replace("\\", "/").split("/")
            path = wanted = PurePosixPath(*(part for part in parts if part != ".."))
            copy = 1
            while str(path).casefold() in taken:
                copy += 1
                path = wanted.with_stem(f"{wanted.stem}-{copy}")
            taken.add(str(path).casefold())
            archive.writestr(str(path), content)
            yield tail.take()
    yield tail.take()


class _Tail(io.BytesIO):
    """The end of a file whose start was sent on. zipfile seeks back only within one member."""

    sent = 0

    def take(self) -> bytes:
        piece = self.getvalue()
        self.sent += len(piece)
        self.truncate(super().seek(0))
        return piece

    def tell(self) -> int:
        return self.sent + super().tell()

    def seek(self, position: int, whence: int = 0, /) -> int:
        return self.sent + super().seek(position - self.sent)


def _as_text_cell(value: Any) -> Any:
    is_formula = isinstance(value, str) and value.lstrip().startswith(("=", "+", "-", "@"))
    return f"'{value}" if is_formula else value
