"""Sky by visual words."""

from functools import cache, partial

import numpy as np
from scipy.cluster.vq import vq

from visrec.core.kmeans import kmeans
from visrec.core.targets import class_means
from visrec.data.arrays import Colors, Floats, Image, Mask, shrink
from visrec.data.bundled import SAMPLES
from visrec.data.images import read_image, read_mask
from visrec.homework import compare
from visrec.homework.compare import Array
from visrec.homework.question import (
    ABSOLUTE,
    BGR,
    FARTHEST,
    IN_BGR,
    OVERFLOW,
    TRANSPOSED,
    ZERO_TO_ONE,
    Assignment,
    DataSet,
    Given,
    Mistake,
    Question,
    Slip,
    wrapped,
)
from visrec.sky import classic

K = 10
PHOTO_SIDE = 200
SETTLED = 0.95  # one more round of k-means leaves at least this share of the squared error
UNLUCKY = 3  # a poor start may end with this many times our squared error


@cache
def _bundled() -> DataSet:
    photo = shrink(read_image(SAMPLES / "sky/aitzgorri.jpg"), PHOTO_SIDE)
    mask = shrink(read_mask(SAMPLES / "sky/masks/aitzgorri.png"), PHOTO_SIDE)
    given = {
        "photo": photo,
        "mask": mask,
        "colors": photo[mask],
        "k": K,
        "words": classic.fit_words([photo], [mask], K).words,
        "test_photo": shrink(read_image(SAMPLES / "sky/china.jpg"), PHOTO_SIDE),
    }
    return DataSet("the bundled photos", given)


def sky_colors(photo: Image, mask: Mask) -> Colors:
    return photo[mask.astype(bool)]


def words(colors: Colors, k: int) -> Floats:
    return kmeans(colors, k)


def nearest(test_photo: Image, words: Floats) -> Array:
    pixels = test_photo.reshape(-1, 3).astype(float)
    return classic.nearest_word(pixels, words).reshape(test_photo.shape[:2])


def sky_mask(test_photo: Image, words: Floats) -> Mask:
    return nearest(test_photo, words) < len(words) // 2


def _any_settled_words(answer: Array, ours: Array, given: Given) -> Array:
    """Each start ends in other words, in another order. All are right that k-means would keep."""
    if answer.shape != ours.shape:
        return ours
    colors = np.asarray(given["colors"], float)
    assigned, distances = vq(colors, answer)
    groups = np.unique(assigned, return_inverse=True)[1]
    error, our_error = (each @ each for each in (distances, vq(colors, ours)[1]))
    next_error = ((colors - class_means(colors, groups)[groups]) ** 2).sum()
    rounding = len(colors) / 4  # what whole levels add to the error
    is_right = (
        SETTLED * (error - rounding) <= next_error and error - rounding <= UNLUCKY * our_error
    )
    return answer if is_right else ours


def _by_other_distances(test_photo: Image, words: Floats, kind: str) -> Array:
    pixels = test_photo[..., None, :]
    if kind == "bytes":
        return ((pixels - wrapped(words)) ** 2).sum(axis=-1).argmin(axis=-1)
    if kind == "absolute":
        return np.abs(pixels - words).sum(axis=-1).argmin(axis=-1)
    return np.linalg.norm(pixels - words, axis=-1).argmax(axis=-1)


WRONGLY_NEAREST = [
    Mistake(BGR, lambda photo, words: nearest(photo[..., ::-1], words)),
    Mistake(OVERFLOW, partial(_by_other_distances, kind="bytes")),
    Mistake(FARTHEST, partial(_by_other_distances, kind="farthest")),
    Mistake(ABSOLUTE, partial(_by_other_distances, kind="absolute")),
]


def _as_a_mask(mistake: Mistake) -> Mistake:
    return Mistake(mistake.advice, lambda photo, w: mistake.solve(photo, w) < len(w) // 2)


QUESTIONS = [
    Question(
        "sky.colors",
        "the colors of the photo's sky pixels, row by row, (N, 3).",
        sky_colors,
        [
            Mistake("These are the pixels that are not sky.", lambda photo, mask: photo[mask == 0]),
            Mistake(
                "This blacks out the rest, and k-means would learn black. Use photo[mask].",
                lambda photo, mask: photo * (mask[..., None] > 0),
            ),
        ],
        [IN_BGR, TRANSPOSED],
    ),
    Question(
        "sky.words",
        "k colors, (k, 3), in any order, that more rounds of k-means would hardly improve.",
        words,
        slips=[TRANSPOSED, IN_BGR, Slip(ZERO_TO_ONE, lambda found: 255 * found)],
        restate=_any_settled_words,
    ),
    Question(
        "sky.nearest",
        "the position of each pixel's nearest word, counted from 0, (H, W).",
        nearest,
        WRONGLY_NEAREST,
        restate=compare.but_for_stray_pixels,
    ),
    Question(
        "sky.mask",
        "the mask, (H, W), that is true where the nearest word is in the first half, the sky's.",
        sky_mask,
        [
            Mistake("This marks what is not sky.", lambda *given: ~sky_mask(*given)),
            *map(_as_a_mask, WRONGLY_NEAREST),
        ],
        restate=compare.as_their_mask,
    ),
]

ASSIGNMENT = Assignment("Sky by visual words", QUESTIONS, lambda: [_bundled()])
