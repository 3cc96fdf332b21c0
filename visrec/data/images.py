"""The one gate for pictures: any common file in, upright 8-bit sRGB out."""

import contextlib
import io
import re
import struct
from dataclasses import dataclass

import numpy as np
import PIL.Image
import pillow_heif
from PIL import ExifTags
from PIL.ImageFile import ImageFile
from PIL.JpegImagePlugin import JpegImageFile

from visrec.data import bit_depth, srgb
from visrec.data.arrays import Image, Mask, as_gray, fitted_shape
from visrec.data.files import Source, name_of, read_bytes
from visrec.errors import InputError

MAX_MEGABYTES = 100
MAX_PIXELS = 110_000_000
MAX_LABEL = 16  # a mask no brighter than this holds labels, not shades
GROUND = (200, 200, 200)  # the neutral gray behind transparent pixels

# Pillow's names. JPEG includes MPO, and PPM includes PGM. TGA has no signature, so it is last.
FORMATS = ("JPEG", "PNG", "AVIF", "WEBP", "GIF", "BMP", "TIFF", "PPM", "TGA")
SUFFIXES = (
    *(".jpg", ".jpeg", ".jfif", ".mpo", ".png", ".heic", ".heif", ".webp", ".avif", ".gif"),
    *(".bmp", ".tif", ".tiff", ".tga", ".pgm", ".ppm", ".pbm", ".pnm"),
)
SIGNATURE = re.compile(
    rb"""\xff\xd8\xff | \x89PNG | GIF8[79]a | RIFF....WEBP | BM.{12}[\x0c-\x7c]\0\0\0
    | II[*+]\0 | MM\0[*+] | P[1-6f]\s+[\d#] | ....ftyp(hei|hev|mif|msf|avi)
    | .(\0[\x02\x03\x0a\x0b]\0{4}|\x01[\x01\x09]....).....(?!\0\0)..(?!\0\0)..[\x08\x10\x18\x20]
    """,
    re.VERBOSE | re.DOTALL,
)
JPEG_END = b"\xff\xd9"
AFTER_JPEG_SCANS = re.compile(rb"\xff[^\0\xc4\xd0-\xd7\xda\xdd\xff]")

# By EXIF orientation: the steps down and across the stored rows, and whether they are columns.
ORIENTATIONS = {
    2: (1, -1, False),
    3: (-1, -1, False),
    4: (-1, 1, False),
    5: (1, 1, True),
    6: (-1, 1, True),
    7: (-1, -1, True),
    8: (1, -1, True),
}


@dataclass(frozen=True)
class Picture:
    """A decoded file."""

    pixels: Image  # (H, W, 3)
    opaque: Mask | None  # None when no pixel is transparent
    size: tuple[int, int]  # upright width and height in the file, before any reduction


def looks_like_picture(head: bytes) -> bool:
    """Whether a file's first 32 bytes are those of a format that can be read."""
    return bool(SIGNATURE.match(head))


def read_image(path_or_bytes: Source, *, name: str | None = None, gray: bool = False) -> Image:
    """Read a picture of any common format.

    Args:
        path_or_bytes: a path, bytes, or a file opened in binary mode. Content decides the format.
        name: what errors call it.
        gray: give one level a pixel. A gray file keeps its levels.

    Returns: (H, W, 3) uint8, upright sRGB; or (H, W) if `gray`.

    >>> from visrec.data.bundled import SAMPLES
    >>> read_image(SAMPLES / "people/astronaut.jpg").shape
    (512, 512, 3)
    """
    pixels = read_picture(path_or_bytes, name).pixels
    return as_gray(pixels).copy() if gray else pixels


def read_picture(source: Source, name: str | None = None, max_side: int | None = None) -> Picture:
    """Read a picture with its transparency, reduced to `max_side` pixels a side if given.

    The content decides the format. `name` is only for messages.
    """
    name = name_of(source, name)
    data = read_bytes(source, name, MAX_MEGABYTES)
    try:
        return _decode(data, name, max_side)
    except InputError:
        raise
    except PIL.Image.DecompressionBombError as error:
        raise InputError(
            f"{name} is too large: the limit is {MAX_PIXELS // 10**6} megapixels. "
            "Save a smaller copy."
        ) from error
    except PIL.UnidentifiedImageError as error:
        if looks_like_picture(data):
            raise InputError(
                f"{name} is damaged or cut off, or of a rare kind, such as a TIFF of 64-bit or "
                "color floats. Save it again as a PNG or JPEG."
            ) from error
        raise InputError(
            f"{name} is not an image, or its start is damaged or cut off. Use JPEG, PNG, HEIC, "
            "WebP, AVIF, GIF, BMP, TIFF, TGA or PGM/PPM."
        ) from error
    except Exception as error:  # each decoder reports a broken file with errors of its own
        raise InputError(f"{name} is damaged or cut off. Save or copy it again.") from error


