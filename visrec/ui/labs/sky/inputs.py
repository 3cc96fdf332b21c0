"""The lab's photos and their labels: samples, strokes, and masks for training or for testing."""

from dataclasses import dataclass
from pathlib import Path, PurePosixPath

import numpy as np
import streamlit as st

from visrec import sky
from visrec.data.arrays import Mask
from visrec.data.catalog import DATASETS
from visrec.data.collection.files import is_picture, open_files
from visrec.data.downloads import location
from visrec.data.strokes import Stroke, paint
from visrec.errors import InputError
from visrec.sky.labels import owner_of
from visrec.ui.kit.canvas import strokes_on
from visrec.ui.kit.page import reporting
from visrec.ui.pickers.files import File, uploader
from visrec.ui.pickers.masks import bundled_mask, remove_button, uploaded_masks
from visrec.ui.pickers.photos import Photo, own_photos, sample_photo
from visrec.ui.server.cache import cached

TEST_SAMPLES = {
    "Hill and islands": "scenes/open_landscape/hill.jpg",
    "Pagoda and lake": "sky/china.jpg",
    "White building": "scenes/buildings/building-at-mit.jpg",
    "Boardwalk": "scenes/open_landscape/boardwalk.jpg",
    "Skyline": "scenes/open_landscape/city-with-water2.jpg",
    "Snowy peaks": "sky/picosdeeuropa.jpg",
    "Mansion": "scenes/buildings/mansion.jpg",
    "Beach": "scenes/open_landscape/beach-malibu.jpg",
    "Sunset": "sky/sunset.jpg",
    "Shacks": "scenes/buildings/houses.jpg",
    "Kitchen, no sky": "scenes/indoor/kitchen.jpg",
    "Stream, no sky": "scenes/woods_garden/water-and-rocks.jpg",
}
TRAINING_SAMPLES = {
    "Hillside": "sky/aitzgorri.jpg",
    "Desert": "scenes/open_landscape/gravel-desert.jpg",
    "Wooden house": "scenes/buildings/wooden-house.jpg",
}
ALL_SAMPLES = TEST_SAMPLES | TRAINING_SAMPLES | {"Rocket at dusk": "sky/rocket.jpg"}
BRUSH = "sky"


@dataclass(frozen=True)
class Labeled:
    """A photo with a mask file, strokes, both (the strokes lie on top) or neither."""

    photo: Photo
    mask: File | None = None
    strokes: tuple[Stroke, ...] = ()


def painted(labeled: Labeled, shape: tuple[int, ...], mask: Mask | None) -> tuple[Mask, Mask]:
    """The sky and the pixels that have a label at all, with the strokes laid over `mask`."""
    is_sky, known = paint(labeled.strokes, shape)
    if mask is None:
        return is_sky, known
    return np.where(known, is_sky, mask), np.ones_like(known)


@cached("Reading the labels")
def labels_of(labeled: Labeled) -> tuple[Mask, Mask]:
    """`painted`, at the size of the photo's screen copy."""
    mask = _mask(labeled.photo, labeled.mask) if labeled.mask else None
    return painted(labeled, labeled.photo.pixels.shape, mask)


@cached("Reading the mask")
def _mask(photo: Photo, file: File) -> Mask:
    return sky.read_labels(file.data, photo.pixels, file.name, photo.size)


def course_photos() -> dict[str, Photo]:
    """The course's sky photos by title, once its zip has been downloaded."""
    archive = location(DATASETS["scenes"])
    return _sky_photos_in(archive) if archive else {}


@cached("Reading the course's photos")
def _sky_photos_in(archive: Path) -> dict[str, Photo]:
    with open_files(archive) as files:
        paths = [PurePosixPath(name) for name in files if is_picture(name)]
        return {
            f"Course: {path.name}": Photo(path.name, files[str(path)].read(), shared=True)
            for path in paths
            if path.parent.name == "sky"
        }


def labeled_samples(paths: dict[str, str]) -> tuple[Labeled, ...]:
    """Samples with their model-labelled masks, where they have one."""
    photos = map(sample_photo, paths.values())
    return tuple(Labeled(photo, bundled_mask("sky", photo)) for photo in photos)


def own_labels() -> tuple[Labeled, ...]:
    """Every photo that this visitor has painted on or given a training mask."""
    masks = uploaded_masks("sky training")
    photos = [*map(sample_photo, ALL_SAMPLES.values()), *_named_photos()]
    every = (Labeled(photo, masks.get(photo.digest), strokes_on(photo, BRUSH)) for photo in photos)
    return tuple(one for one in every if (one.mask or one.strokes) and labels_of(one)[1].any())


def with_true_mask(photo: Photo) -> Labeled:
    """The photo with the mask to judge results by: the visitor's, or else the sample's."""
    for purpose in ("test", "training"):
        if mask := uploaded_masks(f"sky {purpose}").get(photo.digest):
            return Labeled(photo, mask)
    return Labeled(photo, bundled_mask("sky", photo))


def pick_masks(label: str, purpose: str, photo: Photo) -> None:
    """Take masks or painted copies. Each goes to the photo it is named after, or to this one."""
    masks = uploaded_masks(f"sky {purpose}")
    waiting = st.session_state.setdefault(f"new {purpose} masks", [])
    uploader(
        label,
        f"sky {purpose} masks",
        waiting.extend,
        help="A black-and-white mask with the sky in white, or a copy of the photo with the sky "
        "painted over in any one color. To upload several at once, name each after its photo: "
        "beach-mask.png for beach.jpg.",
    )
    photos, is_alone = _named_photos(), len(waiting) == 1
    while waiting:
        file = waiting[0]
        with reporting():
            index = owner_of(file.name, [each.name for each in photos])
            if index is None and not is_alone:
                raise InputError(
                    f"{file.name} is not named after exactly one of your photos. Rename it, or "
                    "choose its photo and upload it alone."
                )
            owner = photo if index is None else photos[index]
            _mask(owner, file)
            masks[owner.digest] = file
        waiting.pop(0)
    remove_button(f"sky {purpose}", photo)


def _named_photos() -> list[Photo]:
    """The photos that a mask may be named after: the visitor's, and the course's other ones."""
    own = own_photos()
    digests = {photo.digest for photo in own}
    return own + [photo for photo in course_photos().values() if photo.digest not in digests]
