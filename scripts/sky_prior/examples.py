"""Training photos for the sky prior, with their masks.

skylines.csv holds model-labelled outlines, as x:y points in percent from left to right. Sky lies
above the outline, and a photo with an empty one has no sky.
"""

import csv
from collections.abc import Iterator
from pathlib import Path

import numpy as np
import PIL.Image
import PIL.ImageDraw
from scipy import ndimage
from skimage.segmentation import watershed

from visrec.data.arrays import Image, Mask
from visrec.data.images import read_picture

SIDE = 384
OUTLINE_ERROR = 0.02  # of the photo's side
SKYLESS = {  # where, and every how-manieth picture
    "scenes/indoor-outdoor/train/indoor/*": 1,
    "objects/cartons/train/*/*": 40,
    "objects/swain/train/*/*": 8,
    "objects/desk/train/*/*": 4,
}


def labeled_photos(data: Path) -> Iterator[tuple[Image, Mask]]:
    with Path(__file__).with_name("skylines.csv").open(encoding="utf-8", newline="") as file:
        skylines = {data / row["file"]: row["skyline"] for row in csv.DictReader(file)}
    for pattern, step in SKYLESS.items():
        skylines |= dict.fromkeys(sorted(data.glob(pattern))[::step], "")
    for path, skyline in skylines.items():
        photo = read_picture(path, max_side=SIDE).pixels
        yield photo, _above(skyline, photo) if skyline else np.zeros(photo.shape[:2], bool)


def desks_and_rooms(data: Path) -> list[tuple[Image, Mask]]:
    """More of what is most often taken for sky, for the judge alone."""
    patterns = "objects/desk/train/*/*", "scenes/indoor-outdoor/train/indoor/*"
    paths = [path for pattern in patterns for path in sorted(data.glob(pattern))]
    photos = [read_picture(path, max_side=SIDE).pixels for path in paths]
    return [(photo, np.zeros(photo.shape[:2], bool)) for photo in photos]


def _above(skyline: str, photo: Image) -> Mask:
    """Fill the outline, then let its border settle on the strongest edge nearby."""
    height, width = photo.shape[:2]
    percents = np.array([point.split(":") for point in skyline.split()], float)
    points = [(x * width / 100, y * height / 100 if y else -2) for x, y in percents]
    canvas = PIL.Image.new("1", (width, height))
    corners = [(width, points[-1][1]), (width, -2), (0, -2), (0, points[0][1])]
    PIL.ImageDraw.Draw(canvas).polygon(points + corners, fill=1)
    rough = np.asarray(canvas)

    band = 2 * round(OUTLINE_ERROR * max(height, width)) + 1
    seeds = ndimage.minimum_filter(rough, band) + 2 * ndimage.minimum_filter(~rough, band)
    edges = ndimage.gaussian_gradient_magnitude(photo.astype(float), 0.7, axes=(0, 1))
    return watershed(edges.sum(axis=-1), seeds) == 1
