"""Both methods, trained on the visitor's labels or on the samples, and their cached results."""

from typing import NamedTuple

import streamlit as st

from visrec import sky
from visrec.data.arrays import Colors, Image, Mask, resize, shrink
from visrec.plots.overlays import Color, overlay
from visrec.sky.classic import labeled_colors
from visrec.ui.kit import settings
from visrec.ui.labs.sky.inputs import (
    TRAINING_SAMPLES,
    Labeled,
    labeled_samples,
    labels_of,
    own_labels,
)
from visrec.ui.pickers.photos import Photo
from visrec.ui.server.cache import cached, in_turn

Training = tuple[Labeled, ...]
VIEW_SIDE = 512  # pixels: results on the page are worked out at this size


class Ink(NamedTuple):
    """How the sky is painted on a result."""

    color: Color
    opacity: float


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


def trained_on(training: Training, photo: Photo) -> bool:
    """Whether the photo is in the training set, under this name or another."""
    return any(one.photo.data == photo.data for one in training)


@cached("Reading the photo")
def view(photo: Photo) -> Image:
    return shrink(photo.pixels, VIEW_SIDE)


@cached("Measuring the photo")
def survey(photo: Photo) -> sky.Survey:
    return in_turn(sky.survey, photo.pixels)


@cached("Reading the mask")
def true_mask(labeled: Labeled) -> Mask:
    return resize(labels_of(labeled)[0], *view(labeled.photo).shape[:2])


@cached("Learning the sky")
def default_model(training: Training) -> sky.SkyModel:
    masks, known = zip(*map(labels_of, training), strict=True)
    photos = [one.photo for one in training]
    return sky.fit([photo.pixels for photo in photos], masks, known, list(map(survey, photos)))


@cached("Collecting the colors")
def training_colors(training: Training) -> tuple[Colors, Colors]:
    masks, known = zip(*map(labels_of, training), strict=True)
    return labeled_colors([one.photo.pixels for one in training], masks, known)


@cached("Finding the words")
def words(training: Training, k: int) -> sky.Words:
    return sky.Words.from_colors(*training_colors(training), k)


@cached("Finding the sky")
def default_mask(training: Training, photo: Photo) -> Mask:
    return default_model(training).segment(view(photo), survey(photo))


@cached("Finding the sky")
def classic_mask(training: Training, k: int, photo: Photo) -> Mask:
    return words(training, k).segment(view(photo))


def found(training: Training, k: int | None, photo: Photo) -> Mask:
    """The classic method's mask with k words, or the default's if k is None."""
    return default_mask(training, photo) if k is None else classic_mask(training, k, photo)


@cached("Painting the sky")
def result_picture(training: Training, k: int | None, photo: Photo, ink: Ink) -> Image:
    return overlay(view(photo), found(training, k, photo), *ink)
