"""Eigenfaces."""

from collections.abc import Sequence
from functools import cache
from pathlib import Path

import numpy as np

from visrec.core.matchers import squared_distances
from visrec.core.pca import fit_pca, principal_axes, truncation_errors
from visrec.data.arrays import Floats, Image
from visrec.data.collection.reader import read_collection
from visrec.homework import compare
from visrec.homework.compare import Array
from visrec.homework.question import (
    FARTHEST,
    NOT_CENTERED,
    OVERFLOW,
    TRANSPOSED,
    ZERO_TO_ONE,
    Assignment,
    DataSet,
    Mistake,
    Question,
    sample_and_download,
    wrapped,
)

R = 10


def data_sets() -> list[DataSet]:
    return sample_and_download(
        _read, ("faces", "the bundled AT&T faces"), ("yale", "the Yale faces")
    )


@cache
def _read(title: str, path: Path) -> DataSet:
    pictures = read_collection(path, gray=True)
    train, test = pictures.train, pictures.test
    images, test_images = train.images, test.images
    X, X_test = matrix(images), matrix(test_images)
    given = {
        "images": images,
        "test_images": test_images,
        "labels": np.array(train.labels),
        "test_labels": np.array(test.labels),
        "X": X,
        "X_test": X_test,
        "r": R,
        "F": features(X, X, R),
        "F_test": features(X, X_test, R),
    }
    return DataSet(title, given)


def matrix(images: Sequence[Image]) -> Array:
    return np.array([image.ravel() for image in images])


def mean(X: Array) -> Floats:
    return X.mean(axis=0, dtype=float)


def centered(X: Array, X_test: Array) -> Floats:
    return X_test - mean(X)


def eigenfaces(X: Array, r: int) -> Floats:
    return fit_pca(X, r).components


def singular_values(X: Array, r: int) -> Floats:
    return fit_pca(X, r).singular_values


def error(X: Array, r: int) -> float:
    return truncation_errors(fit_pca(X, r).spectrum)[r]


def features(X: Array, X_test: Array, r: int) -> Floats:
    return fit_pca(X, r).project(X_test)


def nearest_labels(F: Floats, labels: Sequence[str], F_test: Floats) -> Array:
    return np.asarray(labels)[squared_distances(F_test, F).argmin(axis=1)]


def _uncentered(X: Array, r: int) -> tuple[Floats, Floats]:
    """All squared singular values of X itself, and its first r right singular vectors."""
    squares, u = principal_axes(X.astype(float) @ X.T)
    return squares, u[:r] @ X / np.sqrt(squares[:r, None])


def _any_further_ones(answer: Array, ours: Array, given: object) -> Array:
    """A student may give more than the first r."""
    is_longer = answer.ndim == ours.ndim and answer.shape[1:] == ours.shape[1:]
    return np.concatenate([ours, answer[len(ours) :]]) if is_longer else ours


def _as_their_eigenfaces(answer: Array, ours: Array, given: object) -> Array:
    return compare.with_their_signs(answer, _any_further_ones(answer, ours, given))


OWN_MEAN = "This subtracts the test set's own mean. Subtract the training mean from both sets."

