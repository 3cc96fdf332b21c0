import pytest

from visrec import read_image
from visrec.data.bundled import SAMPLES
from visrec.data.images import read_mask


@pytest.fixture(scope="session")
def sample():
    """A bundled photo and its sky, by the photo's stem."""

    def read(stem):
        photo = read_image(next(SAMPLES.rglob(f"{stem}.jpg")))
        return photo, read_mask(SAMPLES / "sky" / "masks" / f"{stem}.png")

    return read
