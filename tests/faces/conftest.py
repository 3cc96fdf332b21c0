import pytest

from visrec import faces, read_collection
from visrec.data.bundled import SAMPLES


@pytest.fixture(scope="session")
def att():
    return read_collection(SAMPLES / "faces")


@pytest.fixture(scope="session")
def yale(public_data):
    return read_collection(public_data / "archives/faces.zip")


@pytest.fixture(scope="session")
def att_model(att):
    return faces.fit(att.train.images, att.train.labels)
