"""Refit the shipped sky prior, in a few minutes and 5 GB of memory.

    VISREC_TEST_DATA=FOLDER python -m scripts.sky_prior.train

It sees no bundled sample and no photo of the sky benchmarks.
"""

import warnings
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

import numpy as np
from sklearn.exceptions import ConvergenceWarning
from sklearn.linear_model import LogisticRegression
from sklearn.neural_network import MLPClassifier

from devkit.datasets import public_data
from scripts.sky_prior.examples import desks_and_rooms, labeled_photos
from scripts.sky_prior.variations import Example, vary
from visrec.core.logistic import Logistic
from visrec.data.arrays import Floats, Mask, resize
from visrec.sky.refined.cues import Cues, as_table, measure_cues
from visrec.sky.refined.prior import COMMITTEES, WEIGHTS_FILE, Committee, summary, with_first_look

Measured = tuple[Cues, Mask]
Table = tuple[Floats, Mask]

VARIATIONS = 14
INDOOR_VARIATIONS = 5
CELLS_A_VARIATION = 200
FOLDS = 3
CELL_NETWORK = {"hidden_layer_sizes": (48, 24), "alpha": 0.2, "batch_size": 512, "max_iter": 6}


def measured_variations(
    examples: Sequence[Example], seed: int, count: int = VARIATIONS
) -> Iterator[Measured]:
    random = np.random.default_rng(seed)
    skyless = [photo for photo, sky in examples if not sky.any()]
    for example in list(examples) * count:
        photo, sky = vary(example, skyless[random.integers(len(skyless))], random)
        cues = {name: cue.astype(np.float16) for name, cue in measure_cues(photo).items()}
        yield cues, resize(sky, *cues["height"].shape)


def some_cells(cues: Cues, sky: Mask, random: np.random.Generator) -> Table:
    """Random cells of a photo with sky, and none of one without."""
    cells = random.integers(sky.size, size=CELLS_A_VARIATION * sky.any())
    return as_table({name: cue.flat[cells] for name, cue in cues.items()}), sky.flat[cells]


def fit_networks(
    tables: Iterable[Table], seeds: Iterable[int], settings: dict[str, Any]
) -> list[MLPClassifier]:
    rows, labels = (np.concatenate(parts) for parts in zip(*tables, strict=True))
    with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):
        return [MLPClassifier(random_state=seed, **settings).fit(rows, labels) for seed in seeds]


def committee(networks: Sequence[MLPClassifier]) -> Committee:
    weights = zip(*(network.coefs_ for network in networks), strict=True)
    biases = zip(*(network.intercepts_ for network in networks), strict=True)
    return Committee(
        tuple(np.stack(layer) for layer in weights),
        tuple(np.stack(layer)[:, None] for layer in biases),
    )


def fit_prior(folds: Sequence[Sequence[Measured]]) -> tuple[list[Committee], Logistic]:
    """The later networks learn from first looks at unseen photos, as they will get them in use."""
    random = np.random.default_rng(0)
    first, cells, photos = [], [], []
    for out, fold in enumerate(folds):
        others = (each for other in folds if other is not fold for each in other)
        first += fit_networks((some_cells(*each, random) for each in others), [out], CELL_NETWORK)
        for stored, sky in fold:
            cues = {name: cue.astype(np.float32) for name, cue in stored.items()}
            cues = with_first_look(cues, committee(first[-1:]).look(cues))
            cells.append(some_cells(cues, sky, random))
            photos.append((summary(cues)[None].astype(np.float32), np.array([sky.any()])))
    second = fit_networks(cells, range(4), CELL_NETWORK)
    photos += indoor_summaries(committee(first))
    return [committee(first), committee(second)], fit_judge(photos)


def fit_judge(photos: Iterable[Table]) -> Logistic:
    rows, labels = (np.concatenate(parts) for parts in zip(*photos, strict=True))
    regression = LogisticRegression(max_iter=1000).fit(rows, labels)
    return Logistic(regression.coef_.astype(np.float32), regression.intercept_.astype(np.float32))


def indoor_summaries(first: Committee) -> Iterator[Table]:
    for stored, _ in measured_variations(desks_and_rooms(public_data()), FOLDS, INDOOR_VARIATIONS):
        cues = {name: cue.astype(np.float32) for name, cue in stored.items()}
        row = summary(with_first_look(cues, first.look(cues)))
        yield row[None].astype(np.float32), np.array([False])


def save(committees: Sequence[Committee], judge: Logistic) -> None:
    arrays: dict[str, Any] = {"judge_weights": judge.weights, "judge_intercepts": judge.intercepts}
    for name, members in zip(COMMITTEES, committees, strict=True):
        for layer, weights in enumerate(members.weights):
            arrays[f"{name}_weights_{layer}"] = weights
            arrays[f"{name}_biases_{layer}"] = members.biases[layer]
    np.savez_compressed(WEIGHTS_FILE, **arrays)


def measured_folds() -> list[list[Measured]]:
    examples = list(labeled_photos(public_data()))
    return [list(measured_variations(examples[fold::FOLDS], fold)) for fold in range(FOLDS)]


if __name__ == "__main__":
    save(*fit_prior(measured_folds()))
