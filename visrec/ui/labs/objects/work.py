"""The objects lab's settings, and its slow steps, each cached on no more than it depends on."""

from dataclasses import asdict, dataclass, replace
from functools import cached_property

import numpy as np

from visrec import objects
from visrec.core.classifier import Classifier, describe
from visrec.core.color import relight
from visrec.core.evaluation import Evaluation, evaluate_matches
from visrec.core.histograms import SPACES
from visrec.data.arrays import Floats
from visrec.data.collection.items import Collection, Item
from visrec.errors import InputError
from visrec.objects import experiments
from visrec.objects.appearance import Appearance
from visrec.objects.classic import ColorHistogram
from visrec.objects.examples import Examples
from visrec.ui.kit.model_panel import open_model
from visrec.ui.pickers.files import File
from visrec.ui.server.cache import cached, report_progress

without_models = cached("Sorting the pictures")(experiments.without_models)


@dataclass(frozen=True)
class Histograms:
    """The classic settings that change the features."""

    space: str
    bins: tuple[int, ...]
    edges: str
    texture: bool
    shape: bool

    def in_space(self, space: str) -> "Histograms":
        """The same settings in another color space, which may have another number of axes."""
        return replace(self, space=space, bins=(*self.bins, 8)[: len(SPACES[space].axes)])


@dataclass(frozen=True)
class Classic:
    histograms: Histograms
    measure: str
    model: str


Method = Classic | File | None
"""The classic method, a loaded model's file, or None for the default."""


@dataclass(frozen=True)
class Query:
    """The one picture to classify, and the light to show it in."""

    picture: Collection
    stops: float
    warmth: float

    @cached_property
    def item(self) -> Item:
        (item,) = self.picture.items
        lit = relight(item.image, self.stops, self.warmth)
        if not item.mask.all():
            lit = np.where(item.mask[..., None], lit, item.image)
        return replace(item, image=lit)


@dataclass(frozen=True)
class Bench:
    """Everything that the controls chose, apart from the query."""

    collection: Collection
    classic: Classic
    loaded: File | None
    strictness: float

    @property
    def methods(self) -> dict[str, Method]:
        first: dict[str, Method] = {"Loaded": self.loaded} if self.loaded else {"Default": None}
        return first | {"Classic": self.classic}

    def model(self, method: Method) -> Classifier:
        """The method's classifier, with the chosen threshold."""
        train, test = self.collection.train, self.collection.test
        model = fitted(train, method)
        if self.strictness == 0:
            return model
        return experiments.with_strictness(
            model, scores(train, method, test or train), self.strictness
        )

    def evaluations(self, pictures: Collection) -> dict[str, Evaluation]:
        train = self.collection.train
        return {
            name: _evaluation(train, method, pictures, self.model(method).threshold)
            for name, method in self.methods.items()
        }


def check_model(model: Classifier) -> None:
    if not isinstance(model.describer, Appearance | ColorHistogram):
        raise InputError("This model does not recognize objects. Choose one saved from this lab.")


@cached("Counting the colors")
def examples(train: Collection, histograms: Histograms) -> Examples:
    return objects.describe_classic(
        train.images, train.labels, train.masks, **asdict(histograms), progress=report_progress
    )


@cached("Learning the objects")
def fitted(train: Collection, method: Method) -> Classifier:
    if isinstance(method, File):
        return open_model(method)
    if method is None:
        return objects.fit(train.images, train.labels, train.masks, progress=report_progress)
    return objects.match_classic(examples(train, method.histograms), method.measure, method.model)


@cached("Counting the colors")
def histograms_of(train: Collection, histograms: Histograms, pictures: Collection) -> Floats:
    described = examples(train, histograms)
    if pictures.digest == train.digest:
        return described.features[: len(train)]
    return describe(described.describer, pictures.images, pictures.masks, report_progress)


@cached("Testing")
def scores(train: Collection, method: Method, pictures: Collection) -> Floats:
    model = fitted(train, method)
    if isinstance(method, Classic) and pictures:
        return model.matcher(histograms_of(train, method.histograms, pictures))
    return model.scores(pictures.images, pictures.masks, report_progress)


@cached("Matching")
def query_scores(train: Collection, method: Method, query: Query) -> Floats:
    item = query.item
    return fitted(train, method).scores([item.image], [item.mask])


@cached("Testing")
def _evaluation(
    train: Collection, method: Method, pictures: Collection, threshold: float
) -> Evaluation:
    model = replace(fitted(train, method), threshold=threshold)
    matches = model.matches(scores(train, method, pictures))
    return evaluate_matches(pictures.labels, matches, model.classes)
