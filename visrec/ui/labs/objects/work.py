"""The objects lab's settings, and its slow steps, each cached on no more than it depends on."""

from dataclasses import asdict, dataclass, replace
from functools import cached_property

import numpy as np

from visrec import objects
from visrec.core.classifier import Classifier, describe
from visrec.core.color import relight
from visrec.core.evaluation import Evaluation
from visrec.core.histograms import SPACES
from visrec.core.network import Tokens
from visrec.data.arrays import Floats
from visrec.data.collection import folds
from visrec.data.collection.items import Collection, Item
from visrec.errors import InputError
from visrec.objects import experiments, pretrained
from visrec.objects.classic import ColorHistogram
from visrec.objects.examples import Examples
from visrec.objects.refined import ObjectAppearance
from visrec.objects.variations import cut_out
from visrec.ui.kit.classifying import Learner, SavedModel
from visrec.ui.kit.model_panel import misfit
from visrec.ui.labs.network.classifying import TokenLearner
from visrec.ui.server.background import on_spare_core
from visrec.ui.server.cache import cached, report_progress
from visrec.ui.server.uploads import File

without_models = cached("Sorting the pictures")(experiments.without_models)
with_folds = cached("Sorting the pictures")(folds.with_folds)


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
    algorithm = "Ridge on colors and patches"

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
    algorithm = "Color histograms"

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
class PretrainedObjects(TokenLearner):
    share: float | None = None
    algorithm = "Ridge on a network's tokens"

    @staticmethod
    def describe(item: Item) -> Floats:
        return pretrained.object_describer()(item.image, item.mask)

    @cached("Learning the objects")
    def model(self) -> Classifier:
        train = self.train
        return objects.match_pretrained(self.features(train), train.labels, share=self.share)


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
    has_network: bool = False  # it has seen every picture of the collection

    @property
    def scored(self) -> "Bench":
        """The same, without a loaded model whose score here would mean nothing."""
        train, test = self.collection.train, self.collection.test
        return (
            replace(self, loaded=None) if self.loaded and misfit(self.loaded, train, test) else self
        )

    @property
    def methods(self) -> dict[str, Learner]:
        """A loaded model takes the refined method's place."""
        train = self.collection.train
        methods: dict[str, Learner] = {"Classic": self.classic}
        if self.loaded:
            methods["Loaded"] = SavedModel(self.loaded)
        else:
            methods["Refined"] = RefinedObjects(train)
        return methods | {"Pretrained": PretrainedObjects(train)} if self.has_network else methods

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
    if not isinstance(model.describer, ColorHistogram | ObjectAppearance | pretrained.ObjectTokens):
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
    item, model = query.item, method.fair_to(query.item).model()
    if isinstance(method, PretrainedObjects):
        return model.matcher(seen_by_network(query)[1][None])
    return model.scores([item.image], [item.mask])


@cached("The network is looking")
def seen_by_network(query: LitPicture) -> tuple[Tokens, Floats]:
    """The picture's tokens, for the steps, and the features that follow from them."""
    image, mask = cut_out(query.item.image, query.item.mask)
    tokens = on_spare_core(pretrained.object_tokens, image)
    return tokens, pretrained.object_describer().describe(tokens, image, mask)


@cached("Trying each light")
def accuracy_by_light(method: Learner, pictures: Collection, warmth: float) -> tuple[float, ...]:
    return tuple(experiments.accuracy_by_light(method.model(), pictures, warmth))
