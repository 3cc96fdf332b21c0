"""From the classic method to the refined one, one idea at a time.

The stops between them are the refined method itself, fitted with less and less of a prior.
"""

from collections.abc import Mapping, Sequence
from dataclasses import replace

import numpy as np

from visrec.data.arrays import Image, Mask, resize
from visrec.data.bundled import MODELS
from visrec.sky.classic import Words
from visrec.sky.refined.model import MAX_PRIOR, SkyModel, Survey, fit
from visrec.sky.refined.prior import looks

SCORES_FILE = MODELS / "sky-ladder.json"  # made by scripts/score_segment_ladders.py

Surveys = Mapping[str, Survey]  # of one photo, by stop


def surveys_by_stop(surveyed: Survey) -> Surveys:
    """A photo's `survey`, with the prior that each stop has."""
    cues = dict(surveyed.cues)
    whole = cues.pop("prior")
    first_look, second_look, _ = looks(cues)
    priors = {
        "cues": np.zeros_like(whole),
        "prior": first_look,
        "neighbors": second_look,
        "whole photo": whole,
    }
    return {
        stop: replace(surveyed, cues=cues | {"prior": prior.clip(-MAX_PRIOR, MAX_PRIOR)})
        for stop, prior in priors.items()
    }


def fit_ladder(
    photos: Sequence[Image],
    masks: Sequence[Mask],
    surveys: Sequence[Surveys],
    *,
    known: Sequence[Mask] | None = None,
) -> dict[str, SkyModel]:
    """A model for each stop, all from the same labels."""
    return {
        stop: fit(photos, masks, known=known, surveys=[each[stop] for each in surveys])
        for stop in surveys[0]
    }


def ladder(
    photo: Image, words: Words, models: Mapping[str, SkyModel], surveys: Surveys
) -> dict[str, Mask]:
    """The photo's mask at each stop. Each keeps the ideas before it."""
    return {"classic": words.segment(photo), **beyond_classic(photo, models, surveys)}


def beyond_classic(
    photo: Image, models: Mapping[str, SkyModel], surveys: Surveys
) -> dict[str, Mask]:
    odds = {stop: model.log_odds(surveys[stop]) for stop, model in models.items()}
    return {
        **{stop: resize(each, *photo.shape[:2]) > 0 for stop, each in odds.items()},
        "edges": models["whole photo"].segment(photo, surveyed=surveys["whole photo"]),
    }
