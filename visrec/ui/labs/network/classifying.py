"""The pretrained rung of Objects and Scenes: features through the cache, and nearest pictures."""

from abc import abstractmethod
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

import numpy as np

from visrec.core.blend import nearest_views
from visrec.core.classifier import describe_each
from visrec.data.arrays import Floats
from visrec.data.collection.items import Collection, Item
from visrec.plots.gallery import Tile, gallery
from visrec.ui.kit import rungs
from visrec.ui.kit.classifying import Learner
from visrec.ui.server import turns, workspace
from visrec.ui.server.cache import cached, report_progress

NEAREST = 4
Describe = Callable[[Item], Floats]  # a named function


@dataclass(frozen=True)
class TokenLearner(Learner):
    """A method whose features take the network, and so are computed once a picture."""

    train: Collection

    @staticmethod
    @abstractmethod
    def describe(item: Item) -> Floats:
        """One picture's features."""

    def features(self, pictures: Collection) -> Floats:
        return _features(self.describe, pictures)

    def has_seen(self, *pictures: Collection) -> bool:
        """Whether the network is done with the training pictures and these. If not, it starts."""
        sets = self.train, *pictures
        return all(rungs.has_network_for(partial(self.features, some)) for some in sets)

    def nearest_cards(self, query: Floats) -> str:
        """HTML of the training pictures that are nearest to one picture's features."""
        nearest = nearest_views(self.model(), self.features(self.train), query, NEAREST)
        items = [(self.train.items[position], cosine) for position, cosine in nearest]
        return gallery(([Tile(i.image, i.label, f"similarity {c:.2f}")] for i, c in items), 150)


@dataclass(frozen=True)
class _Pixels:
    """A picture as the cache knows it here: whatever its name, class or side."""

    item: Item

    @property
    def digest(self) -> object:
        return self.item.fingerprint, self.item.box, self.item.image.shape

    @property
    def shared(self) -> bool:
        return self.item.shared


@cached("The network is looking")
def _features(describe: Describe, pictures: Collection) -> Floats:
    """Each picture's are kept apart too, so that adding one costs only that one."""

    def of_one(index: int) -> Floats:
        return _features_of_one(describe, _Pixels(pictures.items[index]))

    is_alone = not turns.is_busy_for(workspace.current().secret)
    return describe_each(of_one, len(pictures), report_progress, on_cores=is_alone)


@cached("The network is looking")
def _features_of_one(describe: Describe, pixels: _Pixels) -> Floats:
    return describe(pixels.item).astype(np.float32)
