"""Measure each stop of the ladder on news photos of the people who were held out.

VISREC_TEST_DATA=... python -m scripts.face_recognizer.measure_ladder
"""

import json

import numpy as np

from scripts.face_recognizer.people import read_people
from visrec import faces
from visrec.faces import ladder
from visrec.faces.refined.rates import LADDER

DRAWS, PEOPLE, PICTURES = 40, 10, 5


def main() -> None:
    portraits = read_people(held_out=True)
    names = np.array([str(each.person) for each in portraits])
    everyone, counts = np.unique(names, return_counts=True)
    usable = everyone[counts > PICTURES]
    random, results = np.random.default_rng(0), []
    for _ in range(DRAWS):
        people = random.choice(usable, PEOPLE, replace=False)
        photos = [random.permutation(np.flatnonzero(names == name)) for name in people]
        train = np.concatenate([own[:PICTURES] for own in photos])
        test = np.concatenate([own[PICTURES:] for own in photos])
        for stop in range(len(ladder.STOPS)):
            model = ladder.fit_stop(stop, [portraits[i].gray for i in train], names[train].tolist())
            scores = model.scores([portraits[i].gray for i in test])
            is_right = np.array(model.classes)[scores.argmax(axis=1)] == names[test]
            claims = faces.every_claim(-scores, names[test].tolist(), model.classes)
            results.append([is_right.mean(), claims.equal_error_rate])
    means = np.reshape(results, (DRAWS, -1, 2)).mean(axis=0).round(4)
    rows = [
        {"Stop": title, "Closest is right": right, "Equal error rate": errors}
        for title, (right, errors) in zip(ladder.STOPS, means.tolist(), strict=True)
    ]
    measured_on = (
        f"The news photos are from Labeled Faces in the Wild: {PEOPLE} people, known from "
        f"{PICTURES} photos each and tested on their others, averaged over {DRAWS} draws from "
        f"{len(usable)} people. Nothing was fitted on them, but settings were chosen on them."
    )
    figures = {"rows": rows, "measured_on": measured_on}
    LADDER.write_text(json.dumps(figures, indent=1) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()
