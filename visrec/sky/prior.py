"""What sky usually looks like, before any stroke: small networks fitted to many photos.

It looks twice (auto-context; Tu and Bai 2010). The first look judges each cell by its cues. The
second also sees what the first made of the cell's neighbors, its column and its color, so that a
lake under a shore loses its claim and a patch between branches gains one.
"""

from dataclasses import dataclass
from functools import cache

import numpy as np
from scipy import ndimage
from scipy.special import expit

from visrec.data.arrays import Floats
from visrec.data.bundled import MODELS
from visrec.sky.cues import Cues, as_table, mean_above, mean_below, mean_of_similar_colors

WEIGHTS_FILE = MODELS / "sky_prior.npz"


@dataclass(frozen=True)
class Committee:
    """Networks with two hidden layers that vote. The first axis of each array is the member."""

    weights: tuple[Floats, ...]  # a layer: (members, inputs, outputs)
    biases: tuple[Floats, ...]  # a layer: (members, 1, outputs)

    def log_odds(self, cues: Cues) -> Floats:
        """The members' mean log odds of sky, (h, w)."""
        values = as_table(cues)
        for weights, biases in zip(self.weights[:-1], self.biases[:-1], strict=True):
            values = np.maximum(values @ weights + biases, 0)
        votes = values @ self.weights[-1] + self.biases[-1]
        return votes.mean(axis=0).reshape(cues["height"].shape)


def prior_log_odds(cues: Cues) -> Floats:
    """The log odds that each cell is sky, (h, w)."""
    first, second = _committees()
    return second.log_odds(with_first_look(cues, first.log_odds(cues)))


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
def _committees() -> list[Committee]:
    with np.load(WEIGHTS_FILE) as arrays:
        return [
            Committee(
                tuple(arrays[f"{look}_weights_{layer}"] for layer in range(3)),
                tuple(arrays[f"{look}_biases_{layer}"] for layer in range(3)),
            )
            for look in ("first", "second")
        ]
