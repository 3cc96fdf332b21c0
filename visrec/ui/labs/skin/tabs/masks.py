"""The Evaluate and Download tabs: masks scored against true ones, and saved at full size."""

from collections.abc import Iterator, Sequence
from functools import partial

import streamlit as st

from visrec import skin
from visrec.core.overlap import overlap
from visrec.data import exports
from visrec.data.arrays import resize
from visrec.errors import InputError
from visrec.plots import layers
from visrec.plots.layers import Layer
from visrec.plots.overlays import HIGHLIGHT, inked
from visrec.plots.style import BLUE, ORANGE, PINK, rgb
from visrec.ui.kit import settings, show, viewer
from visrec.ui.kit.page import reporting
from visrec.ui.kit.photo_downloads import file_name, full_size_note, mask_buttons, mask_files
from visrec.ui.labs.skin import views
from visrec.ui.labs.skin.inputs import LINE_UP, pick_mask, true_mask
from visrec.ui.labs.skin.work import ClassicSkin, SkinMethod, with_network
from visrec.ui.pickers.photos import Photo, mask_of, own_photos, sample_photo
from visrec.ui.server.cache import cached, report_progress
from visrec.ui.server.uploads import File


def evaluate(methods: Sequence[SkinMethod], photo: Photo) -> None:
    """Score this photo if it has a mask, and the line-up if that leaves no unseen photo."""
    words, upload = st.columns([2, 1], gap="medium")
    words.markdown(
        "**Precision** is the share of marked pixels that are skin, and **recall** the share of "
        "skin that is marked. **F1** is their harmonic mean, so it is high only if both are. In "
        "the pictures, blue is skin found, orange is skin missed, and pink is marked but not skin."
    )
    with upload:
        mask = pick_mask(photo, "evaluate")
    if mask:
        with reporting():
            _scores(methods, photo, mask, "chosen")

    line_up = sample_photo(LINE_UP)
    is_unseen = mask and not any(_was_fitted_on(method, photo) for method in methods)
    if not is_unseen and photo != line_up and (line_up_mask := true_mask(line_up)):
        reason = "The classic model has seen this photo" if mask else "This photo has no mask yet"
        st.markdown(f"{reason}, so here is the line-up sample.")
        _scores(with_network(methods[:2], line_up), line_up, line_up_mask, "line-up")


def _scores(methods: Sequence[SkinMethod], photo: Photo, mask: File, place: str) -> None:
    mask_of(photo, mask)  # a bad mask gets one message, not one a method
    for cell, method in zip(show.row(len(methods), min_width=300), methods, strict=True):
        with cell, reporting():
            key = f"{place}-{method.name.lower()}"
            scores, *errors = _compare(views.at_any_stop(method), photo, mask)
            viewer.view(scores, key=f"{key}-scores")
            if _was_fitted_on(method, photo):
                st.warning("The model learned from this very photo, so these figures flatter it.")
            viewer.view(*errors, key=key, alt=f"{method.name}: skin found, missed and mistaken")
            settings.again(scores["dials"][0], key)
    if mask.shared:
        st.caption(
            "The line-up's mask is model-labelled: an AI model drew it. No shipped model learned "
            "from it."
        )


def _was_fitted_on(method: SkinMethod, photo: Photo) -> bool:
    teacher = method.training.photo if isinstance(method, ClassicSkin) else None
    return teacher is not None and teacher.data == photo.data


@cached("Scoring")
def _compare(method: SkinMethod, photo: Photo, mask: File) -> list[Layer]:
    """The scores, and then the layers of a picture of the errors."""
    found = views.marks(method, photo, views.VIEW_SIDE)
    truth = resize(mask_of(photo, mask), *found.levels.shape)
    scores = (
        layers.large(f"{score.f1:.2f}", f"{method.name} F1")
        + f"Precision <b>{score.precision:.2f}</b>, recall <b>{score.recall:.2f}</b>"
        for score in (overlap([each], [truth]) for each in found.masks())
    )
    return [
        layers.frames(found.dial, scores),
        layers.picture(inked(views.small(photo, views.VIEW_SIDE), {ORANGE: truth}, 1)),
        found.tint(rgb(BLUE), within=truth),
        found.tint(rgb(PINK), within=~truth),
    ]


def downloads(methods: Sequence[SkinMethod], photo: Photo, opacity: float) -> None:
    full_size_note(photo)
    for method in methods:
        with st.container(horizontal=True), reporting():
            # A method that refuses the photo says so in place of its buttons.
            views.marks(views.at_any_stop(method), photo, views.VIEW_SIDE)
            mask_buttons(photo, method.name, partial(method.full_mask, photo), (HIGHLIGHT, opacity))
            if isinstance(method, ClassicSkin):
                make_csv = partial(_matrices_csv, method.training.space)
                show.download("Matrices (CSV)", make_csv, "skin-matrices.csv")
    if len(photos := own_photos()) > 1:
        show.download(
            f"All {len(photos)} of your photos (zip)",
            lambda: all_files(methods, photos, opacity),
            "skin.zip",
        )
    else:
        st.caption("Upload several photos to get all their results in one zip.")


def all_files(
    methods: Sequence[SkinMethod], photos: Sequence[Photo], opacity: float
) -> Iterator[tuple[str, bytes]]:
    """Every result. Where a method refuses a photo, a text file says why."""
    for done, photo in enumerate(photos):
        report_progress(done / len(photos))
        full = photo.full()
        for method in methods:
            try:
                mask = method.full_mask(photo, full)
            except InputError as error:
                yield file_name(photo, method.name, "skipped.txt"), str(error).encode()
            else:
                yield from mask_files(photo, method.name, full, mask, (HIGHLIGHT, opacity))


def _matrices_csv(space: skin.Colorspace) -> bytes:
    return exports.csv_table(
        [
            ["mean", *space.mean],
            *(["C", *row] for row in space.gram),
            ["eigenvalues", *space.eigenvalues],
            ["variance explained", *space.variance_explained],
            *(["T", *row] for row in space.transform),
        ]
    )