def read_mask(source: Source, name: str | None = None, max_side: int | None = None) -> Mask:
    """Read a mask: white on black, or a cut-out on a transparent ground."""
    picture = read_picture(source, name, max_side)
    if picture.opaque is not None:
        return picture.opaque
    level = np.maximum.reduce(np.moveaxis(picture.pixels, -1, 0))
    white = int(level.max())  # label images count 0 and 1, not 0 and 255
    if white <= MAX_LABEL and len(labels := np.unique(level[level > 0])) > 1:
        raise InputError(
            f"{name_of(source, name)} is not a black-and-white mask: it has the labels "
            f"{', '.join(map(str, labels))}. Keep the one for the class, and make the rest 0."
        )
    if np.mean((level > white // 4) & (level < white - white // 4)) > 0.1:
        raise InputError(
            f"{name_of(source, name)} is not a black-and-white mask. "
            "Paint the class white and everything else black."
        )
    return level > white // 2


def _open(data: bytes) -> ImageFile:
    """Like `PIL.Image.open`, which reads HEIC only if that is set up for the whole process."""
    PIL.Image.init()
    openers = [PIL.Image.OPEN[kind] for kind in FORMATS]
    for opener, accepts in [*openers, (pillow_heif.HeifImageFile, pillow_heif.is_supported)]:
        with contextlib.suppress(SyntaxError, IndexError, TypeError, struct.error):
            if accepts is None or accepts(data[:16]):
                image = opener(io.BytesIO(data), "")
                break
    else:
        raise PIL.UnidentifiedImageError
    if image.width * image.height > MAX_PIXELS:
        raise PIL.Image.DecompressionBombError
    if image.format == "AVIF":  # Pillow does not read its color codes
        with contextlib.suppress(ValueError, RuntimeError, EOFError):
            image.info["nclx_profile"] = pillow_heif.open_heif(data).info.get("nclx_profile")
    return image


def _decode(data: bytes, name: str, max_side: int | None) -> Picture:
    image = _open(data)
    full_size, stored = image.size, bit_depth.stored_mode(image)
    size = fitted_shape(full_size[::-1], max_side or max(full_size))[::-1]
    try:
        _load(image, size)
    except OSError:
        if not isinstance(image, JpegImageFile):
            raise
        image.close()
        image = _load_unended_jpeg(data, size)
    down, across, is_sideways = ORIENTATIONS.get(_orientation(image), (1, 1, False))
    small = _reduced(bit_depth.to_8_bits(image, stored, lambda: _open(data)), size)
    mode = small.mode.removesuffix("A")
    to_srgb = srgb.conversion(image.info, mode, name)
    is_cut_out = small.mode != mode and small.getchannel("A").getextrema()[0] != 255

    shape = size if is_sideways else size[::-1]
    pixels, opaque = np.empty((*shape, 3), np.uint8), np.empty(shape, bool)
    stored_pixels, stored_opaque = (
        (each.swapaxes(0, 1) if is_sideways else each)[::down, ::across]
        for each in (pixels, opaque)
    )
    for rows, strip in bit_depth.strips(small):
        color = to_srgb(strip.convert(mode))
        if is_cut_out:
            alpha = strip.getchannel("A")
            color = PIL.Image.composite(color, PIL.Image.new("RGB", strip.size, GROUND), alpha)
            stored_opaque[rows] = np.asarray(alpha) > 127
        stored_pixels[rows] = np.asarray(color)
    upright_size = full_size[::-1] if is_sideways else full_size
    return Picture(pixels, opaque if is_cut_out else None, upright_size)


def _load(image: ImageFile, size: tuple[int, int]) -> ImageFile:
    image.draft(None, size)  # a JPEG decodes at 1/2, 1/4 or 1/8 size
    image.decodermaxblock = 2**22  # few pieces: each waits anew for the interpreter lock
    image.load()
    return image


def _load_unended_jpeg(data: bytes, size: tuple[int, int]) -> ImageFile:
    """A JPEG lacks only its end marker if noise in that place changes none of its pixels."""
    header = _open(data)
    assert header.fp  # it stands at the start of the picture data
    trailer = AFTER_JPEG_SCANS.search(data, header.fp.tell())
    data = data[: trailer.start() if trailer else None].removesuffix(b"\xff")
    noise = bytes(range(7, 255, 16)) + (JPEG_END if header.info.get("progressive") else b"")
    with_noise = _load(_open(data + noise), size).histogram()
    image = _load(_open(data + JPEG_END), size)
    if image.histogram() != with_noise:
        raise EOFError
    return image


def _orientation(image: ImageFile) -> int:
    try:
        return int(image.getexif().get(ExifTags.Base.Orientation, 1))
    except (SyntaxError, TypeError, ValueError, struct.error):
        return 1  # like a browser, ignore EXIF data that cannot be read


def _reduced(image: PIL.Image.Image, size: tuple[int, int]) -> PIL.Image.Image:
    if image.size == size:
        return image
    if image.mode in ("LA", "RGBA"):  # all at once, Pillow would first copy the whole picture
        bands = [_reduced(image.getchannel(band), size) for band in image.getbands()]
        return PIL.Image.merge(image.mode, bands)
    return image.resize(size, PIL.Image.Resampling.BILINEAR, reducing_gap=2)
