"""Fit the logistic regression that says whether landmarks lie on a face. Run after fit_landmarks.

VISREC_TEST_DATA=... python -m scripts.face_recognizer.fit_check

It learns from where the cascade ends up: on faces, against on faces that it started on at a wrong
tilt, and on patches of scenes without faces, most of them those that the finder likes best.
"""

from collections.abc import Iterator

import numpy as np
from sklearn.linear_model import LogisticRegression

from devkit.datasets import public_data
from scripts.face_finder.scenes import new_scene
from scripts.face_recognizer.fit_landmarks import example
from scripts.face_recognizer.people import read_people, worsened
from visrec import read_image
from visrec.data.arrays import Floats, as_gray, shrink
from visrec.faces.finder.refined.cascade import load_cascade, look, scan
from visrec.faces.finder.refined.pyramid import Pyramid
from visrec.faces.refined import landmarks
from visrec.faces.refined.landmarks import CHECK, CHECK_WEIGHTS, follow_cascade, pose

WELL_PLACED, MISPLACED = 5, 12  # pixels
PATCHES = 8  # that the finder likes, from each scene and from a distorted one


def faces(random: np.random.Generator) -> Iterator[tuple[Floats, bool]]:
    for number, portrait in enumerate(read_people(held_out=False)):
        picture, truth, guess = example(
            worsened(portrait, random) if number % 2 else portrait, random
        )
        if number % 5 == 0:
            center, _ = pose(guess)
            guess = center + (guess - center) * np.exp(1j * random.uniform(0.7, 2 * np.pi - 0.7))
        points = follow_cascade(picture, guess)[-1]
        if not WELL_PLACED < (error := np.abs(points - truth).mean()) < MISPLACED:
            yield CHECK.features(picture, points), error < MISPLACED


def non_faces(random: np.random.Generator) -> Iterator[tuple[Floats, bool]]:
    paths = sorted((public_data() / "faces/no-faces").iterdir())
    scenes, cascade = [as_gray(read_image(path)) for path in paths], load_cascade()
    for scene in scenes + [new_scene(scenes, random) for _ in scenes]:
        picture = Pyramid(shrink(scene, 320))
        windows = scan(cascade.quick, picture, least_size=36)
        liked = look(cascade.careful, picture, windows.best(np.inf, 40)).best(np.inf, PATCHES)
        for box in [*liked.corners, *random.choice(windows.corners, PATCHES // 2)]:
            points = follow_cascade(picture, landmarks.usual_landmarks(box))[-1]
            yield CHECK.features(picture, points), False


def main() -> None:
    random = np.random.default_rng(0)
    features, is_face = zip(*faces(random), *non_faces(random), strict=True)
    X = np.array(features, np.float32)[:, :-1]
    mean = X.mean(axis=0)
    fit = LogisticRegression(C=1, max_iter=200).fit(X - mean, is_face)
    np.savez(CHECK_WEIGHTS, weights=np.append(fit.coef_, fit.intercept_ - fit.coef_ @ mean))


if __name__ == "__main__":
    main()
