"""Both face searches, cached. The classic one works on the photo's screen copy."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from visrec import faces, read_image
from visrec.data.arrays import Floats, Image, as_gray, fitted_shape
from visrec.data.bundled import SAMPLES
from visrec.data.collection.items import Collection
from visrec.data.images import read_picture
from visrec.faces import search
from visrec.faces.eigenfaces import usual_shape
from visrec.faces.finder.boxes import Box, rescaled
from visrec.faces.finder.planting import plant_faces
from visrec.faces.finder.refined import tilted
from visrec.faces.finder.refined.cascade import CONFIDENT, Candidates, load_cascade
from visrec.ui.pickers.photos import Photo
from visrec.ui.server.cache import cached, report_progress, with_room

ALGORITHMS = {"Classic": "Distance from face space", "Refined": "Two small networks"}
WINDOW_SIDE = 28  # pixels, at most: an AT&T face at a quarter of its size
TRAINING_PEOPLE = 20  # the others appear in the collage and the evaluation
SEARCH_SIDE = 4096  # the cascade searches a larger photo at this size
MIN_SCALE, MAX_SCALE = 0.05, 1.5
MAX_WINDOWS = 10_000_000
MOST_BOXES = 30
CUTS = (0.001, 0.003, 0.01, 0.03, 0.1, 0.2, 0.3, 0.5, 0.7, 0.8, 0.9, 0.97, 0.99, 0.997, 0.999)
SCENES = 10
BOXES = 8  # ranked boxes a photo, for its four faces


@dataclass(frozen=True)
class FaceSpace:
    """Which eigenfaces to search with: a set's, or else those of the first AT&T people."""

    rank: int
    train: Collection | None = None

    @property
    def images(self) -> list[Image]:
        return portraits(for_training=True) if self.train is None else self.train.images

    @property
    def window(self) -> tuple[int, int]:
        """Its height and width."""
        return self.fit().shape

    @cached("Fitting eigenfaces")
    def fit(self) -> faces.Eigenfaces:
        shape = fitted_shape(usual_shape(self.images), WINDOW_SIDE)
        return faces.fit_eigenfaces(self.images, self.rank, shape=shape)


@dataclass(frozen=True)
class ClassicSearch:
    space: FaceSpace
    min_scale: float
    max_scale: float
    step: float
    variant: bool

    @property
    def scales(self) -> list[float]:
        scales = search.scale_range(self.min_scale, self.max_scale, self.step)
        return [round(scale, 6) for scale in scales]

    def within(self, pixels: float, windows: int = MAX_WINDOWS) -> "ClassicSearch":
        """The same search, with a larger step if a photo of these pixels has too many windows."""
        coarser = self
        while pixels * sum(s**2 for s in coarser.scales) > windows and len(coarser.scales) > 1:
            coarser = replace(coarser, step=round(coarser.step + 0.01, 2))
        return coarser


@dataclass(frozen=True)
class CascadeRun:
    """What each stage of the refined finder let through, in a photo of `size` (width, height)."""

    size: tuple[int, int]
    glanced: Candidates
    upright: Candidates  # what passed in the photo itself
    passed: Candidates  # and in its turned copies too
    ranked: list[Box]  # however they score

    def faces(self, size: tuple[int, int], cut: float = CONFIDENT) -> list[Box]:
        """The boxes that score at least `cut`, for a copy of the photo at `size`."""
        return rescaled([box for box in self.ranked if box.score >= cut], self.size, size)


Look = Callable[[Photo], CascadeRun]  # `by_cascade` or `at_first_look`


def screen_size(photo: Photo) -> tuple[int, int]:
    height, width = photo.pixels.shape[:2]
    return width, height


@cached("Looking for faces")
def by_cascade(photo: Photo) -> CascadeRun:
    return with_room(_search, photo)


def _search(photo: Photo) -> CascadeRun:
    gray = as_gray(read_picture(photo.data, photo.name, SEARCH_SIDE).pixels)
    stages = load_cascade().stages(gray)
    _, passed = tilted.search(gray, stages=stages)
    ranked = faces.find(gray, len(passed.odds), candidates=passed)
    return CascadeRun((gray.shape[1], gray.shape[0]), *stages, passed, ranked)


