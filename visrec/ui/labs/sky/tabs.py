"""The Words, Evaluate and Download tabs."""

from collections.abc import Iterator, Sequence
from functools import partial

import streamlit as st

from visrec import sky
from visrec.core.overlap import Overlap, overlap
from visrec.data import exports
from visrec.data.arrays import Image, Mask
from visrec.plots.gallery import Tile, gallery
from visrec.plots.overlays import overlay
from visrec.ui.kit import settings, show
from visrec.ui.kit.page import step
from visrec.ui.kit.paging import one_page
from visrec.ui.kit.photo_downloads import Ink, file_name, full_size_note, mask_buttons, mask_files
from visrec.ui.labs.sky import plots, views, work
from visrec.ui.labs.sky.inputs import TEST_SAMPLES, own_labels, with_true_mask
from visrec.ui.labs.sky.masks import TEST, course_photos
from visrec.ui.labs.sky.result import list_labels
from visrec.ui.labs.sky.work import ClassicSky, Labeled, SkyMethod, Training, painted
from visrec.ui.pickers.photos import Photo, own_photos, sample_photo
from visrec.ui.server.cache import cached, report_progress

PHOTOS_A_PAGE = 12


def words_tab(classic: ClassicSky, judged: Labeled) -> None:
    with step(
        "The words behind the errors",
        "A word is only a color, so everything of that color takes its class. **Point at a bar** "
        "to light up all of its word's pixels, right and wrong.",
        controls=[views.K],
    ):
        if not judged.mask:
            st.caption("This photo has no true mask, so the refined method stands in for one.")
        if worst := _error_bars(classic, judged):
            views.show_words(classic, judged.photo, *worst)
        else:
            st.success("The classic method gets every pixel right.")
    with step(
        "The words among the colors",
        "Each small dot is a training pixel, at its red, green and blue. Circles are the sky's "
        "words, and diamonds the others. Drag the cloud to turn it.",
        controls=[views.K],
    ):
        cloud = show.drawn(plots.word_cloud, classic)
        show.chart(cloud, key="sky-words", alt="Training colors and words in RGB")


@cached("Tracing the errors")
def _error_bars(classic: ClassicSky, judged: Labeled) -> tuple[str, int] | None:
    """The bars and the worst word, if any pixel is wrong."""
    words, truth = classic.fit(), views.reference(classic.training, judged)
    errors = words.errors(work.view(judged.photo), truth)
    bars = plots.error_bars(words, errors, truth.size, views.WORD)
    return (bars, int(errors.argmax())) if errors.any() else None


def evaluate(classic: ClassicSky, ink: Ink) -> None:
    list_labels(own_labels(TEST), TEST)
    tests = held_out(classic.training)
    methods = work.methods_for(classic, [one.photo for one in tests])
    if not tests:
        st.info("Every photo is in the training set. Upload another to test on.")
        return
    judged = tuple(one for one in tests if one.mask)
    whose = f"sample{'s' * (len(tests) > 1)}" if tests[0].photo.shared else "of your photos"
    if any(one.mask and one.mask.shared for one in judged):
        whose += ", whose masks an AI model drew (model-labelled)"
    st.caption(
        f"Tested on {len(tests)} {whose}; none is in the training set. IoU is the area that both "
        "result and true mask call sky, divided by the area that either does, over all the photos."
    )
    with st.container(horizontal=True):
        with st.container(width=280):
            settings.again(views.K)
        if judged:
            for method in methods:
                st.metric(f"{method.name} IoU", f"{_pooled(method, judged).iou:.2f}")
            st.metric("Photos with a mask", f"{len(judged)} of {len(tests)}")
    shown = tuple(one_page(tests, PHOTOS_A_PAGE, key="sky tests"))
    st.html(_gallery(methods, shown, ink))


def held_out(training: Training) -> tuple[Labeled, ...]:
    """The visitor's unseen photos; or the course's, if trained on one; or else the samples."""

    def unseen(photos: list[Photo]) -> tuple[Labeled, ...]:
        return tuple(with_true_mask(p) for p in photos if not work.trained_on(training, p))

    course = list(course_photos().values())
    uses_course = any(work.trained_on(training, photo) for photo in course)
    samples = [sample_photo(path) for path in TEST_SAMPLES.values()]
    return unseen(own_photos()) or unseen(course if uses_course else []) or unseen(samples)


@cached("Testing")
def _pooled(method: SkyMethod, tests: tuple[Labeled, ...]) -> Overlap:
    masks = []
    for one in tests:
        masks.append(method.mask(one.photo))
        report_progress(len(masks) / len(tests))
    return overlap(masks, map(work.true_mask, tests))


@cached("Testing")
def _gallery(methods: Sequence[SkyMethod], tests: tuple[Labeled, ...], ink: Ink) -> str:
    cards = []
    for one in tests:
        cards.append([_tile(method, one, ink) for method in methods])
        report_progress(len(cards) / len(tests))
    return gallery(cards, card_width=160 * len(methods))


def _tile(method: SkyMethod, one: Labeled, ink: Ink) -> Tile:
    found = method.mask(one.photo)
    title = "{}: {} {}".format(method.name, *views.verdict(found, one))
    detail = one.photo.name if isinstance(method, ClassicSky) else ""
    return Tile(overlay(work.view(one.photo), found, *ink), title, detail)


def downloads(classic: ClassicSky, photo: Photo, ink: Ink) -> None:
    training, words, tests = classic.training, classic.fit(), held_out(classic.training)
    methods = work.methods_for(classic, [photo])

    full_size_note(photo)
    for method in methods:
        with st.container(horizontal=True):
            mask_buttons(photo, method.name, partial(method.full_mask, photo), ink)
    if labeled := next((one for one in training if one.drawing and one.photo == photo), None):
        name = file_name(photo, "painted", "mask.png")
        show.download("The sky you painted", lambda: _painted_mask(labeled), name)

    st.caption("The test photos of Evaluate, with their scores, and the classic method's words.")
    with st.container(horizontal=True):
        show.download(
            f"All {len(tests)} test results (zip)" if len(tests) != 1 else "The test result (zip)",
            lambda: all_results(methods, tests, ink),
            "sky.zip",
        )
        rows = [[plots.word_name(words, index), *word] for index, word in enumerate(words.words)]
        table = [["word", "red", "green", "blue"], *rows]
        show.download("Words (CSV)", lambda: exports.csv_table(table), "sky-words.csv")


def all_results(
    methods: Sequence[SkyMethod], tests: tuple[Labeled, ...], ink: Ink
) -> Iterator[tuple[str, bytes]]:
    """Each method's pictures for each photo, and a table of scores."""
    rows: list[list[object]] = [["photo", "method", "share of sky", "IoU"]]
    for done, one in enumerate(tests):
        report_progress(done / len(tests))
        full = one.photo.full()
        truth = _full_mask(one, full)
        for method in methods:
            mask = method.full_mask(one.photo, full)
            yield from mask_files(one.photo, method.name, full, mask, ink)
            score = "" if truth is None else round(overlap([mask], [truth]).iou, 4)
            rows.append([one.photo.name, method.name, round(mask.mean(), 4), score])
    yield "scores.csv", exports.csv_table(rows)


def _full_mask(one: Labeled, full: Image) -> Mask | None:
    return sky.read_labels(one.mask.data, full, name=one.mask.name) if one.mask else None


def _painted_mask(labeled: Labeled) -> bytes:
    full = labeled.photo.full()
    is_sky, _ = painted(labeled, full.shape, _full_mask(labeled, full))
    return exports.png(is_sky)
