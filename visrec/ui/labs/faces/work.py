"""The face labs' slow steps, each cached."""

from dataclasses import dataclass, replace
from typing import Literal

import numpy as np
from numpy.typing import NDArray

from visrec import faces
from visrec.core.classifier import Classifier, Matcher, index_labels
from visrec.core.evaluation import Evaluation, evaluate_matches
from visrec.data.arrays import Floats, Image
from visrec.data.collection.items import Collection
from visrec.errors import InputError
from visrec.faces import classic
from visrec.faces.eigenfaces import Eigenfaces, mean_face, usual_shape
from visrec.faces.framing import mean_face_of
from visrec.ui.kit.model_panel import open_model
from visrec.ui.pickers.files import File
from visrec.ui.server.cache import cached, report_progress

MAX_RANK = 200
METHODS: dict[str, classic.ClassicMethod] = {
    "Nearest face": "nearest",
    "Logistic regression": "logistic",
    "Fisherfaces": "fisher",
}


@dataclass(frozen=True)
class Recognizer:
    """What to fit: the default, a classic method with `rank` eigenfaces, or a saved model."""

    train: Collection
    method: classic.ClassicMethod | Literal["default"] = "default"
    rank: int = 0
    file: File | None = None

    @property
    def title(self) -> str:
        titles = (title for title, method in METHODS.items() if method == self.method)
        return next(titles, "Loaded" if self.file else "Default")

    @property
    def model(self) -> Classifier:
        if self.file:
            return open_model(self.file)
        if self.method == "default":
            return _default(self.train)
        space = face_space(self.train).first(self.rank)
        classes = tuple(self.train.classes)
        return Classifier(classes, space, *_classic(self.train, self.method, self.rank))

    @property
    def mean_face(self) -> Image:
        """It shows how a new face must be framed."""
        return mean_face_of(self.model) if self.file else _mean_face(self.train)

    def features(self, pictures: Collection) -> Floats:
        if self.method == "default":
            return _described(self, pictures)
        return coefficients(self.train, pictures)[:, : self.rank]

    def scores(self, pictures: Collection) -> Floats:
        return _scores(self, pictures)

    def on(self, train: Collection) -> "Recognizer":
        return replace(self, train=train)


@cached("Fitting the eigenfaces")
def face_space(train: Collection) -> Eigenfaces:
    return faces.fit_eigenfaces(train.images, MAX_RANK)


def most_eigenfaces(train: Collection) -> int:
    """The top of the r slider. It is 1 where there are none, so that the default can go on."""
    try:
        return face_space(train).rank
    except InputError:
        return 1


@cached("Projecting the faces")
def coefficients(train: Collection, pictures: Collection) -> Floats:
    return face_space(train).project(pictures.images)


@cached("Matching the faces")
def _scores(recognizer: Recognizer, pictures: Collection) -> Floats:
    if not pictures:
        return np.empty((0, len(recognizer.model.classes)))
    return recognizer.model.matcher(recognizer.features(pictures))


@cached("Testing")
def evaluation(recognizer: Recognizer, pictures: Collection, reject: bool) -> Evaluation:
    model = recognizer.model
    matches = model.matches(recognizer.scores(pictures))
    return evaluate_matches(pictures.labels, matches, model.classes, reject=reject)


@cached("Fitting every r")
def names_by_rank(
    train: Collection, test: Collection, method: classic.ClassicMethod
) -> NDArray[np.str_]:
    """The name that each test face gets with each number of eigenfaces, (r, N)."""
    classes, targets = index_labels(train.images, train.labels)
    closest = classic.closest_by_rank(
        method, coefficients(train, train), targets, coefficients(train, test), report_progress
    )
    return np.array(classes)[closest]


@cached("Learning the faces")
def _default(train: Collection) -> Classifier:
    return faces.fit(train.images, train.labels, report_progress)


@cached("Learning the faces")
def _classic(train: Collection, method: classic.ClassicMethod, rank: int) -> tuple[Matcher, float]:
    _, targets = index_labels(train.images, train.labels)
    matcher = classic.fit_matcher(method, coefficients(train, train)[:, :rank], targets)
    return matcher, classic.unknown_below(matcher)


@cached("Averaging the faces")
def _mean_face(train: Collection) -> Image:
    return mean_face(train.images, usual_shape(train.images))


@cached("Describing the faces")
def _described(recognizer: Recognizer, pictures: Collection) -> Floats:
    return recognizer.model.features(pictures.images, progress=report_progress)
