"""What the classic model is fitted on: the UCI table, the user's table, or a photo and its mask."""

import re
from typing import Any

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from visrec.data.catalog import DATASETS
from visrec.data.downloads import location
from visrec.errors import InputError
from visrec.ui.kit import settings
from visrec.ui.kit.page import show_error
from visrec.ui.kit.text import plain
from visrec.ui.labs.skin.work import Training, fit_masked, fit_table, label_columns, textbook
from visrec.ui.pickers.album import album
from visrec.ui.pickers.files import pick_file, shared_file, uploader
from visrec.ui.pickers.photos import Photo, bundled_mask, offer_removal, own_mask, sample_photo
from visrec.ui.server.uploads import File, destination

LINE_UP = "people/line-up.webp"
SAMPLES = {
    "Astronaut": "people/astronaut.jpg",
    "Line-up": LINE_UP,
    "Grace Hopper": "people/grace_hopper.jpg",
    "Mariachi band": "people/mexico.webp",
    "Opera": "people/italy.webp",
}
UCI, TABLE, PHOTO = "UCI skin table", "My color table", "A photo and its mask"
DOWNLOADED = "UCI skin table, as downloaded"
AUTO, NO_LABELS = "Auto", "None: every row is skin"
SCALES = {AUTO: None, "0–255": 255, "0–1": 1}
UCI_FIRST_ROWS = b"74 85 123 1 73 84 122 1".split()  # it has no header, and its order is B G R


def pick_training(photo: Photo, messages: DeltaGenerator) -> Training:
    """Draw the choice. Until it gives a model, the textbook's stays, and `messages` says why."""
    download = location(DATASETS["skin"])
    sources = [UCI, DOWNLOADED, TABLE, PHOTO] if download else [UCI, TABLE, PHOTO]
    source = settings.menu("Train the classic model on", sources, key="fit-on")
    try:
        if source == DOWNLOADED and download:
            return _from_table(shared_file(download))
        if source == TABLE and (training := _pick_table()):
            return training
        if source == PHOTO and (training := _pick_masked_photo(photo)):
            return training
    except InputError as error:
        show_error(error, messages)
    return textbook()


def _pick_table() -> Training | None:
    if not (table := pick_file("Color table", "color table")):
        st.caption("Upload a table with one color in each row. Until then, the UCI table is used.")
        return None
    columns, its = label_columns(table), table.digest
    order = settings.choice("Channel order", [AUTO, "RGB", "BGR"], key="order", belongs_to=its)
    scale = settings.choice("Scale", list(SCALES), key="scale", belongs_to=its)
    label = skin = AUTO
    if columns:
        choices = [AUTO, *columns, NO_LABELS]
        label = settings.menu("Labels", choices, key="labels", own=columns, belongs_to=its)
    if values := columns.get(label):
        title, choices = "The label that means skin", [AUTO, *values]
        skin = settings.menu(title, choices, key="skin-label", own=values, belongs_to=(its, label))
    chosen = {"order": order, "label": label != NO_LABELS and label, "skin": skin}
    options: dict[str, Any] = {option: value for option, value in chosen.items() if value != AUTO}
    return _from_table(table, scale=SCALES[scale], **options)


def _from_table(file: File, order: str | None = None, **options: Any) -> Training:
    is_uci = re.findall(rb"\d+", file.data[:100])[: len(UCI_FIRST_ROWS)] == UCI_FIRST_ROWS
    training, reading = fit_table(file, order=order or ("BGR" if is_uci else None), **options)
    st.caption(f"Trained on its {training.space.count:,} skin rows. {plain(reading)}")
    return training


def _pick_masked_photo(photo: Photo) -> Training | None:
    """Fit on any photo that has a mask, so that others can be tried on that fit."""
    pick_mask(photo, "refit")
    own = {title: Photo.of(file) for title, file in album().photos.items()}
    photos = own | {title: sample_photo(path) for title, path in SAMPLES.items()}
    masks = {title: mask for title, each in photos.items() if (mask := true_mask(each))}
    title = settings.menu("Photo to train on", list(masks), key="fit-photo", own=own)
    training = fit_masked(photos[title], masks[title])
    st.caption(f"Trained on {plain(photos[title].name)}. Pick another photo above to try it.")
    return training


def true_mask(photo: Photo) -> File | None:
    return own_mask("true skin", photo) or bundled_mask("people", photo)


def pick_mask(photo: Photo, place: str) -> File | None:
    """Draw an uploader for the photo's mask. Each `place` on the page has its own."""
    to = destination(keep_mask, photo.digest)
    uploader("This photo's true mask: skin in white", to, takes="one")
    offer_removal("true skin", photo, place)
    return true_mask(photo)


def keep_mask(digest: tuple[str, str], files: list[File]) -> None:
    album().masks["true skin", digest] = files[0]
