"""Turn collections into sets of faces to learn from: crop them, thin them, add to them."""

import hashlib
from collections import Counter
from dataclasses import replace

import numpy as np

from visrec.data.arrays import Image, Progress, as_rgb
from visrec.data.collection.items import Collection, Item
from visrec.data.collection.layout import Skipped
from visrec.errors import InputError
from visrec.faces.eigenfaces import MAX_SIDE
from visrec.faces.framing import Framing
from visrec.faces.refined.alignment import largest_faces


def crop_collection(
    collection: Collection, mean_face: Image, progress: Progress | None = None
) -> Collection:
    """Replace each photo by its largest face, framed like `mean_face`.

    Small pictures that all have one size are a set of ready-made crops, and stay as they are.
    So does a small picture in which no face is found; a large one is skipped, unless
    it was given a box, which then counts as the face.
    """
    shapes = {image.shape[:2] for image in collection.images}
    if len(shapes) == 1 and max(shapes.pop()) <= MAX_SIDE:
        return collection
    framing = Framing(mean_face)
    items, skipped = [], []
    for done, item in enumerate(collection.items, 1):
        height, width = item.image.shape[:2]
        boxes = largest_faces(item.image) or ([(0, 0, width, height)] if item.box else [])
        if boxes:
            face = face_item(item.name, item.label, framing.crop(item.image, boxes[0]))
            items.append(
                replace(item, image=face.image, mask=face.mask, fingerprint=face.fingerprint)
            )
        elif max(height, width) <= MAX_SIDE:
            items.append(item)
        else:
            skipped.append(Skipped(item.name, "no face was found in it"))
        if progress:
            progress(done / len(collection))
    if not items:
        raise InputError("No face was found in any picture. Use photos of frontal faces.")
    note = "Each photo was cropped to its largest face."
    return Collection(tuple(items), (*collection.skipped, *skipped), (*collection.notes, note))


def first_of_each(collection: Collection, count: int) -> Collection:
    """Only each person's first `count` training pictures, and all the test pictures."""
    seen: Counter[str] = Counter()

    def is_kept(item: Item) -> bool:
        seen[item.label] += not item.is_test
        return item.is_test or seen[item.label] <= count

    return collection.where(is_kept)


def face_item(name: str, label: str, face: Image) -> Item:
    """A cropped face as a training picture, to add to a collection."""
    height, width = face.shape[:2]
    fingerprint = hashlib.sha256(face.tobytes()).hexdigest()
    return Item(
        name, label, as_rgb(face), np.ones((height, width), bool), (width, height), fingerprint
    )
