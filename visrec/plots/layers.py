"""What a viewer draws: data that is sent once, and that the browser redraws as a dial turns.

A dial has a name and stops, counted from 0. It is a slider, a player or a pointer: see
`visrec.ui.kit.viewer`. No layer depends on where its dial stands, so make them in a cached call.
HTML is used as it is: escape users' text.
"""

import base64
import re
import zlib
from collections.abc import Iterable, Mapping, Sequence
from html import escape
from typing import Any, Literal

import numpy as np
from numpy.typing import ArrayLike

from visrec.data.arrays import Floats, Image, Mask, as_image
from visrec.data.exports import data_url, jpeg, palette_png, png
from visrec.plots.overlays import HIGHLIGHT, Color

Layer = dict[str, Any]

FINE_NUMBERS = 400_000  # a larger basis goes in 8 bits, which costs less than one gray level
_PIECE = re.compile(r"<img [^>]+>|<style>[^<]+</style>")


def picture(pixels: Image | Mask, *, crisp: bool = False) -> Layer:
    """A picture that stays. `crisp` keeps every pixel exact and square."""
    return pictures("", [pixels], crisp=crisp)


def pictures(dial: str, images: Sequence[Image | Mask], *, crisp: bool = False) -> Layer:
    """A picture for each stop. All have the first one's proportions."""
    files = (png(x) if crisp or x.dtype == bool else jpeg(as_image(x), 80) for x in images)
    return _files(dial, files, images[0].shape, crisp)


def indexed(dial: str, images: Sequence[tuple[Image, Image]]) -> Layer:
    """Pictures in few colors: each is an (H, W) map of indices, and the (N, 3) colors."""
    return _files(dial, (palette_png(*each) for each in images), images[0][0].shape, crisp=True)


def frames(dial: str, html: Iterable[str]) -> Layer:
    """Some HTML for each stop: a sentence, a ranking, a drawing."""
    distinct: dict[str, int] = {}
    order = [distinct.setdefault(frame, len(distinct)) for frame in html]
    return {"kind": "frames", "dials": [dial], "frames": list(distinct), "order": order}


def frames_by_dial(html: Mapping[str, Sequence[str]]) -> Layer:
    """Frames for several dials: those of the one that was turned last are shown.

    Each dial's frames are made with the others where they stand, so this layer is sent again after
    a move. A picture or a style that frames share is sent only once.
    """
    pieces: dict[str, int] = {}

    def numbered(piece: re.Match[str]) -> str:
        return f"<@{pieces.setdefault(piece[0], len(pieces))}>"

    short = [_PIECE.sub(numbered, frame) for each in html.values() for frame in each]
    counts = [len(each) for each in html.values()]
    return frames("", short) | {"dials": list(html), "counts": counts, "pieces": list(pieces)}


def readout(dial: str, template: str, columns: Mapping[str, ArrayLike]) -> Layer:
    """Frames for a dial of many stops, such as a photo's pixels.

    `template` is HTML with fields like `{name}` or `{name:.2f}`. `columns[name]` holds that field
    at each stop: numbers, or plain text.
    """
    parts = re.split(r"\{(\w+(?::\.\df)?)\}", template)
    fields: dict[str, object] = {}
    for field in parts[1::2]:
        name, _, form = field.partition(":")
        values, decimals = np.ravel(columns[name]), int(form[1]) if form else 0
        if values.dtype.kind == "U":
            words, values = np.unique(values, return_inverse=True)
            fields[field] = {"values": packed(values), "words": [escape(word) for word in words]}
        else:
            whole = np.rint(values * 10.0**decimals).astype(int)
            fields[field] = {"values": packed(whole), "decimals": decimals}
    return {"kind": "readout", "dials": [dial], "parts": parts, "fields": fields}


def verdict(pointed: str, dial: str, levels: ArrayLike, no: str, yes: str) -> Layer:
    """The HTML `yes` once `dial` reaches the level of the thing pointed at, and `no` before."""
    layer = {"levels": packed(levels), "html": [no, yes]}
    return {"kind": "verdict", "dials": [pointed, dial], **layer}


def large(figure: str, words: str) -> str:
    """HTML for a frame: a figure that reads from the back row, and what it means."""
    return f'<div class="large"><b>{escape(figure)}</b> {escape(words)}</div>'


