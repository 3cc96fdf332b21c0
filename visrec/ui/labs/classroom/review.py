"""The teacher's Review tab. The room itself refuses all of this to anyone else."""

from collections.abc import Callable, Sequence
from functools import partial

import streamlit as st

from visrec.classroom import room as limits
from visrec.classroom.posts import (
    MAX_NAME,
    CleanPicture,
    Contestant,
    Participant,
    Post,
    SharedPicture,
)
from visrec.errors import InputError
from visrec.ui.kit import show, together
from visrec.ui.kit.paging import one_page
from visrec.ui.kit.text import plain
from visrec.ui.labs.classroom.look import act, counted, private_picture
from visrec.ui.pickers.files import uploader
from visrec.ui.server import lending
from visrec.ui.server.cache import with_room
from visrec.ui.server.lending import room
from visrec.ui.server.uploads import File, destination, refusing

PAGE = 12


def review(teacher: Participant) -> None:
    def news() -> list[int]:
        posts = [*room.waiting(teacher, Post), *room.accepted(Post), *room.held_back(teacher)]
        return [post.number for post in posts]

    together.watch(news)
    st.caption(
        ":material/visibility_off: Only you can open this tab, and Follow me does not lead here. "
        "Mind the projector: it shows what you have not accepted yet."
    )
    _waiting_pictures(teacher)
    _waiting_entries(teacher)
    held, accepted = room.held_back(teacher), room.accepted(SharedPicture)
    entries = room.accepted(Contestant)
    _folded(f"Held back for the face-off ({len(held)})", "held", partial(_held, teacher, held))
    _folded(f"On the wall ({len(accepted)})", "shown", partial(_decided, teacher, accepted, "wall"))
    _folded(f"On the leaderboard ({len(entries)})", "entered", partial(_entered, teacher, entries))
    with st.container(horizontal=True, vertical_alignment="center"):
        if any(post.name for post in [*held, *accepted]):
            lending.borrow()
            show.download("Our class (zip)", partial(room.files, teacher), "our-class.zip")
        with st.popover("Clear the class", icon=":material/delete:"):
            st.markdown("This deletes every shared picture and entry, and all models of them.")
            st.button("Delete everything", type="primary", on_click=act, args=[room.clear, teacher])
        st.caption(
            f"The class can hold {limits.PICTURES_IN_ALL} pictures, {limits.PICTURES_EACH} from "
            "each student. It ends when the server stops.",
            width="stretch",
        )


def hold_back_own(files: list[File], label: str) -> None:
    """Take the teacher's own test pictures."""
    teacher = lending.me()
    if not teacher.is_teacher:
        raise InputError("Only the teacher can do that.")
    for file in files:
        with refusing():
            picture = with_room(CleanPicture.of, file.data, file.name)
            number = room.share(teacher, SharedPicture(name=label, picture=picture))
            room.hold_back(teacher, number)


def _waiting_pictures(teacher: Participant) -> None:
    waiting = room.waiting(teacher, SharedPicture)
    shown = waiting[:PAGE]

    def decide(change: Callable[..., None], posts: Sequence[SharedPicture]) -> None:
        for post in posts:
            act(change, teacher, post.number, st.session_state.get(f"label {post.number}"))

    with st.container(horizontal=True, vertical_alignment="center"):
        st.subheader(f"{counted(len(waiting), 'picture')} waiting", anchor=False, width="content")
        if len(shown) > 1:
            # The key names the pictures, so that a click cannot accept one that has just come in.
            key, words = f"accept {[post.number for post in shown]}", f"Accept these {len(shown)}"
            st.button(words, key, on_click=decide, args=[room.accept, shown])
            st.button("Decline them", f"not {key}", on_click=_remove, args=[teacher, shown])
    if shown:
        st.caption("Accept shows it to everyone. Hold back keeps it unseen, to score the face-off.")
    grid = st.grid(6, min_column_width=160)
    for post in shown:
        number = post.number
        with grid.container(border=True, gap="xsmall", key=f"waiting-{number}"):
            private_picture(post)
            st.text_input(
                "Label",
                post.name,
                MAX_NAME,
                f"label {number}",
                placeholder="No label",
                label_visibility="collapsed",
            )
            if post.result:
                st.caption(plain(post.result))
            accept = partial(decide, room.accept, [post])
            st.button(
                "Accept", f"accept {number}", on_click=accept, type="primary", width="stretch"
            )
            with st.container(horizontal=True, horizontal_alignment="distribute"):
                hold = partial(decide, room.hold_back, [post])
                st.button("Hold back", f"hold {number}", on_click=hold, type="tertiary")
                _remove_button("Decline", teacher, post)


def _waiting_entries(teacher: Participant) -> None:
    if not (waiting := room.waiting(teacher, Contestant)):
        return

    def accept(entries: Sequence[Contestant]) -> None:
        for entry in entries:
            act(room.accept, teacher, entry.number)

    with st.container(horizontal=True, vertical_alignment="center"):
        words = f"{counted(len(waiting), 'entry', 'entries')} waiting"
        st.subheader(words, anchor=False, width="content")
        if len(waiting) > 1:
            key = f"accept {[entry.number for entry in waiting]}"
            st.button(f"Accept these {len(waiting)} entries", key, on_click=accept, args=[waiting])
    for entry in waiting:
        with st.container(horizontal=True, vertical_alignment="center"):
            st.button("Accept", f"accept {entry.number}", on_click=accept, args=[[entry]])
            _remove_button("Decline", teacher, entry)
            st.markdown(f"**{plain(entry.name)}**: {plain(entry.description)}", width="stretch")


def _folded(title: str, key: str, draw: Callable[[], None]) -> None:
    """Its content is sent only while it is open. A switch outlasts a change of its count."""
    with st.container(border=True):
        if st.toggle(title, key=key):
            draw()


def _held(teacher: Participant, posts: list[SharedPicture]) -> None:
    st.caption(
        "Students see only how many of each label were right. Hold back what they send, or add "
        "your own. A label that is not on the wall tests whether an entry can say “unknown”."
    )
    with st.container(horizontal=True, vertical_alignment="bottom"):
        st.text_input("Label of your pictures", max_chars=MAX_NAME, key="held-label", width=240)
        uploader("Your own test pictures", destination(hold_back_own), field="held-label")
    _decided(teacher, posts, "held")


def _decided(teacher: Participant, posts: list[SharedPicture], key: str) -> None:
    grid = st.grid(6, min_column_width=150)
    for post in one_page(posts[::-1], PAGE, key=key):
        with grid.container(gap="xxsmall"):
            private_picture(post)
            with st.container(horizontal=True, vertical_alignment="center"):
                st.markdown(plain(post.name or post.result), width="stretch")
                _remove_button("Remove", teacher, post)


def _entered(teacher: Participant, entries: list[Contestant]) -> None:
    for entry in entries:
        with st.container(horizontal=True, vertical_alignment="center"):
            _remove_button("Remove", teacher, entry)
            st.markdown(f"**{plain(entry.name)}**: {plain(entry.description)}", width="stretch")


def _remove_button(words: str, teacher: Participant, post: Post) -> None:
    key = f"remove {post.number}"
    st.button(words, key, on_click=_remove, args=[teacher, [post]], type="tertiary")


def _remove(teacher: Participant, posts: Sequence[Post]) -> None:
    for post in posts:
        act(room.remove, teacher, post.number)
