"""A photo of several people: a name or "unknown" on every face, and any of them to add."""

import streamlit as st

from visrec.data.arrays import Corners
from visrec.data.collection.items import Collection
from visrec.ui.kit.text import plain
from visrec.ui.kit.training import listed
from visrec.ui.labs.faces import people
from visrec.ui.labs.faces.inputs import FaceQuery, Portrait, every_face, face_of, keep_box
from visrec.ui.labs.faces.work import Recognizer
from visrec.ui.pickers.canvas import click_box
from visrec.ui.pickers.photos import Photo
from visrec.ui.server.cache import cached
from visrec.ui.server.uploads import destination


def show_group(refined: Recognizer, query: FaceQuery) -> None:
    if not isinstance(query, Portrait) or len(every_face(query.photo)) < 2:
        return
    photo, names = query.photo, _names(refined, query.photo)
    known = [name for name in names.values() if name]
    left, right = st.columns([2, 1], gap="medium")
    with left:
        to = destination(keep_box, photo.digest, photo.pixels.shape[1::-1])
        click_box(photo.pixels, names, query.box, to)
    with right:
        named = f" ({plain(listed(known))})" if known else ""
        st.markdown(
            f"**{len(names)} faces:** {len(known)} named{named}, {len(names) - len(known)} unknown."
        )
        st.caption(
            f"{refined.title} answers; “?” is unknown. Click a face for its scores, or to add it."
        )
        with st.form("add a face", clear_on_submit=True, border=False):
            label, key = "Who is the chosen face?", "group-name"
            st.text_input(label, key=key, placeholder=people.UNNAMED, max_chars=people.MAX_NAME)
            st.form_submit_button(
                "Add this face",
                icon=":material/person_add:",
                on_click=people.add_query,
                args=(query, key),
            )


@cached("Naming the faces")
def _names(refined: Recognizer, photo: Photo) -> dict[Corners, str | None]:
    """By box, from left to right."""
    boxes = sorted(every_face(photo))
    crops = Collection(tuple(face_of(Portrait(photo, box), refined).items[0] for box in boxes))
    matches = refined.model().matches(refined.scores(crops))
    return {box: m.label if m.accepted else None for box, m in zip(boxes, matches, strict=True)}
