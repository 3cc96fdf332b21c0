"""The lab's photos and their labels: samples, strokes, and masks for training or for testing."""

import streamlit as st

from visrec.data.catalog import DATASETS
from visrec.data.downloads import location
from visrec.errors import InputError
from visrec.sky.labels import owner_of
from visrec.ui.kit import settings
from visrec.ui.labs.sky.work import (
    Labeled,
    Training,
    labels_of,
    read_labels,
    sky_photos_in,
    trained_on,
)
from visrec.ui.pickers.album import album
from visrec.ui.pickers.canvas import strokes_on
from visrec.ui.pickers.files import uploader
from visrec.ui.pickers.photos import (
    Photo,
    bundled_mask,
    offer_removal,
    own_mask,
    own_photos,
    sample_photo,
)
from visrec.ui.server.uploads import File, destination, refusing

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
BRUSH = "sky training"


def pick_training() -> Training:
    """The visitor's labels once they hold both classes. Until then the samples stay in."""
    own, samples = own_labels(), labeled_samples(TRAINING_SAMPLES)
    if not own:
        st.caption(f"Trained on {len(samples)} samples. Paint, or add a mask, to train your own.")
        return samples
    labels = [labels_of(one) for one in own]
    has_sky = any(is_sky.any() for is_sky, _ in labels)
    has_rest = any((known & ~is_sky).any() for is_sky, known in labels)
    if not (has_sky and has_rest):
        missing = "something that is not sky" if has_sky else "some sky"
        st.info(f"Your labels have only one class, so the samples stay in. Mark {missing} too.")
    elif not settings.toggle("Train on the samples too", key="sky-samples"):
        st.caption(f"Trained on your labels on {len(own)} photo{'s' * (len(own) > 1)}.")
        return own
    return own + tuple(one for one in samples if not trained_on(own, one.photo))


def course_photos() -> dict[str, Photo]:
    """The course's sky photos by title, once its zip has been downloaded."""
    archive = location(DATASETS["scenes"])
    return sky_photos_in(archive) if archive else {}


def labeled_samples(paths: dict[str, str]) -> tuple[Labeled, ...]:
    """Samples with their model-labelled masks, where they have one."""
    photos = map(sample_photo, paths.values())
    return tuple(Labeled(photo, bundled_mask("sky", photo)) for photo in photos)


def own_labels() -> tuple[Labeled, ...]:
    """Every photo that this visitor has painted on or given a training mask."""
    every = (
        Labeled(photo, own_mask("sky training", photo), strokes_on(photo, BRUSH))
        for photo in _all_photos()
    )
    return tuple(one for one in every if (one.mask or one.strokes) and labels_of(one)[1].any())


def with_true_mask(photo: Photo) -> Labeled:
    """The photo with the mask to judge results by: the visitor's, or else the sample's."""
    for purpose in ("test", "training"):
        if mask := own_mask(f"sky {purpose}", photo):
            return Labeled(photo, mask)
    return Labeled(photo, bundled_mask("sky", photo))


def pick_masks(label: str, purpose: str, photo: Photo) -> None:
    """Take masks or painted copies. Each goes to the photo it is named after, or to this one."""
    hint = (
        "A black-and-white mask with the sky in white, or a copy of the photo with the sky "
        "painted over in any one color. To upload several at once, name each after its photo: "
        "beach-mask.png for beach.jpg."
    )
    uploader(label, destination(add_masks, f"sky {purpose}", photo.digest), hint=hint)
    offer_removal(f"sky {purpose}", photo)


def add_masks(purpose: str, in_view: tuple[str, str], files: list[File]) -> None:
    photos = _named_photos()
    for file in files:
        with refusing():
            index = owner_of(file.name, [each.name for each in photos])
            owners = [each for each in _all_photos() if each.digest == in_view]
            if index is None and (len(files) > 1 or not owners):
                raise InputError(
                    f"{file.name} is not named after exactly one of your photos. Rename it, or "
                    "choose its photo and upload it alone."
                )
            owner = owners[0] if index is None else photos[index]
            read_labels(owner, file)
            album().masks[purpose, owner.digest] = file


def _all_photos() -> list[Photo]:
    return [*map(sample_photo, ALL_SAMPLES.values()), *_named_photos()]


def _named_photos() -> list[Photo]:
    """The photos that a mask may be named after: the visitor's, and the course's other ones."""
    own = own_photos()
    digests = {photo.digest for photo in own}
    return own + [photo for photo in course_photos().values() if photo.digest not in digests]
