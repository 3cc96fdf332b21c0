"""The scenes lab's slow steps, each cached. Every test picture gets its closest class."""

from dataclasses import dataclass, replace

import numpy as np

from visrec import scenes
from visrec.core.classifier import Classifier
from visrec.core.evaluation import Evaluation
from visrec.core.network import Tokens
from visrec.data.arrays import Floats
from visrec.data.collection.items import Collection, Item
from visrec.plots.ranking import best_classes
from visrec.scenes import pretrained
from visrec.scenes.classic import distances
from visrec.scenes.sweep import count_levels, rebinned
from visrec.scenes.tasks import two_way
from visrec.ui.kit import rungs
from visrec.ui.kit.classifying import Learner, evaluate_each
from visrec.ui.labs.network.classifying import TokenLearner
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
    algorithm = "Ridge regression"

    @cached("Learning the scenes")
    def model(self) -> Classifier:
        return scenes.fit(self.train.images, self.train.labels, progress=report_progress)


@dataclass(frozen=True)
class ClassicScenes(Learner):
    train: Collection
    bins: int
    algorithm = "Nearest histogram"

    @cached("Learning the scenes")
    def model(self) -> Classifier:
        train = self.train
        return scenes.fit_classic(
            train.images, train.labels, self.bins, features=self.features(train)
        )

    def features(self, pictures: Collection) -> Floats:
        return rebinned(_levels(pictures), self.bins)

    @property
    def views(self) -> Floats:
        """The training pictures' numbers."""
        return self.features(self.train)

    @cached("Finding the nearest")
    def nearest_by_class(self, query: Collection) -> dict[str, int]:
        """For the ranked classes, best first, the position of the nearest training picture."""
        to_each = distances(self.features(query)[0], self.views)
        classes, labels = self.model().classes, np.array(self.train.labels)
        return {
            classes[k]: int(np.where(labels == classes[k], to_each, np.inf).argmin())
            for k in best_classes(self.scores(query)[0])
        }


@dataclass(frozen=True)
class PretrainedScenes(TokenLearner):
    algorithm = "Neural network"

    @staticmethod
    def describe(item: Item) -> Floats:
        return pretrained.scene_describer()(item.image)

    @cached("Learning the scenes")
    def model(self) -> Classifier:
        return scenes.match_pretrained(self.features(self.train), self.train.labels)

    def is_ready_for(self, query: Collection) -> bool:
        return self.has_seen() and rungs.has_network_for(lambda: seen_by_network(query))


@cached("The network is looking")
def seen_by_network(query: Collection) -> tuple[Tokens, Floats]:
    """One picture's tokens, for the steps, and the features that follow from them."""
    (image,) = query.images
    tokens = pretrained.scene_tokens(image)
    return tokens, pretrained.scene_describer().describe(tokens, image)


@cached("Counting the colors")
def _levels(pictures: Collection) -> Floats:
    return count_levels(pictures.images, pictures.masks, report_progress)


def evaluations(train: Collection, bins: int, pictures: Collection) -> dict[str, Evaluation]:
    return evaluate_each(methods_for(train, bins, pictures), pictures)


def methods_for(train: Collection, bins: int, *pictures: Collection) -> dict[str, Learner]:
    """The rungs that can answer now. The pretrained one joins when it has seen these pictures."""
    methods = {"Classic": ClassicScenes(train, bins), "Refined": RefinedScenes(train)}
    third = PretrainedScenes(train)
    return methods | {"Pretrained": third} if third.has_seen(*pictures) else methods


@cached("Trying each number of bins")
def right_by_bins(train: Collection, test: Collection) -> tuple[int, ...]:
    return tuple(ClassicScenes(train, bins).right(test) for bins in scenes.BIN_COUNTS)
