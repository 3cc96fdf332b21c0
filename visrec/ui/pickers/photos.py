"""The one photo picker: a sample, an upload or the camera. The choice follows the visitor."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from pathlib import PurePosixPath

import streamlit as st

from visrec.classroom.posts import SharedPicture
from visrec.data.arrays import Image, Mask
from visrec.data.bundled import SAMPLES
from visrec.data.collection.files import open_files
from visrec.data.files import MEGABYTE
from visrec.data.images import Picture, read_image, read_mask, read_picture
from visrec.errors import InputError
from visrec.ui.kit import settings, together
from visrec.ui.kit.messages import show_refusals
from visrec.ui.kit.show import SCREEN_SIDE
from visrec.ui.pickers.album import MAX_MEGABYTES, MAX_PHOTOS, album
from visrec.ui.pickers.camera import camera_button
from visrec.ui.pickers.files import remove_button, shared_file, uploader
from visrec.ui.pickers.from_class import borrow_file, wall_photos
from visrec.ui.server import workspace
from visrec.ui.server.cache import cached, with_room
from visrec.ui.server.lending import room
from visrec.ui.server.uploads import Destination, File, destination, refusing


@dataclass(frozen=True)
class Photo(File):
    """A picture file. Pass it to cached functions as it is: its digest is already known."""

    @classmethod
    def of(cls, file: File) -> "Photo":
        if isinstance(file, cls):
            return file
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


class WallPhoto(Photo):
    is_lent = True


@cached("Reading the photo")
def _screen_copy(photo: Photo) -> Picture:
    return with_room(read_picture, photo.data, photo.name, SCREEN_SIDE)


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
    return [Photo.of(file) for file in album().photos.values()]


def painted_wall_photos() -> list[Photo]:
    """The class's pictures that this visitor has painted on. Call it from a page."""
    painted = {name for _, (name, _) in album().strokes}
    posts = [post for post in room.accepted(SharedPicture) if post.file_name in painted]
    return [WallPhoto(*borrow_file(post.number)) for post in posts]


def pictures_in(files: list[File], folder: str = "") -> list[Photo]:
    """In a receiver: the readable pictures among files and zips. See `unzipped` for `folder`."""
    given, readable = [], []
    for file in files:
        with refusing():
            given += unzipped(file, folder) if file.data.startswith(b"PK") else [Photo.of(file)]
    for photo in given:
        with refusing():
            _screen_copy(photo)
            readable.append(photo)
    return readable


def unzipped(archive: File, folder: str) -> list[Photo]:
    """A zip's pictures: those under a folder of this name if it has any, or else all."""
    with open_files({f"{archive.stem}.zip": archive.data}) as files:
        pictures = {PurePosixPath(name): file for name, file in files.items() if file.is_picture}
        paths = [path for path in pictures if folder in map(str.lower, path.parent.parts)]
        paths = paths or list(pictures)
        megabytes = sum(pictures[path].size for path in paths) / MEGABYTE
        if not 0 < len(paths) <= MAX_PHOTOS or megabytes > MAX_MEGABYTES:
            raise InputError(
                f"{archive.name} holds {len(paths):,} pictures, {megabytes:,.0f} MB in all. Give a "
                f"zip of 1 to {MAX_PHOTOS} pictures and up to {MAX_MEGABYTES} MB."
            )
        return [Photo(path.name, pictures[path].read(), archive.shared) for path in paths]


def add_photos(files: list[File]) -> None:
    """Put the readable ones in the visitor's album, and choose the last."""
    for photo in pictures_in(files):
        with refusing():
            workspace.current().choose("photo", album().add(photo))


def pick_photo(
    samples: Mapping[str, str | Photo],
    label: str = "Photo",
    receive: Callable[[list[File]], None] = add_photos,
) -> Photo:
    """Draw the picker. `samples` maps titles to paths in the samples, the default first."""
    own, to = album().photos, destination(receive)
    wall = wall_photos()
    title = settings.menu(label, [*samples, *own, *wall], key="photo", own=own)
    sources(to, title)

    if title in own:
        icon, remove = ":material/close:", album().remove
        st.button("Remove this photo", icon=icon, type="tertiary", on_click=remove, args=[title])
        together.note_photo(own[title])
        return Photo.of(own[title])
    if title in wall:
        return WallPhoto(*borrow_file(wall[title]))
    sample = samples[title]
    return sample_photo(sample) if isinstance(sample, str) else sample


def sources(to: Destination, chosen: str) -> None:
    """Upload and Camera. On a phone they go to the top of the page."""
    with st.container(horizontal=True, gap="xsmall", key="sources"):
        uploader("Upload photos", to, button="Upload")
        camera_button(to, chosen)
    show_refusals(to)


def own_mask(purpose: str, photo: File) -> File | None:
    return album().masks.get((purpose, photo.digest))


def bundled_mask(folder: str, photo: File) -> File | None:
    """A sample's model-labelled mask, if this folder of the samples has one."""
    if photo.shared and (path := SAMPLES / folder / "masks" / f"{photo.stem}.png").exists():
        return shared_file(path)
    return None


def offer_removal(purpose: str, photo: File, place: str) -> None:
    """Offer to remove the photo's uploaded mask. Each `place` on a page has its own button."""
    if mask := own_mask(purpose, photo):
        remove_button(f"Remove {mask.name}", album().masks, (purpose, photo.digest), place=place)
