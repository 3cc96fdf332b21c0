"""A teacher, a student and a wall."""

from devkit.snapshots import snapshot
from visrec.classroom.posts import (
    CleanPicture,
    Participant,
    SharedPicture,
)
from visrec.ui.server.lending import room

TEACHER, ANA = Participant("teacher", is_teacher=True), Participant("ana")


def post(data, label, decide=room.accept):
    number = room.share(ANA, SharedPicture(name=label, picture=CleanPicture.of(data, "photo")))
    decide(TEACHER, number)
    return number


def fill_wall(count=3):
    return [post(snapshot(thing, k), thing) for thing in ("apple", "leaf") for k in range(count)]


def fill(app, label, text):
    next(field for field in app.text_input if field.label.startswith(label)).set_value(text)


def all_sent(app):
    """Everything in the page that the browser gets."""
    return "\n".join(str(node.proto) for node in app.main if getattr(node, "proto", None))
