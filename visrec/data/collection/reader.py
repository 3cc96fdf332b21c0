"""Reading a collection: find the files, work out the labels, decode, crop and split."""

import hashlib
import math
from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import get_args

import numpy as np

from visrec.data.arguments import check_choice
from visrec.data.arrays import Corners, Progress, shrink
from visrec.data.collection.files import CollectionSource, Member, open_files
from visrec.data.collection.items import Collection, Item, split
from visrec.data.collection.layout import Labeling, Skipped, given_layout, read_layout
from visrec.data.collection.text import BoxFormat
from visrec.data.files import MEGABYTE
from visrec.data.images import MAX_MEGABYTES, Picture, read_picture
from visrec.data.order import natural_order
from visrec.errors import InputError

MAX_SIDE = 512


def read_collection(
    dir_or_zip: CollectionSource,
    *,
    box_format: BoxFormat = "corners",
    boxes: Mapping[str, Corners | None] | None = None,
    labels: Mapping[str, str] | None = None,
    seed: int = 0,
    test_share: float = 1 / 3,
    reuse: Collection | None = None,
    max_megabytes: float = math.inf,
    progress: Progress | None = None,
) -> Collection:
    """Read labeled pictures from a folder, a zip (path or bytes) or files as {name: bytes}.

    Classes come from `train.txt` and `test.txt` lists, else from sidecar files, else from a
    folder a class, else from names like `coast_train1.jpg`. If none of these gives a test side,
    `test_share` of each class is drawn with `seed`. A file that cannot be used is listed in
    `.skipped` with its reason. Pictures are cropped, then reduced to 512 pixels a side.

    Args:
        dir_or_zip Where the pictures are. box_format How sidecars give a box: "corners", "xywh" (x,
            y, width, height), or "ignore". boxes, labels By picture name. They take the place of
            what the files say. seed, test_share The draw of test pictures, where the files give
            none. reuse An earlier reading. Pictures that are unchanged since are not decoded again.
            max_megabytes The memory that the decoded pictures may take. progress Told the share of
            the pictures read.

    Returns: Collection With `.train` and `.test`, each with `.images`, `.labels`, `.names` and
        `.masks`.

    >>> from visrec.data.bundled import SAMPLES
    >>> read_collection(SAMPLES / "outfits").classes[:2]
    ['anjuli', 'anna']
    """
    check_choice(box_format, "box_format", get_args(BoxFormat))
    if not 0 <= test_share < 1:
        raise InputError(f"test_share must be at least 0 and under 1, not {test_share}.")
    known = {(item.name, item.stamp): item for item in reuse.items} if reuse else {}
    items, held = [], 0
    with open_files(dir_or_zip) as files:
        layout = read_layout(files, box_format) if labels is None else given_layout(files, labels)
        for done, (name, clue) in enumerate(layout.clues.items()):
            sidecar = layout.sidecars.get(name)
            box = (boxes or {}).get(name, sidecar.box if sidecar else None)
            try:
                item = _read_item(files[name], box, known.get((name, files[name].stamp)))
            except InputError as error:
                layout.skipped.append(Skipped(name, str(error)))
            else:
                keywords = sidecar.keywords if sidecar else ()
                is_test = clue.side == "test"
                items.append(replace(item, label=clue.label, keywords=keywords, is_test=is_test))
                held += item.image.nbytes
            if held > max_megabytes * MEGABYTE:
                raise InputError(
                    f"The first {done + 1:,} of these {len(layout.clues):,} pictures already fill "
                    f"the {max_megabytes:,.0f} MB of memory allowed here. Choose a part of them."
                )
            if progress:
                progress((done + 1) / len(layout.clues))

    if not items:
        raise InputError(_why_empty(layout))
    has_split = len({item.is_test for item in items}) == 2
    if not has_split:
        items = split(items, seed, test_share)
    skipped = sorted(layout.skipped, key=lambda entry: natural_order(entry.name))
    return Collection(tuple(items), tuple(skipped), tuple(_notes(items, layout, has_split)))


