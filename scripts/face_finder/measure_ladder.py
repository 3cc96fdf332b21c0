"""Measure each stop of the face searches' ladder on the CMU+MIT group photos.

VISREC_TEST_DATA=... python -m scripts.face_finder.measure_ladder
"""

import json

from devkit.datasets import public_data, read_groups, turned
from visrec import faces, read_image
from visrec.data.bundled import SAMPLES
from visrec.faces.finder import ladder
from visrec.faces.finder.boxes import average_precision

BOXES = 100  # a photo
SCALES = 0.2, 0.8, 0.05
TILT = 60


def main() -> None:
    people = sorted(SAMPLES.glob("faces/s??"))[:20]  # as on the page
    portraits = [read_image(path) for person in people for path in sorted(person.glob("*.png"))]
    eigenfaces = faces.fit_eigenfaces(portraits, 10, shape=(28, 23))
    groups = list(zip(*read_groups(public_data() / "faces/groups"), strict=True))

    def score(stop: int, degrees: int) -> float:
        photos, truths = zip(*(turned(*group, degrees) for group in groups), strict=True)
        found = [ladder.find_at(stop, photo, BOXES, eigenfaces, SCALES) for photo in photos]
        return round(average_precision(found, truths), 4)

    figures = {
        "photos": len(groups),
        "faces": sum(len(truth) for _, truth in groups),
        "tilt": TILT,
        "upright": [score(stop, 0) for stop in range(len(ladder.STOPS))],
        "tilted": [score(stop, TILT) for stop in range(len(ladder.STOPS))],
    }
    ladder.SCORES.write_text(json.dumps(figures, indent=1) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()
