"""Both face searches, cached. The classic one works on the photo's screen copy."""

from dataclasses import dataclass

from visrec import faces, read_image
from visrec.data.arrays import Image, as_gray
from visrec.data.bundled import SAMPLES
from visrec.data.images import read_picture
from visrec.faces.finder import classic as search
from visrec.faces.finder.boxes import Box, rescaled
from visrec.faces.finder.limits import check_work
from visrec.faces.finder.refined.cascade import Candidates, confident, load_cascade
from visrec.ui.pickers.photos import Photo
from visrec.ui.server.cache import cached, in_turn, report_progress

WINDOW = (28, 23)  # an AT&T face at a quarter of its size
TRAINING_PEOPLE = 20  # the others appear in the collage and the evaluation
SEARCH_SIDE = 4096  # the default searches a larger photo at this size
MIN_SCALE, MAX_SCALE = 0.05, 1.5
MAX_WINDOWS = 10_000_000


@dataclass(frozen=True)
class Classic:
    """The settings of the textbook search."""

    rank: int
    min_scale: float
    max_scale: float
    step: float
    variant: bool

    @property
    def scales(self) -> list[float]:
        scales = search.scale_range(self.min_scale, self.max_scale, self.step)
        return [round(scale, 6) for scale in scales]


@dataclass(frozen=True)
class Found:
    """What each stage of the default let through, in a photo of `size` (width, height)."""

    size: tuple[int, int]
    glanced: Candidates
    passed: Candidates
    ranked: list[Box]

    def faces(self, size: tuple[int, int]) -> list[Box]:
        """The confident boxes, for a copy of the photo at `size`."""
        return rescaled(confident(self.ranked), self.size, size)


def screen_size(photo: Photo) -> tuple[int, int]:
    height, width = photo.pixels.shape[:2]
    return width, height


@cached("Looking for faces")
def by_default(photo: Photo) -> Found:
    return in_turn(_search, photo)


def _search(photo: Photo) -> Found:
    cascade = load_cascade()
    gray = as_gray(read_picture(photo.data, photo.name, SEARCH_SIDE).pixels)
    glanced, passed = cascade.stages(gray)
    ranked = cascade.merge(passed, gray.shape, None)
    return Found((gray.shape[1], gray.shape[0]), glanced, passed, ranked)


@cached("Reading the faces")
def portraits(for_training: bool) -> list[Image]:
    people = sorted(SAMPLES.glob("faces/s??"))
    chosen = people[:TRAINING_PEOPLE] if for_training else people[TRAINING_PEOPLE:]
    return [as_gray(read_image(path)) for person in chosen for path in sorted(person.glob("*.png"))]


@cached("Fitting eigenfaces")
def face_space(rank: int) -> faces.Eigenfaces:
    return faces.fit_eigenfaces(portraits(for_training=True), rank, WINDOW)


@cached("Scoring every window")
def maps_at(photo: Photo, rank: int, scale: float, variant: bool) -> list[search.ErrorMap]:
    """The error map at one scale, or none if the window does not fit."""
    return search.error_maps(photo.pixels, face_space(rank), [scale], variant)


def all_maps(photo: Photo, classic: Classic) -> list[search.ErrorMap]:
    scales = classic.scales
    check_work(photo.pixels, scales, MAX_WINDOWS)
    maps = []
    for done, scale in enumerate(scales):
        report_progress(done / len(scales))
        maps += maps_at(photo, classic.rank, scale, classic.variant)
    return maps


@cached("Scoring every window")
def by_classic(photo: Photo, classic: Classic, count: int) -> list[Box]:
    return search.best_boxes(all_maps(photo, classic), count)
