"""Sky by a pretrained network: logistic regression on its patch tokens.

    log odds(patch) = prior(patch) + w · token

The prior is a shipped regression on the same tokens, and the labels fit w. The network knows a
wall from a sky, but only in patches of about a twentieth of the photo's side. So its answer
becomes the prior of the refined method, which finds the outline and heeds the smallest stroke.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
from scipy.special import expit, logit

from visrec.core.network import Tokens
from visrec.core.patch_heads import head_odds, photo_tokens
from visrec.core.smoothing import guided_filter
from visrec.core.speed import one_thread
from visrec.data.arrays import Floats, Image, Mask, as_rgb, resize
from visrec.sky.refined.cues import mean_of_similar_colors
from visrec.sky.refined.model import MAX_PRIOR, SkyModel, Survey, fit, fit_correction, survey
from visrec.sky.training import split_labels

PENALTY = 0.5
# How much each kind of evidence counts in a cell's log odds.
NETWORK_WEIGHT, COLOR_WEIGHT, REFINED_WEIGHT = 0.6, 1.0, 0.5


@dataclass(frozen=True, eq=False)
class TokenSurvey:
    """All that the method needs to know of one photo. No label changes it, so it can be kept."""

    tokens: Tokens
    prior: Floats  # (rows, columns): each patch's log odds of sky, before any label
    refined: Survey


@dataclass(frozen=True, eq=False)
class TokenSkyModel:
    """What the labels add to the prior: first by token, then by color, texture and place."""

    weights: Floats  # (384,)
    refined: SkyModel

    def segment(self, photo: Image, *, surveyed: TokenSurvey | None = None) -> Mask:
        """Mark the sky in a photo.

        Args:
            photo: (H, W, 3) RGB.
            surveyed: the photo's `survey_pretrained`, if you have it already.

        Returns: (H, W) bool, true for sky.
        """
        cells = on_cells(surveyed or survey_pretrained(photo), self.weights)
        return self.refined.segment(photo, surveyed=cells)

    def log_odds(self, surveyed: TokenSurvey) -> Floats:
        """The network's answer for each patch, (rows, columns)."""
        return patch_odds(surveyed, self.weights)

    def probability(self, surveyed: TokenSurvey) -> Floats:
        """The chance of sky in each cell of the refined method's grid, (h, w)."""
        return self.refined.probability(on_cells(surveyed, self.weights))


def survey_pretrained(photo: Image, *, surveyed: Survey | None = None) -> TokenSurvey:
    """Run the network on a photo and ask the prior about it: the slow part of the method.

    Args:
        photo: (H, W, 3) RGB.
        surveyed: the photo's refined `survey`, if you have it already.

    Returns: TokenSurvey
    """
    tokens = photo_tokens(as_rgb(photo))
    return TokenSurvey(tokens, head_odds("sky", tokens), surveyed or survey(photo))


def fit_pretrained(
    photos: Sequence[Image],
    masks: Sequence[Mask],
    *,
    known: Sequence[Mask] | None = None,
    surveys: Sequence[TokenSurvey] | None = None,
) -> TokenSkyModel:
    """Learn the sky from full masks, or from a few strokes. It needs the network's weights.

    Args:
        photos: (H, W, 3) RGB each.
        masks: (H, W) bool each, true for sky.
        known: (H, W) bool each, true where a pixel is labeled at all. By default all are.
        surveys: each photo's `survey_pretrained`, to refit quickly after a stroke.

    Returns: TokenSkyModel
    """
    examples = split_labels(photos, masks, known)
    surveys = surveys or [survey_pretrained(photo) for photo, _, _ in examples]
    parts = [
        _labeled_patches(surveyed, side, sign, int(np.count_nonzero(sky | rest)))
        for surveyed, (_, sky, rest) in zip(surveys, examples, strict=True)
        for sign, side in ((1, sky), (-1, rest))
        if side.any()
    ]
    tokens, priors, signs, importance = map(np.concatenate, zip(*parts, strict=True))
    with one_thread():
        weights = fit_correction(tokens.T, priors, signs, importance, PENALTY)
    cells = [on_cells(surveyed, weights) for surveyed in surveys]
    return TokenSkyModel(weights, fit(photos, masks, known=known, surveys=cells))


def patch_odds(surveyed: TokenSurvey, weights: Floats) -> Floats:
    """The prior plus the labels' correction."""
    return surveyed.prior + surveyed.tokens.patches @ weights


def on_cells(surveyed: TokenSurvey, weights: Floats) -> Survey:
    """The refined survey, with the network's answer in its prior, sharpened by color."""
    colors, cues = surveyed.refined.colors, surveyed.refined.cues
    coarse = resize(patch_odds(surveyed, weights), *colors.shape[:2])
    by_network = guided_filter(coarse, colors, radius=2)
    by_color = logit(mean_of_similar_colors(expit(coarse), cues).clip(0.01, 0.99))
    odds = NETWORK_WEIGHT * by_network + COLOR_WEIGHT * by_color + REFINED_WEIGHT * cues["prior"]
    prior = odds.clip(-MAX_PRIOR, MAX_PRIOR).astype(np.float32)
    return replace(surveyed.refined, cues=cues | {"prior": prior})


def _labeled_patches(
    surveyed: TokenSurvey, side: Mask, sign: int, labeled: int
) -> tuple[Floats, Floats, Floats, Floats]:
    """The patches that one side's labels touch. Each counts by its share of the photo's labels."""
    cover = resize(side.astype(np.float32), *surveyed.prior.shape)
    touched = cover > cover.max() / 20
    importance = cover[touched] * np.float32(side.size / cover.size / labeled)
    signs = np.full_like(importance, sign)
    return surveyed.tokens.patches[touched], surveyed.prior[touched], signs, importance
