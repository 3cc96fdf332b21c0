"""A photo's true skin mask: bundled with a sample, or uploaded. Refit and Evaluate share it."""

import streamlit as st

from visrec.data.bundled import SAMPLES
from visrec.ui.files import File, shared_file, uploader
from visrec.ui.photos import Photo
from visrec.ui.text import plain

LINE_UP = "people/line-up.webp"


def true_mask(photo: Photo) -> File | None:
    if photo.digest in _uploaded():
        return _uploaded()[photo.digest]
    if photo.shared and (bundled := SAMPLES / "people/masks" / f"{photo.stem}.png").exists():
        return shared_file(bundled)
    return None


def pick_mask(photo: Photo, place: str) -> File | None:
    """Draw an uploader for the photo's mask. Each `place` on the page has its own."""
    masks = _uploaded()

    def remove() -> None:
        masks.pop(photo.digest, None)

    uploader(
        "This photo's true mask: skin in white",
        f"skin mask for {place}",
        lambda files: masks.update({photo.digest: files[0]}),
        multiple=False,
    )
    if photo.digest in masks:
        st.button(
            f"Remove {plain(masks[photo.digest].name)}",
            key=f"remove skin mask for {place}",
            icon=":material/close:",
            type="tertiary",
            on_click=remove,
        )
    return true_mask(photo)


def _uploaded() -> dict[object, File]:
    return st.session_state.setdefault("skin masks", {})
