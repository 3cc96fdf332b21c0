"""Cuisine from ingredients on Kaggle's What's Cooking, and the SVD of a photo."""

import json
import time
import zipfile
from collections.abc import Iterator
from functools import partial

import numpy as np
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.model_selection import KFold, cross_val_predict, cross_val_score
from sklearn.naive_bayes import BernoulliNB, GaussianNB
from sklearn.pipeline import make_pipeline
from sklearn.svm import LinearSVC

from benchmarks.harness import Figure, best_time, large_photo, peak_memory
from devkit.datasets import public_data
from visrec import recipes, svd
from visrec.data.arrays import shrink

REFERENCE = {
    "gaussian": (0.3790, 0.3829, 0.3776),
    "bernoulli": (0.6842, 0.6795, 0.6869),
    "logistic": (0.7723, 0.7699, 0.7763),
}
TRAIN = "archives/train.json.zip"


def figures() -> Iterator[Figure]:
    dishes = recipes.read(public_data() / TRAIN)
    for method, folds in REFERENCE.items():
        ours, reference = recipes.validate(dishes, method).mean, float(np.mean(folds))
        yield Figure(
            f"Cuisine: {recipes.METHODS[method]}, 3-fold accuracy",
            f"{ours:.4f}",
            f"textbook value {reference:.4f}",
            "within 0.004",
            abs(ours - reference) <= 0.004,
        )
    yield from _words(dishes)
    yield from _gaussian(dishes)
    yield _compression()


def _words(dishes: recipes.Dishes) -> Iterator[Figure]:
    with zipfile.ZipFile(public_data() / TRAIN) as archive:
        lists = [dish["ingredients"] for dish in json.loads(archive.read("train.json"))]
    terms = TfidfVectorizer(
        analyzer=lambda names: [*names, *" ".join(names).lower().split()], binary=True
    )
    start = time.perf_counter()
    peer = cross_val_score(
        make_pipeline(terms, LinearSVC(C=0.5)), lists, dishes.labels, cv=KFold(3)
    )
    peer_time = time.perf_counter() - start
    ours = recipes.validate(dishes).mean
    name = "scikit-learn TF-IDF and LinearSVC"
    yield Figure(
        "Cuisine: words, 3-fold accuracy",
        f"{ours:.4f}",
        f"{name} {peer.mean():.4f}",
        "0.79 or more",
        ours >= 0.79,
    )
    our_time = best_time(partial(recipes.cross_validate, dishes), repeats=2)
    yield Figure(
        "Cuisine: words, time of 3 folds", f"{our_time:.2f} s", f"{name} {peer_time:.2f} s"
    )


def _gaussian(dishes: recipes.Dishes) -> Iterator[Figure]:
    """The peer's dense matrices take about 4 GB."""
    start = time.perf_counter()
    expected = []
    for train, test in KFold(3).split(dishes.targets):
        model = GaussianNB().fit(dishes.vectors[train].toarray(), dishes.targets[train])
        expected += model.predict(dishes.vectors[test].toarray()).tolist()
    dense_time = time.perf_counter() - start
    predicted = recipes.validate(dishes, "gaussian").predicted
    same = sum(ours == dishes.cuisines[k] for ours, k in zip(predicted, expected, strict=True))
    yield Figure(
        "Cuisine: Gaussian predictions equal to scikit-learn's",
        f"{same:,} of {len(dishes):,}",
        target="all",
        met=same == len(dishes),
    )

    gaussian = best_time(partial(recipes.cross_validate, dishes, "gaussian"))
    bernoulli = best_time(partial(recipes.cross_validate, dishes, "bernoulli"))
    peer = best_time(
        partial(cross_val_predict, BernoulliNB(), dishes.vectors, dishes.targets, cv=KFold(3))
    )
    yield Figure(
        "Cuisine: Gaussian, time of 3 folds",
        f"{gaussian:.3f} s ({dense_time / gaussian:.0f}x faster)",
        f"scikit-learn, dense {dense_time:.1f} s",
        "50x faster",
        dense_time >= 50 * gaussian,
    )
    yield Figure(
        "Cuisine: Gaussian time over Bernoulli time",
        f"{gaussian / bernoulli:.1f}x",
        f"Bernoulli {bernoulli:.3f} s; scikit-learn's {peer:.3f} s",
        "at most 3x",
        gaussian <= 3 * min(bernoulli, peer),
    )
    peak = peak_memory(
        lambda: recipes.cross_validate(recipes.read(public_data() / TRAIN), "gaussian")
    )
    yield Figure(
        "Cuisine: peak memory, reading and Gaussian",
        f"{peak / 1e6:.0f} MB",
        f"the dense matrix alone {8 * len(dishes) * len(dishes.ingredients) / 1e6:,.0f} MB",
        "under 400 MB",
        peak < 400e6,
    )


def _compression() -> Figure:
    photo = shrink(large_photo(), 640)
    channels = np.moveaxis(photo, -1, 0).astype(float)
    ours = best_time(partial(svd.compress, photo))
    peer = best_time(partial(np.linalg.svd, channels, full_matrices=False))
    return Figure("SVD of a 640 × 480 photo", f"{ours:.3f} s", f"numpy.linalg.svd {peer:.3f} s")
