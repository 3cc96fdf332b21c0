"""Sky by context, the refined method.

Each cell of a photo starts from the prior's log odds, and the labels correct them:

    log odds(x) = prior(x) + Σ weight_i · exp(−|x − landmark_i|² / 2)

where x is the cell's color, texture and place, and the landmarks are labeled cells. Near what was
labeled, the labels decide. Far from it the sum fades and the prior stands, which is why two
strokes on a meadow do not turn a kitchen wall into sky.
"""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from scipy.special import expit

from visrec.core.kmeans import kmeans_plus_plus
from visrec.core.matchers import squared_distances
from visrec.core.smoothing import guided_filter, upsample_mask
from visrec.core.speed import one_thread
from visrec.data.arrays import Floats, Image, Mask, as_rgb, resize
from visrec.sky.labels import touching
from visrec.sky.refined.cues import Cues, as_table, grid_shape, measure_cues
from visrec.sky.refined.prior import prior_log_odds
from visrec.sky.refined.twigs import without_twigs
from visrec.sky.training import split_labels

# The cues that make two cells alike, and how much each counts.
LIKENESS = {
    "lightness": 1.0,
    "redness": 1.0,
    "yellowness": 1.0,
    "texture": 0.7,
    "height": 0.7,
    "barrier to the top": 0.7,
}
# These keep a correction to the kind of photo that it was made on.
KINSHIP = {
    "prior": 0.4,
    "lightness of the photo": 2.0,
    "redness of the photo": 1.0,
    "yellowness of the photo": 1.0,
    "texture of the photo": 2.0,
}
MAX_PRIOR = 6.0  # log odds; a limit keeps the prior open to correction
TRAINING_CELLS = 3_000  # a side
LANDMARKS = 100  # a side
PENALTY = 3e-4
SURE = 0.9  # a region counts as sky only if some of it is this likely
MIN_SKY = 0.002  # a photo with a smaller share of sure sky has none
MIN_GAPS = 0.03  # the share of blue between twigs that is worth a second look


@dataclass(frozen=True, eq=False)
class Survey:
    """All that the method needs to know of one photo. No label changes it, so it can be kept."""

    colors: Image  # (h, w, 3), a pixel a cell
    cues: Cues  # (h, w) each, with the prior's log odds as "prior"

    @property
    def points(self) -> Floats:
        """Each cell as a point, before scaling, (h * w, D)."""
        return as_table({name: self.cues[name] for name in LIKENESS | KINSHIP})


@dataclass(frozen=True, eq=False)
class SkyModel:
    """What the labels add to the prior."""

    trust: float  # in the prior: 1, unless the labels mostly contradict it
    scales: Floats  # (D,)
    landmarks: Floats  # (M, D), scaled
    weights: Floats  # (M,)

    def segment(self, photo: Image, *, surveyed: Survey | None = None) -> Mask:
        """Mark the sky in a photo.

        Args:
            photo: (H, W, 3) RGB.
            surveyed: the photo's `survey`, if you have it already.

        Returns: (H, W) bool, true for sky.
        """
        return upsample_mask(self.probability(surveyed or survey(photo)), photo, radius=1)

    def log_odds(self, surveyed: Survey) -> Floats:
        """The prior plus the labels' correction, (h, w)."""
        prior = surveyed.cues["prior"]
        correction = self.weights @ _likeness(self.landmarks, surveyed.points * self.scales)
        return self.trust * prior + correction.reshape(prior.shape)

    def probability(self, surveyed: Survey) -> Floats:
        """The chance of sky, (h, w): smoothed along edges, and without the doubtful regions."""
        smooth = guided_filter(expit(self.log_odds(surveyed)), surveyed.colors, radius=2).clip(0, 1)
        is_sure = smooth > SURE
        is_sky = touching(smooth > 0.5, is_sure) & (is_sure.mean() >= MIN_SKY)
        return np.where(is_sky | (smooth <= 0.5), smooth, 0)


def survey(photo: Image) -> Survey:
    """Measure a photo's cues and ask the prior about them: the slow part of the method.

    Args:
        photo: (H, W, 3) RGB.

    Returns: Survey
    """
    photo = as_rgb(photo)
    rows, columns = grid_shape(photo.shape)
    detail = resize(photo, 2 * rows, 2 * columns)
    cues = measure_cues(detail)
    with one_thread():
        prior = prior_log_odds(cues)
        painted, gaps = without_twigs(detail)
        if gaps.mean() > MIN_GAPS:
            behind = prior_log_odds(measure_cues(painted))
            is_gap = resize(gaps.astype(np.float32), rows, columns) > 0.2
            is_unchanged = resize((painted == detail).all(axis=-1), rows, columns)
            prior = np.where(is_gap | is_unchanged, np.maximum(prior, behind), prior)
    prior = prior.clip(-MAX_PRIOR, MAX_PRIOR)
    return Survey(resize(detail, *prior.shape), cues | {"prior": prior})