def _read_item(file: Member, box: Corners | None, known: Item | None) -> Item:
    if known and known.box == (box and _inside(box, known.size)):
        return known
    if file.size > MAX_MEGABYTES * MEGABYTE:
        raise InputError(f"It is over {MAX_MEGABYTES} MB. Save a smaller copy.")
    data = file.read()
    whole = picture = read_picture(data, "It", MAX_SIDE)
    if box:
        box = _inside(box, whole.size)
        picture = _crop(data, whole, box)
    mask = picture.opaque
    if mask is None:
        mask = np.broadcast_to(True, picture.pixels.shape[:2])
    elif not mask.any():
        raise InputError(f"{'Its box' if box else 'It'} is all transparent, so no pixel counts.")
    digest = _fingerprint(whole)
    return Item(file.name, "", picture.pixels, mask, whole.size, digest, box, stamp=file.stamp)


def _fingerprint(picture: Picture) -> str:
    digest = hashlib.sha256(f"{picture.size}".encode())
    digest.update(picture.pixels.tobytes())
    if picture.opaque is not None:
        digest.update(picture.opaque.tobytes())
    return digest.hexdigest()


def _inside(box: Corners, size: tuple[int, int]) -> Corners:
    """The part of the box that lies on the picture."""
    width, height = size
    left, top, right, bottom = (round(edge) for edge in box)
    left, top, right, bottom = max(left, 0), max(top, 0), min(right, width), min(bottom, height)
    if left >= right or top >= bottom:
        raise InputError(
            f"Its box, {' '.join(map(str, box))} as left, top, right, bottom, holds none of its "
            f"{width}x{height} pixels. Correct it, or switch the box format (x, y, width, height)."
        )
    return left, top, right, bottom


def _crop(data: bytes, whole: Picture, box: Corners) -> Picture:
    """Cut the box from a decoding just large enough that the box itself loses no detail."""
    left, top, right, bottom = box
    needed_side = math.ceil(MAX_SIDE * max(whole.size) / max(right - left, bottom - top))
    if max(whole.size) > MAX_SIDE:
        whole = read_picture(data, "It", needed_side)
    down, across = np.divide(whole.pixels.shape[:2], whole.size[::-1])
    rows = slice(math.floor(top * down), math.ceil(bottom * down))
    columns = slice(math.floor(left * across), math.ceil(right * across))
    pixels = shrink(whole.pixels[rows, columns], MAX_SIDE).copy()  # a view would keep the whole
    opaque = None if whole.opaque is None else shrink(whole.opaque[rows, columns], MAX_SIDE).copy()
    return Picture(pixels, opaque, whole.size)


def _why_empty(layout: Labeling) -> str:
    advice = "Give a folder or zip with a folder of pictures for each class."
    if not layout.skipped:
        return f"The collection is empty. {advice}"
    name, reason = layout.skipped[-1]
    others = f" and {len(layout.skipped) - 1:,} more" if len(layout.skipped) > 1 else ""
    return f"No picture could be used. Skipped {name}{others}. {reason} {advice}"


def _notes(items: list[Item], layout: Labeling, has_split: bool) -> Iterator[str]:
    """What was understood, in sentences for the user."""
    origins = sorted({layout.clues[item.name].origin for item in items})
    yield f"Classes come from {' and '.join(origins)}."
    if has_split:
        yield "Training and test pictures are as the files give them."
    else:
        yield "No split was given, so test pictures were drawn from each class with a fixed seed."
    training = {item.fingerprint for item in items if not item.is_test}
    if copies := sum(item.is_test and item.fingerprint in training for item in items):
        yield f"Test pictures that are copies of training pictures, and so too easy: {copies:,}."
    if cropped := sum(item.box is not None for item in items):
        yield f"Cropped to a box: {cropped:,} of {len(items):,}."
    if reduced := sum(_was_reduced(item) for item in items):
        yield f"Reduced to {MAX_SIDE} pixels a side: {reduced:,} of {len(items):,}."


def _was_reduced(item: Item) -> bool:
    left, top, right, bottom = item.box or (0, 0, *item.size)
    return max(right - left, bottom - top) > MAX_SIDE