def tint(
    dial: str,
    levels: ArrayLike,
    when: Literal["from", "before", "at"] = "from",
    color: Color = HIGHLIGHT,
) -> Layer:
    """Color each pixel from, before or at the stop that the (H, W) map `levels` gives for it.

    A rising threshold marks a pixel "from" some stop, a rising cut "before" one, and pointing at
    a bin lights its pixels "at" that bin. `np.searchsorted(stops, values)` makes such levels.
    """
    layer = {"levels": packed(levels), "when": when, "color": color, "shape": np.shape(levels)}
    return {"kind": "tint", "dials": [dial], **layer}


def masks(dial: str, each: Sequence[Mask], color: Color = HIGHLIGHT) -> Layer:
    """Color a mask for each stop, where they do not grow or shrink in step."""
    layer = {"bits": packed(np.packbits(np.reshape(each, (len(each), -1)), axis=1))}
    return {"kind": "masks", "dials": [dial], "color": color, "shape": each[0].shape, **layer}


def weighted_sum(base: Floats, basis: Floats, weights: Mapping[str, Floats]) -> Layer:
    """The gray picture `base + w @ basis`, from (H, W) and (T, H, W) arrays.

    `weights[dial]` is (stops, T). Those of several dials add up to `w`.
    """
    ones = np.ones((1, len(basis), 1))
    return _sum(base, ones, basis.reshape(1, len(basis), -1), weights) | {"crisp": True}


def outer_sum(columns: Floats, rows: Floats, weights: Mapping[str, Floats]) -> Layer:
    """The picture `Σ w[t] * outer(columns[c, t], rows[c, t])` in each of 1 or 3 channels c."""
    return _sum(np.zeros((columns.shape[2], rows.shape[2])), columns, rows, weights)


def moving_trace(dial: str, trace: int, **columns: ArrayLike) -> Layer:
    """For a chart: the `x`, `y` or `z` of its trace number `trace`, each as (stops, points)."""
    count = len(np.asarray(next(iter(columns.values()))))
    values = {name: packed(column) for name, column in columns.items()}
    return {"dial": dial, "trace": trace, "count": count, "columns": values}


def pointer(
    dial: str, labels: ArrayLike, *, start: tuple[float, float] = (0.5, 0.5), ring: bool = True
) -> Layer:
    """Turn `dial` to the label under the pointer, a finger or the arrow keys.

    `labels` is a 2D map of any size, stretched over the view. `start` is (x, y), from 0 to 1.
    """
    layer = {"labels": packed(labels), "grid": np.shape(labels), "start": start, "ring": ring}
    return {"kind": "pointer", "dials": [], "turns": dial, **layer}


def handle(dial: str, stop: int) -> str:
    """Attributes for a tag in a frame, such as a swatch, that turns `dial` when pointed at."""
    return f'data-turns="{escape(dial)}" data-stop="{stop}" tabindex="0"'


def faded(layer: Layer, opacity: float | str) -> Layer:
    """A layer at this opacity, or at the value of the slider with this key."""
    return layer | {"opacity": opacity}


def packed(values: ArrayLike) -> dict[str, str]:
    """An array as the browser unpacks it: flat, in the smallest type that holds it, compressed."""
    array = np.asarray(values)
    if array.dtype.kind == "f":
        kind = "float32"
    else:
        low, high = int(array.min()), int(array.max())
        kinds = ("uint8", "int8", "uint16", "int16", "int32")
        kind = next((k for k in kinds if np.iinfo(k).min <= low <= high <= np.iinfo(k).max), "")
    array = array.astype(kind or "float64")
    data = base64.b64encode(zlib.compress(array.tobytes(), 3)).decode()
    return {"type": array.dtype.name.title(), "packed": data}


def _files(dial: str, files: Iterable[bytes], shape: tuple[int, ...], crisp: bool) -> Layer:
    tags = [f'<img class="layer" alt="" src="{data_url(file)}">' for file in files]
    return frames(dial, tags) | {"shape": shape[:2], "crisp": crisp}


def _sum(base: Floats, left: Floats, right: Floats, weights: Mapping[str, Floats]) -> Layer:
    top = 32_767 if right.size <= FINE_NUMBERS else 127
    units = np.abs(right).max(axis=(0, 2)).clip(1e-30)[:, None] / top
    return {
        "kind": "sum",
        "dials": list(weights),
        "weights": [packed(np.asarray(each, float)) for each in weights.values()],
        "base": packed(np.asarray(base, float)),
        "left": packed(left * units),
        "right": packed(np.rint(right / units).astype(int)),
        "channels": left.shape[0],
        "terms": left.shape[1],
        "shape": base.shape,
    }
