"""The objects lab's settings, and its slow steps, each cached on no more than it depends on."""

import math
from dataclasses import dataclass, replace

from visrec import objects
from visrec.core.classifier import Classifier
from visrec.core.evaluation import Evaluation
from visrec.core.histograms import SPACES
from visrec.core.network import Tokens
from visrec.data.arrays import Floats
from visrec.data.collection.items import Collection, Item
from visrec.errors import InputError
from visrec.objects import experiments, pretrained, recount
from visrec.objects.classic import ColorHistogram
from visrec.objects.examples import Examples, describe_examples
from visrec.objects.options import choose_bins
from visrec.objects.recount import BIN_COUNTS
from visrec.objects.refined import ObjectAppearance
from visrec.objects.variations import AREA, cut_out
from visrec.ui.kit.classifying import Learner, SavedModel
from visrec.ui.kit.model_panel import misfit
from visrec.ui.labs.network.classifying import TokenLearner
from visrec.ui.labs.objects.light import LitPicture
from visrec.ui.server.cache import cached, report_progress
from visrec.ui.server.uploads import File

STRICTNESS = tuple(tenths / 10 for tenths in range(-10, 11))
NUMBERS_AHEAD = 6_000_000  # pictures times bins: a larger model waits until it is chosen

without_models = cached("Sorting the pictures")(experiments.without_models)


@dataclass(frozen=True)
class HistogramSettings:
    """The classic settings that change the features."""

    space: str
    count: int
    own_counts: tuple[int | None, ...]  # for each axis, any number of bins in place of `count`
    edges: str
    texture: bool
    shape: bool

    def __str__(self) -> str:
        extras = ", with texture" * self.texture + ", with shape" * self.shape
        return f"{self.space} {'×'.join(map(str, self.bins))}, {self.edges} edges{extras}"

    @property
    def bins(self) -> tuple[int, ...]:
        return tuple(own or self.count for own in self.own_counts)

    def in_space(self, space: str) -> "HistogramSettings":
        """The same settings in another color space, which may have another number of axes."""
        axes = len(SPACES[space].axes)
        return replace(self, space=space, own_counts=(*self.own_counts, None)[:axes])


_PLAIN = HistogramSettings("RGB", 8, (None,) * 3, "even", False, False)


@dataclass(frozen=True)
class RefinedObjects(Learner):
    train: Collection
    algorithm = "Ridge regression"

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
    algorithm = "Color histogram"

    @cached("Learning the objects")
    def model(self) -> Classifier:
        return objects.fit_classic(
            self.train.images,
            self.train.labels,
            measure=self.measure,
            model=self.object_model,
            examples=self.examples(),
        )

    @property
    def finest(self) -> ColorHistogram:
        chosen = self.histograms
        return _finest(self.train, chosen.space, chosen.edges, chosen.texture, chosen.shape)

    @property
    def describer(self) -> ColorHistogram:
        return recount.with_fewer_bins(self.finest, self.histograms.bins)

    def features(self, pictures: Collection) -> Floats:
        return recount.added_up(_fine_counts(self.finest, pictures), self.histograms.bins)

    def examples(self) -> Examples:
        return _examples(replace(self, measure="", object_model=""))

    def with_bins(self, count: int) -> "ClassicObjects":
        return replace(self, histograms=replace(self.histograms, count=count))

    def by_bins(self) -> list["ClassicObjects | None"]:
        """The method at each stop of the slider, or None where it is too large to fit ahead."""
        others = map(self.with_bins, BIN_COUNTS)
        most = NUMBERS_AHEAD / len(self.train)
        return [o if o == self or math.prod(o.histograms.bins) <= most else None for o in others]


