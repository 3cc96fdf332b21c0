"""Train the face finder and write its weights, on one core.

    VISREC_TEST_DATA=FOLDER python -m scripts.face_finder.train

It learns from faces/face-crops.zip and faces/no-faces alone. Each round mines new scenes for the
windows that fool the network (Sung and Poggio 1998), then trains on those and on every face.
"""

import argparse
import zipfile
from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np

from devkit.datasets import public_data
from scripts.face_finder.examples import CROP, Random, make_examples
from scripts.face_finder.learning import Adam, new_network
from scripts.face_finder.scenes import SIZE, fool_careful, fool_quick, new_scene
from visrec import read_image
from visrec.data.arrays import Image, as_gray
from visrec.faces.finder.refined.cascade import WEIGHTS, Cascade, load_cascade
from visrec.faces.finder.refined.network import Network

# A (filter size, stride, outputs) a layer.
QUICK_PLAN = [(12, 1, 64), (1, 1, 32), (1, 1, 32), (1, 1, 4)]
CAREFUL_PLAN = [(4, 2, 32), (3, 2, 64), (3, 1, 64), (3, 1, 128), (1, 1, 4)]
LEARNING_RATE = 2e-3
REMEMBERED_CROPS = 80_000
PIXELS_A_FALSE_ALARM = 30 * 640 * 480


def read_faces() -> Image:
    """Read the face crops as `(N, 36, 36)`."""
    with zipfile.ZipFile(public_data() / "faces/face-crops.zip") as archive:
        return np.stack([as_gray(read_image(archive.read(name))) for name in archive.namelist()])


def read_scenes() -> tuple[list[Image], list[Image]]:
    """Read the face-free scenes: five in six to train on, and the rest to set the threshold."""
    paths = sorted((public_data() / "faces/no-faces").iterdir())
    scenes = [as_gray(read_image(path)) for path in paths]
    return [scene for index, scene in enumerate(scenes) if index % 6], scenes[::6]


def train(
    network: Network, faces: Image, mine: Callable[[], list[Image]], rounds: int, random: Random
) -> None:
    """Alternate mining and learning, at a rate that falls along a cosine."""
    learner = Adam(network)
    others = np.empty((0, CROP, CROP), np.uint8)
    for done in range(rounds):
        others = np.concatenate([*mine(), others[:REMEMBERED_CROPS]])
        rate = LEARNING_RATE * float(1 + np.cos(np.pi * done / rounds)) / 2
        for some in np.array_split(random.permutation(faces), 12):
            examples = make_examples(
                some, random.choice(others, 2 * len(some)), network.side, random
            )
            learner.learn(examples, rate, random)
        print(f"{network.side}-pixel network: round {done + 1} of {rounds}", flush=True)


def train_both(scenes: Sequence[Image], rounds: int) -> Cascade:
    random, faces = np.random.default_rng(0), read_faces()
    quick = new_network(12, QUICK_PLAN, random)
    careful = new_network(24, CAREFUL_PLAN, random)

    def mine_quick() -> list[Image]:
        return [fool_quick(quick, new_scene(scenes, random), 100, random) for _ in range(15)]

    def mine_careful() -> list[Image]:
        return [fool_careful(quick, careful, new_scene(scenes, random), 24) for _ in range(70)]

    train(quick, faces, mine_quick, rounds, random)
    train(careful, faces, mine_careful, rounds, random)
    return Cascade(quick, careful, threshold=0)


def choose_threshold(cascade: Cascade, scenes: Sequence[Image]) -> float:
    """Return the log odds that unseen face-free scenes reach once in PIXELS_A_FALSE_ALARM.

    They go through the very stages that `find` runs, and are the same scenes every time.
    """
    alarms, random = 10, np.random.default_rng(0)
    trials = range(alarms * PIXELS_A_FALSE_ALARM // SIZE**2)
    highest = [cascade.stages(new_scene(scenes, random))[1].odds.max() for _ in trials]
    return float(np.sort(highest)[-alarms])


def save(cascade: Cascade, path: Path) -> None:
    """Write what `load_cascade` reads."""
    arrays: dict[str, Any] = {"threshold": cascade.threshold}
    for name, network in ("quick", cascade.quick), ("careful", cascade.careful):
        arrays[f"{name}_side"] = network.side
        arrays[f"{name}_strides"] = [layer.stride for layer in network.layers]
        for index, layer in enumerate(network.layers):
            arrays[f"{name}_filters_{index}"] = layer.filters.astype(np.float16)
            arrays[f"{name}_bias_{index}"] = layer.bias
    np.savez_compressed(path, **arrays)


def main() -> None:
    parser = argparse.ArgumentParser(description="Train the face finder.")
    parser.add_argument("--rounds", type=int, default=240)
    parser.add_argument("--output", type=Path, default=WEIGHTS)
    parser.add_argument("--threshold-only", action="store_true", help="keep the shipped networks")
    options = parser.parse_args()

    scenes, held_out = read_scenes()
    cascade = load_cascade() if options.threshold_only else train_both(scenes, options.rounds)
    threshold = choose_threshold(cascade, held_out)
    save(replace(cascade, threshold=threshold), options.output)
    print(f"Wrote {options.output}; a face is confident from log odds {threshold:.2f}.")


if __name__ == "__main__":
    main()
