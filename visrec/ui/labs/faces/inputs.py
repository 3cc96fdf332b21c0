"""What the face labs take in: a set of faces, and one face from the set or from a photo."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial

import numpy as np
import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from visrec import faces, read_collection
from visrec.data.arrays import Corners, Image, as_gray
from visrec.data.bundled import SAMPLES
from visrec.data.collection.items import Collection
from visrec.data.images import read_picture
from visrec.errors import InputError
from visrec.faces.eigenfaces import mean_face, usual_shape
from visrec.faces.face_sets import crop_collection, face_item, first_of_each
from visrec.faces.finder.boxes import area, rescaled
from visrec.faces.framing import Framing
from visrec.faces.refined.alignment import largest_faces
from visrec.faces.refined.similarity import FaceSteps
from visrec.ui.kit import address, dialogs, page, settings
from visrec.ui.kit.training import Departure, chosen_set
from visrec.ui.labs.faces.plots import RANK_LABEL
from visrec.ui.labs.faces.work import Recognizer, face_space
from visrec.ui.pickers import query as query_picker
from visrec.ui.pickers.album import album
from visrec.ui.pickers.canvas import drag_box, read_box
from visrec.ui.pickers.collections import pick_collection
from visrec.ui.pickers.photos import Photo
from visrec.ui.server import workspace
from visrec.ui.server.cache import cached, report_progress, with_room
from visrec.ui.server.uploads import File, destination

PHOTOS = {
    "Astronaut": "people/astronaut.jpg",
    "Grace Hopper": "people/grace_hopper.jpg",
    "Collage of separate pictures": "people/collage.jpg",
}
SAMPLE_SET = "AT&T faces"
TELLING_FACE = "s03/06.png"  # of that set: few eigenfaces take it for someone else
NOTICE = "A teaching tool: do not use it to make decisions about people."
STEPS = {"align": "Align", "inner": "Inner face", "learned": "Learned similarity"}
GROUP_SIDE = 1800  # pixels of the copy in which small faces are found, and from which they are cut
SMALL_FACE = 120  # pixels of the screen copy

face_set = partial(chosen_set, "faces")
thinned = cached("Choosing the training faces")(first_of_each)


@dataclass(frozen=True)
class Portrait:
    """A photo, and the box around its face. With no box, the whole photo stands for the face."""

    photo: Photo
    box: Corners | None

    @classmethod
    def of(cls, photo: Photo, drawn: Corners | None = None) -> "Portrait":
        """With the visitor's box if they drew one, and else the largest face found."""
        return cls(photo, drawn or _found_box(photo))

    @cached("Finding the face")
    def has_face(self) -> bool:
        """A picture that is cropped too tightly for the finder may still be one."""
        if not self.box:
            return faces.has_face(self.photo.pixels)
        left, top, right, bottom = self.box
        return (
            self.box == _found_box(self.photo)
            or faces.has_face(self.photo.pixels[top:bottom, left:right])
            or self.box in every_face(self.photo)
        )


FaceQuery = Portrait | Collection
"""The one face that a lab is asked about: in a photo, or a collection of one picture."""


def lab(path: str) -> tuple[DeltaGenerator, DeltaGenerator]:
    """`page.lab`, with the notice that every face lab carries."""
    places = page.lab(path)
    st.caption(NOTICE)
    return places


def pick_faces() -> Collection:
    samples, nouns = {SAMPLE_SET: "faces"}, ("person", "people")
    return pick_collection("faces", samples, ["yale"], _cropped, "Faces", nouns=nouns)


def pick_training(collection: Collection) -> tuple[Collection, list[Departure]]:
    """Draw the choice of how many of each person's training pictures to use."""
    most = max(Counter(collection.train.labels).values(), default=1)
    counts = [str(count) for count in (*range(1, 11), 15, 20, 30, 50) if count < most]
    if not counts:
        address.forget("pictures")
        return collection.train, []
    count = settings.steps(
        "Training pictures per person",
        [*counts, "All"],
        "All",
        key="pictures",
        belongs_to=face_set(),
    )
    if count == "All":
        return collection.train, []
    undo = partial(workspace.current().choose, "pictures", "All")
    departure = Departure(f"Only the first {count} of each person.", "Use them all", undo)
    return thinned(collection.train, int(count)), [departure]


