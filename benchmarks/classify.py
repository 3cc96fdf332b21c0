"""Objects and scenes: accuracy, rejection, and the speed of histograms and of fitting."""

from collections.abc import Iterator
from functools import partial

import numpy as np

from benchmarks.harness import Figure, best_time, large_photo
from devkit.datasets import public_data
from visrec import objects, read_collection, scenes
from visrec.core.classifier import Classifier
from visrec.data.arrays import Image, resize
from visrec.data.collection.items import Collection

TARGETS = (
    ("objects/swain", objects.fit, 1.0),
    ("objects/cartons", objects.fit, 0.78),
    ("scenes/eight", scenes.fit, 0.83),
    ("scenes/indoor-outdoor", scenes.fit, 0.90),
)
HALVES = 10


def figures() -> Iterator[Figure]:
    sets = {name: read_collection(public_data() / name) for name, _, _ in TARGETS}
    for name, fit, target in TARGETS:
        train, test = sets[name].train, sets[name].test
        ours = accuracy(fit(train.images, train.labels), test)
        numbers = accuracy(scenes.fit_classic(train.images, train.labels), test)
        rgb = accuracy(objects.fit_classic(train.images, train.labels), test)
        hsv = accuracy(objects.fit_classic(train.images, train.labels, space="HSV"), test)
        peers = f"24 numbers {numbers:.2f}; intersection in RGB {rgb:.2f}, in HSV {hsv:.2f}"
        yield Figure(f"Accuracy on {name}", f"{ours:.3f}", peers, f"{target:.2f}", ours >= target)
    yield rejection("objects/swain", sets["objects/swain"], HALVES, target=0.8)
    yield rejection("objects/cartons", sets["objects/cartons"], 3)
    yield from histogram_speed()
    yield from fitting_speed(sets["objects/cartons"])


def accuracy(model: Classifier, test: Collection) -> float:
    found = [match.label for match in model.classify(test.images)]
    return float(np.mean(np.array(found) == test.labels))


def rejection(name: str, collection: Collection, halves: int, target: float = 0) -> Figure:
    """Model a random half of the classes, several times, and pool the test pictures."""
    random, test = np.random.default_rng(0), collection.test
    picks = [
        random.choice(collection.classes, len(collection.classes) // 2, replace=False)
        for _ in range(halves)
    ]
    is_known = np.array([np.isin(test.labels, half) for half in picks])
    shares = []
    for fit in (objects.fit, objects.fit_classic):
        accepted = np.empty_like(is_known)
        for row, half in zip(accepted, picks, strict=True):
            train = Collection(tuple(item for item in collection.train.items if item.label in half))
            row[:] = [
                match.accepted for match in fit(train.images, train.labels).classify(test.images)
            ]
        shares.append((accepted[is_known].mean(), 1 - accepted[~is_known].mean()))
    ours, classic = (f"{known:.0%}, {unknown:.0%}" for known, unknown in shares)
    return Figure(
        f"Known accepted, unknown rejected: {halves} random halves of {name} modeled",
        ours,
        f"classic {classic}",
        f"{target:.0%}, {target:.0%}" if target else "",
        bool(min(shares[0]) >= target) if target else None,
    )


def histogram_speed() -> Iterator[Figure]:
    def with_numpy(photo: Image) -> object:
        return [np.histogram(photo[..., channel], 8, (0, 256)) for channel in range(3)]

    large = large_photo()
    for photo, repeats in (
        (resize(large, 256, 256), 200),
        (resize(large, 750, 1000), 30),
        (large, 5),
    ):
        ours, numpy = (
            best_time(partial(count, photo), repeats) * 1000
            for count in (scenes.count_pixels, with_numpy)
        )
        yield Figure(
            f"Channel histograms of {photo.shape[1]}×{photo.shape[0]}",
            f"{ours:.3g} ms",
            f"np.histogram {numpy:.3g} ms",
            "1.5× NumPy",
            numpy >= 1.5 * ours,
        )


def fitting_speed(collection: Collection) -> Iterator[Figure]:
    """Shifted crops make as many different pictures as are wanted."""
    items = [collection.items[index % len(collection)] for index in range(10_000)]
    images = [item.image[index // len(collection) :] for index, item in enumerate(items)]
    labels = [item.label for item in items]
    for name, fit in (("objects.fit", objects.fit), ("scenes.fit", scenes.fit)):
        some, many = (best_time(partial(fit, images[:n], labels[:n]), 1) for n in (2000, 10_000))
        yield Figure(f"{name} on 2,000 pictures", f"{some:.1f} s", "", "about 20 s", some <= 22)
        growth = f"{many:.0f} s, {many / some:.1f}× as long"
        yield Figure(f"{name} on 10,000 pictures", growth, "", "about 5×", many <= 6.5 * some)

    fitting = best_time(partial(objects.fit_classic, images[:2000], labels[:2000]), 1)
    examples = objects.describe_classic(images[:2000], labels[:2000])
    matching = best_time(partial(objects.match_classic, examples, measure="chi-square"))
    what = "Another classic measure for 2,000 pictures, threshold included"
    yield Figure(what, f"{matching:.2f} s", f"fitting anew {fitting:.1f} s")
