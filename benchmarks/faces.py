"""Recognizing and verifying faces, beside OpenCV's recognizers and scikit-learn."""

import warnings
from collections.abc import Iterator
from functools import partial
from typing import Any

import cv2
import numpy as np
from sklearn.linear_model import LogisticRegression
from sklearn.multiclass import OneVsRestClassifier

from benchmarks.harness import Figure, best_time
from devkit.datasets import public_data
from visrec import faces, read_collection
from visrec.core.classifier import index_labels
from visrec.data.arrays import Floats, as_gray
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
    closest = np.unique(data.train.labels)[distances.argmin(axis=1)]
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

    seconds = best_time(partial(our_distances, data))
    times = {kind: best_time(partial(opencv_distances, kind, data), 1) for kind in PEERS}
    yield Figure(f"{name}, seconds to train and test", f"{seconds:.2f}", listed(times, ".2f"))


def on_other_splits(what: str, splits: list[Collection]) -> Figure:
    ours = np.mean([accuracy(our_distances(data), data) for data in splits])
    peers = {
        kind: float(np.mean([accuracy(opencv_distances(kind, data), data) for data in splits]))
        for kind in PEERS
    }
    return Figure(f"{what}, accuracy", f"{ours:.3f}", listed(peers, ".3f"))


def strangers(att: Collection, people: int, pictures: int) -> Figure:
    """Learn each group of `people` in turn; everyone else is a stranger."""
    members, others = [], []
    for start in range(0, len(att.classes), people):
        group = att.classes[start : start + people]
        items = first_of_each(att, pictures).train.items
        train = att.with_items(item for item in items if item.label in group)
        matches = faces.fit(train.images, train.labels).classify(att.test.images)
        for match, label in zip(matches, att.test.labels, strict=True):
            if label in group:
                members.append(match.accepted and match.label == label)
            else:
                others.append(not match.accepted)
    return Figure(
        f"AT&T with strangers, people known: {people}, pictures of each: {pictures}",
        f"{np.mean(members):.3f} of members named, {np.mean(others):.3f} of strangers unknown",
    )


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
    yield from on_the_standard_split("Yale", yale, 1.0)
    yield from on_the_standard_split("AT&T", att, 0.97)
    halves = [att.with_items(split(att.items, seed, 0.5)) for seed in range(5)]
    yield on_other_splits("AT&T, five random halves", halves)
    yield on_other_splits("AT&T, one picture a person", [first_of_each(att, 1)])
    yield on_other_splits("Yale, six pictures in frontal light", [first_of_each(yale, 6)])
    for people, pictures in [(20, 5), (20, 1), (1, 5), (1, 1)]:
        yield strangers(att, people, pictures)
    yield from speed(yale)