@cached("Looking for faces")
def at_first_look(photo: Photo) -> CascadeRun:
    """Upright faces in the screen copy, in a tenth of the time."""
    gray = as_gray(photo.pixels)
    glanced, upright = load_cascade().stages(gray)
    ranked = faces.find(gray, len(upright.odds), candidates=upright)
    return CascadeRun(screen_size(photo), glanced, upright, upright, ranked)


@cached("Reading the faces")
def portraits(for_training: bool) -> list[Image]:
    people = sorted(SAMPLES.glob("faces/s??"))
    chosen = people[:TRAINING_PEOPLE] if for_training else people[TRAINING_PEOPLE:]
    return [as_gray(read_image(path)) for person in chosen for path in sorted(person.glob("*.png"))]


@cached("Scoring every window")
def maps_at(photo: Photo, space: FaceSpace, scale: float, variant: bool) -> list[search.ErrorMap]:
    """The error map at one scale, or none if the window does not fit."""
    return search.error_maps(photo.pixels, space.fit(), [scale], variant)


def all_maps(photo: Photo, classic: ClassicSearch) -> list[search.ErrorMap]:
    scales = classic.scales
    maps = []
    for done, scale in enumerate(scales):
        report_progress(done / len(scales))
        maps += maps_at(photo, classic.space, scale, classic.variant)
    return maps


@cached("Scoring every window")
def by_classic(photo: Photo, classic: ClassicSearch, count: int = MOST_BOXES) -> list[Box]:
    """Best first. A smaller count would give the first of these."""
    space, maps = classic.space.fit(), all_maps(photo, classic)
    scales = classic.min_scale, classic.max_scale, classic.step
    return faces.find_classic(
        photo.pixels, space, *scales, count, variant=classic.variant, maps=maps
    )


def at_each_stop(photo: Photo, classic: ClassicSearch, count: int) -> list[list[Box]]:
    """The boxes of `ladder.find_at` for each stop, from the searches that are already done."""
    run, most = by_cascade(photo), max(count, MOST_BOXES)
    by_error = [by_classic(photo, replace(classic, variant=each), most) for each in (False, True)]
    merged = [
        load_cascade().merge(each, run.size[::-1], count) for each in (run.glanced, run.upright)
    ]
    by_network = [rescaled(boxes, run.size, screen_size(photo)) for boxes in (*merged, run.ranked)]
    return [boxes[:count] for boxes in by_error + by_network]


def spread(maps: Sequence[search.ErrorMap], count: int) -> list[search.ErrorMap]:
    """Up to `count` of the maps, evenly from the first to the last."""
    places = {round(n * (len(maps) - 1) / (count - 1)) for n in range(count)}
    return [level for place, level in enumerate(maps) if place in places]


@cached("Reading the scenes")
def _scenes() -> list[Image]:
    paths = sorted(SAMPLES.glob("scenes/*/*"))[::-3]
    return [read_image(path) for path in paths[:SCENES]]


def planted_search(
    height: int, light: int, tilt: int, chosen: FaceSpace
) -> tuple[Image, list[Floats], dict[str, list[list[Box]]]]:
    """The first test photo, every photo's true boxes, and the boxes of each search in each."""
    strangers = portraits(for_training=False)[::5]
    photos, truths = plant_faces(strangers, _scenes(), height, light / 100, tilt)
    space, scale = chosen.fit(), chosen.window[0] / height
    found: dict[str, list[list[Box]]] = defaultdict(list)
    for done, photo in enumerate(photos):
        report_progress(done / len(photos))
        for name, variant in ("Classic, variant", True), ("Classic, distance", False):
            boxes = faces.find_classic(photo, space, scale, scale, 1, BOXES, variant=variant)
            found[name].append(boxes)
        found["Refined"].append(faces.find(photo, BOXES))
    return photos[0], truths, dict(found)
