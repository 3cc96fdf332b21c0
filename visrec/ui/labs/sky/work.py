"""The methods in one shape, and the cached calls into the library behind them."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from visrec import sky
from visrec.data.arrays import Image, Mask, resize, shrink
from visrec.data.strokes import paint
from visrec.sky.pretrained import TokenSkyModel, TokenSurvey
from visrec.ui.kit import rungs
from visrec.ui.pickers.album import Drawing
from visrec.ui.pickers.photos import Photo, unzipped
from visrec.ui.server.cache import cached, report_progress, with_room
from visrec.ui.server.uploads import File

FOLDER = "sky"  # in the course's zip
VIEW_SIDE = 512  # pixels: results on the page are worked out at this size


@dataclass(frozen=True)
class Labeled:
    """A photo with a mask file, strokes, both (the strokes lie on top) or neither."""

    photo: Photo
    mask: File | None = None
    drawing: Drawing | None = None


Training = tuple[Labeled, ...]


@dataclass(frozen=True)
class ClassicSky:
    training: Training
    k: int
    name, algorithm = "Classic", "Nearest color word, from k-means"

    @cached("Finding the words")
    def fit(self) -> sky.Words:
        photos, masks, known = examples(self.training)
        return sky.fit_words(photos, masks, self.k, known=known)

    @cached("Finding the sky")
    def mask(self, photo: Photo) -> Mask:
        return self.full_mask(photo, view(photo))

    def full_mask(self, photo: Photo, full: Image) -> Mask:
        return self.fit().segment(full)


@dataclass(frozen=True)
class RefinedSky:
    training: Training
    name, algorithm = "Refined", "Color, texture and place"

    @cached("Learning the sky")
    def fit(self) -> sky.SkyModel:
        photos, masks, known = examples(self.training)
        surveys = [survey(one.photo) for one in self.training]
        return sky.fit(photos, masks, known=known, surveys=surveys)

    @cached("Finding the sky")
    def mask(self, photo: Photo) -> Mask:
        return self.full_mask(photo, view(photo))

    def full_mask(self, photo: Photo, full: Image) -> Mask:
        return self.fit().segment(full, surveyed=survey(photo))


@dataclass(frozen=True)
class PretrainedSky:
    training: Training
    name, algorithm = "Pretrained", "Logistic regression on a network"

    @cached("Learning the sky")
    def fit(self) -> TokenSkyModel:
        photos, masks, known = examples(self.training)
        surveys = [token_survey(one.photo) for one in self.training]
        return sky.fit_pretrained(photos, masks, known=known, surveys=surveys)

    @cached("Finding the sky")
    def mask(self, photo: Photo) -> Mask:
        return self.full_mask(photo, view(photo))

    def full_mask(self, photo: Photo, full: Image) -> Mask:
        return self.fit().segment(full, surveyed=token_survey(photo))


SkyMethod = ClassicSky | RefinedSky | PretrainedSky


def methods_for(classic: ClassicSky, photos: Iterable[Photo]) -> list[SkyMethod]:
    """The rungs that can answer now. The pretrained one joins when it has seen these photos."""
    training = classic.training
    needed = (*photos, *(one.photo for one in training))
    is_ready = rungs.has_network_for(lambda: _show_to_network(needed))
    return [classic, RefinedSky(training), *[PretrainedSky(training)] * is_ready]


@cached("The network is looking")
def _show_to_network(photos: tuple[Photo, ...]) -> None:
    for done, photo in enumerate(photos, 1):
        token_survey(photo)
        report_progress(done / len(photos))


def trained_on(training: Training, photo: Photo) -> bool:
    """Whether the photo is in the training set, under this name or another."""
    return any(one.photo.data == photo.data for one in training)


def painted(labeled: Labeled, shape: tuple[int, ...], mask: Mask | None) -> tuple[Mask, Mask]:
    """The sky and the pixels that have a label at all, with the strokes laid over `mask`."""
    is_sky, known = paint(labeled.drawing.strokes if labeled.drawing else (), shape)
    if mask is None:
        return is_sky, known
    return np.where(known, is_sky, mask), np.ones_like(known)


@cached("Reading the labels")
def labels_of(labeled: Labeled) -> tuple[Mask, Mask]:
    """`painted`, at the size of the photo's screen copy."""
    mask = read_labels(labeled.photo, labeled.mask) if labeled.mask else None
    return painted(labeled, labeled.photo.pixels.shape, mask)


@cached("Reading the mask")
def read_labels(photo: Photo, file: File) -> Mask:
    return sky.read_labels(file.data, photo.pixels, name=file.name, size=photo.size)


@cached("Reading the course's photos")
def sky_photos_in(archive: Path) -> dict[str, Photo]:
    photos = unzipped(File(archive.name, archive.read_bytes(), shared=True), FOLDER)
    return {f"Course: {photo.name}": photo for photo in photos}


@cached("Reading the photo")
def view(photo: Photo) -> Image:
    return shrink(photo.pixels, VIEW_SIDE)


@cached("Measuring the photo")
def survey(photo: Photo) -> sky.Survey:
    return with_room(sky.survey, photo.pixels)


@cached("The network is looking")
def token_survey(photo: Photo) -> TokenSurvey:
    return sky.survey_pretrained(photo.pixels, surveyed=survey(photo))


@cached("Reading the mask")
def true_mask(labeled: Labeled) -> Mask:
    return resize(labels_of(labeled)[0], *view(labeled.photo).shape[:2])


def examples(training: Training) -> tuple[Sequence[Image], Sequence[Mask], Sequence[Mask]]:
    """The photos, their sky, and the pixels that have a label at all."""
    masks, known = zip(*map(labels_of, training), strict=True)
    return [one.photo.pixels for one in training], masks, known
