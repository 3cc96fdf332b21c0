"""The public datasets that docs/benchmarks.md describes."""

import csv
import os
from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np
import PIL.Image

from visrec import read_image
from visrec.core.overlap import overlap
from visrec.data.arrays import Floats, Image, Mask
from visrec.data.images import read_mask


def public_data() -> Path:
    """The folder of public datasets that docs/benchmarks.md describes."""
    if not os.environ.get("VISREC_TEST_DATA"):
        raise SystemExit("Set VISREC_TEST_DATA to the folder of public datasets.")
    return Path(os.environ["VISREC_TEST_DATA"])


def read_split(folder: Path) -> tuple[list[Image], list[Mask]]:
    paths = sorted((folder / "images").iterdir())
    masks = [read_mask(folder / "masks" / f"{path.stem}.png") for path in paths]
    return [read_image(path) for path in paths], masks


def desks_and_rooms() -> dict[str, list[Image]]:
    """Test photos with no sky and next to no skin."""
    patterns = {"desks": "objects/desk/test/*/*", "rooms": "scenes/indoor-outdoor/test/indoor/*"}
    return {
        name: [read_image(path) for path in sorted(public_data().glob(pattern))]
        for name, pattern in patterns.items()
    }


def iou(model: Any, photos: Sequence[Image], masks: Sequence[Mask]) -> float:
    return overlap(map(model.segment, photos), masks).iou


def read_groups(folder: Path) -> tuple[list[Image], list[Floats]]:
    """The CMU+MIT photos and their true boxes."""
    boxes = defaultdict(list)
    with (folder / "boxes.csv").open(encoding="utf-8", newline="") as file:
        for name, *corners in list(csv.reader(file))[1:]:
            boxes[name].append(corners)
    photos = [read_image(folder / "images" / name) for name in boxes]
    return photos, [np.array(rows, float) for rows in boxes.values()]


def turned(photo: Image, truth: Floats, degrees: int) -> tuple[Image, Floats]:
    """A photo turned counterclockwise, and its true boxes moved along."""
    picture = PIL.Image.fromarray(photo).rotate(degrees, PIL.Image.Resampling.BICUBIC, expand=True)
    centers = (truth[:, :2] + truth[:, 2:] - photo.shape[1::-1]) / 2
    cos, sin = np.cos(np.radians(degrees)), np.sin(np.radians(degrees))
    moves = centers @ [[cos, -sin], [sin, cos]] - centers
    moves += np.subtract(picture.size, photo.shape[1::-1]) / 2
    return np.asarray(picture), truth + np.tile(moves, 2)
