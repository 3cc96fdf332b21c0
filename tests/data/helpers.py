"""Picture files, made on the spot."""

import io
import struct
import zlib

import numpy as np
import PIL.Image
import PIL.ImageOps
import pillow_heif

from visrec.data.bundled import SAMPLES
from visrec.data.exports import png
from visrec.data.images import read_picture

PHOTO = read_picture(SAMPLES / "people/astronaut.jpg", max_side=128).pixels[:96]


def saved(pixels, kind="PNG", **options):
    file = io.BytesIO()
    image = pixels if isinstance(pixels, PIL.Image.Image) else PIL.Image.fromarray(pixels)
    if kind == "HEIF":
        pillow_heif.from_pillow(image).save(file, **options)
    else:
        image.save(file, kind, **options)
    return file.getvalue()


def difference(one, other):
    assert one.shape == other.shape
    return np.abs(one.astype(int) - other).mean()


def png_file(width, height, bits=8, kind=0, rows=b""):
    def chunk(body):
        return struct.pack(">I", len(body) - 4) + body + struct.pack(">I", zlib.crc32(body))

    header = b"IHDR" + struct.pack(">IIBBBBB", width, height, bits, kind, 0, 0, 0)
    return b"\x89PNG\r\n\x1a\n" + chunk(header) + chunk(b"IDAT" + zlib.compress(rows))


def pictures(*names, seed=0):
    noise = np.random.default_rng(seed).integers(0, 256, (len(names), 30, 40, 3), np.uint8)
    return {name: png(image) for name, image in zip(names, noise, strict=True)}
