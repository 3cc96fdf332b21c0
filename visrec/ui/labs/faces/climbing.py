"""The ladder from Classic to Refined, which Recognize and Verify both climb."""

from dataclasses import dataclass

from visrec.core.classifier import Classifier
from visrec.data.collection.items import Collection
from visrec.faces import ladder
from visrec.faces.refined.similarity import FaceSteps
from visrec.ui.kit.classifying import Learner
from visrec.ui.labs.faces.work import Recognizer
from visrec.ui.server.cache import cached

WHYS = (
    f"The nearest face, by {ladder.RANK} eigenfaces of the whole picture.",
    "Each head is set straight first, so that eyes are compared with eyes.",
    "Hair and background change from day to day, so they are cut away. In photos from one "
    "sitting, they were an easy clue.",
    "Edge directions and texture take the place of eigenfaces, since light changes them less.",
    "Other people's photos teach it which differences mean a different person.",
)


@dataclass(frozen=True)
class Stop(Learner):
    train: Collection
    stop: int

    @property
    def algorithm(self) -> str:
        return ladder.STOPS[self.stop]

    @cached("Climbing the ladder")
    def model(self) -> Classifier:
        return ladder.fit_stop(self.stop, self.train.images, self.train.labels)


def stops(train: Collection) -> list[Learner]:
    """Three of them are methods that the labs have anyway, and share their work."""
    return [
        Recognizer(train, "nearest", ladder.RANK),
        Stop(train, ladder.ALIGN),
        Stop(train, ladder.INNER),
        Recognizer(train, steps=FaceSteps(learned=False)),
        Recognizer(train),
    ]
