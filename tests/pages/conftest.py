import hashlib
from dataclasses import replace

import pytest
from streamlit.testing.v1 import AppTest

from visrec.data.catalog import DATASETS, Remote


def _routed(path):
    import runpy

    import streamlit as st

    from visrec.ui import site
    from visrec.ui.kit import page
    from visrec.ui.server import uploads

    for parcel in st.session_state.pop("to send", ()):
        files = [uploads.File(*file) for file in parcel.files.items()]
        uploads.post(uploads.destination(parcel.receive, *parcel.arguments), files, *parcel.typed)
    page.run(path, lambda: runpy.run_path(str(site.BY_PATH[path].script)))


@pytest.fixture
def open_page(monkeypatch):
    """Run a page as the router does, after these uploads and with these settings in its address."""
    monkeypatch.setattr("visrec.ui.server.waiting.MOMENT_SECONDS", 180)  # AppTest draws only once

    def run(path, uploads=(), **query):
        app = AppTest.from_function(_routed, args=(path,), default_timeout=180)
        app.query_params.update({key.replace("_", "-"): str(value) for key, value in query.items()})
        app.session_state["to send"] = uploads
        app.run()
        assert not app.exception
        return app

    return run


@pytest.fixture
def put_off(open_page, monkeypatch):
    """Pages wait for nothing that they can go on without. This lists what they left."""
    left = []
    monkeypatch.setattr("visrec.ui.server.waiting.MOMENT_SECONDS", 0)
    monkeypatch.setattr("visrec.ui.server.waiting.follow", lambda run: left.extend(run.unfinished))
    return left


@pytest.fixture
def as_owner(monkeypatch):
    monkeypatch.setattr("visrec.ui.server.hosting.is_owner", lambda: True)


@pytest.fixture
def as_downloaded(tmp_path, monkeypatch):
    """Put these bytes in the place of a dataset of one file, in the catalog and in the cache."""
    monkeypatch.setenv("VISREC_CACHE", str(tmp_path))

    def put(key, data):
        file = Remote(DATASETS[key].path, len(data), hashlib.sha256(data).hexdigest(), ())
        monkeypatch.setitem(DATASETS, key, replace(DATASETS[key], files=(file,)))
        (tmp_path / file.path).write_bytes(data)

    return put
