"""The Evaluate tab: both methods on many photos that they were not trained on."""

import streamlit as st

from visrec.core.overlap import Overlap, overlap
from visrec.data.arrays import shrink
from visrec.plots.gallery import THUMBNAIL_SIDE, Tile, gallery
from visrec.ui.kit.paging import one_page
from visrec.ui.labs.sky import work as models
from visrec.ui.labs.sky.inputs import TEST_SAMPLES, Labeled, course_photos, with_true_mask
from visrec.ui.labs.sky.work import Ink, Training
from visrec.ui.pickers.photos import Photo, own_photos, sample_photo
from visrec.ui.server.cache import cached, report_progress

PHOTOS_A_PAGE = 12


def held_out(training: Training) -> tuple[Labeled, ...]:
    """The visitor's unseen photos; or the course's, if trained on one; or else the samples."""

    def unseen(photos: list[Photo]) -> tuple[Labeled, ...]:
        return tuple(with_true_mask(p) for p in photos if not models.trained_on(training, p))

    course = list(course_photos().values())
    uses_course = any(models.trained_on(training, photo) for photo in course)
    samples = [sample_photo(path) for path in TEST_SAMPLES.values()]
    return unseen(own_photos()) or unseen(course if uses_course else []) or unseen(samples)


def evaluate(training: Training, k: int, ink: Ink) -> None:
    tests = held_out(training)
    if not tests:
        st.info("Every photo is in the training set. Upload another to test on.")
        return
    judged = tuple(one for one in tests if one.mask)
    whose = f"sample{'s' * (len(tests) > 1)}" if tests[0].photo.shared else "of your photos"
    if any(one.mask and one.mask.shared for one in judged):
        whose += ", with model-labelled masks"
    st.caption(
        f"Tested on {len(tests)} {whose}; none is in the training set. IoU is the sky that result "
        "and mask share, over the sky that either has, with all photos' pixels pooled."
    )
    if judged:
        with st.container(horizontal=True):
            for method, words in (("Default", None), ("Classic", k)):
                st.metric(f"{method} IoU", f"{_pooled(training, words, judged).iou:.2f}")
            st.metric("Photos with a mask", f"{len(judged)} of {len(tests)}")
    shown = tuple(one_page(tests, PHOTOS_A_PAGE, key="sky tests"))
    st.html(_gallery(training, k, shown, ink))


def verdict(training: Training, k: int | None, one: Labeled) -> str:
    """A result in a few words: its IoU where there is a true mask with sky, or else its size."""
    found = models.found(training, k, one.photo)
    if one.mask and models.true_mask(one).any():
        return f"IoU {overlap([found], [models.true_mask(one)]).iou:.2f}"
    if not found.any():
        return "no sky"
    return f"{found.mean():.0%} sky" if found.mean() >= 0.01 else "under 1% sky"


@cached("Testing")
def _pooled(training: Training, k: int | None, tests: tuple[Labeled, ...]) -> Overlap:
    masks = []
    for one in tests:
        masks.append(models.found(training, k, one.photo))
        report_progress(len(masks) / len(tests))
    return overlap(masks, map(models.true_mask, tests))


@cached("Testing")
def _gallery(training: Training, k: int, tests: tuple[Labeled, ...], ink: Ink) -> str:
    cards = []
    for one in tests:
        cards.append([_tile(training, None, one, ink), _tile(training, k, one, ink)])
        report_progress(len(cards) / len(tests))
    return gallery(cards, card_width=340)


@cached("Testing")
def _tile(training: Training, k: int | None, one: Labeled, ink: Ink) -> Tile:
    picture = models.result_picture(training, k, one.photo, ink)
    title = f"{'Default' if k is None else 'Classic'}: {verdict(training, k, one)}"
    return Tile(shrink(picture, THUMBNAIL_SIDE), title, one.photo.name if k is None else "")
