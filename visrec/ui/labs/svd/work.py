"""The calls into the library behind the SVD and LDA page."""

from visrec import svd
from visrec.data.arrays import Image, shrink
from visrec.ui.kit import show
from visrec.ui.pickers.photos import Photo
from visrec.ui.server.cache import cached, in_turn

SIDE = 640  # the photo is decomposed at this size

Clouds = tuple[tuple[int, int], float, float]  # the arguments of `svd.draw_classes`


def decompose(text: str) -> svd.Svd:
    return svd.decompose(svd.read_matrix(text))


@cached("Decomposing the photo")
def compress(photo: Photo) -> svd.Compression:
    return in_turn(svd.compress, _pixels(photo))


@cached("Rebuilding the photo")
def picture(photo: Photo, k: int | None) -> bytes:
    return show.encode(_pixels(photo) if k is None else compress(photo).approximation(k))


def _pixels(photo: Photo) -> Image:
    return shrink(photo.pixels, SIDE)