@dataclass(frozen=True)
class PretrainedObjects(TokenLearner):
    share: float | None = None
    algorithm = "Neural network"

    @staticmethod
    def describe(item: Item) -> Floats:
        return pretrained.object_describer()(item.image, item.mask)

    @cached("Learning the objects")
    def model(self) -> Classifier:
        train = self.train
        return objects.match_pretrained(self.features(train), train.labels, share=self.share)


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

    def only(self, name: str) -> "Bench":
        """Without what this rung does not depend on, so that its results stay in the cache."""
        bench = replace(self, has_network=name == "Pretrained")
        if name == "Classic":
            return bench
        return replace(bench, classic=replace(self.classic, histograms=_PLAIN, measure=""))

    def model(self, method: Learner) -> Classifier:
        """The method's classifier, with the chosen threshold. A saved one keeps its own."""
        if self.strictness == 0:
            return method.model()
        return self.by_strictness(method)[STRICTNESS.index(self.strictness)]

    def by_strictness(self, method: Learner) -> list[Classifier]:
        """`model` at each stop of the slider."""
        if isinstance(method, SavedModel):
            return [method.model()] * len(STRICTNESS)
        model, scores = method.model(), method.scores(self.collection.test or self.collection.train)
        return [experiments.with_strictness(model, scores, each) for each in STRICTNESS]

    def evaluations(self, pictures: Collection) -> dict[str, Evaluation]:
        return {
            name: method.evaluation(pictures, threshold=self.model(method).threshold)
            for name, method in self.methods.items()
        }


def check_model(model: Classifier) -> None:
    if not isinstance(model.describer, ColorHistogram | ObjectAppearance | pretrained.ObjectTokens):
        raise InputError("This model does not recognize objects. Choose one saved from this lab.")


@cached("Choosing the bins")
def _finest(
    train: Collection, space: str, edges: str, texture: bool, shape: bool
) -> ColorHistogram:
    bins = choose_bins(train.images, train.masks, space, BIN_COUNTS[-1], edges)
    return ColorHistogram(bins, texture, shape)


@cached("Counting the colors")
def _fine_counts(finest: ColorHistogram, pictures: Collection) -> recount.FineCounts:
    return recount.count_finely(finest, pictures.images, pictures.masks, report_progress)


@cached("Adding up the bins")
def _examples(classic: ClassicObjects) -> Examples:
    train = classic.train
    pictures = train.images, train.labels, train.masks
    known = classic.features(train)
    return describe_examples(
        classic.describer, *pictures, None, only_to_calibrate=True, known=known
    )


def uses_network(method: Learner) -> bool:
    return isinstance(method.model().describer, pretrained.ObjectTokens)


@cached("Matching")
def query_scores(method: Learner, query: LitPicture) -> Floats:
    """(classes,)"""
    if isinstance(method, PretrainedObjects):
        return method.fair_to(query.item).model().matcher(seen_by_network(query)[1][None])[0]
    if uses_network(method):
        return method.scores(Collection((query.item,)))[0]
    return method.scores(query.in_every_light)[query.place]


@cached("The network is looking")
def seen_by_network(query: LitPicture) -> tuple[Tokens, Floats]:
    """The picture's tokens, for the steps, and the features that follow from them."""
    image, mask = cut_out(query.item.image, query.item.mask)
    tokens = pretrained.object_tokens(image)
    return tokens, pretrained.object_describer().describe(tokens, image, mask)


@cached("Trying each light")
def accuracy_by_light(method: Learner, pictures: Collection, warmth: float) -> tuple[float, ...]:
    return tuple(experiments.accuracy_by_light(method.model(), thinned(pictures), warmth))


def thinned(pictures: Collection) -> Collection:
    """Every other pixel of a large picture gives much the same histogram, four times as fast."""

    def thin(item: Item) -> Item:
        if item.mask.size <= 4 * AREA or not item.mask.all():
            return item
        image, mask = item.image[::2, ::2], item.mask[::2, ::2]
        return replace(item, image=image, mask=mask, fingerprint=f"{item.fingerprint} thinned")

    return pictures.with_items(map(thin, pictures.items))
