"""Evidence for skin that favors no tone: the faces' places, texture, the rim and outlines."""

from collections.abc import Sequence

import numpy as np
from scipy import ndimage
from scipy.special import expit

from visrec.core.histograms import look_up
from visrec.data.arrays import Floats, Image, Mask, as_gray
from visrec.faces.finder.boxes import Box
from visrec.skin.refined.color_model import density_of

ON_FACE, ON_NECK, ON_BODY, ELSEWHERE = 0.85, 0.45, 0.22, 0.12  # chances of skin
FACE_HALF_WIDTH, FACE_HALF_HEIGHT = 0.36, 0.48  # in face heights, like every distance here
ROUGH = 5.0  # gray levels of fine detail: more than skin has, less than hair or gravel
CRISP, VAGUE = 0.04, 0.13  # chances of skin just outside a region: around a hand, and on a wall
DOUBT = 3.0  # log odds against a vague region


def location_prior(faces: Sequence[Box], shape: tuple[int, ...]) -> Floats:
    """The chance of skin at each place before looking at its color, (H, W)."""
    prior = np.full(shape[:2], ELSEWHERE, np.float32)
    for face in faces:
        across, down = _offsets(face, shape)
        oval = expit(8 * (1.2 - _oval_radius(across, down)))
        neck = _bell(across / 0.3) * _bell((down - 0.65) / 0.35)
        body = _bell(across / 2.5) * (expit(5 * (down - 0.5)) * _bell(down / 6))
        for part in (ON_FACE * oval, ON_NECK * neck, ON_BODY * body):
            np.maximum(prior, part, out=prior)
    return prior


def middle_of(face: Box, shape: tuple[int, ...]) -> Mask:
    """Forehead, cheeks and nose: an oval that keeps clear of hair and background."""
    return _oval_radius(*_offsets(face, shape)) < 0.84


def texture_odds(photo: Image) -> Floats:
    """Skin is smooth: log odds from 0 on smooth surfaces and clean edges to -2 on fine texture."""
    gray = as_gray(photo).astype(np.float32)
    detail = ndimage.uniform_filter(np.abs(gray - ndimage.gaussian_filter(gray, 1)), 3)
    without_edges = ndimage.grey_opening(detail, size=7)
    odds: Floats = -2 * np.clip(without_edges / ROUGH, 0, 1) ** 2
    return odds


def rim_odds(photo: Image) -> Floats:
    """A color that is commoner along the photo's rim than in its middle is likely background."""
    height, width = photo.shape[:2]
    margin = max(1, min(height, width) // 25)
    rim = np.ones((height, width), np.float32)
    rim[margin:-margin, margin:-margin] = 0
    middle = np.outer(*(_bell(np.linspace(-1, 1, side) / 0.6) for side in (height, width)))
    rare = 20  # a density too low to tell anything
    ratio = (density_of(photo, 6, middle) + rare) / (density_of(photo, 6, rim) + rare)
    odds: Floats = np.clip(3 * np.log(look_up(ratio, photo)), -4, 0.5)
    return odds


def outline_odds(probability: Floats) -> Floats:
    """A limb ends at a clear outline, but a patch of wood or wall fades into more of the same.

    Each region of likely skin loses log odds by how likely skin still is in a ring around it.
    """
    regions, count = ndimage.label(probability > 0.5)
    step = max(1, round(max(probability.shape) / 160))
    near, far = (ndimage.maximum_filter(regions, 2 * step * reach + 1) for reach in (1, 3))
    ring = (near == 0) & (far > 0)
    sums = np.bincount(far[ring], probability[ring], count + 1)
    around = sums / np.bincount(far[ring], minlength=count + 1).clip(1)
    odds: Floats = np.interp(around, (CRISP, VAGUE), (0, -DOUBT)).astype(np.float32)
    return odds[np.where(regions > 0, regions, far)]


def _offsets(face: Box, shape: tuple[int, ...]) -> tuple[Floats, Floats]:
    """Each column's (1, W) and each row's (H, 1) offset from the face's center."""
    size = max(face.right - face.left, face.bottom - face.top)
    across = np.arange(shape[1], dtype=np.float32) + 0.5 - (face.left + face.right) / 2
    down = np.arange(shape[0], dtype=np.float32) + 0.5 - (face.top + face.bottom) / 2
    return across[None, :] / size, down[:, None] / size


def _oval_radius(across: Floats, down: Floats) -> Floats:
    return np.sqrt((across / FACE_HALF_WIDTH) ** 2 + (down / FACE_HALF_HEIGHT) ** 2)


def _bell(offset: Floats) -> Floats:
    return np.exp(-(offset**2) / 2)
