"""The calls into the library behind the SVD and LDA page."""

from visrec import svd
from visrec.data.arrays import Image, shrink
from visrec.ui.kit import show
from visrec.ui.pickers.photos import Photo
from visrec.ui.server.cache import cached, with_room

SIDE = 512  # the photo is decomposed at this size
RANKS = (*range(13), 14, 16, 18, 20, 25, 30, 35, 40, 50, 60, 70, 80, 90, 100)  # a slider's stops
SIZES = (5, 10, 20, 30, 50, 75, 100, 150, 200, 300, 400, 500)

Clouds = tuple[tuple[int, int], float, float]  # the arguments of `svd.draw_classes`


@cached("Decomposing the matrix")
def decompose(text: str) -> svd.Svd:
    return svd.decompose(svd.read_matrix(text))


@cached("Fitting")
def two_classes(clouds: Clouds) -> svd.TwoClasses:
    return svd.compare(*svd.draw_classes(*clouds))


@cached("Decomposing the photo")
def compress(photo: Photo) -> svd.Compression:
    return with_room(svd.compress, pixels(photo))


@cached("Rebuilding the photo")
def picture(photo: Photo, k: int) -> bytes:
    return show.encode(compress(photo).approximation(k))


def pixels(photo: Photo) -> Image:
    return shrink(photo.pixels, SIDE)
