"""The lab's photos and their labels: samples, strokes, and masks for training or for testing."""

from dataclasses import dataclass
from pathlib import PurePosixPath

import numpy as np
import streamlit as st

from visrec import sky
from visrec.data.arrays import Mask
from visrec.data.bundled import SAMPLES
from visrec.data.strokes import Stroke, paint
from visrec.errors import InputError
from visrec.sky.labels import owner_of
from visrec.ui.cache import cached
from visrec.ui.canvas import strokes_on
from visrec.ui.files import File, shared_file, uploader
from visrec.ui.page import reporting
from visrec.ui.photos import Photo, own_photos, sample_photo

TEST_SAMPLES = {
    "Islands": "scenes/open_landscape/hill.jpg",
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


def labeled_samples(paths: dict[str, str]) -> tuple[Labeled, ...]:
    """Samples with their model-labelled masks, where they have one."""
    masks = [SAMPLES / "sky" / "masks" / f"{PurePosixPath(p).stem}.png" for p in paths.values()]
    return tuple(
        Labeled(sample_photo(path), shared_file(mask) if mask.exists() else None)
        for path, mask in zip(paths.values(), masks, strict=True)
    )


def own_labels() -> tuple[Labeled, ...]:
    """Every photo that this visitor has painted on or given a training mask."""
    masks = _masks("training")
    photos = [*map(sample_photo, ALL_SAMPLES.values()), *own_photos()]
    every = (Labeled(photo, masks.get(photo.digest), strokes_on(photo, BRUSH)) for photo in photos)
    return tuple(one for one in every if (one.mask or one.strokes) and labels_of(one)[1].any())


def with_true_mask(photo: Photo) -> Labeled:
    """The photo with the mask to judge results by: the visitor's, or else the sample's."""
    for purpose in ("test", "training"):
        if mask := _masks(purpose).get(photo.digest):
            return Labeled(photo, mask)
    samples = labeled_samples(ALL_SAMPLES) if photo.shared else ()
    return next((one for one in samples if one.photo.digest == photo.digest), Labeled(photo))


def pick_masks(label: str, purpose: str, photo: Photo) -> None:
    """Take masks or painted copies. Each goes to the photo it is named after, or to this one."""
    masks, waiting = _masks(purpose), st.session_state.setdefault(f"new {purpose} masks", [])
    uploader(
        label,
        f"sky {purpose} masks",
        waiting.extend,
        help="A black-and-white mask with the sky in white, or a copy of the photo with the sky "
        "painted over in any one color. To upload several at once, name each after its photo: "
        "beach-mask.png for beach.jpg.",
    )
    photos, is_alone = own_photos(), len(waiting) == 1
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
    if photo.digest in masks:
        st.button(
            f"Remove this photo's {purpose} mask",
            icon=":material/close:",
            type="tertiary",
            on_click=lambda: masks.pop(photo.digest, None),
        )


def _masks(purpose: str) -> dict[tuple[str, str], File]:
    return st.session_state.setdefault(f"sky {purpose} masks by photo", {})
