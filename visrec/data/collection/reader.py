"""Reading a collection: find the files, work out the labels, decode, crop and split."""

import hashlib
import math
from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import Literal

import numpy as np

from visrec.data.arguments import check_choice
from visrec.data.arrays import Corners, Progress, as_gray, shrink
from visrec.data.collection.choices import AmbiguousError, Choices, Fork, some
from visrec.data.collection.code_pages import CODE_PAGES
from visrec.data.collection.copies import thumbnail
from visrec.data.collection.files import CollectionSource, Member, open_files
from visrec.data.collection.items import Collection, Item, source_pictures, split
from visrec.data.collection.layout import NO_CLASS, Skipped, read_layout
from visrec.data.collection.paths import Clue
from visrec.data.collection.sidecars import BOX_FORMATS, ONLY_SIZES, BoxFormat
from visrec.data.files import MEGABYTE
from visrec.data.images import MAX_MEGABYTES, Picture, read_picture
from visrec.data.order import natural_order
from visrec.errors import InputError

MAX_SIDE = 512


def read_collection(
    dir_or_zip: CollectionSource,
    *,
    box_format: BoxFormat | None = None,
    classes_from: Literal["folders", "names"] | None = None,
    folder: str | None = None,
    train_on: str | None = None,
    label_column: str | None = None,
    encoding: str | None = None,
    boxes: Mapping[str, Corners | None] | None = None,
    labels: Mapping[str, str] | None = None,
    seed: int = 0,
    test_share: float = 1 / 3,
    gray: bool = False,
    reuse: Collection | None = None,
    max_megabytes: float = math.inf,
    progress: Progress | None = None,
) -> Collection:
    """Read labeled pictures from a folder, a zip (path or bytes) or files as {name: bytes}.

    Classes come from lists or sheets, else from sidecar files, else from a folder a class, else
    from names like `coast_train1.jpg`. If none of these gives a test side, `test_share` of each
    class is drawn with `seed`. Where the files can be read in two ways, an `InputError` names both
    and the option that decides. Pictures are cropped, then reduced to 512 pixels a side.

    Args:
        dir_or_zip: Where the pictures are.
        box_format: A box's unnamed numbers: "corners" (the default), "xywh" or "ignore".
        classes_from: Whether "folders" or file "names" are the classes.
        folder: The one folder that holds the set, or "." for all.
        train_on: The folder that trains, where each holds the same names.
        label_column: The heading of a sheet's classes.
        encoding: The code page of a zip's names that are not UTF-8, such as "cp866".
        boxes, labels: By picture name. They take the place of what the files say.
        seed, test_share: The draw of test pictures, where the files give none.
        gray: Give (H, W) pictures, with one level a pixel.
        reuse: An earlier reading, whose unchanged pictures are not decoded again.
        max_megabytes: The memory that the decoded pictures may take.
        progress: Told the share of the pictures read.

    Returns:
        `.train` and `.test`, each with `.images`, `.labels`, `.names` and `.masks`; `.notes` on
        what was understood; and the files `.skipped`, with the reasons.

    >>> from visrec.data.bundled import SAMPLES
    >>> read_collection(SAMPLES / "outfits").classes[:2]
    ['anjuli', 'anna']
    """
    check_choice("corners" if box_format is None else box_format, "box_format", tuple(BOX_FORMATS))
    check_choice(classes_from or "folders", "classes_from", ("folders", "names"))
    check_choice(encoding or "cp850", "encoding", CODE_PAGES)
    if not 0 <= test_share < 1:
        raise InputError(f"test_share must be at least 0 and under 1, not {test_share}.")
    known = (
        {(item.name, item.stamp): item for item in reuse.items if item.image.ndim == 3}
        if reuse
        else {}
    )
    choices = Choices(
        {"box_format": box_format, "classes_from": classes_from, "folder": folder}
        | {"train_on": train_on, "label_column": label_column, "encoding": encoding}
    )
    items, held = [], 0
    with open_files(dir_or_zip, choices) as files:
        clues, skipped = read_layout(files, choices) if labels is None else _given(files, labels)
        for done, clue in enumerate(clues, 1):
            file, box = files[clue.name], (boxes or {}).get(clue.name, clue.box)
            try:
                item = _read_item(file, box, known.get((file.name, file.stamp)))
            except InputError as error:
                skipped.append(Skipped(file.name, str(error)))
            else:
                is_test = clue.side == "test"
                items.append(
                    replace(item, label=clue.label, keywords=clue.keywords, is_test=is_test)
                )
                held += item.image.nbytes
            if held > max_megabytes * MEGABYTE:
                raise InputError(
                    f"The first {done:,} of these {len(clues):,} pictures already fill "
                    f"the {max_megabytes:,.0f} MB of memory allowed here. Choose a part of them."
                )
            if progress:
                progress(done / len(clues))

    if not items:
        raise _why_empty(skipped, choices)
    has_split = len({item.is_test for item in items}) == 2
    if not has_split:
        items = split(items, seed, test_share)
    if gray:
        items = [replace(item, image=as_gray(item.image).copy()) for item in items]
    skipped.sort(key=lambda entry: natural_order(entry.name))
    warnings = (*dict.fromkeys(choices.warnings), *_warnings(items, has_split))
    notes = (*_notes(items, clues, has_split), *warnings)
    forks = tuple(choices.forks.values())
    return Collection(tuple(items), tuple(skipped), notes, warnings, forks, not has_split)