def pick_rank(train: Collection) -> int:
    """The r slider. It stays at 1 where there are no eigenfaces, so that the page can go on."""
    try:
        most = face_space(train).rank
    except InputError:
        most = 1
    return settings.slider(RANK_LABEL, 1, most, 40, key="r", belongs_to=face_set())


def pick_steps() -> tuple[FaceSteps, list[Departure]]:
    """A switch for each idea of the refined method. They follow the visitor from lab to lab."""
    with st.expander("Ideas of the refined method"):
        on = {
            key: settings.toggle(name, True, key=key, follows=True) for key, name in STEPS.items()
        }
    departures = [
        Departure(f"{name} is off.", f"Switch on: {name}", partial(address.forget, key))
        for key, name in STEPS.items()
        if not on[key]
    ]
    return FaceSteps(**on), departures


def pick_query(pictures: Collection, label: str, first: str = "") -> FaceQuery:
    """The query picker, with the face found in a photo and a way to fix its box."""
    query = query_picker.pick_query(pictures, PHOTOS, label, face_set(), first)
    if isinstance(query, Collection):
        return query
    box = album().boxes.get(("face asked about", query.digest))
    portrait = Portrait(query, box or next(iter(every_face(query)), None))
    if not portrait.box and not portrait.has_face():
        st.warning("No face was found, so the whole photo is used.", icon=":material/face:")
    fix_box_button(portrait, keep_box, query.digest)
    return portrait


def face_of(query: FaceQuery, recognizer: Recognizer) -> Collection:
    """The face as a collection of one, framed like those that the recognizer learned from."""
    if isinstance(query, Collection):
        return query
    return _framed(query, Recognizer(recognizer.train, file=recognizer.file))


def fix_box_button(portrait: Portrait, keep: Callable[..., None], owner: object) -> None:
    """A box that the visitor draws is passed to `keep(owner, size, files)`. See `read_box`."""
    pixels = portrait.photo.pixels
    size = pixels.shape[1], pixels.shape[0]
    to = destination(keep, owner, size)

    def draw() -> None:
        st.caption("Drag a box from hairline to chin. It is then framed like the training faces.")
        drag_box(pixels, portrait.box, size, to)

    label = "Fix the box" if portrait.box else "Draw the box"
    dialogs.button(
        label, "Where is the face?", draw, key=f"box {to}", icon=":material/crop:", type="tertiary"
    )


def keep_box(digest: tuple[str, str], size: tuple[int, int], files: list[File]) -> None:
    album().boxes["face asked about", digest] = read_box(files, size)


@cached("Finding the face")
def _found_box(photo: Photo) -> Corners | None:
    return next(iter(with_room(largest_faces, photo.pixels)), None)


@cached("Finding the faces")
def every_face(photo: Photo) -> list[Corners]:
    """Their boxes in the screen copy, the largest first."""
    gray = _larger_copy(photo)
    found = rescaled(with_room(faces.find, gray), gray.shape[::-1], photo.pixels.shape[1::-1])
    return sorted((box[:4] for box in found), key=lambda box: -area(np.array(box)))


@cached("Reading the photo")
def _larger_copy(photo: Photo) -> Image:
    return as_gray(with_room(read_picture, photo.data, photo.name, GROUP_SIDE).pixels)


@cached("Framing the face")
def _framed(portrait: Portrait, recognizer: Recognizer) -> Collection:
    photo, box = portrait.photo, portrait.box
    face = _larger_copy(photo) if box and box[3] - box[1] < SMALL_FACE else as_gray(photo.pixels)
    if box:
        zoom = len(face) / len(photo.pixels)
        face = Framing(recognizer.mean_face).crop(face, [zoom * edge for edge in box])
    shared = photo.shared and recognizer.train.shared and not recognizer.file
    return Collection((replace(face_item(photo.name, "", face), shared=shared),))


def _cropped(collection: Collection) -> Collection:
    return crop_collection(collection, _standard_face(), report_progress)


@cached("Reading the sample faces")
def _standard_face() -> Image:
    """The samples' mean face without its outer hair, so that little background gets into a crop."""
    images = read_collection(SAMPLES / "faces").train.images
    return mean_face(images, usual_shape(images))[14:, 4:-4]
