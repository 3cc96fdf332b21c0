"""What keeps the classic search finite: floors under its variances, and checks on its settings."""

from collections.abc import Sequence

import numpy as np

from visrec.data.arguments import as_number, as_whole
from visrec.data.arrays import Image
from visrec.errors import InputError
from visrec.faces.eigenfaces import Eigenfaces

NOISE = 2.0  # gray levels; keeps the grain of a blank wall from being stretched into a pattern
TINY = 1e-6  # keeps the variant finite where the variance is zero
MAX_SCALES = 200
MAX_WINDOWS = 100_000_000  # at all scales together


def check_search(eigenfaces: object, count: object) -> None:
    if not isinstance(eigenfaces, Eigenfaces):
        raise InputError(
            f"Expected the result of faces.fit_eigenfaces, but got {type(eigenfaces).__name__}."
        )
    as_whole(count, "The count of faces", 0)


def check_scales(min_scale: float, max_scale: float, step: float) -> None:
    """Refuse scales that are out of order, or too many. A single scale needs no step."""
    min_scale, max_scale = as_number(min_scale, "min_scale"), as_number(max_scale, "max_scale")
    if not 0 < min_scale <= max_scale < np.inf:
        raise InputError(
            f"The scales must be above 0, smallest first, but run from {min_scale} to {max_scale}."
        )
    least_step = (max_scale - min_scale) / MAX_SCALES
    if min_scale < max_scale and not least_step < as_number(step, "step") < np.inf:
        raise InputError(
            f"The step must be above 0 and give at most {MAX_SCALES} scales, "
            f"which {step} does not. Use a larger step."
        )


def check_work(photo: Image, scales: Sequence[float]) -> None:
    windows = photo.shape[0] * photo.shape[1] * np.square(scales).sum()
    if windows > MAX_WINDOWS:
        raise InputError(
            f"These scales give about {windows:,.0f} windows, and the limit is {MAX_WINDOWS:,}. "
            "Use smaller scales or a larger step."
        )
