"""The skin colorspace."""

from collections.abc import Callable
from functools import cache
from pathlib import Path

import numpy as np

from visrec.core.pca import principal_axes
from visrec.data import catalog, downloads
from visrec.data.arrays import Colors, Floats, Image, Mask, shrink
from visrec.data.bundled import SAMPLES
from visrec.data.images import read_image
from visrec.homework import compare
from visrec.homework.compare import Array
from visrec.homework.question import (
    BGR,
    IN_BGR,
    NOT_CENTERED,
    OVERFLOW,
    SMALLEST_FIRST,
    SQUARED,
    TRANSPOSED,
    ZERO_TO_ONE,
    Assignment,
    DataSet,
    Mistake,
    Question,
    Slip,
    unchanged,
    wrapped,
)
from visrec.skin import classic, uci
from visrec.skin.classic import fit_colorspace

SKIN_ROWS, OTHER_ROWS = 50_859, 194_198  # of the UCI table
PHOTO_SIDE = 256


def data_sets() -> list[DataSet]:
    path = downloads.location(catalog.DATASETS["skin"])
    return [_stand_in(), _downloaded(path) if path else _shipped_fit()]


@cache
def _stand_in() -> DataSet:
    """A table a tenth as long, drawn from the shipped histograms of the real one."""
    counts = SKIN_ROWS // 10, OTHER_ROWS // 10
    colors = np.vstack([uci.training_colors(counts[0]), uci.non_skin_colors(counts[1])])
    table = np.column_stack([colors[:, ::-1], np.repeat([1, 2], counts)])
    return _with_a_photo("the bundled stand-in for the UCI table", table.astype(np.uint8))


@cache
def _downloaded(path: Path) -> DataSet:
    return _with_a_photo("the UCI table", np.loadtxt(path, np.uint8))


def _with_a_photo(title: str, table: Colors) -> DataSet:
    photo = shrink(read_image(SAMPLES / "people/astronaut.jpg"), PHOTO_SIDE)
    fit = fit_colorspace(colors := skin_colors(table))
    given = {"table": table, "colors": colors, "photo": photo, "mean": fit.mean, "T": fit.transform}
    return DataSet(title, given)


@cache
def _shipped_fit() -> DataSet:
    """Made-up colors with exactly the count, mean and Gram matrix of the table's skin rows."""
    fit = uci.textbook()
    noise = np.random.default_rng(0).uniform(-1, 1, (fit.count, 3))
    orthonormal = np.linalg.qr(noise - noise.mean(axis=0)).Q
    colors = fit.mean + orthonormal * np.sqrt(fit.eigenvalues) @ fit.transform
    photo = _stand_in().given["photo"]
    given = {"colors": colors, "photo": photo, "mean": fit.mean, "T": fit.transform}
    return DataSet("the UCI table", given, has_rows=False)


def skin_colors(table: Array, label: int = 1) -> Array:
    return table[table[:, 3] == label, 2::-1]


def mean(colors: Colors) -> Floats:
    return np.mean(colors, axis=0, dtype=float)


def centered(colors: Colors) -> Floats:
    return colors - mean(colors)


def gram(colors: Colors) -> Floats:
    return centered(colors).T @ centered(colors)


def eigenvalues(colors: Colors) -> Floats:
    return principal_axes(gram(colors))[0]


def axes(colors: Colors) -> Floats:
    return principal_axes(gram(colors))[1]


def p(photo: Image, mean: Floats, T: Floats) -> Floats:
    return classic.coordinates(photo.reshape(-1, 3).astype(float), mean, T).T


def distance(photo: Image, mean: Floats, T: Floats) -> Floats:
    return classic.distance_from_axis(p(photo, mean, T).T).reshape(photo.shape[:2])


def mask(photo: Image, mean: Floats, T: Floats) -> Mask:
    return distance(photo, mean, T) < classic.THRESHOLD


def _uncentered_gram(colors: Colors) -> Floats:
    return np.transpose(colors).astype(float) @ colors


