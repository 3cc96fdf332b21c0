"""The scenes lab's slow steps, each cached. Every test picture gets its closest class.

`bins` chooses the method: the classic with that many bins, or the default for None.
"""

from dataclasses import replace

import numpy as np

from visrec import scenes
from visrec.core.classifier import Classifier, index_labels
from visrec.core.evaluation import Evaluation, evaluate_matches
from visrec.core.matchers import NearestView
from visrec.data.arrays import Floats
from visrec.data.collection.items import Collection
from visrec.plots.exhibits import Exhibits, picture_exhibits
from visrec.scenes.classic import ChannelHistograms, count_levels, rebinned
from visrec.scenes.tasks import two_way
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


@cached("Learning the scenes")
def model(train: Collection, bins: int | None) -> Classifier:
    if bins is None:
        return scenes.fit(train.images, train.labels, progress=report_progress)
    classes, targets = index_labels(train.images, train.labels)
    matcher = NearestView(histograms(train, bins), targets, "euclidean")
    return Classifier(classes, ChannelHistograms(bins), matcher, threshold=-np.inf)


def histograms(pictures: Collection, bins: int) -> Floats:
    return rebinned(_levels(pictures), bins)


@cached("Counting the colors")
def _levels(pictures: Collection) -> Floats:
    return count_levels(pictures.images, pictures.masks, report_progress)


@cached("Describing the pictures")
def scores(train: Collection, bins: int | None, pictures: Collection) -> Floats:
    fitted = model(train, bins)
    if bins and pictures:
        return fitted.matcher(histograms(pictures, bins))
    return fitted.scores(pictures.images, pictures.masks, report_progress)


@cached("Testing")
def evaluation(train: Collection, bins: int | None, pictures: Collection) -> Evaluation:
    fitted = model(train, bins)
    matches = fitted.matches(scores(train, bins, pictures))
    return evaluate_matches(pictures.labels, matches, fitted.classes, reject=False)


def evaluations(train: Collection, bins: int, pictures: Collection) -> dict[str, Evaluation]:
    return {
        "Default": evaluation(train, None, pictures),
        "Classic": evaluation(train, bins, pictures),
    }


def exhibits(collection: Collection, bins: int) -> Exhibits:
    """A mistake is shown beside the picture of the wrong class that is nearest in color."""
    colors = histograms(collection.train, bins), histograms(collection.test, bins)
    return picture_exhibits(collection, {"Default": colors, "Classic": colors})


@cached("Trying each number of bins")
def accuracy_by_bins(train: Collection, test: Collection) -> tuple[float, ...]:
    """This also leaves every stop of the slider in the cache."""
    return tuple(evaluation(train, bins, test).accuracy for bins in scenes.BIN_COUNTS)
