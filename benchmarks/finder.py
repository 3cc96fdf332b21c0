"""Finding faces, beside OpenCV's Haar cascade (frontalface_alt2) at its default settings."""

from collections.abc import Callable, Iterator, Sequence
from functools import cache, partial
from pathlib import Path

import cv2
import numpy as np

from benchmarks.harness import Figure, best_time, large_photo
from devkit.datasets import public_data, read_groups, turned
from visrec import faces, read_image
from visrec.data.arrays import Floats, Image, as_gray, resize
from visrec.data.bundled import SAMPLES
from visrec.faces.finder.boxes import Box, average_precision, precision_recall
from visrec.faces.finder.refined.cascade import WEIGHTS, confident

RANKED = 100  # boxes a photo that go into the average precision


@cache
def haar_cascade() -> cv2.CascadeClassifier:
    folder = Path(cv2.__file__).parent / "data"
    return cv2.CascadeClassifier(str(folder / "haarcascade_frontalface_alt2.xml"))


def haar(photo: Image, neighbors: int = 3) -> list[Box]:
    """OpenCV's boxes, scored by how many windows agree on each."""
    found, votes = haar_cascade().detectMultiScale2(as_gray(photo), minNeighbors=neighbors)
    boxes = [Box(x, y, x + w, y + h, n) for (x, y, w, h), n in zip(found, votes, strict=True)]
    return sorted(boxes, key=lambda box: -box.score)


def tally(found: Sequence[Sequence[Box]], truths: Sequence[Floats]) -> str:
    precision, recall = precision_recall(found, truths)
    return f"recall {recall[-1]:.3f}, precision {precision[-1]:.3f}"


def accuracy() -> Iterator[Figure]:
    photos, truths = read_groups(public_data() / "faces/groups")
    ranked = [faces.find(photo, RANKED) for photo in photos]
    ours = average_precision(ranked, truths)
    peer = average_precision([haar(photo, neighbors=1) for photo in photos], truths)
    what = "CMU+MIT group photos"
    yield Figure(
        f"{what}, average precision", f"{ours:.3f}", f"Haar {peer:.3f}", "0.97", ours >= 0.97
    )

    sure = [confident(boxes) for boxes in ranked]
    usual = tally([haar(photo) for photo in photos], truths)
    yield Figure(f"{what}, confident boxes", tally(sure, truths), f"Haar {usual}")

    portraits = [read_image(path) for path in sorted(SAMPLES.glob("faces/*/*.png"))]
    eigenfaces = faces.fit_eigenfaces(portraits, 10, shape=(28, 23))
    classic = [faces.find_classic(photo, eigenfaces, 0.2, 0.8, 0.05, RANKED) for photo in photos]
    yield Figure(f"{what}, classic search", f"{average_precision(classic, truths):.3f}")

    scenes = [read_image(path) for path in sorted(public_data().glob("scenes/eight/test/*/*"))]
    alarms = [sum(len(find(scene)) for scene in scenes) for find in (faces.find, haar)]
    yield Figure(f"Boxes in {len(scenes)} outdoor scenes", str(alarms[0]), f"Haar {alarms[1]}")


def tilts() -> Iterator[Figure]:
    groups = list(zip(*read_groups(public_data() / "faces/groups"), strict=True))
    for degrees in 30, -45, 60, -90:
        photos, truths = zip(*(turned(*group, degrees) for group in groups), strict=True)
        found = [faces.find(photo) for photo in photos]
        yield Figure(f"CMU+MIT group photos turned by {degrees}°", tally(found, truths))


def speed() -> Iterator[Figure]:
    def seconds(find: Callable[[Image], object], photos: Sequence[Image]) -> float:
        return float(np.mean([best_time(partial(find, photo)) for photo in photos]))

    names = ["people/collage.jpg", "people/mexico.webp", "people/italy.webp", "sky/china.jpg"]
    photos = [resize(read_image(SAMPLES / name), 480, 640) for name in names]
    ours, peer = seconds(faces.find, photos), seconds(haar, photos)
    yield Figure(
        "Find faces, 640x480",
        f"{ours * 1000:.0f} ms",
        f"Haar {peer * 1000:.0f} ms",
        "at most 3x",
        ours <= 3 * peer,
    )
    photos = [large_photo("people/mexico.webp")]
    ours, peer = seconds(faces.find, photos), seconds(haar, photos)
    yield Figure(
        "Find faces, 12 MP", f"{ours:.2f} s", f"Haar {peer:.2f} s", "about 1 s", ours < 1.2
    )


def figures() -> Iterator[Figure]:
    yield from accuracy()
    yield from tilts()
    yield from speed()
    size = WEIGHTS.stat().st_size
    yield Figure("Face finder's weights", f"{size / 1e6:.2f} MB", "", "under 1 MB", size < 1e6)
