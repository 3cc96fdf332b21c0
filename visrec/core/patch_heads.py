"""A head is a logistic regression on the network's patch tokens: is this patch skin, or sky?"""

from functools import cache

import numpy as np

from visrec.core import network
from visrec.core.logistic import Logistic
from visrec.core.speed import one_thread
from visrec.data.arrays import Floats, Image
from visrec.data.bundled import MODELS

PATCHES = 500  # a photo, whatever its size and shape


def photo_tokens(photo: Image) -> network.Tokens:
    """Run the network on a whole photo, in its own proportions."""
    with one_thread():
        return network.tokens(photo, network.fitted_size(photo.shape, PATCHES))


def head_odds(name: str, tokens: network.Tokens) -> Floats:
    """The log odds w·token + b that the shipped head gives each patch, (rows, columns)."""
    return _head(name)(tokens.patches)[..., 0]


@cache
def _head(name: str) -> Logistic:
    with np.load(MODELS / f"{name}-head.npz") as file:
        return Logistic(file["weights"], file["intercepts"])
