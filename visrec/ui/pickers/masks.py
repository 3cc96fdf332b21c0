"""The mask files that go with photos: a visitor's own, and those bundled with samples."""

import streamlit as st

from visrec.data.bundled import SAMPLES
from visrec.ui.kit.text import plain
from visrec.ui.pickers.files import File, shared_file
from visrec.ui.pickers.photos import Photo


def uploaded_masks(shelf: str) -> dict[object, File]:
    """This visitor's masks of one kind, by their photo's digest."""
    return st.session_state.setdefault(f"{shelf} masks", {})


def bundled_mask(folder: str, photo: Photo) -> File | None:
    """A sample's model-labelled mask, if this folder of the samples has one."""
    if photo.shared and (path := SAMPLES / folder / "masks" / f"{photo.stem}.png").exists():
        return shared_file(path)
    return None


def remove_button(shelf: str, photo: Photo, place: str = "") -> None:
    """Offer to remove the photo's uploaded mask. Each `place` on a page has its own button."""
    masks = uploaded_masks(shelf)

    def remove() -> None:
        masks.pop(photo.digest, None)

    if photo.digest in masks:
        st.button(
            f"Remove {plain(masks[photo.digest].name)}",
            key=f"remove {shelf} mask {place}",
            icon=":material/close:",
            type="tertiary",
            on_click=remove,
        )