def fit(
    photos: Sequence[Image],
    masks: Sequence[Mask],
    *,
    known: Sequence[Mask] | None = None,
    surveys: Sequence[Survey] | None = None,
) -> SkyModel:
    """Learn the sky from full masks, or from a few strokes.

    Args:
        photos: (H, W, 3) RGB each.
        masks: (H, W) bool each, true for sky.
        known: (H, W) bool each, true where a pixel is labeled at all. By default all are.
        surveys: each photo's `survey`, to refit quickly after a stroke.

    Returns: SkyModel

    >>> photo = np.full((30, 40, 3), (60, 110, 40), np.uint8)
    >>> photo[:15] = (130, 180, 240)
    >>> fit([photo], [photo[..., 2] > 200]).segment(photo)[[0, -1], 0].tolist()
    [True, False]
    """
    examples = split_labels(photos, masks, known)
    quota = math.ceil(TRAINING_CELLS / len(examples))
    parts = [
        part
        for index, (photo, sky, rest) in enumerate(examples)
        for part in _training_cells(surveys[index] if surveys else survey(photo), sky, rest, quota)
    ]
    cells = _Cells(*map(np.concatenate, zip(*parts, strict=True)))

    # Labels that surprise the prior apply to less kindred photos too. If it does worse than a
    # guess, they are teaching something other than sky, and it loses its say.
    agreement = _agreement(cells)
    kinship = [max(0, agreement) * scale for scale in KINSHIP.values()]
    scales = np.array([*LIKENESS.values(), *kinship], np.float32)
    trust = min(1, 1 + 2 * agreement)
    cells = cells._replace(points=cells.points * scales, priors=trust * cells.priors)

    sides = [cells.points[cells.signs == sign] for sign in np.unique(cells.signs)]
    with one_thread():
        landmarks = np.concatenate([kmeans_plus_plus(points, LANDMARKS) for points in sides])
        likeness = _likeness(landmarks, cells.points)
        weights = fit_correction(likeness, cells.priors, cells.signs, cells.importance, PENALTY)
    return SkyModel(trust, scales, landmarks, weights)


class _Cells(NamedTuple):
    points: Floats  # (N, D)
    priors: Floats
    signs: Floats  # +1 for sky, −1 for the rest
    importance: Floats  # the share of its photo's labels that a cell stands for


def _training_cells(surveyed: Survey, sky: Mask, rest: Mask, quota: int) -> Iterator[_Cells]:
    """A sample of the cells that each side covers best. However thin a stroke is, it gets some."""
    prior = surveyed.cues["prior"]
    covers = [resize(side.astype(np.float32), *prior.shape).ravel() for side in (sky, rest)]
    sides = [(cover > cover.max() / 2) & (cover == np.maximum(*covers)) for cover in covers]
    for sign, side in zip((1, -1), sides, strict=True):
        if side.any():
            cells = np.random.default_rng(0).permutation(np.flatnonzero(side))[:quota]
            ones = np.ones(len(cells), np.float32)
            importance = float(side.sum() / np.sum(sides)) * ones / len(cells)
            yield _Cells(surveyed.points[cells], prior.flat[cells], sign * ones, importance)


def _agreement(cells: _Cells) -> float:
    """How the prior does on the labels: 1 if always right, 0 like a guess, −1 if always wrong."""
    agrees = np.sign(cells.priors) * cells.signs
    return float(np.mean([agrees[cells.signs == sign].mean() for sign in np.unique(cells.signs)]))


def _likeness(landmarks: Floats, points: Floats) -> Floats:
    squared = squared_distances(landmarks, points).astype(np.float32)
    return np.exp(-np.minimum(squared, 40) / 2)  # the limit keeps out slow, subnormal numbers


def fit_correction(
    features: Floats, priors: Floats, signs: Floats, importance: Floats, penalty: float
) -> Floats:
    """Logistic regression that starts from the prior, with a penalty on large weights.

    `features` is (D, N), and `signs` is +1 for sky and −1 for the rest.
    """
    from scipy.optimize import minimize

    importance = importance / importance.sum()

    def cost_and_slope(weights: Floats) -> tuple[Floats, Floats]:
        margins = signs * (priors + weights.astype(np.float32) @ features)
        loss = np.sum(importance * np.logaddexp(0, -margins), dtype=np.float64)
        slope = -(features @ (importance * signs * expit(-margins)))
        return loss + penalty * weights @ weights / 2, slope + penalty * weights

    best = minimize(cost_and_slope, np.zeros(len(features)), jac=True, method="L-BFGS-B")
    return best.x.astype(np.float32)
