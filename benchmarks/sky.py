"""Sky: accuracy on two public sets, photos with no sky, and speed on a 12 MP photo."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from scipy.cluster.vq import vq

from benchmarks.harness import Figure, best_time, large_photo
from devkit.datasets import desks_and_rooms, iou, public_data, read_split
from visrec import read_image, sky
from visrec.data.arrays import Floats, Image, Mask, resize, shrink
from visrec.data.bundled import SAMPLES
from visrec.data.images import read_mask
from visrec.data.strokes import Stroke, paint

TARGETS = {"mixed": 0.78, "planes": 0.90}
PRETRAINED_TARGETS = {"mixed": 0.92, "planes": 0.93}
STROKES = [Stroke("brush", y < 0.5, 0.02, ((0.3, y), (0.7, y))) for y in (0.1, 0.8)]


def figures() -> Iterator[Figure]:
    for name, target in TARGETS.items():
        yield _accuracy(name, target)
    yield _false_alarms()
    yield from _pretrained()
    yield from _speed()


@dataclass(frozen=True)
class Forest:
    """The peer: scikit-image's trainable segmentation, with each pixel's height added."""

    trees: Any

    @classmethod
    def fit(cls, photos: Sequence[Image], masks: Sequence[Mask]) -> "Forest":
        from sklearn.ensemble import RandomForestClassifier

        cues = np.concatenate([cls.cues(photo)[::13] for photo in photos])
        labels = np.concatenate([shrink(mask, 160).ravel()[::13] for mask in masks])
        return cls(RandomForestClassifier(50, max_depth=12, random_state=0).fit(cues, labels))

    @staticmethod
    def cues(photo: Image) -> Floats:
        from skimage.feature import multiscale_basic_features

        features = multiscale_basic_features(shrink(photo, 160), channel_axis=-1, sigma_max=8)
        height = np.indices(features.shape[:2])[0] / len(features)
        return np.dstack([features, height]).reshape(height.size, -1)

    def segment(self, photo: Image) -> Mask:
        small = self.trees.predict(self.cues(photo)).reshape(shrink(photo, 160).shape[:2])
        return resize(small, *photo.shape[:2])


def _accuracy(name: str, target: float) -> Figure:
    train, test = (read_split(public_data() / "sky" / name / side) for side in ("train", "test"))
    model = sky.fit(*train)
    ours = iou(model, *test)
    prior = iou(replace(model, weights=0 * model.weights), *test)
    peers = (
        f"classic {iou(sky.fit_words(*train), *test):.3f}; "
        f"random forest on scikit-image features {iou(Forest.fit(*train), *test):.3f}"
    )
    what = f"Sky on sky/{name}, IoU"
    return Figure(
        what, f"{ours:.3f} (its prior alone {prior:.3f})", peers, str(target), ours >= target
    )


def _false_alarms() -> Figure:
    data = public_data()
    train = read_split(data / "sky/mixed/train")
    photos = [
        p for p, mask in zip(*read_split(data / "sky/mixed/test"), strict=True) if not mask.any()
    ]
    photos += map(read_image, sorted(data.glob("scenes/indoor-outdoor/test/indoor/*")))

    def marked(model: sky.SkyModel | sky.Words) -> str:
        shares = np.array([model.segment(photo).mean() for photo in photos])
        return f"{(shares == 0).sum()} left blank, {shares.mean():.1%} of pixels marked"

    what = f"Sky in {len(photos)} photos with none (sky/mixed and indoor scenes)"
    return Figure(what, marked(sky.fit(*train)), f"classic {marked(sky.fit_words(*train))}")


def _pretrained() -> Iterator[Figure]:
    folder = public_data() / "sky"
    trains = {name: read_split(folder / name / "train") for name in TARGETS}
    models = {name: sky.fit_pretrained(*train) for name, train in trains.items()}
    for name, target in PRETRAINED_TARGETS.items():
        ours = iou(models[name], *read_split(folder / name / "test"))
        what = f"Pretrained sky on sky/{name}, IoU"
        yield Figure(what, f"{ours:.3f}", "", str(target), ours >= target)

    rungs = sky.fit_words(*trains["mixed"]), sky.fit(*trains["mixed"]), models["mixed"]
    for name, photos in desks_and_rooms().items():
        classic, refined, ours = (
            float(np.mean([rung.segment(photo).mean() > 0.05 for photo in photos]))
            for rung in rungs
        )
        what = f"Pretrained sky, share of {len(photos)} {name} with over 5% marked"
        goal = ("4%", ours <= 0.04) if name == "desks" else ("", None)
        yield Figure(what, f"{ours:.0%}", f"refined {refined:.0%}; classic {classic:.0%}", *goal)

    photo = shrink(read_image(SAMPLES / "sky/china.jpg"), 512)
    mask, known = paint(STROKES, photo.shape)
    surveyed = sky.survey_pretrained(photo)

    def after_a_stroke() -> None:
        model = sky.fit_pretrained([photo], [mask], known=[known], surveys=[surveyed])
        model.segment(photo, surveyed=surveyed)

    seconds = best_time(after_a_stroke)
    what = "Pretrained sky at 512 pixels: refit and segment after a stroke"
    yield Figure(what, f"{seconds:.2f} s", "", "0.3 s", seconds <= 0.3)


def _speed() -> Iterator[Figure]:
    from sklearn.cluster import KMeans
    from sklearn.metrics import pairwise_distances_argmin

    train = [read_image(SAMPLES / "sky/china.jpg")], [read_mask(SAMPLES / "sky/masks/china.png")]
    words, model, photo = sky.fit_words(*train), sky.fit(*train), large_photo()
    pixels, centers = photo.reshape(-1, 3), words.words.astype(np.float32)
    clusters = KMeans(len(centers), init=centers, max_iter=1).fit(centers)

    wrong = np.count_nonzero(
        words.segment(photo).ravel() != (vq(pixels.astype(float), words.words)[0] < 10)
    )
    yield Figure("Classic sky at 12 MP, pixels unlike brute force", str(wrong), "", "0", not wrong)

    searches = {
        "SciPy vq": lambda: vq(pixels.astype("f4"), centers, check_finite=False),
        "pairwise_distances_argmin": lambda: pairwise_distances_argmin(
            pixels.astype("f4"), centers
        ),
        "KMeans.predict": lambda: clusters.predict(pixels.astype("f4")),
    }
    times = {name: best_time(search) for name, search in searches.items()}
    ours = best_time(lambda: words.segment(photo))
    gain = min(times.values()) / ours
    peers = "; ".join(f"{name} {seconds:.2f} s" for name, seconds in times.items())
    yield Figure("Classic sky at 12 MP", f"{ours:.3f} s, {gain:.1f}x", peers, "3x", gain >= 3)

    seconds = best_time(lambda: model.segment(photo))
    yield Figure("Refined sky at 12 MP", f"{seconds:.2f} s", "", "about 1 s", seconds <= 1)

    surveyed = sky.survey(photo)

    def after_a_stroke() -> None:
        mask, known = paint(STROKES, photo.shape)
        sky.fit([photo], [mask], known=[known], surveys=[surveyed]).segment(
            photo, surveyed=surveyed
        )

    seconds = best_time(after_a_stroke)
    what = "Refined sky at 12 MP: paint, refit and segment, all at full size"
    yield Figure(what, f"{seconds:.2f} s", "", "1 s", seconds < 1)
