"""Make the `things` and `boxed` samples: cut-outs pasted on the sample scenes.

A thing has only one cut-out, so its pictures differ in backdrop, size, tilt and light, but not in
viewpoint. No backdrop is in both a training and a test picture.

Run from the repository: python -m scripts.stage_things
"""

import random
from pathlib import Path

import numpy as np
from PIL import Image, ImageFilter, ImageOps

from visrec import read_collection
from visrec.core.color import relight
from visrec.data.bundled import SAMPLES

SIZE = (256, 256)
PICTURES = 4  # of each thing, on each side
BOXED = ("ball", "brick", "flowers")

Box = tuple[int, int, int, int]


def main() -> None:
    chance, scenes = random.Random(0), read_collection(SAMPLES / "scenes")
    for path in sorted((SAMPLES / "cutouts").iterdir()):
        for side, backdrops in ("train", scenes.train), ("test", scenes.test):
            for number, scene in enumerate(chance.sample(backdrops.images, PICTURES), 1):
                picture, _ = staged(path, scene, chance, chance.uniform(0.62, 0.9), 0.1)
                save(lit(picture, chance), SAMPLES / f"things/{side}/{path.stem}-{number}.webp")
        if path.stem in BOXED:
            for number, scene in enumerate(chance.sample(scenes.train.images, 2), 1):
                picture, box = staged(path, scene, chance, 0.45, 0.25)
                save(picture, file := SAMPLES / f"boxed/{path.stem}-{number}.jpg")
                write_sidecar(file, path.stem, box)


def staged(
    cutout: Path, scene: np.ndarray, chance: random.Random, share: float, stray: float
) -> tuple[Image.Image, Box]:
    """The thing, as a `share` of the picture's side, up to `stray` of it from the center."""
    picture = ImageOps.fit(Image.fromarray(scene), SIZE, centering=(chance.random(), 0.5))
    picture = picture.filter(ImageFilter.GaussianBlur(2))  # as behind a close-up
    thing = Image.open(cutout).convert("RGBA")
    thing = thing.resize((3 * thing.width, 3 * thing.height), Image.Resampling.LANCZOS)
    thing = ImageOps.mirror(thing) if chance.random() < 0.5 else thing
    thing = thing.rotate(chance.uniform(-25, 25), Image.Resampling.BICUBIC, expand=True)
    thing = ImageOps.contain(thing.crop(thing.getbbox()), (round(share * SIZE[0]),) * 2)
    left, top = (
        round((side - own) / 2 + side * chance.uniform(-stray, stray))
        for side, own in zip(SIZE, thing.size, strict=True)
    )
    picture.paste(thing, (left, top), thing)
    return picture, (left, top, left + thing.width, top + thing.height)


def lit(picture: Image.Image, chance: random.Random) -> Image.Image:
    stops, warmth = chance.uniform(-0.9, 0.8), chance.uniform(-0.7, 0.7)
    return Image.fromarray(relight(np.asarray(picture), stops, warmth))


def save(picture: Image.Image, path: Path) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    picture.save(path, quality=60)


def write_sidecar(picture: Path, name: str, box: Box) -> None:
    comment = "Staged: a cut-out pasted on a scene. The box is left, top, right, bottom."
    lines = [picture.name, name, "single-object", " ".join(map(str, box)), comment]
    picture.with_suffix(".txt").write_text("\n".join(lines) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()
