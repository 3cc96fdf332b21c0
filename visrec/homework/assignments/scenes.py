"""Scenes by 24 numbers."""

from collections.abc import Sequence
from functools import cache
from pathlib import Path

import numpy as np

from visrec.data.arrays import Floats, Image
from visrec.data.collection.reader import read_collection
from visrec.homework import compare
from visrec.homework.compare import Array
from visrec.homework.question import (
    ABSOLUTE,
    BGR,
    FARTHEST,
    OVERFLOW,
    SQUARED,
    TRANSPOSED,
    Assignment,
    DataSet,
    Mistake,
    Question,
    sample_and_download,
)
from visrec.scenes import classic

BINS = 8


def data_sets() -> list[DataSet]:
    return sample_and_download(
        _read, ("scenes", "the bundled scenes"), ("scenes", "the course's scenes")
    )


@cache
def _read(title: str, path: Path) -> DataSet:
    pictures = read_collection(path)
    train, test = pictures.train, pictures.test
    training, queries = (
        np.array([classic.as_shares(histograms(image)).ravel() for image in side.images])
        for side in (train, test)
    )
    given = {
        "train": train,
        "test": test,
        "image": test.images[0],
        "query": queries[0],
        "queries": queries,
        "training": training,
        "labels": np.array(train.labels),
    }
    return DataSet(title, given)


def histograms(image: Image) -> Array:
    return classic.count_pixels(image, bins=BINS).counts


def distances(query: Floats, training: Floats) -> Floats:
    return classic.distances(query, training)


def nearest_labels(queries: Floats, training: Floats, labels: Sequence[str]) -> Array:
    return np.asarray(labels)[_all_distances(queries, training).argmin(axis=1)]


def _all_distances(queries: Floats, training: Floats) -> Floats:
    return np.array([distances(query, training) for query in queries])


def _over_their_own_range(image: Image) -> Array:
    return np.array([np.histogram(image[..., channel], BINS)[0] for channel in range(3)])


QUESTIONS = [
    Question(
        "scenes.histogram",
        "the picture's 24 numbers: 8 bins of red, then green, then blue, as counts or shares.",
        histograms,
        [
            Mistake(BGR, lambda image: histograms(image)[::-1]),
            Mistake(OVERFLOW, lambda image: histograms(np.zeros_like(image))),
            Mistake(OVERFLOW, lambda image: histograms(image) % 256),
            Mistake(
                "These bins span only the levels that occur. Give np.histogram range=(0, 256).",
                _over_their_own_range,
            ),
            Mistake(
                "The bins are interleaved. Put all of red first, then green, then blue.",
                lambda image: histograms(image).T.reshape(3, BINS),
            ),
        ],
        [TRANSPOSED],
        compare.as_counts_or_shares,
    ),
    Question(
        "scenes.distances",
        "the Euclidean distance from one picture's numbers to each of M training pictures', (M,).",
        distances,
        [
            Mistake(SQUARED, lambda query, training: distances(query, training) ** 2),
            Mistake(ABSOLUTE, lambda query, training: np.abs(query - training).sum(axis=1)),
            Mistake(
                "You have columns for rows: this adds up the pictures. Add up the bins, axis=1.",
                lambda query, training: np.linalg.norm(query - training, axis=0),
            ),
        ],
    ),
    Question(
        "scenes.labels",
        "the label of the training picture nearest to each of N test pictures, (N,).",
        nearest_labels,
        [
            Mistake(FARTHEST, lambda q, t, labels: labels[_all_distances(q, t).argmax(axis=1)]),
            Mistake(
                "These are the training pictures' positions. Look up their labels.",
                lambda queries, training, _: _all_distances(queries, training).argmin(axis=1),
            ),
        ],
    ),
]

ASSIGNMENT = Assignment("Scenes by 24 numbers", QUESTIONS, data_sets)