QUESTIONS = [
    Question(
        "faces.X",
        "the matrix X with a face a row, (N, D).",
        matrix,
        [
            Mistake(ZERO_TO_ONE, lambda images: matrix(images) / 255),
            Mistake(
                "Each gray level is there three times, as red, green and blue. Read the files as "
                "gray: visrec.read_image(path, gray=True).",
                lambda images: matrix(images).repeat(3, axis=1),
            ),
            Mistake(
                "Each face is flattened column by column. Go row by row, as NumPy's ravel does.",
                lambda images: matrix([image.T for image in images]),
            ),
        ],
        [TRANSPOSED],
    ),
    Question(
        "faces.mean",
        "the mean of the training faces, (D,) or (H, W).",
        mean,
        [
            Mistake(ZERO_TO_ONE, lambda X: mean(X) / 255),
            Mistake(OVERFLOW, lambda X: X.sum(axis=0) % 256 / len(X)),
            Mistake(
                "You have columns for rows: this is each face's mean level. Use axis=0.",
                lambda X: mean(X.T),
            ),
        ],
    ),
    Question(
        "faces.centered",
        "the test faces with the training mean subtracted, (N, D).",
        centered,
        [
            Mistake(OWN_MEAN, lambda X, X_test: X_test - mean(X_test)),
            Mistake(NOT_CENTERED, lambda X, X_test: X_test),
            Mistake(OVERFLOW, lambda X, X_test: wrapped(X_test - np.trunc(mean(X)))),
        ],
        [TRANSPOSED],
    ),
    Question(
        "faces.eigenfaces",
        "the first r eigenfaces, (r, D): the first rows of Vᵀ in X − mean = UΣVᵀ.",
        eigenfaces,
        [
            Mistake(NOT_CENTERED, lambda X, r: _uncentered(X, r)[1]),
            Mistake(
                "The directions are right, but not their lengths. Scale each to length 1.",
                lambda X, r: eigenfaces(X, r) * singular_values(X, r)[:, None],
            ),
            Mistake(
                "These come from U, which has a number for each face. Take the rows of Vᵀ.",
                lambda X, r: (features(X, X, r) / singular_values(X, r)).T,
            ),
        ],
        [TRANSPOSED],
        _as_their_eigenfaces,
        slack=2e-3,
    ),
    Question(
        "faces.singular_values",
        "the first r singular values of X − mean, largest first.",
        singular_values,
        [
            Mistake(NOT_CENTERED, lambda X, r: np.sqrt(_uncentered(X, r)[0][:r])),
            Mistake(
                "These are the eigenvalues of the Gram matrix. Take their square roots.",
                lambda X, r: singular_values(X, r) ** 2,
            ),
            Mistake(
                "These are the eigenvalues of the covariance matrix, which is the Gram matrix "
                "divided by the number of faces. Take the roots of the Gram matrix's.",
                lambda X, r: singular_values(X, r) ** 2 / len(X),
                slack=0.01,
            ),
            Mistake(ZERO_TO_ONE, lambda X, r: singular_values(X, r) / 255),
        ],
        restate=_any_further_ones,
        slack=1e-4,
    ),
    Question(
        "faces.error",
        "one number: the Frobenius error of the rank-r approximation of X − mean.",
        error,
        [
            Mistake(NOT_CENTERED, lambda X, r: truncation_errors(_uncentered(X, r)[0])[r]),
            Mistake("This is the squared error. Take its root.", lambda X, r: error(X, r) ** 2),
            Mistake("This keeps one eigenface too few.", lambda X, r: error(X, r - 1)),
            Mistake("This keeps one eigenface too many.", lambda X, r: error(X, r + 1)),
            Mistake(ZERO_TO_ONE, lambda X, r: error(X, r) / 255),
        ],
        slack=1e-4,
    ),
    Question(
        "faces.features",
        "each test face's coefficients along the first r eigenfaces, (N, r).",
        features,
        [
            Mistake(OWN_MEAN, lambda X, test, r: (test - mean(test)) @ eigenfaces(X, r).T),
            Mistake(NOT_CENTERED, lambda X, X_test, r: X_test @ eigenfaces(X, r).T),
            Mistake(NOT_CENTERED, lambda X, X_test, r: X_test @ _uncentered(X, r)[1].T),
            Mistake(
                "These are along the test set's own eigenfaces. Use those of the training faces.",
                lambda X, X_test, r: features(X_test, X_test, r),
            ),
        ],
        [TRANSPOSED],
        compare.with_their_column_signs,
        slack=1e-3,
    ),
    Question(
        "faces.labels",
        "the label of the training face whose coefficients are nearest to each test face's, (N,).",
        nearest_labels,
        [
            Mistake(FARTHEST, lambda F, y, F_test: y[squared_distances(F_test, F).argmax(axis=1)]),
            Mistake(
                "These are the training faces' positions. Look up their labels.",
                lambda F, _, F_test: squared_distances(F_test, F).argmin(axis=1),
            ),
        ],
    ),
]

ASSIGNMENT = Assignment("Eigenfaces", QUESTIONS, data_sets)
