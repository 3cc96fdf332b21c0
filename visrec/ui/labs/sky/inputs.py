"""The lab's photos and their labels: samples, strokes, and masks for training or for testing."""

import streamlit as st

from visrec.ui.kit import settings
from visrec.ui.labs.sky.masks import TEST, TRAINING, homework_photos, tray
from visrec.ui.labs.sky.work import (
    Labeled,
    Training,
    labels_of,
    trained_on,
)
from visrec.ui.pickers.canvas import strokes_on
from visrec.ui.pickers.photos import (
    Photo,
    bundled_mask,
    own_mask,
    painted_wall_photos,
    sample_photo,
)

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


def pick_training() -> tuple[Training, Training]:
    """What to train on, and the visitor's labels that are set aside.

    Their labels replace the samples once they hold both classes.
    """
    every, samples = own_labels(TRAINING), labeled_samples(TRAINING_SAMPLES)
    own, aside = _without_practice(every)
    newest = tray().last_trained
    if aside and settings.toggle(
        "Train on my set-aside labels too", key="sky-practice", belongs_to=newest
    ):
        own, aside = every, ()
    if not own:
        return samples, aside
    labels = [labels_of(one) for one in own]
    has_sky = any(is_sky.any() for is_sky, _ in labels)
    has_rest = any((known & ~is_sky).any() for is_sky, known in labels)
    if not (has_sky and has_rest):
        missing = "something that is not sky" if has_sky else "some sky"
        st.info(f"Your labels have only one class, so the samples stay in. Mark {missing} too.")
    elif not settings.toggle("Train on the samples too", key="sky-samples"):
        return own, aside
    return own + tuple(one for one in samples if not trained_on(own, one.photo)), aside


def _without_practice(labels: Training) -> tuple[Training, Training]:
    """The labels that count, and the rest.

    Labels on a sample give way to those on any other photo, and strokes to a later mask.
    """
    homework = {photo.digest for photo in homework_photos().values()}
    has_homework = any(one.photo.digest in homework for one in labels)
    fresh_start = tray().last_trained if any(one.mask for one in labels) else 0
    kept, aside = [], []
    for one in labels:
        if has_homework and one.photo.digest not in homework:
            aside.append(one)
        elif one.drawing and one.drawing.made < fresh_start:
            aside.append(Labeled(one.photo, None, one.drawing))
            kept += [Labeled(one.photo, one.mask)] if one.mask else []
        else:
            kept.append(one)
    return tuple(kept), tuple(aside)


def own_labels(purpose: str) -> Training:
    """Every photo that this visitor has painted on or given a mask, for training or for testing."""
    photos = [*map(sample_photo, ALL_SAMPLES.values()), *homework_photos().values()]
    photos += painted_wall_photos()
    every = (Labeled(one, own_mask(purpose, one), strokes_on(one, purpose)) for one in photos)
    return tuple(one for one in every if one.mask or (one.drawing and labels_of(one)[1].any()))


def labeled_samples(paths: dict[str, str]) -> tuple[Labeled, ...]:
    """Samples with their model-labelled masks, where they have one."""
    photos = map(sample_photo, paths.values())
    return tuple(Labeled(photo, bundled_mask("sky", photo)) for photo in photos)


def with_true_mask(photo: Photo) -> Labeled:
    """The photo with the mask to judge results by: the visitor's, or else the sample's."""
    for purpose in (TEST, TRAINING):
        if mask := own_mask(purpose, photo):
            return Labeled(photo, mask)
    return Labeled(photo, bundled_mask("sky", photo))


def sample_path(photo: Photo) -> str:
    """Where a bundled sample is, or "" for any other photo."""
    return next((path for path in ALL_SAMPLES.values() if sample_photo(path) == photo), "")
