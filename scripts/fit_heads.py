"""Refit the shipped logistic regressions on the network's patch tokens, in a few minutes.

    VISREC_TEST_DATA=FOLDER python -m scripts.fit_heads

They see no bundled sample, no photo of the sky benchmarks, and only every other skin photo.
"""

from collections.abc import Iterable, Iterator
from pathlib import Path

import numpy as np
from sklearn.linear_model import LogisticRegression

from devkit.datasets import public_data, read_split
from scripts.sky_prior.examples import labeled_photos
from scripts.sky_prior.variations import Example, behind_bare_trees
from visrec import read_image
from visrec.core import network
from visrec.data.arrays import Floats, resize
from visrec.data.bundled import MODELS
from visrec.skin.tones import retint, typical_skin

PATCHES = 300  # a photo; fewer than in use, which costs little and saves half the time
PENALTY = 1e-2
NEITHER = {  # photos with no skin and no sky: where, and every how-manieth
    "objects/desk/train/*/*": 8,
    "scenes/indoor-outdoor/train/indoor/*": 3,
}


def empty_photos(data: Path, steps: dict[str, int]) -> Iterator[Example]:
    for pattern, step in steps.items():
        for photo in map(read_image, sorted(data.glob(pattern))[::step]):
            yield photo, np.zeros(photo.shape[:2], bool)


def skin_examples(data: Path) -> Iterator[Example]:
    """Dark skin is rare in these sets, so each photo is also shown mirrored and retinted."""
    random = np.random.default_rng(0)
    for name in ("people", "hands"):
        for photo, skin in list(zip(*read_split(data / "skin" / name), strict=True))[::2]:
            yield photo, skin
            dark = typical_skin(random.uniform(22, 50, 1))[0]
            yield retint(photo, skin, dark)[:, ::-1], skin[:, ::-1]
    yield from empty_photos(data, NEITHER | {"faces/no-faces/*": 8})


def sky_examples(data: Path) -> Iterator[Example]:
    random = np.random.default_rng(0)
    for number, (photo, sky) in enumerate(list(labeled_photos(data))[::4]):
        has_trees = sky.any() and number % 8 == 0
        yield behind_bare_trees(photo, sky, random) if has_trees else (photo, sky)
    yield from empty_photos(data, NEITHER)


def labeled_tokens(example: Example) -> tuple[Floats, Floats]:
    """A photo's patch tokens, (N, 384), and the share of each patch that its mask covers."""
    photo, mask = example
    patches = network.tokens(photo, network.fitted_size(photo.shape, PATCHES)).patches
    shares = resize(mask.astype(np.float32), *patches.shape[:2])
    return patches.reshape(shares.size, -1), shares.ravel()


def fit_head(tables: Iterable[tuple[Floats, Floats]]) -> dict[str, Floats]:
    """A patch that is partly covered counts for both classes, by its shares."""
    tokens, shares = (np.concatenate(parts) for parts in zip(*tables, strict=True))
    weights = np.concatenate([1 - shares, shares])
    labels, rows = np.divmod(np.flatnonzero(weights > 0.01), len(shares))
    regression = LogisticRegression(C=1 / (PENALTY * len(shares)), max_iter=300)
    regression.fit(tokens[rows], labels, weights[weights > 0.01])
    return {"weights": regression.coef_, "intercepts": regression.intercept_}


if __name__ == "__main__":
    for name, examples in ("skin", skin_examples), ("sky", sky_examples):
        head = fit_head(map(labeled_tokens, examples(public_data())))
        np.savez(MODELS / f"{name}-head.npz", allow_pickle=False, **head)
