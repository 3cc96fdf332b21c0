"""Which pixels of a training photo are sky: reading masks and painted copies."""

import re
from collections.abc import Sequence
from pathlib import PurePosixPath

import numpy as np
from numpy.typing import NDArray
from scipy import ndimage

from visrec.data.arrays import Colors, Image, Mask, as_rgb
from visrec.data.files import Source, name_of
from visrec.data.images import read_mask, read_picture
from visrec.errors import InputError

# Differences between colors, in levels of the channel that differs most.
FLAT = 4  # what JPEG leaves of one flat color
JPEG_NOISE = 12  # what saving again does to most pixels of a photo
REPAINTED = 80  # more than it does to nearly any
FAINT_SHARE = 0.02  # faint changes to less of a photo than this are not paint


def read_labels(
    source: Source, photo: Image, *, name: str | None = None, size: tuple[int, int] | None = None
) -> Mask:
    """Read a photo's sky from a mask, or from a copy with the sky painted over or erased.

    Args:
        source: the path or bytes of the mask or copy.
        photo: (H, W, 3) RGB.
        name: what error messages call the file.
        size: the width and height of the photo's own file, if `photo` was reduced.

    Returns: (H, W) bool, true for sky.
    """
    name, photo = name_of(source, name), as_rgb(photo)
    width, height = size or photo.shape[1::-1]
    picture = read_picture(source, name, max(photo.shape[:2]))
    if picture.size != (width, height):
        raise InputError(
            f"{name} is {picture.size[0]} x {picture.size[1]} pixels, but its photo is {width} x "
            f"{height}. Paint on a copy of the photo, without cropping, turning or resizing it."
        )
    if picture.opaque is not None:
        is_erased = _is_same_scene(picture.pixels[picture.opaque], photo[picture.opaque])
        return ~picture.opaque if is_erased else picture.opaque
    if _is_ink_on_black(picture.pixels):
        return read_mask(source, name, max(photo.shape[:2]))
    return _painted_over(picture.pixels, photo, name)


def is_mask(picture: Image, opaque: Mask | None = None) -> bool:
    """Whether a picture is one flat color, on black or on a transparent ground."""
    if opaque is not None:
        return not opaque.any() or _spread(picture[opaque]) == 0
    if not _is_ink_on_black(picture):
        return False
    ink = picture[picture.max(axis=2) > JPEG_NOISE]
    strays = np.count_nonzero(_difference(ink, _commonest(ink)) > JPEG_NOISE) if len(ink) else 0
    return bool(strays < 0.1 * picture[..., 0].size)


def is_painted_copy(copy: Image, photo: Image) -> bool:
    """Whether two pictures of one size differ only where the first has one flat color."""
    change = _difference(copy, photo)
    is_changed = ndimage.minimum_filter(change, 3) > FLAT
    if is_changed.mean() < FAINT_SHARE / 4:
        return False
    is_paint = _difference(copy, _commonest(copy[is_changed])) <= FLAT
    if is_paint[is_changed].mean() < 0.5 or is_paint.all():
        return False
    # A clear sky is nearly flat too, but paint is flatter or, failing that, more vivid.
    paint, covered = (
        (_spread(c), -np.ptp(c, axis=1).mean()) for c in (copy[is_changed], photo[is_changed])
    )
    is_flatter = paint < covered
    return bool(is_flatter and np.median(change[~is_paint]) <= FLAT)


def _spread(colors: Colors) -> float:
    """How far the nearest two thirds of the colors lie from their median, on average."""
    distances = np.sort(_difference(colors, np.median(colors, axis=0)))
    return float(distances[: 2 * len(distances) // 3 + 1].mean())


def _is_same_scene(colors: Colors, originals: Colors) -> bool:
    """Whether a picture's opaque part is the photo itself, and not a layer of flat paint."""
    if colors.size == 0 or np.ptp(colors, axis=0).max() <= FLAT:
        return False
    return bool(np.median(_difference(colors, originals)) <= FLAT)


def _is_ink_on_black(picture: Image) -> bool:
    colors = picture.reshape(-1, 3)[:: picture.size // 100_000 + 1]
    level = colors.max(axis=1)
    is_ink = level > level.max() // 2
    ink, ground = colors[is_ink], level[~is_ink]
    is_flat = not ink.size or np.median(_difference(ink, np.median(ink, axis=0))) <= FLAT
    return bool(is_flat and (not ground.size or np.quantile(ground, 0.75) <= FLAT))


def _painted_over(copy: Image, photo: Image, name: str) -> Mask:
    """The pixels that are nearer to the paint's color than to the photo."""
    change = _difference(copy, photo)
    clearly_changed = ndimage.minimum_filter(change, 3)  # JPEG noise is never this even
    if (clearly_changed > FLAT).mean() < FAINT_SHARE and clearly_changed.max() <= 3 * JPEG_NOISE:
        raise InputError(f"{name} is the same as its photo. Paint over the sky and save again.")
    paint = _commonest(copy[clearly_changed > min(JPEG_NOISE, clearly_changed.max() // 2)])
    from_paint = _difference(copy, paint)

    nearer_by = ndimage.uniform_filter(change - from_paint, 3)
    is_paint = from_paint <= JPEG_NOISE
    sure = (change > from_paint) & (nearer_by > 1) & (is_paint | (change > 2 * JPEG_NOISE))
    # Where the photo had the paint's color already (a white cloud), go by what the pixel touches.
    painted = touching(sure | (is_paint & (nearer_by >= -1)), sure & (clearly_changed > FLAT))
    painted |= clearly_changed > REPAINTED  # a second color

    untouched = change[~painted]
    is_copy = untouched.size == 0 or np.median(untouched) <= JPEG_NOISE
    is_visible = painted.mean() > FAINT_SHARE or change[painted].max(initial=0) > REPAINTED
    if not (is_copy and is_visible) or is_paint[painted].mean() < 0.25:
        raise InputError(
            f"{name} is neither a black-and-white mask nor a copy of its photo with the sky "
            "painted over in one solid color. Check that the two files belong together."
        )
    return painted


def _difference(colors: NDArray[np.generic], others: NDArray[np.generic]) -> NDArray[np.int16]:
    red, green, blue = np.moveaxis(np.abs(colors.astype(np.int16) - others.astype(np.int16)), -1, 0)
    return np.maximum(np.maximum(red, green), blue)


def _commonest(colors: Image) -> Image:
    colors = colors[:: len(colors) // 10_000 + 1]
    distinct, counts = np.unique(colors, axis=0, return_counts=True)
    return distinct[counts.argmax()]


def touching(regions: Mask, seeds: Mask) -> Mask:
    """The connected parts of `regions` that hold a seed."""
    numbers, _ = ndimage.label(regions)
    return regions & np.isin(numbers, numbers[seeds])


def owner_of(mask_name: str, photo_names: Sequence[str]) -> int | None:
    """Which photo a mask is named after: beach.png, beach_mask.png and Mask-Beach.jpg are beach's.

    The longest name wins, and there is no owner where two photos fit equally well.
    """
    mask_words = _words_of(mask_name)
    fits = [len(words) * (words in mask_words) for words in map(_words_of, photo_names)]
    best = max(fits, default=0)
    return fits.index(best) if best and fits.count(best) == 1 else None


def _words_of(file_name: str) -> str:
    words = re.findall(r"[^\W_]+", PurePosixPath(file_name).stem.casefold())
    return f" {' '.join(words)} "
