"""Whose skin does a method miss? Audits by tone, and repairs of the classic model."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache

import numpy as np
from numpy.typing import ArrayLike

from visrec.data.arrays import Colors, Floats, Image, Mask, as_colors, as_mask, shrink
from visrec.data.bundled import SAMPLES
from visrec.data.images import read_image, read_mask
from visrec.errors import InputError
from visrec.skin.classic import Colorspace, find_axes
from visrec.skin.tones import (
    BAND_EDGES,
    MONK_SWATCHES,
    by_band,
    retint,
    simulate_skin,
    typical_skin,
)
from visrec.skin.uci import non_skin_colors

COLORS_PER_BAND = 2500
LINE_UP_SIDE = 640


@dataclass(frozen=True)
class Audit:
    """What a model accepts. Recall alone means little: accepting everything scores 1."""

    bands: Floats  # (5,) recall of simulated skin in each lightness band, dark to light
    swatches: Mask  # (10,) which Monk swatches it accepts, light to dark
    non_skin: float  # the share of the UCI table's non-skin colors that it accepts


def audit(accepts: Callable[[Colors], Mask]) -> Audit:
    """Measure whose skin a rule accepts, and how much else.

    Args:
        accepts: a function from (N, 3) RGB colors to (N,) bool, such as `is_skin`.

    Returns: Audit

    >>> from visrec import skin
    >>> int(audit(skin.textbook().is_skin).swatches.sum())
    1
    """
    bands, non_skin = _audit_colors()
    recall = np.array([accepts(colors).mean() for colors in bands])
    return Audit(recall, accepts(MONK_SWATCHES), float(accepts(non_skin).mean()))


@dataclass(frozen=True, eq=False)
class PhotoAudit:
    """What a method marks in the retinted line-up. Each field runs from dark to light."""

    bands: Floats  # (5,) the share of the skin that it marks
    non_skin: Floats  # (5,) the share of everything else that it marks
    photos: tuple[Image, ...]
    masks: tuple[Mask, ...]


def audit_photos(segment: Callable[[Image], Mask]) -> PhotoAudit:
    """Measure by tone a method that sees more than color, on five copies of the line-up sample.

    In each copy everyone's skin is retinted to the middle of one lightness band. That is crude:
    seven people on a plain ground, a model-labelled mask, and a change of color alone. It can
    expose a gap between tones, but cannot show that there is none in real photos.

    Args:
        segment: a function from an (H, W, 3) RGB photo to (H, W) bool, such as `skin.segment`.

    Returns: PhotoAudit
    """
    photos, truth = _retinted_line_up()
    masks = tuple(as_mask(segment(copy), copy.shape) for copy in photos)
    marked = np.array(masks)
    return PhotoAudit(marked[:, truth].mean(axis=1), marked[:, ~truth].mean(axis=1), photos, masks)


def add_tones(space: Colorspace, colors: ArrayLike, share: float = 0.5) -> Colorspace:
    """Refit a colorspace with more skin colors.

    The old colors are not needed: the mean and Gram matrix of a mixture follow from its parts'.

    Args:
        space: the colorspace to repair.
        colors: (N, 3) RGB.
        share: how much of the training set they make up, from 0 to 1.

    Returns: Colorspace
    """
    added = as_colors(colors)
    if len(added) == 0 or not 0 <= share <= 1:
        raise InputError(
            f"Expected some colors and a share from 0 to 1, but got {len(added)} and {share}."
        )
    added_mean = added.mean(axis=0, dtype=float)
    shift = added_mean - space.mean
    covariance = (
        (1 - share) * space.gram / space.count
        + share * np.cov(added, rowvar=False, bias=True)
        + share * (1 - share) * np.outer(shift, shift)
    )
    return find_axes(space.mean + share * shift, covariance * space.count, space.count)


def even_out(colors: ArrayLike) -> Colors:
    """Reweight (N, 3) colors: draw equally many from each lightness band that has any."""
    table = as_colors(colors)
    random = np.random.default_rng(0)
    bands = [random.choice(band, COLORS_PER_BAND) for band in by_band(table) if len(band)]
    return np.concatenate(bands) if bands else table


def best_threshold(space: Colorspace, skin: Colors, other: Colors) -> int:
    """The whole threshold that best parts two sets of colors: the middle one, if several tie."""
    thresholds = np.arange(1, 101)

    def share_accepted(colors: Colors) -> Floats:
        distances = np.sort(space.distance(colors[None])[0])
        return np.searchsorted(distances, thresholds) / len(colors)

    gain = share_accepted(skin) - share_accepted(other)
    best = thresholds[gain == gain.max()]
    return int(best[len(best) // 2])


@cache
def _audit_colors() -> tuple[list[Colors], Colors]:
    bands = [band[:COLORS_PER_BAND] for band in by_band(simulate_skin(100_000))]
    return bands, non_skin_colors(20_000)


@cache
def _retinted_line_up() -> tuple[tuple[Image, ...], Mask]:
    photo = shrink(read_image(SAMPLES / "people/line-up.webp"), LINE_UP_SIDE)
    truth = shrink(read_mask(SAMPLES / "people/masks/line-up.png"), LINE_UP_SIDE)
    middles = np.add(BAND_EDGES[:-1], BAND_EDGES[1:]) / 2
    return tuple(retint(photo, truth, color) for color in typical_skin(middles)), truth
