"""Add yourself: the visitor's own photos, under a name, as further training faces."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from functools import partial
from secrets import token_hex

import streamlit as st

from visrec.data.arrays import Corners
from visrec.data.collection.items import Collection
from visrec.faces.eigenfaces import MAX_SIDE
from visrec.plots.gallery import Tile, gallery
from visrec.ui.kit.text import plain
from visrec.ui.kit.training import Departure, listed
from visrec.ui.labs.faces.inputs import FaceQuery, Portrait, face_of, fix_box_button
from visrec.ui.labs.faces.work import Recognizer
from visrec.ui.pickers.album import check_room
from visrec.ui.pickers.canvas import read_box
from visrec.ui.pickers.files import camera, remove_button, size_in_words, uploader
from visrec.ui.pickers.photos import Photo
from visrec.ui.server import workspace
from visrec.ui.server.uploads import File, destination, post, refusing
from visrec.ui.server.workspace import Holding

UNNAMED = "You"
MAX_NAME = 60
SMALLEST_FACE = 16  # pixels on a side


@dataclass
class AddedFace:
    name: str
    photo: Photo
    drawn: Corners | None = None

    @property
    def portrait(self) -> Portrait:
        return Portrait.of(self.photo, self.drawn)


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
            name = added.name
            items.append(replace(face.items[0], label=spelling.setdefault(name.casefold(), name)))
    if items:
        train = train.with_items([*train.items, *items])
    return train


def departures() -> list[Departure]:
    """Who was added, and the way to take them all out."""
    names = listed(dict.fromkeys(face.name for face in _added().values()))
    return [Departure(f"You added {names}.", "Remove those added", _added().clear)] if names else []


def add_yourself(train: Collection, query: FaceQuery) -> None:
    """Draw the ways to add photos, and a card for each. `train` is without the added faces."""
    left, right = st.columns([1, 2], gap="medium")
    with left:
        st.markdown(
            "Add about five photos, with other expressions, places and light. Then choose "
            "**Photo** above and try a new one. Only this tab can reach your photos."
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
            st.button(label, icon=icon, on_click=_add_query, args=[query])
        if st.toggle("Use the camera", key="added camera"):
            camera(to, field="added-name")
    with right:
        if not _added():
            st.info("Nobody has been added yet.", icon=":material/person_add:")
            return
        grid = st.grid(5, min_column_width=140)
        for token, added in _added().items():
            with grid.container(border=True, gap="xxsmall"):
                _card(token, added, train)


def add_faces(files: list[File], name: str, drawn: Corners | None = None) -> None:
    """Keep photos of a person. One that they already have is not added twice."""
    name = " ".join(name.split())[:MAX_NAME] or UNNAMED
    for photo in map(Photo.of, files):
        with refusing():
            faces = _added().values()
            if not any((face.name, face.photo.data) == (name, photo.data) for face in faces):
                check_room([photo, *(face.photo for face in faces)], photo)
                Portrait.of(photo)  # refuses what is not a picture
                _added()[token_hex(8)] = AddedFace(name, photo, drawn)


def _add_query(query: Portrait) -> None:
    post(destination(add_faces), [query.photo], st.session_state["added-name"], query.box)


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
    """A small picture in which no face is found is taken to be a tight crop of one."""
    size = portrait.photo.size
    has_face = portrait.box or SMALLEST_FACE <= min(size) <= max(size) <= MAX_SIDE
    return face_of(portrait, Recognizer(train)) if has_face else None


def _added() -> dict[str, AddedFace]:
    return workspace.current().part(People).faces
