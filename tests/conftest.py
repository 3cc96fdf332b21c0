import os
from pathlib import Path

import pytest
from hypothesis import settings

from visrec.data import weights

settings.register_profile("visrec", derandomize=True, max_examples=25, deadline=None, database=None)
settings.load_profile("visrec")
NETWORK_FOLDER = weights.path().parent  # found before the downloads are hidden


@pytest.fixture(scope="session")
def public_data():
    folder = os.environ.get("VISREC_TEST_DATA")
    if not folder or not Path(folder).is_dir():
        pytest.skip("needs the public datasets: set VISREC_TEST_DATA to their folder")
    return Path(folder).resolve()


@pytest.fixture(scope="session", autouse=True)
def _no_downloads_of_the_developer(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("VISREC_CACHE", str(tmp_path_factory.mktemp("downloads")))
        patch.delenv(weights.FOLDER_SETTING, raising=False)
        yield


@pytest.fixture
def with_network(monkeypatch):
    """The real network's weights. Tests that do not ask for this run without them."""
    monkeypatch.setenv(weights.FOLDER_SETTING, str(NETWORK_FOLDER))
    if not weights.is_available():
        pytest.skip("needs the pretrained network: run `visrec download network`")


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    """CI has everything that the tests need, so a skip there is a failure."""
    report = yield
    if report.skipped and os.environ.get("CI"):
        report.outcome = "failed"
    return report
