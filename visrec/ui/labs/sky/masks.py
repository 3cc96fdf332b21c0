"""Take in photos, masks and painted copies in any mix, and give each mask to its photo."""

import time
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import partial

import streamlit as st

from visrec.data.arrays import Image, resize
from visrec.data.catalog import DATASETS
from visrec.data.downloads import location
from visrec.errors import InputError
from visrec.sky.labels import is_mask, is_painted_copy, owner_of
from visrec.ui.kit.text import plain
from visrec.ui.labs.sky.work import FOLDER, read_labels, sky_photos_in
from visrec.ui.pickers.album import album, check_room
from visrec.ui.pickers.files import remove_button, uploader
from visrec.ui.pickers.photos import Photo, add_photos, own_photos, pictures_in, sample_photo
from visrec.ui.server import workspace
from visrec.ui.server.cache import cached
from visrec.ui.server.uploads import File, destination, post, refusing
from visrec.ui.server.workspace import Holding

TRAINING, TEST = "sky training", "sky test"
THUMBNAIL = 128  # pixels a side: enough to tell whose copy a picture is
HINT = (
    "A black-and-white mask with the sky in white, or a copy of the photo with the sky painted "
    "over in any one color. The photo may come with it. Name each of several masks after its "
    "photo: beach-mask.png for beach.jpg."
)


@dataclass
class MaskTray(workspace.Part):
    waiting: dict[tuple[str, str], Photo] = field(default_factory=dict)  # by purpose and name
    last_trained: float = 0  # when the newest training mask came

    def holdings(self) -> Iterator[Holding]:
        for entry, mask in self.waiting.items():
            yield Holding(mask.name, "mask with no photo", partial(self.waiting.pop, entry, None))


def tray() -> MaskTray:
    return workspace.current().part(MaskTray)


def course_photos() -> dict[str, Photo]:
    """The course's sky photos by title, once its zip has been downloaded."""
    archive = location(DATASETS["scenes"])
    return sky_photos_in(archive) if archive else {}


def homework_photos(sample: str = "") -> dict[str, Photo]:
    """The visitor's photos and the course's other ones by title, and the sample at this path."""
    photos = {title: Photo.of(file) for title, file in album().photos.items()}
    digests = {photo.digest for photo in photos.values()}
    photos |= {title: one for title, one in course_photos().items() if one.digest not in digests}
    return photos | ({"The sample in view": sample_photo(sample)} if sample else {})


def pick_masks(label: str, purpose: str, sample: str) -> None:
    """Draw an uploader, and ask about each mask that fits several photos."""
    uploader(label, destination(add_masks, purpose, sample), hint=HINT)
    for (its_purpose, name), mask in list(tray().waiting.items()):
        if its_purpose == purpose:
            st.warning(f"{plain(name)} is not in use yet. Which photo is it for?")
            photos = homework_photos(sample)
            titles = [title for title, photo in photos.items() if photo.size == mask.size]
            key = f"photo of {purpose} {name}"
            answer = partial(_answer, key, purpose, sample, mask)
            if titles:
                st.menu_button(
                    "Choose its photo", titles, key=key, format_func=plain, on_click=answer
                )
            remove_button(f"Remove {name}", tray().waiting, (purpose, name))


def add_sky_photos(files: list[File]) -> None:
    """Receive photos. A mask or painted copy of one of them trains."""
    _sort(TRAINING, "", pictures_in(files, FOLDER), expects_masks=False)


def add_masks(purpose: str, sample: str, files: list[File]) -> None:
    """Receive masks, perhaps with their photos. `sample` is the path of the one in view, if any."""
    _sort(purpose, sample, pictures_in(files, FOLDER), expects_masks=True)


def _sort(purpose: str, sample: str, new: list[Photo], *, expects_masks: bool) -> None:
    """Tell the masks from the photos by their content, and file both."""
    pool = [*homework_photos(sample).values(), *new]
    masks = [
        one
        for one in new
        if _is_label(one, pool) or (expects_masks and (len(new) == 1 or _is_mask(one)))
    ]
    photos = [one for one in new if one not in masks]
    for title, earlier in zip(list(album().photos), own_photos(), strict=True):
        if _is_label(earlier, photos):  # it came before its photo
            album().remove(title)
            masks.append(earlier)
    add_photos([*photos])
    if expects_masks and not masks and photos:
        raise InputError(
            "None of these is a mask or a painted copy of a photo here, so they were added as "
            "photos. Upload a mask or painted copy for one of them."
        )
    for mask in masks:
        with refusing():
            if owner := _owner(mask, list(homework_photos(sample).values()), photos):
                _give(purpose, owner, mask)
            else:
                check_room([*tray().waiting.values(), mask], mask)
                tray().waiting[purpose, mask.name] = mask


def _is_label(picture: Photo, photos: list[Photo]) -> bool:
    """Whether the picture is a mask that fits one of the photos, or a painted copy of one."""
    fitting = [one for one in photos if one.size == picture.size and not _is_mask(one)]
    return bool(fitting) and (_is_mask(picture) or any(_is_copy(picture, one) for one in fitting))


def _owner(mask: Photo, photos: list[Photo], came_with: list[Photo]) -> Photo | None:
    """The photo that a mask is named after, or the only one that fits. None if several do."""
    fitting = [one for one in photos if one.size == mask.size]
    originals = [one for one in fitting if _is_copy(mask, one)]
    for candidates in originals or fitting, originals or photos:
        if (index := owner_of(mask.name, [one.name for one in candidates])) is not None:
            return candidates[index]
    if not fitting:
        raise InputError(
            "{} is {} x {} pixels, and none of your photos is. Upload it together with its photo, "
            "and do not crop, turn or resize either.".format(mask.name, *mask.size)
        )
    first, *others = originals or [one for one in fitting if one in came_with] or fitting
    return None if others else first


def _give(purpose: str, photo: Photo, mask: Photo) -> None:
    read_labels(photo, mask)
    album().masks[purpose, photo.digest] = mask
    tray().waiting.pop((purpose, mask.name), None)
    if purpose == TRAINING:
        tray().last_trained = time.monotonic()


def _answer(key: str, purpose: str, sample: str, mask: Photo) -> None:
    post(destination(_give_to, purpose, sample, st.session_state[key]), [mask])


def _give_to(purpose: str, sample: str, title: str, files: list[File]) -> None:
    if photo := homework_photos(sample).get(title):
        _give(purpose, photo, Photo.of(files[0]))


def _is_copy(copy: Photo, photo: Photo) -> bool:
    return is_painted_copy(_thumbnail(copy), _thumbnail(photo))


@cached("Reading the photo")
def _is_mask(picture: Photo) -> bool:
    return is_mask(picture.pixels, picture.opaque)


@cached("Reading the photo")
def _thumbnail(photo: Photo) -> Image:
    return resize(photo.pixels, THUMBNAIL, THUMBNAIL)
