"""The one photo picker: a sample, an upload or the camera. The choice follows the visitor."""

from collections.abc import Mapping
from dataclasses import dataclass

import streamlit as st

from visrec.data.arrays import Image, Mask
from visrec.data.bundled import SAMPLES
from visrec.data.files import MEGABYTE
from visrec.data.images import Picture, read_image, read_mask, read_picture
from visrec.errors import InputError
from visrec.ui.kit import settings
from visrec.ui.kit.page import show_error
from visrec.ui.kit.show import SCREEN_SIDE
from visrec.ui.pickers.files import File, camera, shared_file, uploader
from visrec.ui.server.cache import cached, in_turn

MAX_PHOTOS = 100
MAX_MEGABYTES_IN_ALL = 300


@dataclass(frozen=True)
class Photo(File):
    """A picture file. Pass it to cached functions as it is: its digest is already known."""

    @classmethod
    def of(cls, file: File) -> "Photo":
        return cls(file.name, file.data, file.shared)

    @property
    def pixels(self) -> Image:
        """The screen-sized copy, for sliders."""
        return _screen_copy(self).pixels

    @property
    def opaque(self) -> Mask | None:
        """Where the screen-sized copy is not transparent, or None if nothing is."""
        return _screen_copy(self).opaque

    @property
    def size(self) -> tuple[int, int]:
        """The full width and height."""
        return _screen_copy(self).size

    def full(self) -> Image:
        """Every pixel, for downloads. Decoded on each call and never kept."""
        return read_image(self.data, name=self.name)


@cached("Reading the photo")
def _screen_copy(photo: Photo) -> Picture:
    return in_turn(read_picture, photo.data, photo.name, SCREEN_SIDE)


@cached("Reading the mask")
def mask_of(photo: Photo, mask: File) -> Mask:
    """A black-and-white mask file, at the size of the photo's screen copy."""
    width, height = read_picture(mask.data, mask.name, max_side=1).size
    if (width, height) != photo.size:
        raise InputError(
            f"{mask.name} is {width} × {height}, but {photo.name} is {photo.size[0]} × "
            f"{photo.size[1]}. Make the mask on a copy of the photo, without cropping or resizing."
        )
    return read_mask(mask.data, mask.name, SCREEN_SIDE)


@cached("Reading the photo")
def sample_photo(path: str) -> Photo:
    """A bundled photo, by its path in the samples."""
    return Photo.of(shared_file(SAMPLES / path))


def own_photos() -> list[Photo]:
    """Every photo that this visitor has added, on any page."""
    return list(_album().values())


def add_photo(file: File) -> None:
    """Put a photo in the visitor's album and choose it. Call it before `pick_photo`."""
    st.session_state["chosen photo"] = _admit(Photo.of(file), _album())


def pick_photo(samples: Mapping[str, str | Photo], label: str = "Photo") -> Photo:
    """Draw the picker. `samples` maps titles to paths in the samples, the default first."""
    album = _album()
    _check_new_photos()
    chosen = st.session_state.get("chosen photo")
    title = settings.source_menu(
        label, [*samples], [*album], chosen, key="photo", on_choose=_choose
    )

    with st.container(horizontal=True, gap="xsmall", key="photo-sources"):
        uploader("Upload photos", "photos", _add, label_visibility="collapsed", width="stretch")
        if st.button("Camera", icon=":material/photo_camera:", width="stretch"):
            _booth()
    for refusal in st.session_state.get("refused photos", []):
        show_error(refusal)

    if title in album:
        st.button(
            "Remove this photo",
            icon=":material/close:",
            type="tertiary",
            on_click=_remove,
            args=[title],
        )
        return album[title]
    sample = samples[title]
    return sample_photo(sample) if isinstance(sample, str) else sample


def _album() -> dict[str, Photo]:
    return st.session_state.setdefault("album", {})


def _remove(title: str) -> None:
    _album().pop(title, None)


def _choose(title: str) -> None:
    st.session_state["chosen photo"] = title
    st.session_state["refused photos"] = []


def _add(files: list[File]) -> None:
    st.session_state.setdefault("new photos", []).extend(map(Photo.of, files))
    st.session_state["refused photos"] = []


@st.dialog("Take a photo")
def _booth() -> None:
    camera("photo camera", _add)
    if st.session_state.get("new photos"):
        st.rerun()


def _check_new_photos() -> None:
    """Move readable uploads to the album. One at a time, since a rerun can interrupt this."""
    waiting = st.session_state.get("new photos", [])
    while waiting:
        try:
            add_photo(waiting[0])
        except InputError as error:
            st.session_state["refused photos"].append(str(error))
        waiting.pop(0)


def _admit(photo: Photo, album: dict[str, Photo]) -> str:
    title, copy = f"Yours: {photo.name}", 1
    while title in album and album[title] != photo:  # phones call every new shot image.jpg
        copy += 1
        title = f"Yours: {photo.name} ({copy})"
    held = sum(len(other.data) for other in album.values()) + len(photo.data)
    if title not in album and (len(album) >= MAX_PHOTOS or held > MAX_MEGABYTES_IN_ALL * MEGABYTE):
        raise InputError(
            f"{photo.name} does not fit: you can keep {MAX_PHOTOS} photos and "
            f"{MAX_MEGABYTES_IN_ALL} MB here. Remove some first."
        )
    _screen_copy(photo)
    album[title] = photo
    return title
