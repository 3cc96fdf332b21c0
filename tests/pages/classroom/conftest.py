"""Every test here runs in classroom mode."""

import pytest
import streamlit as st

from tests.pages.classroom.helpers import TEACHER
from visrec.ui.server import hosting
from visrec.ui.server.lending import room


@pytest.fixture(autouse=True)
def _in_a_classroom(monkeypatch):
    monkeypatch.setenv(hosting.CLASSROOM_SETTING, "http://classroom.test:{port}")
    monkeypatch.setattr(hosting, "proves_ownership", lambda _: "is teacher" in st.session_state)
    yield
    room.clear(TEACHER)


@pytest.fixture
def teach(open_page):
    def run(path, uploads=(), **query):
        app = open_page(path, uploads, **query)
        app.session_state["is teacher"] = True
        del app.session_state["address"]
        app.query_params.update({key.replace("_", "-"): text for key, text in query.items()})
        return app.run()

    return run
