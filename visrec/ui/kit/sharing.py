"""The two ways in which anything leaves a workspace: sharing a picture, and entering settings."""

from functools import partial

import streamlit as st

from visrec.classroom import room as limits
from visrec.classroom.posts import MAX_NAME, CleanPicture, Contestant, Screen, SharedPicture
from visrec.data.order import class_order
from visrec.ui.kit import dialogs, show
from visrec.ui.kit.messages import reporting
from visrec.ui.kit.text import plain
from visrec.ui.server import lending
from visrec.ui.server.cache import cached, with_room
from visrec.ui.server.uploads import File
from visrec.ui.site import BY_PATH, CLASS

MAX_SUGGESTIONS = 12
WHO_SEES_A_PICTURE = (
    "**The teacher sees it first. If they accept it, everyone who can open this site sees it** "
    "and can use it in the labs. The teacher can download it, or hold it back to score the "
    "face-off. You can withdraw it on the Class page."
)
WHO_SEES_AN_ENTRY = (
    "**The teacher sees your nickname and settings first. If they accept them, everyone who can "
    "open this site sees them**, with their score. None of your pictures is sent."
)


@cached("Reading the photo")
def clean_copy(photo: File) -> CleanPicture:
    return with_room(CleanPicture.of, photo.data, photo.name)


def share_button(photo: File, screen: Screen, result: str) -> None:
    """Share the photo in a lab, with the lab's sliders and menus but nothing that was typed."""
    query = {key: text for key, text in screen.query.items() if key in screen.settings}
    words = ": ".join(filter(None, [BY_PATH[screen.path].title, result]))
    draw = partial(share_form, photo, screen._replace(query=query), words)
    dialogs.button("Share", "Share with the class", draw, key="share", icon=":material/groups:")


def share_form(photo: File, screen: Screen | None = None, result: str = "") -> None:
    """Show exactly what would be sent, say who will see it, and send it on a click."""
    picture, member = clean_copy(photo), lending.me()
    with st.container(key="to-share"):
        show.picture(picture.tile, alt="The picture to share")
    sent = lending.room.sent_by(member, SharedPicture)
    if any(post.picture.file == picture.file for post in sent):
        st.success("Shared. You can withdraw it on the Class page.", icon=":material/check:")
        return
    if result:
        st.caption(f"It goes with this lab's settings, and the words “{plain(result)}”.")
    accepted = lending.room.accepted(SharedPicture)
    if labels := class_order(post.name for post in accepted if post.name)[:MAX_SUGGESTIONS]:
        st.pills(
            "Labels that the class uses",
            labels,
            format_func=plain,
            key="known label",
            on_change=lambda: st.session_state.update(label=st.session_state["known label"] or ""),
        )
    st.session_state.setdefault("label", sent[-1].name if sent else "")
    with st.form("share", border=False, enter_to_submit=False), reporting():
        words = "Label: what does it show?" + " (optional)" * bool(result)
        label = st.text_input(words, max_chars=MAX_NAME, key="label", placeholder="Such as: mug")
        st.markdown(WHO_SEES_A_PICTURE)
        is_sent = st.form_submit_button("Share this picture", type="primary", width="stretch")
        st.caption(
            "A small copy is sent, without the file's name, date or place. "
            "Ask anyone who is in the picture first."
        )
        if is_sent:
            post = SharedPicture(name=label, picture=picture, screen=screen, result=result)
            lending.room.share(member, post)
            st.rerun()


def enter_button(settings: object, description: str) -> None:
    draw, words = partial(_enter_form, settings, description), "Enter the face-off"
    dialogs.button(words, words, draw, key="enter", icon=":material/trophy:")


def _enter_form(settings: object, description: str) -> None:
    member = lending.me()
    st.markdown(f"**Your classic settings:** {plain(description)}")
    sent = lending.room.sent_by(member, Contestant)
    if any(post.settings == settings for post in sent):
        st.success("Entered. Once the teacher accepts, it is scored.", icon=":material/check:")
        if st.button("See the leaderboard", icon=":material/trophy:"):
            dialogs.close()
            st.switch_page(CLASS.script, query_params={"tab": "Face-off"})
        return
    st.caption(
        "They will learn from the class's pictures, and be scored on pictures that the teacher "
        f"holds back. You can have {limits.ENTRIES_EACH} entries."
    )
    with st.form("enter", border=False):
        nickname = st.text_input("Nickname", sent[-1].name if sent else "", max_chars=MAX_NAME)
        st.markdown(WHO_SEES_AN_ENTRY)
        is_sent = st.form_submit_button("Enter these settings", type="primary", width="stretch")
    if is_sent:
        post = Contestant(name=nickname, settings=settings, description=description)
        lending.room.enter(member, post)
        st.rerun()
