"""Measure the error rates, each step's gain, and results by skin lightness. Run this last.

VISREC_TEST_DATA=... python -m scripts.face_recognizer.measure
"""

import json
from collections.abc import Sequence
from dataclasses import asdict
from itertools import product
from typing import Any, NamedTuple

import numpy as np

from scripts.face_recognizer.people import Portrait, read_people
from visrec import faces
from visrec.core.matchers import cosine, unit_rows
from visrec.core.targets import Targets, class_means
from visrec.data.arrays import Floats, resize
from visrec.faces.finder.refined.pyramid import Pyramid
from visrec.faces.refined.description import describe_pixels
from visrec.faces.refined.landmarks import cut_out
from visrec.faces.refined.rates import FIGURES, MOST_PICTURES, RATES, THRESHOLDS
from visrec.faces.refined.recognizer import FALSE_ACCEPTS
from visrec.faces.refined.similarity import FaceSteps

GROUPS = "Darkest tenth", "Darker", "Lighter", "Lightest tenth"
SMALL_PHOTO = 44  # pixels, at which a face is about 30 across


class Trials(NamedTuple):
    """Each photo's score for each person who is enrolled: (photos, enrolled)."""

    scores: Floats
    is_true: Any
    enrolled: Targets


def trials(directions: Floats, people: Targets, pictures: int) -> Trials:
    """Enroll everyone who has enough photos, always from photos other than the one that claims."""
    enrolled = np.flatnonzero(np.bincount(people) > pictures)
    own_rows = [np.flatnonzero(people == person) for person in enrolled]
    scores = cosine(directions, np.array([directions[rows[:pictures]].sum(0) for rows in own_rows]))
    for column, rows in enumerate(own_rows):
        for row in rows:
            others = directions[rows[rows != row][:pictures]]
            scores[row, column] = directions[row] @ unit_rows(others.sum(axis=0))
    return Trials(scores, people[:, np.newaxis] == enrolled, enrolled)


def curves(trial: Trials) -> Floats:
    """The false accept rate and the false reject rate at each of THRESHOLDS."""
    false, true = np.sort(trial.scores[~trial.is_true]), np.sort(trial.scores[trial.is_true])
    below = [np.searchsorted(scores, THRESHOLDS) / len(scores) for scores in (false, true)]
    return np.array([1 - below[0], below[1]])


def among_ten(trial: Trials) -> dict[str, float]:
    """Enroll ten people at random, 200 times, with the threshold that names 5% of strangers."""
    random, best, is_right, strangers = np.random.default_rng(0), [], [], []
    for _ in range(200):
        ten = random.choice(len(trial.enrolled), 10, replace=False)
        scores, is_true = trial.scores[:, ten], trial.is_true[:, ten]
        is_member = is_true.any(axis=1)
        best += list(scores[is_member].max(axis=1))
        is_right += list((scores.argmax(axis=1) == is_true.argmax(axis=1))[is_member])
        strangers += list(scores[~is_member].max(axis=1))
    is_named = np.array(is_right) & (best > np.quantile(strangers, 0.95))
    return {"Closest is right": share(is_right), "Named": share(is_named)}


def skin_level(portrait: Portrait) -> float:
    """The median gray level of the cheeks and the nose."""
    return float(np.median(cut_out(Pyramid(portrait.gray), portrait.landmarks, 32)[13:19, 6:26]))


def is_found(portrait: Portrait, side: int) -> bool:
    """Whether a confident box holds the nose, with the photo at this size."""
    nose = portrait.landmarks[2] * side / len(portrait.gray)
    boxes = faces.find(resize(portrait.gray, side, side))
    return any(b.left < nose.real < b.right and b.top < nose.imag < b.bottom for b in boxes)


def by_lightness(
    portraits: Sequence[Portrait], people: Targets, trial: Trials
) -> list[dict[str, Any]]:
    """Group people by their photos' mean skin level. False claims stay within a group."""
    levels = class_means(np.array([[skin_level(each)] for each in portraits]), people)[:, 0]
    groups = np.digitize(levels, np.quantile(levels, [0.1, 0.5, 0.9]))
    threshold = np.quantile(trial.scores[~trial.is_true], 1 - FALSE_ACCEPTS)
    rows = []
    for group, title in enumerate(GROUPS):
        photos = np.flatnonzero(groups[people] == group)
        searched = photos[:: 1 + len(photos) // 200]
        within = np.ix_(photos, groups[trial.enrolled] == group)
        is_accepted, is_true = trial.scores[within] >= threshold, trial.is_true[within]
        rows.append(
            {
                "Skin in the photo": title,
                "Gray level": round(np.median(levels[groups == group])),
                "People": int(np.sum(groups == group)),
                "Photos searched": len(searched),
                "Found": share([is_found(portraits[i], len(portraits[i].gray)) for i in searched]),
                "Found when small": share([is_found(portraits[i], SMALL_PHOTO) for i in searched]),
                "True claims": int(is_true.sum()),
                "False rejects": share(~is_accepted[is_true]),
                "False accepts": share(is_accepted[~is_true]),
            }
        )
    return rows


def share(verdicts: Any) -> float:
    return round(float(np.mean(verdicts)), 4)


def main() -> None:
    portraits = read_people(held_out=True)
    _, people = np.unique([each.person for each in portraits], return_inverse=True)
    found = [(Pyramid(each.gray), faces.find_landmarks(each.gray)) for each in portraits]
    rates, gains = [], []
    for align, inner in product([False, True], repeat=2):
        windows = (FaceSteps(align, inner).window(*each) for each in found)
        descriptions = np.array([describe_pixels(window) for window in windows])
        for steps in FaceSteps(align, inner, False), FaceSteps(align, inner, True):
            directions = steps.direction(descriptions)
            by_pictures = [trials(directions, people, n + 1) for n in range(MOST_PICTURES)]
            rates.append([curves(trial) for trial in by_pictures])
            gains.append(asdict(steps) | among_ten(by_pictures[-1]))
    shape = 2, 2, 2, MOST_PICTURES, 2, -1
    np.savez_compressed(RATES, rates=np.reshape(rates, shape).astype(np.float32))

    source = (
        f"Measured on {len(people):,} news photos of {people.max() + 1} people from Labeled Faces "
        "in the Wild. Nothing was fitted on these people, but settings were chosen on them."
    )
    rates_note = (
        "Training photos of the claimed person: {pictures}, from other occasions. Photos from one "
        "sitting give fewer false rejects and more false accepts."
    )
    steps_note = (
        "Ten people are known, from five photos each. Named is the share of their other photos "
        "that get the right name, at the threshold where 5% of strangers get a name. The learned "
        "comparison is always the one fitted on aligned inner faces."
    )
    lightness_note = (
        "This is crude. The photos are gray, and people are grouped by the gray level of their "
        "cheeks and nose, which mixes skin tone with light and exposure. Most of them are "
        "light-skinned men, and the outer groups are small. All were first picked by another face "
        "finder, so the shares found flatter ours. A small face is about 30 pixels across. Claims "
        "are among people of one group, known from two photos each, at one threshold for all."
    )
    lightness = by_lightness(portraits, people, by_pictures[1])
    figures = {
        "rates": f"{source} {rates_note}",
        "steps": {"rows": gains, "measured_on": f"{source} {steps_note}"},
        "lightness": {"rows": lightness, "measured_on": f"{source} {lightness_note}"},
    }
    FIGURES.write_text(json.dumps(figures, indent=1) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()
