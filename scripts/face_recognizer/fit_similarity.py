"""Learn from other people which differences between faces matter. Run after fit_check.

VISREC_TEST_DATA=... python -m scripts.face_recognizer.fit_similarity

Saved models hold directions in the space that this writes. After a refit they would go wrong, so
their describer then needs a new type name in visrec/models.py.
"""

from collections.abc import Iterator

import numpy as np
from sklearn.utils.extmath import randomized_svd

from scripts.face_recognizer.fit_landmarks import example
from scripts.face_recognizer.people import Portrait, mirrored, read_people, worsened
from visrec.core.lda import fit_lda
from visrec.data.arrays import Floats
from visrec.faces.finder.refined.pyramid import Pyramid
from visrec.faces.refined.description import SIDE, describe_pixels
from visrec.faces.refined.landmarks import cut_out, follow_cascade
from visrec.faces.refined.similarity import INNER_FACE, PROJECTION

COMPONENTS, DIRECTIONS, SHRINKAGE = 1200, 400, 0.11


def descriptions(portrait: Portrait, random: np.random.Generator) -> Iterator[Floats]:
    """The photo, its mirror image from a sloppy box, and both worsened."""
    for picture, _, guess in (
        (Pyramid(portrait.gray), None, portrait.landmarks),
        example(mirrored(portrait), random),
        example(worsened(portrait, random), random),
        example(worsened(mirrored(portrait), random), random),
    ):
        window = cut_out(picture, follow_cascade(picture, guess)[-1], SIDE, INNER_FACE)
        yield describe_pixels(window).astype(np.float32)


def main() -> None:
    random, portraits = np.random.default_rng(0), read_people(held_out=False)
    rows = [(row, each.person) for each in portraits for row in descriptions(each, random)]
    X, people = (np.array(column) for column in zip(*rows, strict=True))
    mean = X.mean(axis=0)
    *_, components = randomized_svd(X - mean, COMPONENTS, n_iter=2, random_state=0)
    lda = fit_lda((X - mean) @ components.T, people, SHRINKAGE)
    # The first directions, such as age and sex, are those that look-alikes share: damp them.
    damped = lda.directions / (1 + lda.eigenvalues[:, np.newaxis]) ** 0.25
    projection = (damped[:DIRECTIONS] @ components).T
    whole_numbers = (25 * projection / projection.std()).round().clip(-127, 127).astype(np.int8)
    np.savez_compressed(PROJECTION, mean=mean, projection=whole_numbers)


if __name__ == "__main__":
    main()
