"""The Face-off tab: the leaderboard, and each entry's confusion matrix. It shows no picture."""

from html import escape

import streamlit as st

from visrec.classroom.posts import Contestant, Participant, Post, Screen
from visrec.data.collection.items import Collection
from visrec.plots.confusion import confusion_figure
from visrec.plots.style import RUNGS
from visrec.ui.kit import address, settings, show, together
from visrec.ui.kit.text import plain
from visrec.ui.labs.classroom import work
from visrec.ui.labs.classroom.look import board, counted
from visrec.ui.labs.classroom.share import own_entries
from visrec.ui.labs.classroom.wall import waiting_button
from visrec.ui.pickers.from_class import OUR_CLASS
from visrec.ui.server.lending import room

HOW = (
    "Tune the classic method in Objects, and enter it from there. It learns from the wall, and is "
    "scored on pictures that the teacher holds back."
)


def face_off(member: Participant) -> None:
    def waiting() -> int:
        return len(room.waiting(member, Contestant)) if member.is_teacher else 0

    def news() -> object:
        posts = [*room.accepted(Post), *room.for_scoring(), *room.sent_by(member, Contestant)]
        return waiting(), [post.number for post in posts]

    together.watch(news)
    train, test = work.sides()
    entries = room.accepted(Contestant)
    words, buttons = st.container(key="how").columns(
        [3, 2], gap="large", vertical_alignment="center"
    )
    words.markdown(HOW)
    with buttons.container(horizontal=True):
        waiting_button(waiting())
        link = {"objects-set": OUR_CLASS} if train else {}
        if st.button("Open Objects", icon=":material/arrow_forward:"):
            together.go_to(Screen("objects", link, {}))
    if len(train.classes) < 2 or not test:
        _what_is_missing(train, test, len(entries))
    else:
        _standings(work.leaderboard(entries, train, test), train, len(entries))
    own_entries(member)


def _what_is_missing(train: Collection, test: Collection, entries: int) -> None:
    steps = {
        "Pictures of at least two things on the wall": len(train.classes) >= 2,
        "Pictures that the teacher holds back, under Review": bool(test),
        f"Entries that the teacher accepts: {entries} so far": bool(entries),
    }
    with st.container(border=True):
        st.subheader("The face-off starts once it has", anchor=False, icon=":material/trophy:")
        for words, is_done in steps.items():
            st.markdown(f":material/{'check_circle' if is_done else 'circle'}: {words}")


def _standings(rows: list[work.Standing], train: Collection, entries: int) -> None:
    if not rows:
        st.info("No method can learn from these pictures yet. The wall needs more.")
        return
    by_key = {row.key: row for row in rows}
    leader = next((row for row in rows if row.place), rows[0])
    if (picked := st.session_state.get("leaderboard", {}).get("picked")) in by_key:
        address.ask_for("entry", picked)
    chosen = by_key[settings.one_of("entry", [*by_key], leader.key, lambda key: key)]
    left, right = st.columns([3, 2], gap="large")
    with left:
        board("leaderboard", "leaderboard", {row.key: _card(row) for row in rows}, chosen.key)
        if unfit := entries - sum(bool(row.place) for row in rows):
            st.caption(
                f"{counted(unfit, 'entry', 'entries')} could not learn from so few pictures."
            )
    with right:
        found = chosen.evaluation
        st.subheader(f"{plain(chosen.name)}: {found.right} of {len(found)} right", anchor=False)
        st.caption(plain(chosen.description))
        alt = "Confusion matrix of the chosen entry"
        show.chart(show.drawn(confusion_figure, found), key="face-off", alt=alt)
        low, high = found.interval
        st.caption(
            f"Each row is a true label, and each column an answer. It learned from "
            f"{counted(len(train), 'picture')}. With {len(found)} to test on, its true accuracy "
            f"may lie anywhere from {low:.0%} to {high:.0%} (95% interval). To reject is right "
            "only for a thing that is not on the wall."
        )


def _card(row: work.Standing) -> str:
    found = row.evaluation
    mark = f'<i class="place-{row.place}">{row.place}</i>' if row.place else "<i>to beat</i>"
    color = "" if row.place else f"--color: {RUNGS[row.name]}"
    return (
        f'<span class="row {"" if row.place else "rung"}" '
        f'style="--share: {found.accuracy:.1%}; {color}">{mark}'
        f"<span><b>{escape(row.name)}</b><small>{escape(row.description)}</small></span>"
        f"<span><b>{found.accuracy:.0%}</b><small>{found.right} of {len(found)}</small></span>"
        "</span>"
    )
