"""Objects by color histogram."""

from collections.abc import Sequence
from functools import cache
from pathlib import Path

import numpy as np

from visrec.core.histograms import even_bins, joint_histogram
from visrec.data.arrays import Floats, Image, Mask
from visrec.data.collection.reader import read_collection
from visrec.homework.compare import Array
from visrec.homework.question import (
    BGR,
    OVERFLOW,
    TRANSPOSED,
    Assignment,
    DataSet,
    Mistake,
    Question,
    sample_and_download,
)
from visrec.objects import classic

BINS = even_bins("RGB", 8)


def data_sets() -> list[DataSet]:
    return sample_and_download(
        _read, ("outfits", "the bundled outfits"), ("cartons", "the cartons")
    )


@cache
def _read(title: str, path: Path) -> DataSet:
    pictures = read_collection(path)
    train, test = pictures.train, pictures.test
    models, queries = (
        np.array([histogram(item.image, item.mask) for item in side.items])
        for side in (train, test)
    )
    given = {
        "train": train,
        "test": test,
        "image": test.images[0],
        "mask": test.masks[0],
        "query": queries[0],
        "queries": queries,
        "models": models,
        "labels": np.array(train.labels),
        "actual": np.array(test.labels),
        "predicted": closest_labels(queries, models, train.labels),
        "classes": list(pictures.classes),
    }
    return DataSet(title, given)


def histogram(image: Image, mask: Mask) -> Floats:
    return classic.color_histogram(image, BINS, mask)


def intersection(query: Floats, models: Floats) -> Floats:
    return classic.intersection(query, models)


def closest_labels(queries: Floats, models: Floats, labels: Sequence[str]) -> Array:
    return np.asarray(labels)[_scores(queries, models).argmax(axis=1)]


def confusion(actual: Sequence[str], predicted: Sequence[str], classes: Sequence[str]) -> Array:
    rows, columns = (np.equal.outer(each, classes).astype(int) for each in (actual, predicted))
    return rows.T @ columns


def _scores(queries: Floats, models: Floats) -> Floats:
    return np.array([intersection(query, models) for query in queries])


def _in_bytes(image: Image, mask: Mask) -> Floats:
    r, g, b = (image[mask] // 32).T
    return joint_histogram(r * 64 + g * 8 + b, [BINS.size]) / len(r)


QUESTIONS = [
    Question(
        "objects.histogram",
        "the share of the masked pixels in each of 8 × 8 × 8 RGB bins: (512,) or (8, 8, 8).",
        histogram,
        [
            Mistake(BGR, lambda image, mask: histogram(image[..., ::-1], mask)),
            Mistake(
                "These are counts. Divide them by their sum, so that size does not matter.",
                lambda image, mask: (histogram(image, mask) * np.count_nonzero(mask)).round(),
            ),
            Mistake(
                "This counts the background too. Count only image[mask].",
                lambda image, mask: histogram(image, np.ones_like(mask)),
            ),
            Mistake(
                "This divides by all the pixels. Divide by the number that you counted.",
                lambda image, mask: histogram(image, mask) * np.mean(mask),
            ),
            Mistake(OVERFLOW, _in_bytes),
            Mistake(OVERFLOW, lambda image, mask: histogram(np.zeros_like(image), mask)),
        ],
    ),
    Question(
        "objects.intersection",
        "the intersection Σ min(query, model) of one histogram with each of M models, (M,).",
        intersection,
        [
            Mistake(
                "This adds up the larger share of each bin. Two histograms share the smaller.",
                lambda query, models: np.maximum(query, models).sum(axis=1),
            ),
            Mistake(
                "You have columns for rows: this adds up the models. Add up the bins, axis=1.",
                lambda query, models: np.minimum(query, models).sum(axis=0),
            ),
        ],
    ),
    Question(
        "objects.labels",
        "the label of the model that each of N histograms intersects most, (N,).",
        closest_labels,
        [
            Mistake(
                "This picks the smallest intersection. It measures likeness, so use argmax.",
                lambda queries, models, labels: labels[_scores(queries, models).argmin(axis=1)],
            ),
            Mistake(
                "These are the models' positions. Look up their labels.",
                lambda queries, models, labels: _scores(queries, models).argmax(axis=1),
            ),
        ],
    ),
    Question(
        "objects.confusion",
        "the confusion matrix, with a row for each actual class and a column for each predicted.",
        confusion,
        slips=[TRANSPOSED],
    ),
]

ASSIGNMENT = Assignment("Objects by color histogram", QUESTIONS, data_sets)
