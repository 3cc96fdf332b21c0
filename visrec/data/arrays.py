"""The array types that visrec passes around, the gates that check them, and resizing."""

from collections.abc import Callable
from typing import Any

import numpy as np
import PIL.Image
from numpy.typing import ArrayLike, NDArray

from visrec.errors import InputError

Image = NDArray[np.uint8]  # (H, W, 3) sRGB or (H, W) gray
Colors = NDArray[np.uint8]  # (N, 3) sRGB
Mask = NDArray[np.bool_]  # (H, W)
Corners = tuple[int, int, int, int]  # left, top, right, bottom; the last two lie outside
Floats = NDArray[np.floating[Any]]
Progress = Callable[[float], object]  # told the share of the work that is done, 0 to 1


def _as_array(values: ArrayLike) -> NDArray[Any]:
    if isinstance(values, PIL.Image.Image) and values.mode == "P":
        values = values.convert("RGB")  # or its palette numbers would pass for gray levels
    try:
        return np.asarray(values)
    except ValueError as error:
        raise InputError("Expected rows of equal length, but they differ.") from error


def as_image(image: ArrayLike) -> Image:
    """Check that `image` is a gray or RGB picture of bytes."""
    pixels = _as_array(image)
    is_picture = pixels.ndim == 2 or (pixels.ndim == 3 and pixels.shape[2] == 3)
    if not is_picture or pixels.dtype != np.uint8 or pixels.size == 0:
        raise InputError(
            f"Expected a uint8 image of shape (H, W, 3) or (H, W), but got {pixels.dtype} of "
            f"shape {pixels.shape}. visrec.read_image gives one from a file."
        )
    return pixels


def as_rgb(image: ArrayLike) -> Image:
    """The picture as (H, W, 3)."""
    pixels = as_image(image)
    return pixels if pixels.ndim == 3 else np.stack([pixels] * 3, axis=-1)


def as_gray(image: ArrayLike) -> Image:
    """The picture as (H, W), by the luma weights 0.299, 0.587 and 0.114."""
    pixels = as_image(image)
    return pixels if pixels.ndim == 2 else np.asarray(PIL.Image.fromarray(pixels).convert("L"))


def as_colors(colors: ArrayLike) -> NDArray[Any]:
    """Check that `colors` is an (N, 3) table of numbers from 0 to 255."""
    table = _as_array(colors)
    if table.ndim != 2 or table.shape[1] != 3 or table.dtype.kind not in "uif":
        raise InputError(
            f"Expected RGB colors of shape (N, 3), but got {table.dtype} of shape {table.shape}."
        )
    if table.dtype != np.uint8 and not np.all((table >= 0) & (table <= 255)):
        raise InputError("Expected RGB colors from 0 to 255, but some are missing or out of range.")
    return table


def as_mask(mask: ArrayLike, shape: tuple[int, ...]) -> Mask:
    """Check that `mask` covers a picture of the given shape. Of two values, the nonzero is true."""
    values = _as_array(mask)
    if values.ndim != 2 or values.dtype.kind not in "buif":
        raise InputError(
            f"Expected a mask of true and false, shape (H, W), but got {values.dtype} of shape "
            f"{values.shape}. From a black-and-white picture, use picture[..., 0] > 127."
        )
    if values.shape != shape[:2]:
        raise InputError(
            f"The mask has shape {values.shape}, but its photo has shape {shape[:2]}. "
            "Make the mask on a copy of the photo, without cropping or resizing it."
        )
    if values.dtype != bool and not ((values == 0) | (values == values.max())).all():
        raise InputError(
            "The mask has shades between true and false. Choose where to cut, as in mask > 127."
        )
    return values.astype(bool, copy=False)


def counted_pixels(mask: Mask | None, image: Image) -> Mask | None:
    """The mask if it hides some of the picture, or None if every pixel counts."""
    if mask is None:
        return None
    mask = as_mask(mask, image.shape)
    if not mask.any():
        raise InputError("The mask hides every pixel. Make it true where the object is.")
    return None if mask.all() else mask


def resize(array: NDArray[Any], height: int, width: int) -> NDArray[Any]:
    """Resample an image, a mask or an (H, W) float map, averaging where it shrinks."""
    if array.shape[:2] == (height, width):
        return array
    if array.dtype == bool:
        return resize(array.astype(np.uint8) * np.uint8(255), height, width) > 127
    source = PIL.Image.fromarray(array if array.dtype == np.uint8 else array.astype(np.float32))
    bilinear = PIL.Image.Resampling.BILINEAR
    return np.asarray(source.resize((width, height), bilinear, reducing_gap=2))


def fitted_shape(shape: tuple[int, ...], max_side: int) -> tuple[int, int]:
    """The height and width of a picture once it is reduced to fit in a `max_side` square."""
    height, width = shape[:2]
    scale = min(1, max_side / max(height, width))
    return max(1, round(height * scale)), max(1, round(width * scale))


def shrink(array: NDArray[Any], max_side: int) -> NDArray[Any]:
    """Reduce an image or mask to at most `max_side` pixels a side. Never enlarges."""
    return resize(array, *fitted_shape(array.shape, max_side))
