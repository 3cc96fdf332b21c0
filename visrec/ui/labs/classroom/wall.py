"""The Wall tab: every accepted picture, for the projector. A click opens one in a lab."""

from collections import Counter
from html import escape

import streamlit as st

from visrec.classroom.posts import Participant, Post, Screen, SharedPicture
from visrec.data import exports
from visrec.data.order import class_order
from visrec.plots.style import PALETTE
from visrec.ui.kit import settings, together
from visrec.ui.labs.classroom.look import board, counted, invitation
from visrec.ui.pickers.from_class import OUR_CLASS, wall_title
from visrec.ui.pickers.query import PHOTO
from visrec.ui.server.lending import room
from visrec.ui.site import BY_PATH

ITS_LAB = "Its own lab"
WITH_PHOTOS = "objects", "scenes", "skin", "sky", "find-faces", "eigenfaces", "recognize", "verify"
MAX_TALLIES = 8


def wall(member: Participant) -> None:
    def waiting() -> int:
        return len(room.waiting(member, Post)) if member.is_teacher else 0

    together.watch(lambda: (waiting(), [post.number for post in room.accepted(SharedPicture)]))
    posts = room.accepted(SharedPicture)
    if not posts:
        if member.is_teacher:
            invitation("Scan to put the first picture on the wall", is_large=True)
            waiting_button(waiting())
        else:
            st.info("Pictures appear here once the teacher accepts them.")
        return

    counts = Counter(post.name for post in posts if post.name)
    colors = {label: PALETTE[k % len(PALETTE)] for k, label in enumerate(counts)}
    pictures, side = st.container(key="wall-and-side").columns([5, 1], gap="medium")
    with side:
        if member.is_teacher:
            invitation("Add yours", is_large=False)
        waiting_button(waiting())
        st.html(_tallies(len(posts), counts, colors))
        paths = {BY_PATH[path].title: path for path in WITH_PHOTOS}
        hint = "Its own lab is the one that it was shared from, or else Objects."
        lab = settings.menu("A click opens it in", [ITS_LAB, *paths], key="opens", help=hint)
        if settings.choice("Order", ["Newest", "By label"], key="order") == "By label":
            order = class_order(post.name for post in posts)
            posts.sort(key=lambda post: -order.index(post.name))
    by_name = {str(post.number): post for post in reversed(posts)}
    with pictures:
        picked = board("wall", "wall", {n: _card(post, colors) for n, post in by_name.items()})
    if post := by_name.get(str(picked)):
        together.go_to(screen_with(post, paths.get(lab)))


def waiting_button(count: int) -> None:
    """For the teacher: how many wait, but not what, since this tab is projected."""
    if count and st.button(f"Review {count} waiting", icon=":material/inbox:", type="primary"):
        together.go_to(Screen("class", {"tab": together.PRIVATE_TAB}, {}))


def screen_with(post: SharedPicture, path: str | None) -> Screen:
    """A lab with this picture: its own as it was shared, unless another is named."""
    screen = post.screen
    if not screen or path not in (None, screen.path):
        path = path or "objects"
        screen = Screen(path, {"objects-set": OUR_CLASS} if path == "objects" else {}, {})
    chosen = {"photo": wall_title(post)}
    return Screen(screen.path, screen.query | chosen, screen.settings | chosen | {"query": PHOTO})


def _card(post: SharedPicture, colors: dict[str, str]) -> str:
    label = f'<b style="--color: {colors[post.name]}">{escape(post.name)}</b>' if post.name else ""
    result = f"<small>{escape(post.result)}</small>" if post.result else ""
    fit = "whole" if exports.is_png(post.picture.tile) else ""  # a cut-out is not cropped
    picture = f'<img src="visrec/wall/{post.number}" class="{fit}" alt="" loading="lazy">'
    return f"{picture}<p>{label}{result}</p>"


def _tallies(total: int, counts: Counter[str], colors: dict[str, str]) -> str:
    rows = "".join(
        f'<li style="--color: {colors[label]}; --share: {count / max(counts.values()):.0%}">'
        f"<span>{escape(label)}</span><b>{count}</b></li>"
        for label, count in counts.most_common(MAX_TALLIES)
    )
    if len(counts) > MAX_TALLIES:
        rows += f"<li>and {counted(len(counts) - MAX_TALLIES, 'more label')}</li>"
    return f'<div class="tallies"><b>{counted(total, "picture")}</b><ul>{rows}</ul></div>'
