from functools import cache

import numpy as np
import pytest

from visrec import InputError, objects, read_image
from visrec.data.bundled import SAMPLES
from visrec.models import model_text
from visrec.objects import pretrained


@pytest.fixture
def few_patches(with_network, monkeypatch):
    monkeypatch.setattr(pretrained, "PATCHES", 16)


@cache
def described(folder, class_name, positions):
    paths = sorted((folder / class_name).iterdir())
    return objects.describe_pretrained([read_image(paths[position]) for position in positions])


def train_and_answer(root, known, unknown):
    features = np.vstack([described(root / "train", name, (0, 4, 8, 11)) for name in known])
    labels = np.repeat(known, 4)
    model = objects.match_pretrained(features, labels)
    queries = np.vstack([described(root / "test", name, (0, 5)) for name in [*known, unknown]])
    found = [m.label if m.accepted else None for m in model.matches(model.matcher(queries))]
    assert [match.label for match in objects.leave_one_out(model, features, labels)] == [*labels]
    return model, found


def test_the_network_alone_names_desk_things_from_another_camera(with_network, public_data):
    known = ["backpack", "keyboard", "mug"]
    model, found = train_and_answer(public_data / "objects/desk", known, "calculator")
    assert objects.network_share(model) == 1
    assert found == [*np.repeat(known, 2), None, None]


def test_colors_and_print_get_a_say_among_cartons(with_network, public_data):
    known = ["Arla-Standard-Milk", "Bravo-Apple-Juice", "Yoggi-Vanilla-Yoghurt"]
    model, found = train_and_answer(public_data / "objects/cartons", known, "Oatly-Oat-Milk")
    assert objects.network_share(model) < 1
    assert found == [*np.repeat(known, 2), None, None]


def test_what_a_mask_hides_changes_nothing(few_patches):
    photo = read_image(SAMPLES / "people/astronaut.jpg")
    mask = np.tri(*photo.shape[:2], dtype=bool)
    first, second = objects.describe_pretrained([photo, photo * mask[..., None]], [mask, mask])
    assert first == pytest.approx(second, abs=1e-6)


@pytest.mark.parametrize("shape", [(1, 1), (1, 900, 3), (900, 2, 3)])
def test_one_odd_picture_makes_a_model_that_saves_and_knows_it(few_patches, shape):
    picture = np.full(shape, 90, np.uint8)
    model = objects.fit_pretrained([picture], ["thing"])
    (match,) = objects.load_models(model_text(model).encode()).classify([picture])
    assert match.accepted
    assert [match] == model.classify([picture])


def test_a_bad_picture_is_named(few_patches):
    with pytest.raises(InputError, match="Picture 2: Expected a uint8 image"):
        objects.fit_pretrained([np.zeros((4, 4), np.uint8), np.zeros((4, 4))], ["a", "b"])


def test_without_weights_the_error_names_the_command():
    with pytest.raises(InputError, match=r"^This needs.*visrec download network"):
        objects.fit_pretrained([np.zeros((4, 4), np.uint8)], ["a"])
