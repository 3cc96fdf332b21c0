"""What the viewer is sent: the classic method at every k, and each word's pixels."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

import numpy as np
import streamlit as st

from visrec import sky
from visrec.core.overlap import overlap
from visrec.data.arrays import Mask, as_gray, shrink
from visrec.plots import layers
from visrec.plots.layers import Layer
from visrec.plots.overlays import Color
from visrec.plots.style import ORANGE, PINK, rgb
from visrec.ui.kit import show, viewer
from visrec.ui.labs.sky import plots, work
from visrec.ui.labs.sky.work import ClassicSky, Labeled, RefinedSky, Training
from visrec.ui.pickers.photos import Photo
from visrec.ui.server import waiting
from visrec.ui.server.cache import cached, report_progress

K, OPACITY, WORD = "sky-k", "sky-opacity", "word"  # dials
MAX_K = 32
SMALL_SIDE = 256  # pixels, for the photo in words
LIT: Color = (255, 230, 0)


@dataclass(frozen=True)
class ByK:
    """Layers that follow k."""

    found: Layer
    scores: Layer
    redrawn: Layer
    captions: Layer
    errors: list[Layer]
    error_shares: Layer


def by_k(classic: ClassicSky, judged: Labeled) -> ByK:
    """The present k at once, and all of them when they are ready."""
    every = partial(_every_k, classic.training, judged)
    return every() if waiting.is_ahead(every) else _one_k(classic, judged)


@cached("Trying every k")
def _every_k(training: Training, judged: Labeled) -> ByK:
    words = []
    for k in range(1, MAX_K + 1):
        report_progress(k / MAX_K)
        words.append(ClassicSky(training, k).fit())
    return _layers(words, training, judged)


@cached("Finding the sky")
def _one_k(classic: ClassicSky, judged: Labeled) -> ByK:
    return _layers([classic.fit()], classic.training, judged)


def _layers(words: Sequence[sky.Words], training: Training, judged: Labeled) -> ByK:
    pixels, truth = work.view(judged.photo), reference(training, judged)
    small, masks = shrink(pixels, SMALL_SIDE), [each.segment(pixels) for each in words]
    counts = [overlap([mask], [truth]) for mask in masks]
    shares = (
        layers.large(f"{each.false_alarms / truth.size:.1%}", "is false sky (pink)")
        + layers.large(f"{each.misses / truth.size:.1%}", "is missed sky (orange)")
        for each in counts
    )
    errors = [
        layers.picture(as_gray(pixels)),
        layers.masks(K, [mask & ~truth for mask in masks], rgb(PINK)),
        layers.masks(K, [truth & ~mask for mask in masks], rgb(ORANGE)),
    ]
    return ByK(
        layers.masks(K, masks),
        layers.frames(K, (layers.large(*verdict(mask, judged)) for mask in masks)),
        layers.indexed(K, [(each.nearest(small), each.colors) for each in words]),
        layers.frames(K, (layers.large(f"{2 * each.k}", "words") for each in words)),
        errors,
        layers.frames(K, shares),
    )


def reference(training: Training, judged: Labeled) -> Mask:
    """The true mask. Where there is none, the refined method stands in for it."""
    return work.true_mask(judged) if judged.mask else RefinedSky(training).mask(judged.photo)


def verdict(found: Mask, judged: Labeled) -> tuple[str, str]:
    """A figure and its meaning: the IoU where there is a true mask with sky, or else the size."""
    if judged.mask and work.true_mask(judged).any():
        return f"{overlap([found], [work.true_mask(judged)]).iou:.2f}", "overlap (IoU)"
    if not found.any():
        return "No sky", ""
    return f"{found.mean():.0%}" if found.mean() >= 0.01 else "Under 1%", "is sky"


@cached("Reading the photo")
def backdrop(photo: Photo) -> Layer:
    return layers.picture(work.view(photo))


def show_sky(photo: Photo, masks: Layer, color: Color, key: str) -> None:
    tint = layers.faded(masks | {"color": color}, OPACITY)
    viewer.view(backdrop(photo), tint, key=key, alt="The photo, with the sky found")


def show_errors(sweep: ByK, judged: Labeled) -> None:
    left, right = st.columns([3, 2], vertical_alignment="center")
    with left:
        viewer.view(
            *sweep.errors, key="errors", alt="The pixels that the classic method gets wrong"
        )
    with right:
        viewer.view(sweep.error_shares, key="error-shares")
        st.caption(
            "Shares of the photo, compared with its true mask."
            if judged.mask
            else "This photo has no true mask, so the refined method stands in for one."
        )


def show_words(classic: ClassicSky, photo: Photo, handles: str, first: int | None = None) -> None:
    """HTML with a `layers.handle` for some words, beside the photo in which they light up.

    It opens on the word `first`, or else on the commonest sky word.
    """
    captions, *picture = _word_layers(classic, photo, first)
    left, right = show.row(2, min_width=260)
    with left:
        viewer.view(layers.frames("", [handles]), key="words")
    with right:
        viewer.view(*picture, key="word-pixels", alt="The chosen word's pixels, in yellow")
        viewer.view(captions, key="word")


@cached("Drawing the words")
def _word_layers(classic: ClassicSky, photo: Photo, first: int | None) -> list[Layer]:
    words, pixels = classic.fit(), work.view(photo)
    nearest = words.nearest(pixels)
    shares = np.bincount(nearest.ravel(), minlength=len(words.words)) / nearest.size
    coarse = nearest[::2, ::2]
    places = np.argwhere(coarse == (shares[: words.k].argmax() if first is None else first)) + 0.5
    y, x = places[len(places) // 2] / coarse.shape if len(places) else (0.5, 0.5)
    captions = (
        f'<style>[data-turns="{WORD}"][data-stop="{index}"] {{outline: .2rem solid {ORANGE}; '
        "position: relative}</style>"
        + layers.large(plots.word_name(words, index), f"has {share:.1%} of the pixels")
        for index, share in enumerate(shares)
    )
    return [
        layers.frames(WORD, captions),
        backdrop(photo),
        layers.tint(WORD, nearest, "at", LIT),
        layers.pointer(WORD, coarse, start=(x, y)),
    ]
