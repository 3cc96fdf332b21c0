"""Add yourself: the visitor's own photos, under a name, as further training faces."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from functools import partial
from secrets import token_hex

import numpy as np
import streamlit as st

from visrec.data.arrays import Corners
from visrec.data.collection.items import Collection
from visrec.faces.finder.boxes import HIT_OVERLAP, overlap
from visrec.plots.gallery import Tile, gallery
from visrec.ui.kit.text import plain
from visrec.ui.kit.training import Departure, listed
from visrec.ui.labs.faces.inputs import FaceQuery, Portrait, face_of, fix_box_button
from visrec.ui.labs.faces.work import Recognizer
from visrec.ui.pickers.album import check_room
from visrec.ui.pickers.camera import camera
from visrec.ui.pickers.canvas import read_box
from visrec.ui.pickers.files import remove_button, size_in_words, uploader
from visrec.ui.pickers.photos import Photo
from visrec.ui.server import workspace
from visrec.ui.server.uploads import File, destination, post, refusing
from visrec.ui.server.workspace import Holding

UNNAMED = "You"
MAX_NAME = 60


@dataclass
class AddedFace:
    name: str
    photo: Photo
    drawn: Corners | None = None

    @property
    def portrait(self) -> Portrait:
        return Portrait.of(self.photo, self.drawn)

    def repeats(self, other: "AddedFace") -> bool:
        """Whether both are one face of one photo, under one name."""
        if (self.name, self.photo.data) != (other.name, other.photo.data):
            return False
        boxes = [face.portrait.box or (0, 0, 1, 1) for face in (self, other)]
        return bool(overlap(np.array(boxes[0]), np.array(boxes[1:]))[0] >= HIT_OVERLAP)


@dataclass
class People(workspace.Part):
    faces: dict[str, AddedFace] = field(default_factory=dict)  # by token
    next_name: str = ""

    def holdings(self) -> Iterator[Holding]:
        for name in dict.fromkeys(face.name for face in self.faces.values()):
            photos: list[File] = [face.photo for face in self.faces.values() if face.name == name]
            detail = f"person, {len(photos)} added, {size_in_words(photos)}"
            yield Holding(name, detail, partial(self.remove, name))

    def remove(self, name: str) -> None:
        self.faces = {token: face for token, face in self.faces.items() if face.name != name}


def with_added(train: Collection) -> Collection:
    """The training faces and those that the visitor added, framed like them."""
    spelling = {name.casefold(): name for name in train.classes}
    items = []
    for added in _added().values():
        if face := _face(added.portrait, train):
            label = spelling.setdefault(added.name.casefold(), added.name)
            items.append(replace(face.items[0], label=label, shared=False))
    if items:
        train = train.with_items([*train.items, *items])
    return train


def departures() -> list[Departure]:
    """Who was added, and the way to take them all out."""
    used = [face.name for face in _added().values() if face.portrait.has_face()]
    names = listed(dict.fromkeys(used))
    return [Departure(f"You added {names}.", "Remove those added", _added().clear)] if names else []


def added_to(train: Collection) -> list[str]:
    """Those of its people whom the visitor added, or added to."""
    names = {face.name.casefold() for face in _added().values()}
    return [name for name in train.classes if name.casefold() in names]


def add_yourself(train: Collection, query: FaceQuery) -> None:
    """Draw the ways to add photos, and a card for each. `train` is without the added faces."""
    left, right = st.columns([1, 2], gap="medium")
    with left:
        st.markdown(
            "Add about five photos, with other expressions, places and light. Then choose "
            "**Photo** above and try a new one. Nobody else can see your photos."
        )
        people = workspace.current().part(People)
        people.next_name = st.text_input(
            "Name, for the photos added next",
            people.next_name,
            key="added-name",
            placeholder=UNNAMED,
            max_chars=MAX_NAME,
        )
        to = destination(add_faces)
        uploader("Photos of this person", to, field="added-name")
        if isinstance(query, Portrait):
            label, icon = f"Add {plain(query.photo.name)}", ":material/person_add:"
            st.button(label, icon=icon, on_click=add_query, args=[query, "added-name"])
        if st.toggle("Use the camera", key="added camera"):
            camera(to, field="added-name")
    with right:
        if not _added():
            st.info("Nobody has been added yet.", icon=":material/person_add:")
            return
        if unused := [
            each.photo.name for each in _added().values() if not each.portrait.has_face()
        ]:
            st.warning(
                f"Not added, as no face was found: {plain(listed(unused))}. Use a photo of a face "
                "turned to the camera, or draw a box around one that was missed.",
                icon=":material/face:",
            )
        grid = st.grid(5, min_column_width=140)
        for token, added in _added().items():
            with grid.container(border=True, gap="xxsmall"):
                _card(token, added, train)


def add_faces(files: list[File], name: str, drawn: Corners | None = None) -> None:
    """Keep photos of a person. One that they already have is not added twice."""
    name = " ".join(name.split())[:MAX_NAME] or UNNAMED
    for photo in map(Photo.of, files):
        with refusing():
            Portrait.of(photo, drawn)  # refuses what is not a picture
            new, faces = AddedFace(name, photo, drawn), _added().values()
            if not any(map(new.repeats, faces)):
                check_room(
                    [*{face.photo.digest: face.photo for face in [*faces, new]}.values()], photo
                )
                _added()[token_hex(8)] = new


def add_query(query: Portrait, name_field: str) -> None:
    """Add the face asked about, under the name that stands in the text field with this key."""
    post(destination(add_faces), [query.photo], st.session_state[name_field], query.box)


def _card(token: str, added: AddedFace, train: Collection) -> None:
    face = _face(added.portrait, train)
    picture = face.images[0] if face else added.photo.pixels
    st.html(gallery([[Tile(picture, added.name)]], card_width=100))
    if not face:
        st.caption(":orange[No face found: not used.]")
    fix_box_button(added.portrait, _keep_box, token)
    remove_button("Remove", _added(), token)


def _keep_box(token: str, size: tuple[int, int], files: list[File]) -> None:
    if added := _added().get(token):
        added.drawn = read_box(files, size)


def _face(portrait: Portrait, train: Collection) -> Collection | None:
    return face_of(portrait, Recognizer(train)) if portrait.has_face() else None


def _added() -> dict[str, AddedFace]:
    return workspace.current().part(People).faces
