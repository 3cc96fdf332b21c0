"""Recognizing and verifying faces, beside OpenCV's recognizers and scikit-learn."""

import io
import warnings
from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from itertools import combinations, compress
from typing import Any, NamedTuple

import cv2
import numpy as np
import PIL.Image
from numpy.typing import NDArray
from sklearn.linear_model import LogisticRegression
from sklearn.multiclass import OneVsRestClassifier

from benchmarks.harness import Figure, best_time, large_photo
from devkit.datasets import public_data
from visrec import faces, read_collection, read_image
from visrec.core.classifier import Classifier, index_labels
from visrec.data.arrays import Floats, Image, as_gray
from visrec.data.bundled import SAMPLES
from visrec.data.collection.items import Collection, split
from visrec.faces.face_sets import first_of_each

PEERS = ("Eigen", "Fisher", "LBPH")


def opencv_distances(kind: str, data: Collection) -> Floats:
    """Each test face's distance to each person's nearest training face, at OpenCV's defaults."""
    classes, targets = index_labels(data.train.images, data.train.labels)
    opencv: Any = cv2
    recognizer = getattr(opencv.face, f"{kind}FaceRecognizer_create")()
    recognizer.train([as_gray(image) for image in data.train.images], targets.astype(np.int32))
    distances = np.full((len(data.test), len(classes)), np.inf)
    for row, image in zip(distances, data.test.images, strict=True):
        collector = opencv.face.StandardCollector_create()
        recognizer.predict_collect(as_gray(image), collector)
        for person, distance in collector.getResults():
            row[person] = min(row[person], distance)
    return distances


def our_distances(data: Collection) -> Floats:
    model = faces.fit(data.train.images, data.train.labels)
    return faces.as_distances(model, model.scores(data.test.images))


def accuracy(distances: Floats, data: Collection) -> float:
    closest = np.array(data.train.classes)[distances.argmin(axis=1)]
    return float(np.mean(closest == data.test.labels))


def equal_error_rate(distances: Floats, data: Collection) -> float:
    classes = data.train.classes
    return faces.every_claim(distances, data.test.labels, classes).equal_error_rate


def listed(values: dict[str, float], style: str) -> str:
    return "OpenCV " + ", ".join(f"{kind} {value:{style}}" for kind, value in values.items())


def on_the_standard_split(name: str, data: Collection, target: float) -> Iterator[Figure]:
    ours, peers = our_distances(data), {kind: opencv_distances(kind, data) for kind in PEERS}
    right = accuracy(ours, data)
    others = listed({kind: accuracy(each, data) for kind, each in peers.items()}, ".3f")
    yield Figure(f"{name}, accuracy", f"{right:.3f}", others, f"{target:.2f}", right >= target)

    rate = equal_error_rate(ours, data)
    others = listed({kind: equal_error_rate(each, data) for kind, each in peers.items()}, ".2%")
    yield Figure(f"{name}, equal error rate", f"{rate:.2%}", others, "at most 1.5%", rate <= 0.015)

    seconds = best_time(partial(our_distances, data))  # the landmarks are remembered by now
    times = {kind: best_time(partial(opencv_distances, kind, data), 1) for kind in PEERS}
    yield Figure(f"{name}, seconds to train and test again", f"{seconds:.2f}", listed(times, ".2f"))


def on_other_splits(what: str, splits: list[Collection]) -> Figure:
    ours = np.mean([accuracy(our_distances(data), data) for data in splits])
    peers = {
        kind: float(np.mean([accuracy(opencv_distances(kind, data), data) for data in splits]))
        for kind in PEERS
    }
    return Figure(f"{what}, accuracy", f"{ours:.3f}", listed(peers, ".3f"))


class Described(NamedTuple):
    """Faces with their descriptions, which do not depend on who is enrolled."""

    images: list[Image]
    labels: NDArray[np.str_]
    features: Floats

    def where(self, is_kept: NDArray[np.bool_]) -> "Described":
        images = list(compress(self.images, is_kept))
        return Described(images, self.labels[is_kept], self.features[is_kept])


def as_added(photos: Collection, model: Classifier) -> Described:
    """Each photo's largest face, framed like the model's, as the page adds it."""
    crops = [[*faces.crop_faces(photo, model), photo][0] for photo in photos.images]
    return Described(crops, np.array(photos.labels), model.features(crops))


def strangers(
    what: str,
    under: Described,
    added: Described,
    groups: Iterable[Sequence[str]],
    pictures: int,
    target: tuple[float, float] | None = None,
) -> Figure:
    """Add each group in turn by their first pictures; the rest of `added` are strangers."""
    place = np.array([np.sum(added.labels[:row] == name) for row, name in enumerate(added.labels)])
    members, others = [], []
    for group in groups:
        is_learned = np.isin(added.labels, group) & (place < pictures)
        new, test = added.where(is_learned), added.where(~is_learned)
        features = np.vstack([under.features, new.features])
        labels = [*under.labels, *new.labels]
        model = faces.fit(under.images + new.images, labels, features=features)
        matches = model.matches(model.matcher(test.features))
        for match, label in zip(matches, test.labels, strict=True):
            if label in group:
                members.append(match.accepted and match.label == label)
            else:
                others.append(not match.accepted)
    named, unknown = np.mean(members), np.mean(others)
    figure = f"{what}: named / strangers unknown", f"{named:.3f} / {unknown:.3f}"
    if target is None:
        return Figure(*figure)
    is_met = bool(named >= target[0] and unknown >= target[1])
    return Figure(*figure, "", f"{target[0]:.2f} / {target[1]:.2f}", is_met)


