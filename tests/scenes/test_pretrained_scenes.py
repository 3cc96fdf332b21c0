import numpy as np
import pytest

from visrec import InputError, read_image, scenes
from visrec.data.bundled import SAMPLES


def test_three_pictures_a_class_tell_rooms_from_woods(with_network):
    names = ["indoor", "woods_garden"]
    folders = [sorted((SAMPLES / "scenes" / name).iterdir()) for name in names]
    images = [read_image(path) for paths in folders for path in paths[:3]]
    shares = []
    model = scenes.fit_pretrained(images, np.repeat(names, 3), progress=shares.append)
    matches = model.classify([read_image(paths[-1]) for paths in folders])
    assert [(match.label, match.accepted) for match in matches] == [(name, True) for name in names]
    assert shares == [count / 6 for count in range(1, 7)]


def test_one_gray_pixel_makes_a_model(with_network):
    picture = np.full((1, 1), 200, np.uint8)
    assert scenes.fit_pretrained([picture], ["fog"]).classify([picture])[0].accepted


def test_without_weights_the_error_names_the_command():
    with pytest.raises(InputError, match="visrec download network"):
        scenes.fit_pretrained([np.zeros((4, 4), np.uint8)], ["a"])
