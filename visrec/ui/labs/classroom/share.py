"""The Share tab: send a photo to the class, and withdraw what was sent."""

import streamlit as st

from visrec.classroom.posts import Contestant, Participant, Post, SharedPicture
from visrec.classroom.room import PICTURES_EACH
from visrec.ui.kit import settings, together
from visrec.ui.kit.messages import show_refusals
from visrec.ui.kit.paging import one_page
from visrec.ui.kit.sharing import share_form
from visrec.ui.kit.text import plain
from visrec.ui.labs.classroom.look import act, private_picture
from visrec.ui.pickers.album import album
from visrec.ui.pickers.files import uploader
from visrec.ui.pickers.photos import add_photos
from visrec.ui.server.lending import room
from visrec.ui.server.uploads import destination

BADGES = {
    "waiting": ":orange-badge[Waiting for the teacher]",
    "accepted": ":blue-badge[Everyone sees it]",
    "held back": ":gray-badge[Held back for the face-off]",
}


def share(member: Participant) -> None:
    together.watch(lambda: [(post.number, post.state) for post in room.sent_by(member, Post)])
    left, right = st.columns([2, 3], gap="large")
    with left:
        _choose_and_share()
    with right:
        sent = room.sent_by(member, SharedPicture)
        if member.is_teacher:  # this tab may be projected
            sent = [post for post in sent if post.state != "held back"]
        limit = "" if member.is_teacher else f" of {PICTURES_EACH}"
        st.subheader(f"You have shared {len(sent)}{limit}", anchor=False)
        st.caption(
            "Withdrawing a picture takes it off the wall and out of every model. "
            "One that the teacher declines is deleted, and leaves this list."
        )
        grid = st.grid(4, min_column_width=160)
        for post in one_page(sent[::-1], PICTURES_EACH, key="sent"):
            with grid.container(border=True, gap="xxsmall"):
                private_picture(post)
                st.markdown(f"**{plain(post.name or post.result)}**  \n{BADGES[post.state]}")
                _withdraw_button(member, post)


def own_entries(member: Participant) -> None:
    for entry in room.sent_by(member, Contestant):
        with st.container(horizontal=True, vertical_alignment="center", border=True):
            words = f"**{plain(entry.name)}**: {plain(entry.description)} {BADGES[entry.state]}"
            st.markdown(words, width="stretch")
            _withdraw_button(member, entry)


def _choose_and_share() -> None:
    own, to, words = album().photos, destination(add_photos), "Take or choose a photo"
    with (row := st.container(horizontal=True, key="sources-to-share" if own else "first-photo")):
        uploader(words, to, button="Another photo" if own else words, icon="add_a_photo")
    show_refusals(to)
    if not own:
        st.caption("It stays yours alone until you press Share. Let the thing fill the picture.")
        return
    with row:
        title = settings.menu("Photo", [*own], key="photo", own=own, label_visibility="collapsed")
    share_form(own[title])


def _withdraw_button(member: Participant, post: Post) -> None:
    st.button(
        "Withdraw",
        f"withdraw {post.number}",
        on_click=act,
        args=[room.remove, member, post.number],
        icon=":material/undo:",
        type="tertiary",
    )