def with_strangers(att: Collection) -> Iterator[Figure]:
    random, model = np.random.default_rng(0), faces.fit(att.train.images, att.train.labels)

    def draws(people: Collection, count: int) -> list[Sequence[str]]:
        return [random.choice(people.classes, count, replace=False).tolist() for _ in range(30)]

    lab = Described(att.images, np.array(att.labels), model.features(att.images))
    under = lab.where(np.array([not item.is_test for item in att.items]))
    wild, close = (read_collection(public_data() / "faces" / n) for n in ("wild", "close-cropped"))
    wild = wild.with_items([*wild.train.items, *wild.test.items])
    news, tight = as_added(wild, model), as_added(close, model)
    pairs = list(combinations(close.classes, 2))
    yield strangers("Ten from news photos, on AT&T", under, news, draws(wild, 10), 5, (0.75, 0.95))
    yield strangers("The same, one photo each", under, news, draws(wild, 10), 1)
    yield strangers("Any two close-cropped, on AT&T", under, tight, pairs, 5, (0.85, 0.95))
    sitting = "Eighteen of AT&T as a class, one picture each, on news photos"
    yield strangers(sitting, news, lab, draws(att, 18), 1, (0.90, 0.92))
    nobody = lab.where(np.zeros(len(att), bool))
    for people, pictures in [(20, 5), (20, 1), (2, 5), (2, 1), (1, 5), (1, 1)]:
        what = f"AT&T, people known: {people}, pictures of each: {pictures}"
        yield strangers(what, nobody, lab, draws(att, people), pictures)


def shipped_figures() -> Iterator[Figure]:
    """What scripts/face_recognizer/measure.py wrote."""
    for row in faces.step_gains().rows:
        steps = ", ".join(step for step in ("align", "inner", "learned") if row[step]) or "none"
        yield Figure(f"Held-out people named, with the steps: {steps}", f"{row['Named']:.3f}")
    for row in faces.by_skin_lightness().rows:
        shares = "Found", "Found when small", "False rejects", "False accepts"
        yield Figure(
            f"Skin in the photo: {row['Skin in the photo'].lower()}, {row['People']} people",
            ", ".join(f"{name.lower()} {row[name]:.1%}" for name in shares),
        )


def adding_photos(att: Collection) -> Figure:
    model, file = faces.fit(att.train.images, att.train.labels), io.BytesIO()
    PIL.Image.fromarray(large_photo("people/grace_hopper.jpg")).save(file, "JPEG", quality=90)

    known = model.features(att.train.images)

    def add() -> None:
        crops = [faces.crop_faces(read_image(file.getvalue()), model)[0] for _ in range(5)]
        features = np.vstack([known, model.features(crops)])
        faces.fit(att.train.images + crops, att.train.labels + ["Grace"] * 5, features=features)

    seconds = best_time(add)
    what = "Decode five 12 MP photos, crop them, and add them to AT&T"
    return Figure(what, f"{seconds:.2f} s", "", "under 1.5 s", seconds < 1.5)


def scikit_learn_sweep(train: Floats, labels: list[str], test: Floats) -> None:
    with warnings.catch_warnings(action="ignore"):  # its default solver stops short of the minimum
        for rank in range(1, train.shape[1] + 1):
            fit = OneVsRestClassifier(LogisticRegression()).fit(train[:, :rank], labels)
            fit.predict(test[:, :rank])


def speed(yale: Collection) -> Iterator[Figure]:
    train, test = ([as_gray(image) for image in side.images] for side in (yale.train, yale.test))
    rows = np.reshape(train, (len(train), -1))
    space = faces.fit_eigenfaces(train, 200)
    values = np.linalg.svd(rows - space.mean, compute_uv=False)[:200]
    difference = np.abs(space.singular_values / values - 1).max()
    ours = best_time(lambda: faces.fit_eigenfaces(train, 200), 9)
    peer = best_time(lambda: np.linalg.svd(rows - rows.mean(axis=0), full_matrices=False), 9)
    yield Figure(
        "Yale, fit 200 eigenfaces",
        f"{ours * 1000:.0f} ms, {peer / ours:.1f}x faster, values within {difference:.0e}",
        f"thin np.linalg.svd {peer * 1000:.0f} ms",
        "4x faster, same values",
        bool(peer / ours >= 4 and difference < 1e-9),
    )

    labels = yale.train.labels
    ours = best_time(lambda: faces.accuracy_by_rank(train, labels, test, yale.test.labels))
    peer = best_time(
        lambda: scikit_learn_sweep(space.project(train), labels, space.project(test)), 1
    )
    yield Figure(
        "Yale, logistic accuracy for r = 1…200",
        f"{ours:.2f} s, {peer / ours:.0f}x faster",
        f"scikit-learn one-vs-rest loop {peer:.1f} s",
        "20x faster",
        peer / ours >= 20,
    )


def figures() -> Iterator[Figure]:
    att = read_collection(SAMPLES / "faces")
    yale = read_collection(public_data() / "archives/faces.zip")
    yield from on_the_standard_split("Yale", yale, 0.99)
    yield from on_the_standard_split("AT&T", att, 0.99)
    halves = [att.with_items(split(att.items, seed, 0.5)) for seed in range(5)]
    yield on_other_splits("AT&T, five random halves", halves)
    yield on_other_splits("AT&T, one picture a person", [first_of_each(att, 1)])
    yield on_other_splits("Yale, six pictures in frontal light", [first_of_each(yale, 6)])
    yield from with_strangers(att)
    yield from shipped_figures()
    yield adding_photos(att)
    yield from speed(yale)
