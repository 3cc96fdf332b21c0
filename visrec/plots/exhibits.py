"""The items behind an evaluation, each shown beside what it was taken for."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import PurePosixPath

import numpy as np

from visrec.core.evaluation import Evaluation
from visrec.data.arrays import Floats, Image
from visrec.data.collection.items import Collection, Item
from visrec.plots.gallery import Tile, gallery
from visrec.plots.ranking import Unit, number


@dataclass(frozen=True, eq=False)
class Exhibits:
    """What to show for each evaluated item: a name, and a picture or a text."""

    names: Sequence[str]
    images: Sequence[Image] | None = None
    texts: Sequence[str] | None = None
    lookalike: Callable[[str, int, str], Item | None] | None = None
    """Given a method, an item's position and a class: a training picture of that class."""
    units: Mapping[str, Unit] = field(default_factory=dict)  # of the methods that show no "score"
    shared: bool = False  # from a public set, so that a link may name its classes

    def unit(self, method: str) -> tuple[Unit, int]:
        """What a method's numbers are called, and the sign that turns its scores into them."""
        unit = self.units.get(method, "score")
        return unit, 1 if unit == "score" else -1

    @property
    def noun(self) -> str:
        return "dishes" if self.images is None else "pictures"


def picture_exhibits(
    collection: Collection,
    features: Mapping[str, tuple[Floats, Floats]] | None = None,
    units: Mapping[str, Unit] | None = None,
) -> Exhibits:
    """The test pictures, then the training pictures.

    `features` gives a method's (training, test) features, a row a picture. With them, a picture
    is shown beside the nearest training picture of the class it was taken for, else the first.
    """
    train, test = collection.train, collection.test

    def lookalike(method: str, index: int, label: str) -> Item | None:
        members = [row for row, item in enumerate(train.items) if item.label == label]
        if not members or not features or method not in features:
            return train.items[members[0]] if members else None
        of_train, of_test = features[method]
        own = of_test[index] if index < len(test) else of_train[index - len(test)]
        return train.items[members[np.linalg.norm(of_train[members] - own, axis=1).argmin()]]

    names, images = test.names + train.names, test.images + train.images
    return Exhibits(names, images, None, lookalike, units or {}, collection.shared)


def answer_cards(
    method: str, evaluation: Evaluation, exhibits: Exhibits, indices: Iterable[int]
) -> str:
    """HTML with a card for each item: what it is, and what it was taken for."""
    return gallery(_card(method, evaluation, exhibits, index) for index in indices)


def _card(method: str, evaluation: Evaluation, exhibits: Exhibits, index: int) -> list[Tile]:
    actual, closest = evaluation.actual[index], evaluation.classes[evaluation.closest[index]]
    verdict = (
        f"taken for {closest}" if evaluation.accepted[index] else f"rejected; closest: {closest}"
    )
    name = str(exhibits.names[index])
    if exhibits.images is None:
        text = f"{name}: {exhibits.texts[index]}" if exhibits.texts is not None else name
        return [Tile(None, f"{actual}, {verdict}", text)]
    example = exhibits.lookalike(method, index, closest) if exhibits.lookalike else None
    unit, sign = exhibits.unit(method)
    score = "" if evaluation.scores is None else f"{unit} {number(sign * evaluation.scores[index])}"
    return [
        Tile(exhibits.images[index], actual, PurePosixPath(name).name),
        Tile(example.image if example else None, verdict, score),
    ]
