"""Fit the cascade that finds the five landmarks.

VISREC_TEST_DATA=... python -m scripts.face_recognizer.fit_landmarks
"""

import numpy as np

from scripts.face_recognizer.people import Portrait, mirrored, read_people, worsened
from visrec.faces.finder.refined.pyramid import Pyramid
from visrec.faces.refined.landmarks import INNER, REGRESSIONS, STAGES, USUAL, Points, pose

PENALTY = 3
GUESSES = 2  # for each photo, and for a worsened mirror image of it
TIGHT_SHARE = 0.3


def example(portrait: Portrait, random: np.random.Generator) -> tuple[Pyramid, Points, Points]:
    """A picture, its landmarks, and a first guess from a sloppy box or from a tight crop's edge."""
    _, gray, truth = portrait
    center, span = pose(truth)
    center += span * complex(*random.normal((0, -0.02), 0.06))
    if random.random() > TIGHT_SHARE:
        span *= np.exp(complex(*random.normal((0.1, 0), (0.14, 0.17))))
        return Pyramid(gray), truth, center + span * USUAL
    side = round(abs(span) * random.uniform(0.68, 1.2))
    left, top = (max(0, round(middle - side / 2)) for middle in (center.real, center.imag))
    crop = gray[top : top + side, left : left + side]
    return Pyramid(crop), truth - complex(left, top), side * (0.5 + 0.5j + INNER * USUAL)


def main() -> None:
    random = np.random.default_rng(0)
    portraits = read_people(held_out=False)
    portraits += [worsened(mirrored(portrait), random) for portrait in portraits]
    pictures, truths, guesses = zip(*(example(p, random) for p in portraits * GUESSES), strict=True)
    points, regressions = np.array(guesses), []
    for stage in STAGES:
        X = np.array(list(map(stage.features, pictures, points)), np.float32)
        centers, spans = np.array([pose(each) for each in points]).T[..., np.newaxis]
        wanted = ((truths - centers) / spans - USUAL).astype(np.complex64).view(np.float32)
        weights = np.linalg.solve(X.T @ X + PENALTY * np.eye(X.shape[1]), X.T @ wanted)
        regressions.append(weights.astype(np.float32).view(np.complex64))
        points = centers + spans * (USUAL + X @ regressions[-1])
        print(f"{stage}: off by {np.abs(points - truths).mean():.2f} pixels")
    np.savez_compressed(REGRESSIONS, *regressions)


if __name__ == "__main__":
    main()
