"""What sky usually looks like, before any stroke: small networks fitted to many photos.

It looks twice (auto-context; Tu and Bai 2010). The first look judges each cell by its cues. The
second also sees what the first made of the cell's neighbors, its column and its color, so that a
lake under a shore loses its claim and a patch between branches gains one.

Both looks assume that the photo has sky. A logistic regression judges whether what they found is
sky at all, or only the wall or ceiling that comes closest.
"""

from dataclasses import dataclass
from functools import cache

import numpy as np
from scipy import ndimage
from scipy.special import expit

from visrec.core.logistic import Logistic
from visrec.data.arrays import Floats
from visrec.data.bundled import MODELS
from visrec.sky.refined.cues import Cues, as_table, mean_above, mean_below, mean_of_similar_colors

WEIGHTS_FILE = MODELS / "sky_prior.npz"
COMMITTEES = ("first", "second")
CAUTION = 1.2  # log odds; the networks are too ready to take haze and water for sky
CONVINCED = 0.25  # the judge's log odds at which cells may begin to be sky


@dataclass(frozen=True)
class Committee:
    """Networks with two hidden layers that vote. The first axis of each array is the member."""

    weights: tuple[Floats, ...]  # a layer: (members, inputs, outputs)
    biases: tuple[Floats, ...]  # a layer: (members, 1, outputs)

    def __call__(self, values: Floats) -> Floats:
        """The members' mean log odds for each row of (N, inputs)."""
        for weights, biases in zip(self.weights[:-1], self.biases[:-1], strict=True):
            values = np.maximum(values @ weights + biases, 0)
        return (values @ self.weights[-1] + self.biases[-1]).mean(axis=0).ravel()

    def look(self, cues: Cues) -> Floats:
        """The log odds of each cell, (h, w)."""
        return self(as_table(cues)).reshape(cues["height"].shape)


def prior_log_odds(cues: Cues) -> Floats:
    """The log odds that each cell is sky, (h, w), capped by the odds that the photo has any."""
    _, second_look, has_sky = looks(cues)
    return np.minimum(second_look, 4 * (has_sky - CONVINCED))


def looks(cues: Cues) -> tuple[Floats, Floats, Floats]:
    """The log odds of each cell at first and at second look, and that the photo has any sky."""
    first, second = _committees()
    first_look = first.look(cues)
    cues = with_first_look(cues, first_look)
    return first_look - CAUTION, second.look(cues) - CAUTION, _judge()(summary(cues))


def summary(cues: Cues) -> Floats:
    """A photo in one row: its mean cues where the first look saw sky, and everywhere else."""
    table, sky = as_table(cues), (cues["sky here"].ravel() + 2) / 4
    sides = sky**4, 1 - sky
    return np.concatenate([np.average(table, axis=0, weights=side + 1e-6) for side in sides])


def with_first_look(cues: Cues, log_odds: Floats) -> Cues:
    """The cues, and what a first guess says about each cell's surroundings."""
    sky = expit(log_odds)
    nearby = ndimage.gaussian_filter(sky, 2)
    shares = {
        "sky here": sky,
        "sky nearby": nearby,
        "sky around": ndimage.gaussian_filter(sky, 8),
        "sky above": mean_above(sky),
        "sky below": mean_below(sky),
        "least sky above": np.minimum.accumulate(nearby),
        "most sky below": np.maximum.accumulate(nearby[::-1])[::-1],
        "sky in the row": sky.mean(axis=1, keepdims=True),
        "sky of this color": mean_of_similar_colors(sky, cues),
        "surest sky": nearby.max(),
        "sureness of the sky": np.average(sky, weights=sky + 1e-6),
    }
    context = {name: 4 * share - 2 for name, share in shares.items()}
    for name in ("lightness", "redness", "yellowness", "texture"):
        of_sky = np.average(cues[name], weights=sky**2 + 1e-6)
        context[f"{name} against the sky"] = cues[name] - of_sky
    return cues | {name: np.broadcast_to(cue, sky.shape) for name, cue in context.items()}


@cache
def _judge() -> Logistic:
    with np.load(WEIGHTS_FILE) as arrays:
        return Logistic(arrays["judge_weights"], arrays["judge_intercepts"])


@cache
def _committees() -> list[Committee]:
    with np.load(WEIGHTS_FILE) as arrays:
        return [
            Committee(
                tuple(arrays[f"{name}_weights_{layer}"] for layer in range(3)),
                tuple(arrays[f"{name}_biases_{layer}"] for layer in range(3)),
            )
            for name in COMMITTEES
        ]
