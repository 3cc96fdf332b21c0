"""Endless training windows, made by distorting a few thousand crops.

A crop is 36 pixels square, and the finder's box is its central 30. Crops without a face get the
same distortions as faces, so that no distortion is itself a sign of a face.
"""

import numpy as np
from scipy import ndimage
from scipy.special import expit

from scripts.face_finder.learning import Examples
from visrec.data.arrays import Floats, Image

CROP = 36
BOX = 30
SIDE = 24

Random = np.random.Generator


def make_examples(faces: Image, others: Image, side: int, random: Random) -> Examples:
    """Distort face crops and face-free crops `(N, 36, 36)` into windows with their answers."""
    count = len(faces)
    near = random.uniform(-1, 1, (count, 3)) * (0.1, 0.1, 0.17)
    off = random.uniform(-1, 1, (count // 3, 3)) * (0.25, 0.25, 0.35)
    still = random.uniform(-1, 1, (len(others), 3)) * 0.03
    parts = random.uniform(-1, 1, (count // 8, 3)) * (0.6, 0.6, 0.25) + (0, 0, 0.9)
    beside = random.uniform(-1, 1, (count // 8, 3)) * (0.6, 0.6, 0.2)
    beside = beside[np.abs(beside[:, :2]).max(axis=1) > 0.4]

    # Crops, where the face is in the window, whether that is a face, and what is to be learned.
    kinds = [
        (faces, near, 1, (1, 1, 1, 1), 12),
        (faces, off, 1, (0, 1, 1, 1), 12),
        (faces, parts, 0, (1, 0, 0, 0), 12),
        (faces, beside, 0, (1, 0, 0, 0), 12),
        (faces[:, ::-1], near[: count // 16], 0, (1, 0, 0, 0), 12),
        (others, still, 0, (1, 0, 0, 0), 3),
    ]
    windows, answers, weights = [], [], []
    for crops, moves, is_face, learned, tilt in kinds:
        warped = warp(crops[: len(moves)], moves, tilt, side, random)
        windows.append(relight(cover(warped, random), random))
        answers.append(np.column_stack([np.full(len(moves), is_face), moves]))
        weights.append(np.tile(learned, (len(moves), 1)))
    return Examples(
        *(np.concatenate(part, dtype=np.float32) for part in (windows, answers, weights))
    )


def warp(crops: Image, moves: Floats, tilt: float, side: int, random: Random) -> Floats:
    """Cut windows in which the box lies at `moves`: mirrored, stretched and tilted (degrees)."""
    count = len(crops)
    right, down, growth = moves.T.astype(np.float32)[..., np.newaxis, np.newaxis]
    steps = _steps(side)
    x = (steps - right) * BOX / np.exp(growth)
    y = (steps[:, np.newaxis] - down) * BOX / np.exp(growth)

    # Some are cut off close to the face, as by the edge of a photo.
    left, right, top, bottom = _uniform(random, 0.23 * BOX, 0.5 * BOX, 4, count)
    whole = CROP * _sometimes(random, 0.85, count)
    x = x.clip(-left - whole, right + whole)
    y = y.clip(-top - whole, bottom + whole)

    x *= _uniform(random, 0.9, 1.1, count) * np.sign(_uniform(random, -1, 1, count))
    angle = np.radians(tilt * random.standard_normal((count, 1, 1), np.float32))
    columns = x * np.cos(angle) - y * np.sin(angle) + (CROP - 1) / 2
    rows = x * np.sin(angle) + y * np.cos(angle) + (CROP - 1) / 2

    if side < SIDE:
        crops = ndimage.gaussian_filter(crops.astype(np.float32), 0.8, axes=(1, 2), radius=2)
    return _sample(crops, rows, columns)


def relight(windows: Floats, random: Random) -> Floats:
    """Vary focus, skin tone, side light, gamma, exposure and grain."""
    count, side = windows.shape[:2]
    x = _steps(side)
    y = x[:, np.newaxis]

    blur = ndimage.gaussian_filter1d(np.eye(side, dtype=np.float32), 1.2 * side / SIDE, axis=0)
    softness = _uniform(random, -0.6, 1.1, count) * _sometimes(random, 0.6, count)
    light = (windows + softness * (blur @ windows @ blur.T - windows)).clip(0, 255) / 255

    face = expit(8 * (1 - np.hypot(x / 0.34, y / 0.47)))
    light *= 1 - face * _uniform(random, 0, 0.7, count) * _sometimes(random, 0.25, count)

    across, down = _uniform(random, -1, 1, 2, count) * _sometimes(random, 0.4, count)
    light *= np.exp(1.1 * across * np.tanh(x * _uniform(random, 2, 12, count))) * np.exp(down * y)
    light = light.clip(1e-3, 1) ** np.exp(_uniform(random, -0.6, 0.6, count))
    light *= 255 * np.exp(_uniform(random, -2.3, 0, count) * _sometimes(random, 0.25, count))

    contrast = light.std(axis=(1, 2), keepdims=True)
    grain = contrast * _uniform(random, 0, 0.25, count) * _sometimes(random, 0.4, count)
    return light + grain * side / SIDE * random.standard_normal(light.shape, np.float32)


def cover(windows: Floats, random: Random) -> Floats:
    """Hide a patch of some windows, as a hand, a hat or a microphone would."""
    count, side = windows.shape[:2]
    x = _steps(side)
    middle_x, middle_y = _uniform(random, -0.5, 0.5, 2, count)
    half_width, half_height = _uniform(random, 0.08, 0.25, 2, count)
    hidden = (abs(x - middle_x) < half_width) & (abs(x[:, np.newaxis] - middle_y) < half_height)
    hidden &= _sometimes(random, 0.15, count) > 0
    return np.where(hidden, np.roll(windows, 1, axis=0).transpose(0, 2, 1), windows)


def _sample(crops: Image | Floats, rows: Floats, columns: Floats) -> Floats:
    """Interpolate each crop at its own positions; beyond its edge, the edge repeats."""
    rows, columns = rows.clip(0, CROP - 1.001), columns.clip(0, CROP - 1.001)
    top, left = np.floor(rows), np.floor(columns)
    down, across = rows - top, columns - left
    starts = CROP * CROP * np.arange(len(crops)).reshape(-1, 1, 1)
    at = (top * CROP + left).astype(np.intp) + starts
    pixels = crops.ravel()
    upper = pixels[at] * (1 - across) + pixels[1:][at] * across
    lower = pixels[CROP:][at] * (1 - across) + pixels[CROP + 1 :][at] * across
    return upper * (1 - down) + lower * down


def _steps(side: int) -> Floats:
    return (np.arange(side, dtype=np.float32) + 0.5) / side - 0.5


def _uniform(random: Random, low: float, high: float, *shape: int) -> Floats:
    return random.uniform(low, high, (*shape, 1, 1)).astype(np.float32)


def _sometimes(random: Random, chance: float, count: int) -> Floats:
    return (random.random((count, 1, 1)) < chance).astype(np.float32)
