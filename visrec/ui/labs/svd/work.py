"""Every cached call of the SVD and LDA page."""

from dataclasses import dataclass

from visrec import svd
from visrec.data.arrays import Image, shrink
from visrec.ui.kit import show
from visrec.ui.labs.svd import plots
from visrec.ui.pickers.photos import Photo
from visrec.ui.server.cache import cached, in_turn

SIDE = 640  # the photo is decomposed at this size


@dataclass(frozen=True)
class Clouds:
    """The settings that the two classes are drawn from."""

    sizes: tuple[int, int]
    spread: float
    correlation: float


@cached("Decomposing")
def decompose(text: str) -> svd.Svd:
    return svd.decompose(svd.read_matrix(text))


@cached("Decomposing the photo")
def compress(photo: Photo) -> svd.Compression:
    return in_turn(svd.compress, _pixels(photo))


@cached("Rebuilding the photo")
def picture(photo: Photo, k: int | None) -> bytes:
    return show.encode(_pixels(photo) if k is None else compress(photo).approximation(k))


@cached("Drawing the classes")
def compare(clouds: Clouds) -> svd.TwoClasses:
    return svd.compare(*svd.draw_classes(clouds.sizes, clouds.spread, clouds.correlation))


@cached("Drawing")
def projections(clouds: Clouds) -> str:
    return plots.projections_figure(compare(clouds)).to_json()


def _pixels(photo: Photo) -> Image:
    return shrink(photo.pixels, SIDE)
