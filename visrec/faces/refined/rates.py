"""What scripts/face_recognizer measured, on people that nothing was fitted on."""

import json
from dataclasses import astuple
from functools import cache
from typing import Any, NamedTuple

import numpy as np

from visrec.data.arrays import Floats
from visrec.data.bundled import MODELS
from visrec.faces.refined.similarity import FaceSteps

FIGURES = MODELS / "face_figures.json"
LADDER = MODELS / "face_ladder.json"
RATES = MODELS / "face_rates.npz"
THRESHOLDS = np.linspace(-1, 1, 1001)
MOST_PICTURES = 5
ALL_STEPS = FaceSteps()


class ErrorRates(NamedTuple):
    """The shares of false claims accepted and of true claims rejected."""

    false_accepts: Floats
    false_rejects: Floats
    measured_on: str


class Measured(NamedTuple):
    """Rows of figures by column title, and sentences that say how they were measured."""

    rows: list[dict[str, Any]]
    measured_on: str


def error_rates(
    threshold: Floats | float, *, pictures: int = MOST_PICTURES, steps: FaceSteps = ALL_STEPS
) -> ErrorRates:
    """How often a claim is decided wrongly on ordinary photos.

    Args:
        threshold: a score, such as `model.threshold`, or an array of them
        pictures: of the claimed person that the model learned from; more than five count as five
        steps: the model's `describer.steps`

    Returns: `false_accepts` and `false_rejects`, of the threshold's shape, and `measured_on`.

    >>> bool(error_rates(0.2).false_accepts < 0.01)
    True
    """
    pictures = min(max(pictures, 1), MOST_PICTURES)
    curves = _load_rates()[(*map(int, astuple(steps)), pictures - 1)]
    accepts, rejects = (np.interp(threshold, THRESHOLDS, curve) for curve in curves)
    return ErrorRates(accepts, rejects, _load_figures()["rates"].format(pictures=pictures))


def step_gains() -> Measured:
    """How well people are recognized with each choice of the three steps."""
    return Measured(**_load_figures()["steps"])


def ladder_scores() -> Measured:
    """How well people are recognized and verified at each stop of `faces.ladder`."""
    return Measured(**json.loads(LADDER.read_text(encoding="utf-8")))


def by_skin_lightness() -> Measured:
    """How well faces are found and recognized, from the darkest in the photo to the lightest."""
    return Measured(**_load_figures()["lightness"])


@cache
def _load_rates() -> Floats:
    """By align, inner, learned, pictures, kind of error and threshold."""
    with np.load(RATES, allow_pickle=False) as stored:
        return stored["rates"]


@cache
def _load_figures() -> dict[str, Any]:
    return json.loads(FIGURES.read_text(encoding="utf-8"))
