"""Test photos whose answers are known: faces planted in scenes that have none."""

from collections.abc import Sequence

import numpy as np
import PIL.Image

from visrec.data.arrays import Floats, Image, as_gray, resize

SHAPE = (240, 320)
GRID = (2, 2)  # one face a cell, so that none hides another
FACE_HEIGHT = 56
GRAIN = 2.0  # gray levels of sensor noise, which is what makes dim light hard


def plant_faces(
    faces: Sequence[Image],
    scenes: Sequence[Image],
    height: int = FACE_HEIGHT,
    light: float = 1.0,
    tilt: float = 0.0,
) -> tuple[list[Image], list[Floats]]:
    """Put four faces in each scene; return the gray photos and their true boxes `(4, 4)`.

    Faces are `height` pixels tall (at most 120) and tilted `tilt` degrees either way. Each whole
    photo is then dimmed to the share `light`. The places are random but the same every time.
    """
    random = np.random.default_rng(0)
    cell = np.array(SHAPE) // GRID
    waiting = iter(faces)
    photos, truths = [], []
    for scene in scenes:
        photo = PIL.Image.fromarray(resize(as_gray(scene), *SHAPE))
        boxes = []
        for place, face in zip(np.ndindex(GRID), waiting, strict=False):
            width = round(height * face.shape[1] / face.shape[0])
            top, left = (cell * place + random.random(2) * (cell - (height, width))).astype(int)
            picture = PIL.Image.fromarray(resize(as_gray(face), height, width)).convert("LA")
            picture = picture.rotate(tilt * random.choice([-1, 1]), PIL.Image.Resampling.BICUBIC)
            photo.paste(picture, (left, top), picture)
            boxes.append((left, top, left + width, top + height))
        dimmed = light * np.asarray(photo) + random.normal(0, GRAIN, SHAPE)
        photos.append(dimmed.round().clip(0, 255).astype(np.uint8))
        truths.append(np.array(boxes, float).reshape(-1, 4))
    return photos, truths
