"""Reading collections, and counting a confusion matrix, beside the usual ways to do each."""

import io
import zipfile
from collections.abc import Iterator
from contextlib import suppress
from functools import partial

import numpy as np
import PIL.Image
from sklearn.metrics import confusion_matrix

from benchmarks.harness import Figure, best_time, large_photo
from visrec import InputError, read_collection
from visrec.core.evaluation import evaluate
from visrec.data.arrays import shrink
from visrec.data.exports import jpeg, zip_archive


def figures() -> Iterator[Figure]:
    photo = large_photo()
    small, large = jpeg(shrink(photo, 500)), jpeg(photo)
    for count, kind, file in ((2000, "500-pixel", small), (20, "12 MP", large)):
        archive = zip_archive((f"class {n % 10}/{n}.jpg", file) for n in range(count))
        ours = best_time(partial(read_collection, archive), 1)
        pillow = best_time(partial(_read_with_pillow, archive), 1)
        yield Figure(
            f"Read a zip of {count:,} {kind} photos",
            f"{ours:.2f} s",
            f"Pillow open and thumbnail, with no labels, split or color profile: {pillow:.2f} s",
        )

    too_many = zip_archive((f"class/{n}.jpg", b"") for n in range(10_001))
    seconds = best_time(partial(_refuse, too_many))
    yield Figure("Refuse 10,001 pictures", f"{seconds:.2f} s", "", "under 1 s", seconds < 1)

    actual, predicted = np.random.default_rng(0).integers(0, 20, (2, 40_000)).astype(str).tolist()
    ours = best_time(lambda: evaluate(actual, predicted).counts)
    theirs = best_time(lambda: confusion_matrix(actual, predicted))
    yield Figure(
        "Confusion matrix of 40,000 labels",
        f"{1000 * ours:.0f} ms",
        f"scikit-learn: {1000 * theirs:.0f} ms",
    )


def _read_with_pillow(archive: bytes) -> list[np.ndarray]:
    images = []
    with zipfile.ZipFile(io.BytesIO(archive)) as files:
        for name in files.namelist():
            image = PIL.Image.open(io.BytesIO(files.read(name)))
            image.thumbnail((512, 512))
            images.append(np.array(image))
    return images


def _refuse(archive: bytes) -> None:
    with suppress(InputError):
        read_collection(archive)
        raise AssertionError("The collection was not refused.")
