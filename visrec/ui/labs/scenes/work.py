"""The scenes lab's slow steps, each cached. Every test picture gets its closest class."""

from dataclasses import dataclass, replace

import numpy as np

from visrec import scenes
from visrec.core.classifier import Classifier
from visrec.core.evaluation import Evaluation
from visrec.data.arrays import Floats
from visrec.data.collection.items import Collection
from visrec.scenes.sweep import count_levels, rebinned
from visrec.scenes.tasks import two_way
from visrec.ui.kit.classifying import Learner, evaluate_each
from visrec.ui.server.cache import cached, report_progress

for_task = cached("Sorting the pictures")(two_way)


@cached("Turning the picture")
def upside_down(pictures: Collection) -> Collection:
    return pictures.with_items(
        replace(
            item,
            image=np.ascontiguousarray(item.image[::-1, ::-1]),
            mask=np.ascontiguousarray(item.mask[::-1, ::-1]),
            fingerprint=f"{item.fingerprint} upside down",
        )
        for item in pictures.items
    )


@dataclass(frozen=True)
class RefinedScenes(Learner):
    train: Collection

    @cached("Learning the scenes")
    def model(self) -> Classifier:
        return scenes.fit(self.train.images, self.train.labels, progress=report_progress)


@dataclass(frozen=True)
class ClassicScenes(Learner):
    train: Collection
    bins: int

    @cached("Learning the scenes")
    def model(self) -> Classifier:
        train = self.train
        return scenes.fit_classic(
            train.images, train.labels, self.bins, features=self.features(train)
        )

    def features(self, pictures: Collection) -> Floats:
        return rebinned(_levels(pictures), self.bins)


@cached("Counting the colors")
def _levels(pictures: Collection) -> Floats:
    return count_levels(pictures.images, pictures.masks, report_progress)


def evaluations(train: Collection, bins: int, pictures: Collection) -> dict[str, Evaluation]:
    methods = {"Refined": RefinedScenes(train), "Classic": ClassicScenes(train, bins)}
    return evaluate_each(methods, pictures)


@cached("Trying each number of bins")
def accuracy_by_bins(train: Collection, test: Collection) -> tuple[float, ...]:
    levels = np.concatenate([_levels(train), _levels(test)])
    return tuple(
        scenes.accuracy_by_bins(train.images, train.labels, test.images, test.labels, levels=levels)
    )
