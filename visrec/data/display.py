"""Pictures and tables for a notebook. Results use these to draw themselves."""

from collections.abc import Iterable
from html import escape
from typing import Any

import numpy as np
import PIL.Image
from numpy.typing import ArrayLike, NDArray

from visrec.data.arrays import Image, as_rgb
from visrec.data.exports import data_url, png
from visrec.errors import InputError

GAP = 6  # pixels between pictures


def show(*pictures: ArrayLike, height: int = 200, columns: int = 6) -> PIL.Image.Image:
    """Lay pictures side by side, as one that a notebook draws and that has `.save(path)`.

    Args:
        pictures: each (H, W) or (H, W, 3). Bytes are drawn as they are and masks white on black.
            Other gray numbers, such as an eigenface's, are stretched from black to white.
            Other colors are taken as levels from 0 to 255, or from 0 to 1 if none is larger.
        height: of each picture, in pixels.
        columns: pictures in a row.

    >>> show(np.eye(2), np.eye(2) > 0, height=10).size
    (26, 10)
    """
    if not pictures or height < 1 or columns < 1:
        raise InputError("Give at least one picture, and a height and columns of 1 or more.")
    tiles = [_scaled(_as_bytes(np.asarray(each)), height) for each in pictures]
    rows = [tiles[first : first + columns] for first in range(0, len(tiles), columns)]
    width = max(sum(tile.width + GAP for tile in row) for row in rows)
    sheet = PIL.Image.new("RGB", (width - GAP, len(rows) * (height + GAP) - GAP), "white")
    for number, row in enumerate(rows):
        left = 0
        for tile in row:
            sheet.paste(tile, (left, number * (height + GAP)))
            left += tile.width + GAP
    return sheet


def pictures_html(caption: str, *pictures: ArrayLike, height: int = 90, columns: int = 8) -> str:
    file = png(np.asarray(show(*pictures, height=height, columns=columns)))
    return f'<p>{escape(caption)}</p><img alt="{escape(caption)}" src="{data_url(file)}">'


def table_html(caption: str, rows: Iterable[Iterable[object]]) -> str:
    def cell(value: object) -> str:
        return f"<td>{f'{value:z.6g}' if isinstance(value, float) else escape(str(value))}</td>"

    lines = "".join(f"<tr>{''.join(map(cell, row))}</tr>" for row in rows)
    return f"<p>{escape(caption)}</p><table>{lines}</table>"


def _as_bytes(values: NDArray[Any]) -> Image:
    if values.dtype.kind not in "buif" or values.ndim not in (2, 3) or values.size == 0:
        raise InputError(
            f"Expected a picture of shape (H, W) or (H, W, 3), but got {values.dtype} of shape "
            f"{values.shape}. Reshape a row first, and pass several pictures as show(*pictures)."
        )
    if values.dtype == np.uint8:
        return as_rgb(values)
    levels = np.nan_to_num(values.astype(float), posinf=0, neginf=0)
    if levels.ndim == 3 or values.dtype == bool:
        levels *= 255 if levels.max() <= 1 else 1
    else:
        levels = (levels - levels.min()) * (255 / (np.ptp(levels) or 1))
    return as_rgb(levels.round().clip(0, 255).astype(np.uint8))


def _scaled(pixels: Image, height: int) -> PIL.Image.Image:
    """Small pictures keep their square pixels."""
    width = max(1, min(round(pixels.shape[1] * height / len(pixels)), 20 * height))
    is_small = 3 * len(pixels) <= height
    method = PIL.Image.Resampling.NEAREST if is_small else PIL.Image.Resampling.LANCZOS
    return PIL.Image.fromarray(pixels).resize((width, height), method)
