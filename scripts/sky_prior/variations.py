"""Random variations that stretch a few hundred labeled photos over many more situations."""

import numpy as np
import PIL.Image
from numpy.random import Generator
from PIL import ImageDraw, ImageEnhance

from visrec.core.color import lab_to_rgb
from visrec.data.arrays import Colors, Image, Mask, as_gray, as_rgb, resize

Example = tuple[Image, Mask]


def vary(example: Example, skyless: Image, random: Generator) -> Example:
    """A variation of `example`, perhaps with a piece of another, `skyless` photo in it."""
    photo, sky = example
    open_rows = int(sky.all(axis=1).argmin())
    looks_up = open_rows > len(sky) / 6 and random.random() < 0.3
    if looks_up:
        photo, sky = _tilted_up(photo, sky, open_rows, random)
    photo, sky = _reframed(photo, sky, random)
    thing = (resize(skyless, *sky.shape) * min(1, random.uniform(0.3, 1.5))).astype(np.uint8)
    chance = random.random()
    if looks_up or (sky.any() and chance < 0.15):  # a bird, a plane or a sign, with sky below it
        middle = random.uniform(-0.6, 0.5 if looks_up else 0.2)
        blob = _blob(sky.shape, middle, random.uniform(0.08, 0.5), random)
        photo, sky = np.where(blob[..., None], thing, photo), sky & ~blob
    elif sky.any() and chance < 0.35 and _is_blue(photo[sky]):
        photo, sky = behind_bare_trees(photo, sky, random)
    elif not sky.any() and chance < 0.2:  # a portrait or a product before a plain wall
        blob = _blob(sky.shape, random.uniform(0.3, 1), random.uniform(0.7, 1.6), random)
        photo = np.where(blob[..., None], photo, _wall(sky.shape, random))
    elif not sky.any() and chance < 0.4:  # rooms come in all colors
        photo = photo[..., random.permutation(3)]
    return _exposed(photo, random), sky


def behind_bare_trees(photo: Image, sky: Mask, random: Generator) -> Example:
    """Draw leafless trees in front. What shows between their twigs is still sky."""
    height, width = sky.shape
    canvas = PIL.Image.new("L", (2 * width, 2 * height))
    pen = ImageDraw.Draw(canvas)

    def branch(start: complex, step: complex, thickness: float, forks: int) -> None:
        end = start + step
        ink = round(255 * min(1, thickness))
        pen.line([start.real, start.imag, end.real, end.imag], ink, max(1, round(thickness)))
        for side in (-1, 1) if forks else ():
            turn = np.exp(1j * side * random.uniform(0.05, 0.7)) * random.uniform(0.6, 0.9)
            branch(end, step * turn, 0.68 * thickness, forks - 1)

    skyline = np.flatnonzero(sky.any(axis=1)).max()
    for _ in range(random.integers(2, 8)):
        foot = 2 * complex(random.uniform(0, width), skyline + random.uniform(0, 0.2) * height)
        trunk = -1j * foot.imag * random.uniform(0.25, 0.45)
        branch(foot, trunk, width * random.uniform(0.015, 0.06), int(random.integers(6, 10)))
    cover = np.asarray(canvas.reduce(2))[..., None] / np.float32(255)
    bark = random.uniform(15, 150) * (1 + random.uniform(0, 0.25) * np.array([1, 0, -1]))
    return (photo + cover * (bark - photo)).astype(np.uint8), sky & (cover[..., 0] < 0.5)


def _is_blue(colors: Colors) -> bool:
    red, _, blue = colors.mean(axis=0)
    return bool(blue > red + 25)


def _tilted_up(photo: Image, sky: Mask, open_rows: int, random: Generator) -> Example:
    """Little or no ground, under a sky that is mirrored upward to fill the frame."""
    bottom = open_rows + max(0, int(len(sky) * random.uniform(-0.3, 0.3)))
    rows = np.arange(min(bottom, len(sky)))
    missing = int(len(sky) * random.uniform(0.6, 1)) - len(rows)
    above = np.pad(rows[:open_rows], (max(missing, 0), 0), mode="reflect")
    rows = np.concatenate([above, rows[open_rows:]])
    return resize(photo[rows], *sky.shape), resize(sky[rows], *sky.shape)


def _reframed(photo: Image, sky: Mask, random: Generator) -> Example:
    """Zoom in, perhaps tilt down until little or no sky is left, and perhaps mirror."""
    height, width = sky.shape
    closest = 0.55 if sky.any() else 0.3
    rows, columns = (int(side * random.uniform(closest, 1)) for side in sky.shape)
    top = random.integers(height - rows + 1) if random.random() < 0.5 else 0
    skyline = np.flatnonzero(sky.any(axis=1)).max(initial=0)
    if random.random() < 0.25 and 0 < skyline < 0.65 * height:
        top = max(0, skyline + int(height * random.uniform(-0.12, 0.08)))
        rows = height - top
    left = random.integers(width - columns + 1)
    window = np.s_[top : top + rows, left : left + columns]
    mirror = np.s_[:, :: random.choice([-1, 1])]
    return photo[window][mirror], sky[window][mirror]


def _exposed(photo: Image, random: Generator) -> Image:
    """Another saturation, contrast, brightness, white balance, sharpness and grain."""
    sharpened = ImageEnhance.Sharpness(PIL.Image.fromarray(photo)).enhance(random.uniform(0.7, 3))
    photo = np.asarray(sharpened)
    gray = as_rgb(as_gray(photo)) / np.float32(255)
    saturation = random.uniform(0.5, 1.2) if random.random() < 0.95 else 0
    color = (gray + saturation * (photo / np.float32(255) - gray)).clip(0, 1)
    color = color ** random.lognormal(0, 0.2) * random.lognormal(0.03, 0.13)
    color *= random.lognormal(0, 0.02 * saturation, 3)
    color += random.normal(0, random.uniform(0, 0.006), (*photo.shape[:2], 1))
    return (color.clip(0, 1) * 255).round().astype(np.uint8)


def _blob(shape: tuple[int, ...], middle: float, half_height: float, random: Generator) -> Mask:
    """A lumpy ellipse, in coordinates that run from -1 at the top to 1 at the bottom."""
    rows, columns = np.linspace(-1, 1, shape[0])[:, None], np.linspace(-1, 1, shape[1])
    sideways = (columns - random.uniform(-0.4, 0.4)) / random.uniform(0.3, 1)
    lumps = resize(random.normal(0, 0.3, (9, 9)), *shape)
    return np.hypot((rows - middle) / half_height, sideways) + lumps < 0.9


def _wall(shape: tuple[int, ...], random: Generator) -> Image:
    """An unevenly lit plain color, but never light blue or white, which skies are too."""
    lightness = random.choice([random.uniform(0, 25), random.uniform(0, 95)], p=[0.25, 0.75])
    redness, yellowness = random.normal(0, random.choice([3, 10, 30]), 2)
    if lightness > 15:
        yellowness = abs(yellowness) + 8 * (lightness > 45)
    light = lightness + random.normal(0, random.uniform(0, 6), (3, 3))
    colors = lab_to_rgb(np.stack(np.broadcast_arrays(light, redness, yellowness), axis=-1))
    return resize(colors, *shape)
