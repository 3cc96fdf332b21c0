"""Pictures of 16 bits, 32 bits or floats, brought to bytes."""

from collections.abc import Callable, Iterator
from typing import Any

import numpy as np
import PIL.Image
from numpy.typing import NDArray
from PIL.ImageFile import ImageFile

STRIP_PIXELS = 1_000_000
SENSOR_WHITES = [2**bits - 1 for bits in (8, 10, 12, 14, 16)]
FLOAT_WHITES = (1, 255, 65535)
OVERSHOOT = 0.1  # filters leave floats a little outside their range
OTHER_BYTE = {";16B": ";16L", ";16L": ";16B", ";16N": ";16B"}  # in Pillow's raw modes


def strips(image: PIL.Image.Image) -> Iterator[tuple[slice, PIL.Image.Image]]:
    """A picture a few rows at a time, so that no step needs a second copy of all of it."""
    step = max(1, STRIP_PIXELS // image.width)
    for top in range(0, image.height, step):
        bottom = min(top + step, image.height)
        yield slice(top, bottom), image.crop((0, top, image.width, bottom))


def stored_mode(image: ImageFile) -> str:
    """How the file holds its pixels, such as "RGB;16B". Pillow forgets it on loading."""
    arguments = image.tile[0].args if image.tile else ""
    return str(arguments[0] if isinstance(arguments, tuple) else arguments)


def to_8_bits(image: ImageFile, stored: str, reopen: Callable[[], ImageFile]) -> PIL.Image.Image:
    """A loaded picture of any mode as L, LA, RGB, RGBA or CMYK."""
    if image.mode.startswith(("I", "F")):
        return _gray_levels(image)
    if stored.startswith("RGB") and stored[-4:] in OTHER_BYTE:
        _brighten_color(image, stored[:-4] + OTHER_BYTE[stored[-4:]], reopen)
    if stored == "RGB;16B" and "transparency" in image.info:  # Pillow leaves this color in 16 bits
        image.info["transparency"] = tuple(value >> 8 for value in image.info["transparency"])
    mode = "L" if image.mode in ("1", "L", "LA") else "CMYK" if image.mode == "CMYK" else "RGB"
    mode += "A" if image.has_transparency_data else ""
    return image if image.mode == mode else image.convert(mode)


def _black_and_white(parts: Iterator[NDArray[Any]]) -> tuple[float, float]:
    """The usual range that the values fill, or else their own."""
    low, high, is_float, is_widened = 0.0, -np.inf, False, True
    for part in parts:
        values, is_float = part[np.isfinite(part)].astype(float), part.dtype.kind == "f"
        low, high = float(values.min(initial=low)), float(values.max(initial=high))
        is_widened = is_widened and not (values % 257 * (values % 256 > 0)).any()
    if not is_float and low == 0 and high <= 65535:  # bytes that were widened are 16-bit, if dark
        return 0, 65535 if is_widened else min(each for each in SENSOR_WHITES if each >= high)
    for white in FLOAT_WHITES:
        if low >= -OVERSHOOT * white and white / 8 < high <= (1 + OVERSHOOT) * white:
            return 0, white
    return low, high if high > low else low + 1


def _levels(values: NDArray[Any], black: float, white: float) -> PIL.Image.Image:
    shares = np.nan_to_num((values.astype(float) - black) / (white - black)).clip(0, 1)
    return PIL.Image.fromarray((255 * shares).round().astype(np.uint8))


def _gray_levels(image: PIL.Image.Image) -> PIL.Image.Image:
    black, white = _black_and_white(np.asarray(strip) for _, strip in strips(image))
    key = image.info.get("transparency")
    gray = PIL.Image.new("L" if key is None else "LA", image.size)
    for rows, strip in strips(image):
        levels = _levels(np.asarray(strip), black, white)
        if key is not None:
            levels.putalpha(PIL.Image.fromarray(np.asarray(strip) != key))
        gray.paste(levels, (0, rows.start))
    return gray


def _brighten_color(image: ImageFile, low_mode: str, reopen: Callable[[], ImageFile]) -> None:
    """Of 16-bit color Pillow keeps the high bytes, which a 12-bit sensor hardly reaches."""
    if "transparency" in image.info or np.max(image.getextrema()[:3]) >= 64:
        return
    low = reopen()
    low.tile = [
        tile._replace(args=(low_mode, *tile.args[1:]) if type(tile.args) is tuple else low_mode)
        for tile in low.tile
    ]

    def values() -> Iterator[NDArray[Any]]:
        for (_, upper), (_, lower) in zip(strips(image), strips(low), strict=True):
            yield (np.asarray(upper, np.uint16) * 256 + np.asarray(lower))[..., :3]

    black, white = _black_and_white(values())
    for (rows, strip), part in zip(strips(image), values(), strict=True):
        bands = (*_levels(part, black, white).split(), *strip.split()[3:])
        image.paste(PIL.Image.merge(image.mode, bands), (0, rows.start))
