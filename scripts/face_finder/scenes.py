"""Endless face-free scenes made from a few, and the windows in them that fool the networks."""

import string
from collections.abc import Sequence

import numpy as np
import PIL.Image
from PIL import ImageDraw, ImageFont

from scripts.face_finder.examples import BOX, CROP, Random
from visrec.data.arrays import Image
from visrec.faces.finder.refined.cascade import look, scan
from visrec.faces.finder.refined.network import Network
from visrec.faces.finder.refined.pyramid import Pyramid

SIZE = 288  # pixels a side
BILINEAR = PIL.Image.Resampling.BILINEAR


def new_scene(scenes: Sequence[Image], random: Random) -> Image:
    """Distort a scene; perhaps mix it with another, write on it, or make it dim or grainy."""
    picture = _distorted(scenes, random)
    if random.random() < 0.25:
        picture = PIL.Image.composite(picture, _distorted(scenes, random), _blotches(random))
    if random.random() < 0.1:
        picture = _written_on(picture, random)
    light = 255 * (np.asarray(picture) / 255) ** np.exp(random.uniform(-0.5, 0.5))
    if random.random() < 0.2:
        light *= random.uniform(0.1, 0.6)
    if random.random() < 0.2:
        light += random.normal(0, random.uniform(0, 0.3) * light.std(), light.shape)
    return light.clip(0, 255).astype(np.uint8)


def fool_quick(quick: Network, scene: Image, count: int, random: Random) -> Image:
    """Return crops of a face-free scene: half that `quick` likes best, half at random."""
    pyramid = Pyramid(scene)
    windows = scan(quick, pyramid)
    hardest = windows.best(np.inf, at_least=count // 2).squares
    squares = np.vstack([hardest, random.choice(windows.squares, count // 2)])
    return _crops(pyramid, squares)


def fool_careful(quick: Network, careful: Network, scene: Image, count: int) -> Image:
    """Return crops that pass `quick` and that `careful` likes best, before and after its move."""
    pyramid = Pyramid(scene)
    glanced = scan(quick, pyramid).best(np.inf, at_least=150)
    moved = look(careful, pyramid, glanced)
    hardest = np.argsort(-moved.odds)[: count // 2]
    return _crops(pyramid, np.vstack([glanced.squares[hardest], moved.squares[hardest]]))


def _crops(pyramid: Pyramid, squares: np.ndarray) -> Image:
    return pyramid.cut(squares * (1, 1, CROP / BOX), CROP).round().astype(np.uint8)


def _distorted(scenes: Sequence[Image], random: Random) -> PIL.Image.Image:
    """Pick a scene, and zoom, stretch, turn and perhaps invert it."""
    scene = np.rot90(scenes[int(random.integers(len(scenes)))], int(random.integers(4)))
    picture = PIL.Image.fromarray(scene if random.random() < 0.7 else 255 - scene)
    size = np.array(picture.size)
    extent = size * random.uniform(0.6, 1, 2) * (1 if random.random() < 0.7 else 0.4)
    corner = (size - extent) * random.random(2)
    picture = picture.resize((SIZE, SIZE), BILINEAR, (*corner, *(corner + extent)))
    return picture.rotate(random.uniform(0, 90), BILINEAR) if random.random() < 0.4 else picture


def _blotches(random: Random) -> PIL.Image.Image:
    """Return a mask of rounded shapes."""
    coarse = random.integers(0, 256, random.integers(4, 20, 2), np.uint8)
    smooth = PIL.Image.fromarray(coarse).resize((SIZE, SIZE), PIL.Image.Resampling.BICUBIC)
    return smooth.point(lambda level: 128 + 8 * (level - 128))


def _written_on(picture: PIL.Image.Image, random: Random) -> PIL.Image.Image:
    """Fade a picture and cover it with random letters, as on a page or a poster."""
    picture = PIL.Image.blend(picture, PIL.Image.new("L", picture.size, 255), random.random())
    height = int(random.integers(10, 40))
    letters = random.choice(list(string.ascii_letters + string.digits + 12 * " "), (24, 50))
    text = "\n".join("".join(line) for line in letters[: SIZE // height, : 2 * SIZE // height])
    ImageDraw.Draw(picture).text((0, 0), text, fill=0, font=ImageFont.load_default(height))
    return picture
