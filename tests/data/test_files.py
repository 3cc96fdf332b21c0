import io

import numpy as np
import pytest

from visrec import InputError, objects, read_collection, read_image, recipes, scenes
from visrec.data.exports import png

PICTURE = np.arange(48, dtype=np.uint8).reshape(4, 4, 3)


@pytest.mark.parametrize("read", [read_image, read_collection, recipes.read, objects.load_models])
@pytest.mark.parametrize("source", [None, 5, "", "a\0b", "id,cuisine\n1,thai", [{}], PICTURE])
def test_what_is_no_file_is_refused(read, source):
    with pytest.raises(InputError, match="Expected"):
        read(source)


def test_an_open_file_is_read():
    assert np.array_equal(read_image(io.BytesIO(png(PICTURE))), PICTURE)


def test_a_folder_is_no_picture(tmp_path):
    with pytest.raises(InputError, match="is a folder"):
        read_image(tmp_path)


def test_a_tilde_is_the_home_folder(tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.setenv("USERPROFILE", str(tmp_path))
    objects.save_models(scenes.fit_classic([PICTURE], ["a"]), "~/model.json")
    assert (tmp_path / "model.json").is_file()
    assert objects.load_models("~/model.json").classes == ("a",)
