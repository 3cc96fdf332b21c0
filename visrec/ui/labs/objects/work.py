"""The objects lab's settings, and its slow steps, each cached on no more than it depends on."""

from dataclasses import asdict, dataclass, replace
from functools import cached_property

import numpy as np

from visrec import objects
from visrec.core.classifier import Classifier, describe
from visrec.core.color import relight
from visrec.core.evaluation import Evaluation
from visrec.core.histograms import SPACES
from visrec.data.arrays import Floats
from visrec.data.collection.items import Collection, Item
from visrec.errors import InputError
from visrec.objects import experiments
from visrec.objects.classic import ColorHistogram
from visrec.objects.examples import Examples
from visrec.objects.refined import ObjectAppearance
from visrec.ui.kit.classifying import Learner, SavedModel
from visrec.ui.kit.model_panel import misfit
from visrec.ui.server.cache import cached, report_progress
from visrec.ui.server.uploads import File

without_models = cached("Sorting the pictures")(experiments.without_models)


@dataclass(frozen=True)
class HistogramSettings:
    """The classic settings that change the features."""

    space: str
    bins: tuple[int, ...]
    edges: str
    texture: bool
    shape: bool

    def __str__(self) -> str:
        extras = ", with texture" * self.texture + ", with shape" * self.shape
        return f"{self.space} {'×'.join(map(str, self.bins))}, {self.edges} edges{extras}"

    def in_space(self, space: str) -> "HistogramSettings":
        """The same settings in another color space, which may have another number of axes."""
        return replace(self, space=space, bins=(*self.bins, 8)[: len(SPACES[space].axes)])


@dataclass(frozen=True)
class RefinedObjects(Learner):
    train: Collection

    @cached("Learning the objects")
    def model(self) -> Classifier:
        train = self.train
        return objects.fit(train.images, train.labels, train.masks, progress=report_progress)


@dataclass(frozen=True)
class ClassicObjects(Learner):
    train: Collection
    histograms: HistogramSettings
    measure: str
    object_model: str

    @cached("Learning the objects")
    def model(self) -> Classifier:
        return objects.fit_classic(
            self.train.images,
            self.train.labels,
            measure=self.measure,
            model=self.object_model,
            examples=_examples(self.train, self.histograms),
        )

    def features(self, pictures: Collection) -> Floats:
        return _histograms_of(self.train, self.histograms, pictures)


@dataclass(frozen=True)
class LitPicture:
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
    """Everything that the controls chose, apart from the picture in view."""

    collection: Collection
    classic: ClassicObjects
    loaded: File | None
    strictness: float

    @property
    def scored(self) -> "Bench":
        """The same, without a loaded model whose score here would mean nothing."""
        train, test = self.collection.train, self.collection.test
        return (
            replace(self, loaded=None) if self.loaded and misfit(self.loaded, train, test) else self
        )

    @property
    def methods(self) -> dict[str, Learner]:
        if self.loaded:
            return {"Loaded": SavedModel(self.loaded), "Classic": self.classic}
        return {"Refined": RefinedObjects(self.collection.train), "Classic": self.classic}

    def model(self, method: Learner) -> Classifier:
        """The method's classifier, with the chosen threshold. A saved one keeps its own."""
        if self.strictness == 0 or isinstance(method, SavedModel):
            return method.model()
        scores = method.scores(self.collection.test or self.collection.train)
        return experiments.with_strictness(method.model(), scores, self.strictness)

    def evaluations(self, pictures: Collection) -> dict[str, Evaluation]:
        return {
            name: method.evaluation(pictures, threshold=self.model(method).threshold)
            for name, method in self.methods.items()
        }


def check_model(model: Classifier) -> None:
    if not isinstance(model.describer, ObjectAppearance | ColorHistogram):
        raise InputError("This model does not recognize objects. Choose one saved from this lab.")


@cached("Counting the colors")
def _examples(train: Collection, histograms: HistogramSettings) -> Examples:
    return objects.describe_classic(
        train.images, train.labels, train.masks, **asdict(histograms), progress=report_progress
    )


@cached("Counting the colors")
def _histograms_of(
    train: Collection, histograms: HistogramSettings, pictures: Collection
) -> Floats:
    described = _examples(train, histograms)
    if pictures.digest == train.digest:
        return described.features[: len(train)]
    return describe(described.describer, pictures.images, pictures.masks, report_progress)


@cached("Matching")
def query_scores(method: Learner, query: LitPicture) -> Floats:
    return method.model().scores([query.item.image], [query.item.mask])


@cached("Trying each light")
def accuracy_by_light(method: Learner, pictures: Collection, warmth: float) -> tuple[float, ...]:
    return tuple(experiments.accuracy_by_light(method.model(), pictures, warmth))
