"""The picture in view, under the light that was chosen and under every other."""

from dataclasses import dataclass, replace

import numpy as np

from visrec.core.color import relight
from visrec.data.arrays import shrink
from visrec.data.collection.items import Collection, Item
from visrec.plots import layers
from visrec.ui.labs.objects.plots import squared
from visrec.ui.server.cache import cached

LIGHTS = tuple(half_stops / 2 for half_stops in range(-6, 5))
_SIDE = 400


@dataclass(frozen=True)
class LitPicture:
    """The one picture to classify, and the light to show it in."""

    picture: Collection
    stops: float
    warmth: float

    @property
    def in_every_light(self) -> Collection:
        """One item for each of LIGHTS."""
        return _in_every_light(self.picture, self.warmth)

    @property
    def place(self) -> int:
        return LIGHTS.index(self.stops)

    @property
    def item(self) -> Item:
        return self.in_every_light.items[self.place]

    @property
    def layer(self) -> layers.Layer:
        """The picture, following the slider."""
        return _layer(self.in_every_light)


@cached("Changing the light")
def _in_every_light(picture: Collection, warmth: float) -> Collection:
    (item,) = picture.items

    def lit(stops: float) -> Item:
        image = relight(item.image, stops, warmth)
        if not item.mask.all():
            image = np.where(item.mask[..., None], image, item.image)
        return replace(item, image=image, fingerprint=f"{item.fingerprint} {stops} {warmth}")

    return picture.with_items(map(lit, LIGHTS))


@cached("Changing the light")
def _layer(lit: Collection) -> layers.Layer:
    return layers.pictures("light", [squared(shrink(image, _SIDE)) for image in lit.images])
