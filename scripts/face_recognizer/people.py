"""The photos of faces/people.zip, who is held out, and ways to make a photo harder."""

import csv
from typing import NamedTuple
from zipfile import ZipFile

import numpy as np
from scipy.special import expit

from devkit.datasets import public_data
from visrec import read_image
from visrec.data.arrays import Image, as_gray, resize
from visrec.faces.refined.cells import blur
from visrec.faces.refined.landmarks import Points, pose

HELD_OUT = 4  # one person in so many is never fitted on


class Portrait(NamedTuple):
    person: int
    gray: Image
    landmarks: Points  # model-labelled


def read_people(held_out: bool) -> list[Portrait]:
    """The people to fit on, or the others."""
    folder = public_data() / "faces"
    with (folder / "people-landmarks.csv").open(encoding="utf-8", newline="") as file:
        rows = list(csv.reader(file))[1:]
    with ZipFile(folder / "people.zip") as archive:
        return [
            Portrait(person, as_gray(read_image(archive.read(name))), np.array(xy, float).view("D"))
            for name, *xy in rows
            if ((person := int(name[1:5])) % HELD_OUT == 0) == held_out
        ]


def mirrored(portrait: Portrait) -> Portrait:
    person, gray, landmarks = portrait
    return Portrait(person, gray[:, ::-1], len(gray) - landmarks[[1, 0, 2, 4, 3]].conj())


def worsened(portrait: Portrait, random: np.random.Generator) -> Portrait:
    """As another camera in another light might have taken it."""
    side = len(portrait.gray)
    gray = (portrait.gray / np.float32(255)) ** random.uniform(0.6, 1.6)
    if random.random() < 0.55:  # a shadow with a wavy edge
        center, span = pose(portrait.landmarks)
        places = (np.arange(side) + 1j * np.arange(side)[:, None] - center) / span
        across = (places * np.exp(1j * random.normal(random.choice([0, np.pi]), 0.6))).real
        waves = resize(random.normal(0, 0.1, (12, 12)), side, side)
        lit = expit((across + waves + random.normal(0, 0.1)) / random.uniform(0.015, 0.15))
        gray = gray * (lit + (1 - lit) * random.uniform(0.15, 0.7) ** 2)
    if random.random() < 0.3:
        gray = gray + random.uniform(0.5, 2) * (gray - blur(gray, 1.5))
    small = random.choice([side // 3, side // 2, side, side])
    gray = resize(gray, small, small) + random.normal(0, random.uniform(0, 0.015), (small, small))
    return portrait._replace(gray=(resize(gray, side, side).clip(0, 1) * 255).astype(np.uint8))