def _given(files: dict[str, Member], labels: Mapping[str, str]) -> tuple[list[Clue], list[Skipped]]:
    """The layout when the caller names each picture's class."""
    clues = [Clue(n, (), "", "", labels[n], "the names you gave") for n in files if n in labels]
    return clues, [Skipped(name, NO_CLASS) for name in files if name not in labels]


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
    item = Item(file.name, "", picture.pixels, mask, whole.size, _fingerprint(whole), box)
    return replace(item, stamp=file.stamp, thumbnail=thumbnail(whole.pixels))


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


def _why_empty(skipped: list[Skipped], choices: Choices) -> InputError:
    advice = "Give a folder or zip with a folder of pictures for each class."
    if not skipped:
        return InputError(f"The collection is empty. {advice}")
    if ONLY_SIZES in choices.warnings and not choices.given["box_format"]:
        readings = {name: BOX_FORMATS[name] for name in ("xywh", "ignore")}
        question = "No box fits as left, top, right, bottom. Which box format is meant?"
        return AmbiguousError(Fork("box_format", question, readings, ""))
    name, reason = skipped[-1]
    others = f" and {len(skipped) - 1:,} more" if len(skipped) > 1 else ""
    return InputError(f"No picture could be used. Skipped {name}{others}. {reason} {advice}")


def _warnings(items: list[Item], has_split: bool) -> Iterator[str]:
    """What would make a result mean little."""
    labels = [item.label for item in items]
    advice = "If that is not meant, give each class a folder, or add a sheet of labels."
    if len(set(labels)) == 1:
        yield f"There is only one class, {labels[0]}, so nothing can be told apart. {advice}"
    elif len(set(labels)) == len(labels):
        yield f"Each picture is a class of its own: {some(labels)}. {advice}"
    elif not has_split and (lone := [label for label, n in Counter(labels).items() if n == 1]):
        yield f"These classes have only one picture, and so are not tested: {some(lone)}."
    if has_split:
        sources = list(zip(items, source_pictures(items), strict=True))
        training = {source for item, source in sources if not item.is_test}
        if easy := sum(item.is_test and source in training for item, source in sources):
            yield f"Test pictures that are copies of training pictures, and so too easy: {easy:,}."


def _notes(items: list[Item], clues: list[Clue], has_split: bool) -> Iterator[str]:
    """What was understood, in sentences for the user."""
    origins = sorted({clue.origin for clue in clues})
    yield f"Classes come from {' and '.join(origins)}."
    if has_split:
        yield "Training and test pictures are as the files give them."
    else:
        yield "No split was given, so test pictures were drawn from each class with a fixed seed."
    if cropped := sum(item.box is not None for item in items):
        yield f"Cropped to a box: {cropped:,} of {len(items):,}."
    if reduced := sum(_was_reduced(item) for item in items):
        yield f"Reduced to {MAX_SIDE} pixels a side: {reduced:,} of {len(items):,}."


def _was_reduced(item: Item) -> bool:
    left, top, right, bottom = item.box or (0, 0, *item.size)
    return max(right - left, bottom - top) > MAX_SIDE
