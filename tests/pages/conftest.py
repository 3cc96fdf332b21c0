import pytest
from streamlit.testing.v1 import AppTest


def _routed(path):
    import runpy

    from visrec.ui import site as labs
    from visrec.ui.kit import page

    page.run(lambda: runpy.run_path(str(labs.BY_PATH[path].script)))


@pytest.fixture
def open_page():
    """Run a page as the router does, with these settings in its URL and this session state."""

    def run(path, state=None, **query):
        app = AppTest.from_function(_routed, args=(path,), default_timeout=180)
        app.query_params.update({key.replace("_", "-"): str(value) for key, value in query.items()})
        for key, value in (state or {}).items():
            app.session_state[key] = value
        app.run()
        assert not app.exception
        return app

    return run
