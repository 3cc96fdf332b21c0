"""The scenes lab's slow steps, each cached. Every test picture gets its closest class."""

from visrec import scenes
from visrec.core.classifier import Classifier
from visrec.core.evaluation import Evaluation, evaluate_matches
from visrec.data.arrays import Floats
from visrec.data.collection import Collection
from visrec.plots.exhibits import Exhibits, picture_exhibits
from visrec.scenes.tasks import two_way
from visrec.ui.cache import cached, report_progress

for_task = cached("Sorting the pictures")(two_way)


@cached("Learning the scenes")
def model(train: Collection, bins: int | None) -> Classifier:
    """The classic method with this many bins, or the default for None."""
    if bins is None:
        return scenes.fit(train.images, train.labels, progress=report_progress)
    return scenes.fit_classic(
        train.images, train.labels, bins, train.masks, progress=report_progress
    )


@cached("Describing the pictures")
def features(train: Collection, bins: int | None, pictures: Collection) -> Floats:
    return model(train, bins).features(pictures.images, pictures.masks, report_progress)


@cached("Testing")
def evaluation(train: Collection, bins: int | None, pictures: Collection) -> Evaluation:
    fitted = model(train, bins)
    matches = fitted.classify(pictures.images, pictures.masks, report_progress)
    return evaluate_matches(pictures.labels, matches, fitted.classes, reject=False)


def evaluations(train: Collection, bins: int, pictures: Collection) -> dict[str, Evaluation]:
    return {
        "Default": evaluation(train, None, pictures),
        "Classic": evaluation(train, bins, pictures),
    }


def exhibits(collection: Collection, bins: int) -> Exhibits:
    """A mistake is shown beside the picture of the wrong class that is nearest in color."""
    train = collection.train
    colors = features(train, bins, train), features(train, bins, collection.test)
    return picture_exhibits(collection, {"Default": colors, "Classic": colors})


@cached("Trying each number of bins")
def accuracy_by_bins(collection: Collection) -> Floats:
    train, test = collection.train, collection.test
    return scenes.accuracy_by_bins(
        train.images, train.labels, test.images, test.labels, progress=report_progress
    )
