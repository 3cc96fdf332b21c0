"""The recognizers in one shape, and the cached calls into the library behind them."""

from collections.abc import Iterator
from dataclasses import asdict, astuple, dataclass
from typing import Literal

import numpy as np

from visrec import faces
from visrec.core.classifier import Classifier, Matcher, describe
from visrec.core.matchers import squared_distances
from visrec.core.speed import one_thread
from visrec.data.arrays import Floats, Image
from visrec.data.collection.items import Collection
from visrec.faces.classic import ClassicMethod
from visrec.faces.eigenfaces import Eigenfaces, mean_face, usual_shape
from visrec.faces.framing import mean_face_of
from visrec.faces.refined.rates import ALL_STEPS
from visrec.faces.refined.similarity import FaceSteps
from visrec.plots.ranking import Unit
from visrec.ui.kit.classifying import Learner
from visrec.ui.kit.model_panel import open_model
from visrec.ui.server.cache import cached, report_progress
from visrec.ui.server.uploads import File

MAX_RANK = 200
BATCH = 25  # faces described and cached together, so that adding a person redoes few others
METHODS: dict[str, ClassicMethod] = {
    "Nearest face": "nearest",
    "Logistic regression": "logistic",
    "Fisherfaces": "fisher",
}


@dataclass(frozen=True)
class Recognizer(Learner):
    """What to fit: the refined method, a classic one with `rank` eigenfaces, or a saved model."""

    train: Collection
    method: ClassicMethod | Literal["refined"] = "refined"
    rank: int = 0
    file: File | None = None
    steps: FaceSteps = ALL_STEPS

    @property
    def title(self) -> str:
        titles = (title for title, method in METHODS.items() if method == self.method)
        return next(titles, "Loaded" if self.file else "Refined")

    @property
    def algorithm(self) -> str:
        if self.file:
            return ""
        if self.method != "refined":
            return f"{self.title}, r = {self.rank} eigenfaces"
        align, inner, learned = astuple(self.steps)
        face = "aligned " * align + ("inner face" if inner else "whole head")
        return f"{face}, {'learned similarity' if learned else 'plain cosine'}".capitalize()

    @property
    def unit(self) -> Unit:
        return "error" if self.method in ("nearest", "fisher") else "score"

    @property
    def mean_face(self) -> Image:
        """It shows how a new face must be framed."""
        return mean_face_of(self.model()) if self.file else _mean_face(self.train)

    def model(self) -> Classifier:
        if self.file:
            return open_model(self.file)
        if self.method == "refined":
            return _fit(self.train, self.steps)
        classes, matcher, threshold = _fit_classic(self.train, self.method, self.rank)
        return Classifier(classes, face_space(self.train).first(self.rank), matcher, threshold)

    def features(self, pictures: Collection) -> Floats:
        if self.file:
            return _described_by(self.file, pictures)
        if self.method == "refined":
            return _described(pictures, self.steps)
        return coefficients(self.train, pictures)[:, : self.rank]

    def closest_picture(self, face: Collection, person: str) -> Image | None:
        """The person's training face that is nearest to this one. A saved model has no pictures."""
        if self.file:
            return None
        theirs = np.flatnonzero(np.array(self.train.labels) == person)
        distances = squared_distances(self.features(face), self.features(self.train)[theirs])
        return self.train.items[theirs[distances.argmin()]].image


@cached("Fitting the eigenfaces")
def face_space(train: Collection) -> Eigenfaces:
    return faces.fit_eigenfaces(train.images, MAX_RANK)


@cached("Projecting the faces")
def coefficients(train: Collection, pictures: Collection) -> Floats:
    return face_space(train).project(pictures.images)


@cached("Rebuilding the faces")
def reconstruction_errors(train: Collection, pictures: Collection) -> Floats:
    return face_space(train).reconstruction_errors(pictures.images)


def rebuilt(train: Collection, face: Collection) -> Iterator[Floats]:
    """The face from its first 1, 2, 3... coefficients."""
    space = face_space(train)
    picture = space.mean_face
    for weight, eigenface in zip(coefficients(train, face)[0], space.components, strict=True):
        picture = picture + weight * eigenface.reshape(space.shape)
        yield picture


@cached("Learning the faces")
def _fit(train: Collection, steps: FaceSteps) -> Classifier:
    features = _described(train, steps) if train else None
    return faces.fit(train.images, train.labels, **asdict(steps), features=features)


@cached("Learning the faces")
def _fit_classic(
    train: Collection, method: ClassicMethod, rank: int
) -> tuple[tuple[str, ...], Matcher, float]:
    """The model without its eigenfaces, which would fill the cache if it kept them for every r."""
    space, projected = face_space(train), coefficients(train, train)
    model = faces.fit_classic(
        train.images, train.labels, rank, method, eigenfaces=space, coefficients=projected
    )
    return model.classes, model.matcher, model.threshold


@cached("Averaging the faces")
def _mean_face(train: Collection) -> Image:
    return mean_face(train.images, usual_shape(train.images))


@cached("Describing the faces")
def _described(pictures: Collection, steps: FaceSteps) -> Floats:
    batches = []
    for start in range(0, len(pictures), BATCH):
        report_progress(start / len(pictures))
        batches.append(_batch(Collection(pictures.items[start : start + BATCH]), steps))
    return np.vstack(batches)


@cached("Describing the faces")
def _batch(pictures: Collection, steps: FaceSteps) -> Floats:
    with one_thread():
        return describe(steps.describe, pictures.images)


@cached("Describing the faces")
def _described_by(model: File, pictures: Collection) -> Floats:
    return open_model(model).features(pictures.images, progress=report_progress)
