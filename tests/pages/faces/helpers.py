"""What a face lab says, and what a visitor brings to it."""

import html
import re

from devkit import uploads
from devkit.views import frames_shown
from visrec.data.bundled import SAMPLES
from visrec.ui.labs.faces.people import add_faces
from visrec.ui.pickers.photos import Photo

GRACE = Photo("grace.jpg", (SAMPLES / "people/grace_hopper.jpg").read_bytes())


def words(app):
    """The page's Markdown, and the text of its HTML and of its viewers' present frames."""
    tags = re.sub(r"<style>.*?</style>", "", page_html(app) + frames_shown(app), flags=re.DOTALL)
    text = html.unescape(" ".join(re.sub(r"<[^>]+>", " ", tags).split()))
    return " ".join([*(each.value for each in [*app.markdown, *app.caption, *app.subheader]), text])


def page_html(app):
    return " ".join(element.proto.body for element in app.get("html"))


def figure(app, caption):
    return float(re.search(rf"(\S+) {caption}", words(app))[1])


def added(**people):
    return [
        uploads.Upload(add_faces, (), {photo.name: photo.data}, (name,))
        for name, photo in people.items()
    ]
