"""The network against transformers, and Objects and Scenes on its features.

Rows marked "set aside" use pictures that played no part in choosing the method's constants.
"""

import time
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from benchmarks.harness import Figure, best_time
from devkit.datasets import public_data
from visrec import objects, read_collection, read_image, scenes
from visrec.core import blend, network
from visrec.core.classifier import Classifier
from visrec.data import weights
from visrec.data.arrays import Floats, resize
from visrec.data.bundled import SAMPLES
from visrec.data.collection.items import Collection

DRAWS = 200


class Described(NamedTuple):
    features: Floats
    labels: NDArray[np.str_]

    def take(self, rows: Any) -> "Described":
        return Described(self.features[rows], self.labels[rows])


def figures() -> Iterator[Figure]:
    yield from against_transformers()
    yield from object_figures()
    yield from scene_figures()


def against_transformers() -> Iterator[Figure]:
    import torch
    from transformers import Dinov2Config, Dinov2Model

    torch.set_num_threads(1)
    config = Dinov2Config(hidden_size=384, num_attention_heads=6, image_size=518)
    folder = weights.path().parent
    peer = Dinov2Model.from_pretrained(folder, config=config, local_files_only=True).eval()
    run_peer = torch.inference_mode()(lambda x: peer(x).last_hidden_state[0].numpy())
    photo = read_image(SAMPLES / "people/astronaut.jpg")
    for size in (224, 224), (266, 364):
        picture, name = resize(photo, *size), f"{size[1]}×{size[0]}"
        x = torch.from_numpy(network.standardize(picture, *size)).permute(2, 0, 1)[None]
        tokens, theirs = network.tokens(picture, size), run_peer(x)
        ours = np.vstack([tokens.class_token, *tokens.patches])
        error = float(np.linalg.norm(ours - theirs) / np.linalg.norm(theirs))
        what = f"Tokens at {name}: relative difference from transformers"
        yield Figure(what, f"{error:.2%}", "", "1%", error < 0.01)
        runs = partial(network.tokens, picture, size), partial(run_peer, x)
        mine, other = np.min([[cpu_time(run) for run in runs] for _ in range(10)], axis=0) * 1000
        what, peers = f"Forward pass at {name}, one thread", f"PyTorch {other:.0f} ms"
        yield Figure(what, f"{mine:.0f} ms", peers, "as fast", bool(mine <= other))
    together = best_time(lambda: scenes.describe_pretrained([photo] * 16), 2)
    apart = best_time(lambda: [scenes.describe_pretrained([photo]) for _ in range(16)], 2)
    yield Figure("Describing 16 pictures", f"{together:.1f} s", f"one by one {apart:.1f} s")


def cpu_time(work: Callable[[], object]) -> float:
    start = time.process_time()
    work()
    return time.process_time() - start


def described(lab: Any, collection: Collection) -> Described:
    return Described(lab.describe_pretrained(collection.images), np.array(collection.labels))


def fit(lab: Any, train: Described) -> Classifier:
    return lab.match_pretrained(train.features, list(train.labels))


def answers(model: Classifier, features: Floats) -> tuple[NDArray[np.str_], NDArray[np.bool_]]:
    labels, _, accepted = zip(*model.matches(model.matcher(features)), strict=True)
    return np.array(labels), np.array(accepted)


def few_of_each(train: Described, classes: Any, count: int, seed: int) -> Described:
    random = np.random.default_rng(seed)
    members = [np.flatnonzero(train.labels == name) for name in classes]
    return train.take(np.concatenate([random.choice(m, count, replace=False) for m in members]))


def trios(what: str, train: Described, test: Described) -> Figure:
    """Learn three things of different brands from four photos each. Other brands are unknown."""
    random, shares = np.random.default_rng(1), []
    brands = np.array([label.split("-")[0] for label in test.labels])
    for seed in range(DRAWS):
        chosen = random.choice(np.unique(brands), 3, replace=False)
        trio = [random.choice(np.unique(test.labels[brands == brand])) for brand in chosen]
        found, accepted = answers(fit(objects, few_of_each(train, trio, 4, seed)), test.features)
        named = (accepted & (found == test.labels))[np.isin(test.labels, trio)]
        shares.append((named.mean(), 1 - accepted[~np.isin(brands, chosen)].mean()))
    named, rejected = np.mean(shares, axis=0)
    met = bool(named >= 0.92 and rejected >= 0.9)
    what = f"Trios, named and others rejected: {what}"
    return Figure(what, f"{named:.3f}, {rejected:.3f}", "", "0.92, 0.90", met)


def object_figures() -> Iterator[Figure]:
    desk = read_collection(public_data() / "objects/desk")
    train, test = described(objects, desk.train), described(objects, desk.test)
    yield trios("objects/desk", train, test)
    yield trios("objects/desk, set aside", train, test.take(np.s_[1::2]))

    cartons = read_collection(public_data() / "objects/cartons")
    train, test = described(objects, cartons.train), described(objects, cartons.test)
    is_aside = np.isin(test.labels, cartons.classes[2::3])
    yield trios("cartons of different brands", train, test)
    yield trios("cartons of different brands, set aside", train, test.take(is_aside))

    refined = objects.fit(cartons.train.images, cartons.train.labels)
    theirs, they_accept = answers(refined, refined.features(cartons.test.images))
    ours, we_accept = answers(fit(objects, train), test.features)
    alone = blend.fit_blend(
        train.features, np.unique(train.labels, return_inverse=True)[1], 1, 0.05
    )
    by_network = np.unique(train.labels)[alone(test.features).argmax(axis=1)] == test.labels
    for what, rows in ("all 31", np.s_[:]), ("the 10 set aside, among all 31", is_aside):
        mine, other = ((found == test.labels)[rows].mean() for found in (ours, theirs))
        peers = f"Refined {other:.3f}; the network alone {by_network[rows].mean():.3f}"
        yield Figure(
            f"Accuracy on cartons: {what}", f"{mine:.3f}", peers, "no worse", mine >= other
        )
    mine = np.mean((ours == test.labels) & we_accept)
    peers = f"Refined {np.mean((theirs == test.labels) & they_accept):.3f}"
    yield Figure("Right and accepted on all 31 cartons", f"{mine:.3f}", peers)


def scene_figures() -> Iterator[Figure]:
    """Every test picture here was set aside."""
    eight = read_collection(public_data() / "scenes/eight")
    train, test = described(scenes, eight.train), described(scenes, eight.test)
    fives = [few_of_each(train, eight.classes, 5, seed) for seed in range(20)]
    for what, sets, target in ("", [train], 0.95), (", five pictures a class", fives, 0.86):
        right = np.mean([answers(fit(scenes, s), test.features)[0] == test.labels for s in sets])
        what = f"Accuracy on scenes/eight{what}, set aside"
        yield Figure(what, f"{right:.3f}", "", f"{target:.2f}", bool(right >= target))

    test = described(scenes, read_collection(public_data() / "scenes/indoor-outdoor").test)
    bundled = fit(scenes, described(scenes, read_collection(SAMPLES / "scenes").train))
    found, accepted = answers(bundled, test.features)
    called, is_indoor = (found == "indoor") & accepted, test.labels == "indoor"
    right, wrong = called[is_indoor].sum(), called[~is_indoor].sum()
    yield Figure(
        "Called indoor, from the bundled scenes alone, set aside",
        f"{right} of {is_indoor.sum()} indoor, {wrong} of {(~is_indoor).sum()} outdoor",
        target="30",
        met=bool(right >= 30),
    )