def _with_other_rows(colors: Colors) -> Array:
    return np.vstack([colors, uci.non_skin_colors(len(colors) * OTHER_ROWS // SKIN_ROWS)])


def _bytes_centered(colors: Colors) -> Colors:
    return wrapped(colors - np.trunc(mean(colors)))


def _pixels_first_or_last(answer: Array, ours: Array, given: object) -> Array:
    """T @ pixels gives three rows, which is as right as three columns."""
    if answer.shape[:1] == (3,):
        return compare.with_their_signs(answer, ours.T)
    return compare.with_their_column_signs(answer, ours)


def _photo_mistakes(solve: Callable[..., Array]) -> list[Mistake]:
    return [
        Mistake(BGR, lambda photo, mean, T: solve(photo[..., ::-1], mean, T)),
        Mistake(NOT_CENTERED, lambda photo, mean, T: solve(photo, 0, T)),
        Mistake(
            "You have columns for rows: the axes are the rows of T. With a pixel a row, use @ T.T.",
            lambda photo, mean, T: solve(photo, mean, np.transpose(T)),
        ),
        Mistake(
            "This subtracts the photo's own mean. Subtract the mean of the training colors.",
            lambda photo, mean, T: solve(photo, photo.mean(axis=(0, 1)), T),
        ),
        Mistake(OVERFLOW, lambda photo, mean, T: solve(photo - wrapped(mean), 0, T)),
    ]


ALL_ROWS = "This uses every row of the table. Keep only the skin rows, whose label is 1."
COVARIANCE = (
    "This is for the covariance matrix, which is divided by the number of colors. "
    "The Gram matrix C = AᵀA is not divided."
)
ALL_AXES = "This is the distance from the mean, along all three axes. Leave p₁ out."

QUESTIONS = [
    Question(
        "skin.colors",
        "the table's skin rows as RGB colors, (N, 3).",
        lambda table: skin_colors(table),
        [
            Mistake(ALL_ROWS, lambda table: table[:, 2::-1]),
            Mistake("These rows are not skin. Skin has the label 1.", lambda t: skin_colors(t, 2)),
        ],
        [IN_BGR, TRANSPOSED],
    ),
    Question(
        "skin.mean",
        "the mean skin color: red, green and blue.",
        mean,
        [
            Mistake(ZERO_TO_ONE, lambda colors: mean(colors) / 255),
            Mistake(OVERFLOW, lambda c: (mean(c) * len(c)).round() % 256 / len(c)),
            Mistake(ALL_ROWS, lambda colors: mean(_with_other_rows(colors)), slack=0.015),
            Mistake(
                "You have columns for rows: this is the mean of each row. Use axis=0.",
                lambda colors: np.mean(colors, axis=1),
            ),
        ],
        [IN_BGR],
    ),
    Question(
        "skin.A",
        "the centered colors A, (N, 3).",
        centered,
        [Mistake(NOT_CENTERED, unchanged), Mistake(OVERFLOW, _bytes_centered)],
        [IN_BGR, TRANSPOSED],
    ),
    Question(
        "skin.C",
        "the Gram matrix C = AᵀA of the centered colors, (3, 3).",
        gram,
        [
            Mistake(COVARIANCE, lambda colors: gram(colors) / len(colors), slack=1e-3),
            Mistake(NOT_CENTERED, _uncentered_gram),
            Mistake(OVERFLOW, lambda colors: wrapped(_uncentered_gram(colors))),
            Mistake(OVERFLOW, lambda colors: wrapped(_uncentered_gram(_bytes_centered(colors)))),
            Mistake(ALL_ROWS, lambda colors: gram(_with_other_rows(colors)), slack=0.03),
        ],
        [Slip(BGR, np.flip)],
    ),
    Question(
        "skin.eigenvalues",
        "the three eigenvalues of C, largest first.",
        eigenvalues,
        [
            Mistake(COVARIANCE, lambda colors: eigenvalues(colors) / len(colors), slack=1e-3),
            Mistake(NOT_CENTERED, lambda colors: principal_axes(_uncentered_gram(colors))[0]),
            Mistake(
                "These are the singular values of A. Their squares are the eigenvalues of C.",
                lambda colors: np.sqrt(eigenvalues(colors)),
            ),
            Mistake(ALL_ROWS, lambda colors: eigenvalues(_with_other_rows(colors)), slack=0.03),
        ],
        [SMALLEST_FIRST],
    ),
    Question(
        "skin.T",
        "T, (3, 3), whose rows are the unit eigenvectors of C, largest eigenvalue first.",
        axes,
        [
            Mistake(NOT_CENTERED, lambda colors: principal_axes(_uncentered_gram(colors))[1]),
            Mistake(ALL_ROWS, lambda colors: axes(_with_other_rows(colors)), slack=0.02),
        ],
        [TRANSPOSED, SMALLEST_FIRST, IN_BGR],
        compare.with_their_signs,
        slack=1e-4,
    ),
    Question(
        "skin.p",
        "p = T (pixel − mean) for each pixel of the photo, (H, W, 3).",
        p,
        _photo_mistakes(p),
        restate=_pixels_first_or_last,
        slack=1e-4,
    ),
    Question(
        "skin.distance",
        "each pixel's distance from the skin axis, √(p₂² + p₃²), (H, W).",
        distance,
        [
            *_photo_mistakes(distance),
            Mistake(SQUARED, lambda *given: distance(*given) ** 2),
            Mistake(ALL_AXES, lambda *given: np.linalg.norm(p(*given), axis=1)),
        ],
        slack=1e-4,
    ),
    Question(
        "skin.mask",
        f"the mask, (H, W), that is true where the distance is under {classic.THRESHOLD}.",
        mask,
        [
            Mistake("This marks what is not skin. Use <.", lambda *given: ~mask(*given)),
            *_photo_mistakes(mask),
            Mistake(SQUARED, lambda *given: distance(*given) ** 2 < classic.THRESHOLD),
            Mistake(ALL_AXES, lambda *given: np.linalg.norm(p(*given), axis=1) < classic.THRESHOLD),
        ],
        restate=compare.as_their_mask,
    ),
]

ASSIGNMENT = Assignment("A colorspace for skin", QUESTIONS, data_sets)
