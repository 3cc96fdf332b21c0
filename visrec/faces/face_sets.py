"""Turn collections into sets of faces to learn from: crop them, thin them, add to them."""

import hashlib
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from visrec.data.arrays import Image, Progress, as_rgb
from visrec.data.collection import Collection, Item
from visrec.data.collection_layout import Skipped
from visrec.errors import InputError
from visrec.faces.eigenfaces import MAX_SIDE
from visrec.faces.framing import Framing, crop_frame


def crop_collection(
    collection: Collection, mean_face: Image, progress: Progress | None = None
) -> Collection:
    """Replace each photo by its largest face, framed like `mean_face`.

    Small pictures that all have one size are a set of ready-made crops, and stay as they are.
    So does a small picture in which no face is found; a large one is skipped.
    """
    shapes = {image.shape[:2] for image in collection.images}
    if len(shapes) == 1 and max(shapes.pop()) <= MAX_SIDE:
        return collection
    framing = Framing(mean_face)
    items, skipped = [], []
    for done, item in enumerate(collection.items, 1):
        if frames := framing.frames(item.image, count=1):
            face = as_rgb(crop_frame(item.image, frames[0], mean_face.shape))
            items.append(replace(item, image=face, mask=np.ones(face.shape[:2], bool)))
        elif max(item.image.shape[:2]) <= MAX_SIDE:
            items.append(item)
        else:
            skipped.append(Skipped(item.name, "no face was found in it"))
        if progress:
            progress(done / len(collection))
    if not items:
        raise InputError("No face was found in any picture. Use photos of upright, frontal faces.")
    note = "Each photo was cropped to its largest face."
    return Collection(tuple(items), (*collection.skipped, *skipped), (*collection.notes, note))


def first_of_each(collection: Collection, count: int) -> Collection:
    """Only each person's first `count` training pictures, and all the test pictures."""
    seen: Counter[str] = Counter()

    def is_kept(item: Item) -> bool:
        seen[item.label] += not item.is_test
        return item.is_test or seen[item.label] <= count

    return collection.where(is_kept)


def with_faces(collection: Collection, faces: Sequence[tuple[str, Image]]) -> Collection:
    """The collection with these (name, face) pairs as further training pictures."""
    added = [
        Item(
            name=f"{label}/added {number}",
            label=label,
            image=as_rgb(face),
            mask=np.ones(face.shape[:2], bool),
            size=(face.shape[1], face.shape[0]),
            fingerprint=hashlib.sha256(face.tobytes()).hexdigest(),
        )
        for number, (label, face) in enumerate(faces, 1)
    ]
    return collection.with_items([*collection.items, *added])
