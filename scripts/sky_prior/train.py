"""Refit the shipped sky prior. It sees no bundled sample and no photo of the sky benchmarks.

python -m scripts.sky_prior.train path/to/public/data
"""

import argparse
import warnings
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

import numpy as np
from sklearn.exceptions import ConvergenceWarning
from sklearn.neural_network import MLPClassifier

from scripts.sky_prior.examples import labeled_photos
from scripts.sky_prior.variations import Example, vary
from visrec.data.arrays import Floats, Image, Mask, resize
from visrec.sky.cues import Cues, as_table, measure_cues
from visrec.sky.prior import WEIGHTS_FILE, Committee, with_first_look

Table = tuple[Floats, Mask]

VARIATIONS = 24
CELLS_A_VARIATION = 120
FOLDS = 3


def tabulate(
    examples: Sequence[Example], measure: Callable[[Image], Cues], random: np.random.Generator
) -> Table:
    """The cues and labels of some cells of many variations of each photo."""
    skyless = [photo for photo, sky in examples if not sky.any()]
    rows, labels = [], []
    for example in list(examples) * VARIATIONS:
        photo, sky = vary(example, skyless[random.integers(len(skyless))], random)
        cues = measure(photo)
        is_sky = resize(sky, *cues["height"].shape).ravel()
        cells = random.integers(len(is_sky), size=CELLS_A_VARIATION)
        rows.append(as_table(cues)[cells])
        labels.append(is_sky[cells])
    return np.concatenate(rows), np.concatenate(labels)


def fit_network(tables: Sequence[Table], seed: int) -> MLPClassifier:
    cues, labels = (np.concatenate(parts) for parts in zip(*tables, strict=True))
    network = MLPClassifier((48, 24), alpha=0.1, batch_size=512, max_iter=8, random_state=seed)
    with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):
        return network.fit(cues, labels)


def committee(networks: Sequence[MLPClassifier]) -> Committee:
    weights = zip(*(network.coefs_ for network in networks), strict=True)
    biases = zip(*(network.intercepts_ for network in networks), strict=True)
    return Committee(
        tuple(np.stack(layer) for layer in weights),
        tuple(np.stack(layer)[:, None] for layer in biases),
    )


def second_cues(first: Committee) -> Callable[[Image], Cues]:
    def measure(photo: Image) -> Cues:
        cues = measure_cues(photo)
        return with_first_look(cues, first.log_odds(cues))

    return measure


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    examples = list(labeled_photos(parser.parse_args().data))
    folds = [examples[start::FOLDS] for start in range(FOLDS)]
    random = np.random.default_rng(0)

    # The second look learns from first looks at unseen photos, as it will get them in use.
    tables = [tabulate(fold, measure_cues, random) for fold in folds]
    first = [fit_network(tables[:out] + tables[out + 1 :], out) for out in range(FOLDS)]
    tables = [
        tabulate(fold, second_cues(committee([network])), random)
        for fold, network in zip(folds, first, strict=True)
    ]
    second = [fit_network(tables, seed) for seed in range(FOLDS)]

    arrays: dict[str, Any] = {}
    for look, members in (("first", committee(first)), ("second", committee(second))):
        for layer in range(3):
            arrays[f"{look}_weights_{layer}"] = members.weights[layer]
            arrays[f"{look}_biases_{layer}"] = members.biases[layer]
    np.savez_compressed(WEIGHTS_FILE, **arrays)


if __name__ == "__main__":
    main()
