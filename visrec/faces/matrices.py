"""Faces as homework has them: float pictures, or the matrix X with a face a row."""

import math
from typing import Any

import numpy as np
from numpy.typing import NDArray

from visrec.data.arrays import as_image
from visrec.errors import InputError

LUMA = np.array([0.299, 0.587, 0.114])
WIDEST_FACE = 512  # bytes in rows no longer than this are more likely one picture than a matrix


def as_face(image: Any) -> NDArray[Any]:
    """A gray or RGB picture, of bytes or of floats."""
    is_array = isinstance(image, np.ndarray) and image.size > 0
    if is_array and image.dtype != np.uint8 and image.ndim > 1 and image.shape[2:] in ((), (3,)):
        return _finite(image)
    return as_image(image)


def as_matrix(images: Any) -> NDArray[Any] | None:
    """X, if that is what this is: a table, or a list of equally long rows."""
    if isinstance(images, list | tuple):
        shapes = {getattr(row, "shape", ()) for row in images}
        is_matrix = len(shapes) == 1 and len(shapes.pop()) == 1
    else:
        is_matrix = getattr(images, "ndim", 0) == 2
    if not is_matrix or (X := np.asarray(images)).size == 0:
        return None
    return X if X.dtype == np.uint8 else _finite(X)


def shape_of_rows(X: NDArray[Any]) -> tuple[int, int]:
    """Square if they can be, and otherwise one long row."""
    size = X.shape[1]
    if (side := math.isqrt(size)) ** 2 == size:
        return side, side
    if X.dtype == np.uint8 and size <= WIDEST_FACE:
        raise InputError(
            f"An array of shape {X.shape} looks like one picture. Give a list of pictures, or "
            "say how to read its rows as faces, with shape=(height, width)."
        )
    return 1, size


def with_rows_of(X: NDArray[Any], shape: tuple[int, int]) -> NDArray[Any]:
    if X.shape[1] != shape[0] * shape[1]:
        raise InputError(
            f"Expected a face a row, of {shape[0] * shape[1]:,} numbers, but got shape {X.shape}. "
            "Put a single picture in a list: [picture]."
        )
    return X


def _finite(values: NDArray[Any]) -> NDArray[Any]:
    if values.dtype.kind not in "uif" or not np.isfinite(values).all():
        raise InputError(f"Expected gray levels that are finite numbers, but got {values.dtype}.")
    return values.astype(float, copy=False)
