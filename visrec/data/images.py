"""The one gate for pictures: any common file in, upright 8-bit sRGB out."""

import contextlib
import io
import re
import threading
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
import PIL.Image
import pillow_heif
from PIL import ExifTags, ImageCms, ImageOps
from PIL.PngImagePlugin import PngImageFile

from visrec.data.arrays import Image, Mask, fitted_shape
from visrec.data.files import Source, name_of, read_bytes
from visrec.errors import InputError

MAX_MEGABYTES = 100
MAX_PIXELS = 110_000_000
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

_limit_lock = threading.Lock()
_earlier_limits: list[int | None] = []  # one for each picture that is being read


@dataclass(frozen=True)
class Picture:
    """A decoded file."""

    pixels: Image  # (H, W, 3)
    opaque: Mask | None  # None when no pixel is transparent
    size: tuple[int, int]  # upright width and height in the file, before any reduction


def looks_like_picture(head: bytes) -> bool:
    """Whether a file's first 32 bytes are those of a format that can be read."""
    return bool(SIGNATURE.match(head))


def read_image(path_or_bytes: Source, *, name: str | None = None) -> Image:
    """Read a picture of any common format.

    Args:
        path_or_bytes A path, a file's bytes, or a file opened in binary mode. The content decides
            the format. name What errors call it.

    Returns: (H, W, 3) uint8 Upright sRGB.

    >>> from visrec.data.bundled import SAMPLES
    >>> read_image(SAMPLES / "people/astronaut.jpg").shape
    (512, 512, 3)
    """
    return read_picture(path_or_bytes, name).pixels


def read_picture(source: Source, name: str | None = None, max_side: int | None = None) -> Picture:
    """Read a picture with its transparency, reduced to `max_side` pixels a side if given.

    The content decides the format. `name` is only for messages.
    """
    name = name_of(source, name)
    data = read_bytes(source, name, MAX_MEGABYTES)
    try:
        with _our_pixel_limit(), _open(data) as image:
            if image.width * image.height > MAX_PIXELS:
                raise PIL.Image.DecompressionBombError
            return _decode(image, max_side or max(image.size))
    except (PIL.Image.DecompressionBombError, PIL.Image.DecompressionBombWarning) as error:
        raise InputError(
            f"{name} is too large: the limit is {MAX_PIXELS // 10**6} megapixels. "
            "Save a smaller copy."
        ) from error
    except PIL.UnidentifiedImageError as error:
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
    if np.mean((level > white // 4) & (level < white - white // 4)) > 0.1:
        raise InputError(
            f"{name_of(source, name)} is not a black-and-white mask. "
            "Paint the class white and everything else black."
        )
    return level > white // 2


@contextlib.contextmanager
def _our_pixel_limit() -> Iterator[None]:
    """Pillow has one limit for the whole process. The last reader to finish puts it back."""
    with _limit_lock:
        _earlier_limits.append(PIL.Image.MAX_IMAGE_PIXELS)
        PIL.Image.MAX_IMAGE_PIXELS = MAX_PIXELS
    try:
        yield
    finally:
        with _limit_lock:
            PIL.Image.MAX_IMAGE_PIXELS = _earlier_limits.pop()


def _open(data: bytes) -> PIL.Image.Image:
    """HEIC is opened by its own class, because registering it would change Pillow for everyone."""
    try:
        return PIL.Image.open(io.BytesIO(data), formats=FORMATS)
    except PIL.UnidentifiedImageError:
        if not pillow_heif.is_supported(data):
            raise
        return pillow_heif.HeifImageFile(io.BytesIO(data))


def _decode(image: PIL.Image.Image, max_side: int) -> Picture:
    width, height = image.size
    profile = image.info.get("icc_profile")
    _rescale_color_key(image)
    reduced_height, reduced_width = fitted_shape((height, width), max_side)
    image.draft(None, (reduced_width, reduced_height))  # a JPEG decodes at 1/2, 1/4 or 1/8 size
    image.load()
    if image.getexif().get(ExifTags.Base.Orientation) in (5, 6, 7, 8):
        width, height = height, width
    ImageOps.exif_transpose(image, in_place=True)

    color, alpha = _to_8_bits(image)
    size = fitted_shape((height, width), max_side)[::-1]
    color = _to_srgb(_reduced(color, size), profile)
    if alpha is None or alpha.getextrema()[0] == 255:
        return Picture(np.array(color), None, (width, height))
    alpha = _reduced(alpha, size)
    color = PIL.Image.composite(color, PIL.Image.new("RGB", size, GROUND), alpha)
    return Picture(np.array(color), np.asarray(alpha) > 127, (width, height))


def _reduced(image: PIL.Image.Image, size: tuple[int, int]) -> PIL.Image.Image:
    if image.size == size:
        return image
    return image.resize(size, PIL.Image.Resampling.BILINEAR, reducing_gap=2)


def _rescale_color_key(image: PIL.Image.Image) -> None:
    """Pillow brings a PNG's pixels to 8 bits, but not the one color that it marks transparent."""
    if not isinstance(image, PngImageFile) or "transparency" not in image.info:
        return
    key, stored_as = image.info["transparency"], image.tile[0].args
    if stored_as == "RGB;16B":
        image.info["transparency"] = tuple(value >> 8 for value in key)
    elif stored_as in ("L;2", "L;4"):
        image.info["transparency"] = key * {"L;2": 85, "L;4": 17}[stored_as]


def _to_8_bits(image: PIL.Image.Image) -> tuple[PIL.Image.Image, PIL.Image.Image | None]:
    """Split any mode into gray, RGB or CMYK bytes and an alpha channel."""
    if image.mode.startswith(("I", "F")):
        values = np.asarray(image)
        white = 65535 if image.mode != "F" else 1 if values.max() <= 1 else 255
        levels = np.nan_to_num(values * np.float32(255 / white)).round().clip(0, 255)
        key = image.info.get("transparency")
        alpha = None if key is None else PIL.Image.fromarray(values != key).convert("L")
        return PIL.Image.fromarray(levels.astype(np.uint8)), alpha
    mode = "L" if image.mode in ("1", "L", "LA") else "CMYK" if image.mode == "CMYK" else "RGB"
    if image.has_transparency_data:
        image = image.convert("RGBA")
        return image.convert(mode), image.getchannel("A")
    return (image if image.mode == mode else image.convert(mode)), None


def _to_srgb(image: PIL.Image.Image, profile: bytes | None) -> PIL.Image.Image:
    if profile:
        try:
            srgb = ImageCms.createProfile("sRGB")
            transform = ImageCms.buildTransform(io.BytesIO(profile), srgb, image.mode, "RGB")
            return transform.apply(image)
        except ImageCms.PyCMSError:
            pass  # like a browser, ignore a profile that is broken or for another kind of picture
    return image if image.mode == "RGB" else image.convert("RGB")
