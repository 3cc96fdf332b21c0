"""Made-up photos of colored things, as a class's phones might send them."""

import io

import numpy as np
import PIL.Image

COLORS = {"apple": (200, 40, 40), "leaf": (40, 170, 60), "cup": (50, 70, 210)}
PLACE = "Room 101, Example School"


def snapshot(thing: str, seed: int) -> bytes:
    """A JPEG whose EXIF data names a place."""
    noise = np.random.default_rng([seed, *thing.encode()]).normal(0, 25, (6, 8, 3))
    pixels = np.clip(np.add(COLORS[thing], noise), 0, 255).astype(np.uint8)
    exif, file = PIL.Image.Exif(), io.BytesIO()
    exif[0x010E] = PLACE  # ImageDescription
    PIL.Image.fromarray(pixels).resize((160, 120)).save(file, "JPEG", exif=exif)
    return file.getvalue()
