"""Fit, score and evaluate through the cache, in the same way for every lab that classifies."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from visrec.core.classifier import Classifier
from visrec.core.evaluation import Evaluation, count_right_answers, evaluate_matches
from visrec.data.arrays import Floats
from visrec.data.collection.folds import fair_training, with_folds
from visrec.data.collection.items import Collection, Item
from visrec.ui.kit.model_panel import open_model
from visrec.ui.server.cache import cached, report_progress
from visrec.ui.server.uploads import File


class Learner(ABC):
    """A method with its settings and training pictures.

    Subclasses are frozen dataclasses, whose fields are the key of all that is cached here.
    """

    @property
    @abstractmethod
    def algorithm(self) -> str:
        """Its name, for a heading."""

    @abstractmethod
    def model(self) -> Classifier:
        """The library's `fit` or `fit_classic`, cached."""

    def features(self, pictures: Collection) -> Floats:
        """(N, D). A method whose settings share their features overrides this to keep them."""
        return self.model().features(pictures.images, pictures.masks, progress=report_progress)

    @cached("Testing")
    def scores(self, pictures: Collection) -> Floats:
        """(N, classes)"""
        scores = np.empty((len(pictures), len(self.model().classes)))
        for fold, item in {item.fold: item for item in pictures.items}.items():
            rows = [row for row, other in enumerate(pictures.items) if other.fold == fold]
            some, learner = Collection(tuple(pictures.items[r] for r in rows)), self.fair_to(item)
            scores[rows] = learner.model().matcher(learner.features(some))
        return scores

    def fair_to(self, item: Item) -> Self:
        """The same method, without this test picture if it is a training picture too."""
        train = getattr(self, "train", None)
        if train is None or item.fold is None:
            return self
        return replace(self, train=fair_training(train, item))  # type: ignore[type-var]

    @cached("Testing")
    def evaluation(
        self, pictures: Collection, *, reject: bool = True, threshold: float | None = None
    ) -> Evaluation:
        """Under the model's own threshold, or another; or with no rejecting at all."""
        model = self.model() if threshold is None else replace(self.model(), threshold=threshold)
        matches = model.matches(self.scores(pictures))
        return evaluate_matches(pictures.labels, matches, model.classes, reject=reject)

    def right(self, pictures: Collection, threshold: float = -np.inf) -> int:
        """`evaluation(...).right`, quick enough for every stop of a slider."""
        return count_right_answers(
            pictures.labels, self.scores(pictures), self.model().classes, threshold
        )


@cached("Sorting the pictures")
def testable(collection: Collection) -> Collection:
    """All of a visitor's small set trains, and is tested by leaving pictures out in turn."""
    return collection if collection.shared else with_folds(collection)


def evaluate_each(
    methods: Mapping[str, Learner], pictures: Collection, reject: bool = False
) -> dict[str, Evaluation]:
    return {name: method.evaluation(pictures, reject=reject) for name, method in methods.items()}


@dataclass(frozen=True)
class SavedModel(Learner):
    """A model that the visitor opened."""

    file: File
    algorithm = "The model that you opened"

    def model(self) -> Classifier:
        return open_model(self.file)
