import copy
import gzip
import json
import pickle
import subprocess
import sys
from dataclasses import replace
from functools import partial
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from visrec import InputError, faces, objects, read_image, scenes
from visrec.core.matchers import NearestView
from visrec.core.ridge import Ridge
from visrec.data.bundled import SAMPLES
from visrec.models import model_text

FIXTURES = Path(__file__).parent / "fixtures"
TEXT = (FIXTURES / "classic-v1.json").read_text(encoding="utf-8")
IMAGES = list(np.random.default_rng(0).integers(0, 256, (6, 24, 24, 3), dtype=np.uint8))
LABELS = ['a "b"\\', "Åsa 猫", "=1\n2"] * 2
FITS = [
    objects.fit,
    objects.fit_classic,
    partial(objects.fit_classic, space="Lab", edges="equal-share", model="gaussian", texture=True),
    partial(objects.fit_classic, space="rg", bins=(1, 3), measure="cross-bin", model="average"),
    scenes.fit,
    scenes.fit_classic,
    faces.fit,
    partial(faces.fit_classic, rank=3),
]


@pytest.mark.parametrize("first", ["models", "objects"])
def test_every_kind_of_model_gives_identical_matches_in_a_fresh_interpreter(tmp_path, first):
    expected = []
    for number, fit in enumerate(FITS):
        model = fit(IMAGES, LABELS)
        objects.save_models(model, tmp_path / f"{number}.json")
        expected.append([list(match) for match in model.classify([i[4:] for i in IMAGES])])
    np.save(tmp_path / "queries.npy", np.stack(IMAGES)[:, 4:])
    program = (
        f"import json, pathlib, sys, numpy; from visrec.{first} import load_models; "
        "folder = pathlib.Path(sys.argv[1]); queries = numpy.load(folder / 'queries.npy'); "
        "paths = sorted(folder.glob('*.json')); "
        "print(json.dumps([load_models(path).classify(queries) for path in paths]))"
    )
    output = subprocess.check_output([sys.executable, "-c", program, tmp_path])
    assert json.loads(output) == expected


@pytest.mark.parametrize(
    ("name", "stride", "score"),
    [
        ("classic-v1.json", 1, -0.0439),
        ("objects-v1.json.gz", 1, 0.7073),
        ("scenes-v1.json.gz", 1, 0.8137),
        ("faces-v1.json.gz", 1, 0.0460),
        ("aligned-faces-v1.json.gz", 1, -0.0089),
        # These compare raw pixels, and how Pillow rounds a large reduction varies by its version.
        ("nearest-v1.json.gz", 8, -65788.6118),
        ("logistic-v1.json.gz", 8, 23.6072),
        ("fisher-v1.json.gz", 8, -68723.1792),
    ],
)
def test_version_1_files_still_give_their_scores(name, stride, score):
    """If a description changes, saved models go wrong: it needs a new type name or version."""
    data = (FIXTURES / name).read_bytes()
    model = objects.load_models(gzip.decompress(data) if name.endswith("gz") else data)
    (match,) = model.classify([read_image(SAMPLES / "outfits/dan/dan2.gif")[::stride, ::stride]])
    assert match.score == pytest.approx(score, rel=1e-5, abs=1e-3)


@pytest.mark.parametrize(
    "text",
    ["\ufeff" + TEXT.replace("\n", "\r\n") + "\n\n", json.dumps(json.loads(TEXT), sort_keys=True)],
)
def test_line_ends_and_layout_change_nothing(text):
    assert model_text(objects.load_models(text.encode())) == TEXT


@pytest.mark.parametrize("threshold", [0, 0.5, -np.inf])
def test_a_threshold_comes_back_as_it_was_written(threshold):
    text = model_text(replace(objects.load_models(TEXT.encode()), threshold=threshold))
    assert model_text(objects.load_models(text.encode())) == text


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "empty"),
        (b"[1, 2]", "not a visrec model"),
        (b"[" * 100_000, "not a visrec model"),
        (pickle.dumps({"format": "model"}), "not a visrec model"),
        (TEXT.encode("utf-16"), "UTF-8"),
        (TEXT[:700].encode(), "cut short"),
        (TEXT.replace('"version": 1', '"version": 2').encode(), "version 2"),
        (TEXT.replace('"dan"', '"don"').encode(), "checksum"),
        (TEXT.replace("[2, 16]", "[2, 17]").encode(), "shape"),
        (TEXT.replace('"color bins"', '"os.system"').encode(), "unknown type"),
        (TEXT.replace('"HSV"', '"XYZ"').encode(), "color space"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_damage_is_named(data, cause):
    with pytest.raises(InputError, match=f"mine.json.*{cause}"):
        objects.load_models(data, name="mine.json")


def _places(tree, path=()):
    items = (
        tree.items()
        if isinstance(tree, dict)
        else enumerate(tree)
        if isinstance(tree, list)
        else ()
    )
    for key, value in items:
        yield (*path, key)
        yield from _places(value, (*path, key))


@pytest.mark.parametrize(
    "junk", [None, "x", -7, 1e300, 10**400, float("nan"), [[]], {}], ids=lambda junk: str(junk)[:9]
)
def test_junk_in_any_place_is_refused(junk):
    sound = json.loads(TEXT)
    for *parents, key in _places(sound):
        document = holder = copy.deepcopy(sound)
        for parent in parents:
            holder = holder[parent]
        holder[key] = junk
        with pytest.raises(InputError):
            objects.load_models(json.dumps(document).encode())


@settings(max_examples=300)
@given(st.integers(0, len(TEXT) - 1), st.integers(0, 255))
def test_one_changed_byte_is_refused_or_harmless(position, byte):
    data = bytearray(TEXT.encode())
    data[position] = byte
    try:
        model = objects.load_models(bytes(data))
    except InputError:
        return
    assert model_text(model) == TEXT


@pytest.mark.parametrize(
    "change",
    [
        {"classes": ("one",)},
        {"classes": ("same", "same")},
        {"matcher": Ridge(np.ones((2, 5)))},
        {"matcher": Ridge(np.ones(16))},
        {"matcher": NearestView(np.ones((2, 99)), np.arange(2), "intersection")},
        {"describer": Ridge(np.ones((2, 16)))},
    ],
)
def test_parts_that_do_not_fit_are_refused_despite_a_good_checksum(change):
    text = model_text(replace(objects.load_models(TEXT.encode()), **change))
    with pytest.raises(InputError, match="damaged"):
        objects.load_models(text.encode())


def test_a_failed_save_keeps_the_earlier_file(tmp_path, monkeypatch):
    def full_disk(_):
        raise OSError(28, "No space left on device")

    path = tmp_path / "model.json"
    path.write_text("earlier")
    monkeypatch.setattr("os.fsync", full_disk)
    with pytest.raises(InputError, match="No space left"):
        objects.save_models(objects.load_models(TEXT.encode()), path)
    assert [file.read_text() for file in tmp_path.iterdir()] == ["earlier"]


def test_missing_places_are_named(tmp_path):
    with pytest.raises(InputError, match="cannot be opened"):
        objects.load_models(tmp_path / "nothing.json")
    with pytest.raises(InputError, match="Cannot save"):
        objects.save_models(objects.load_models(TEXT.encode()), tmp_path / "no" / "model.json")


@pytest.mark.parametrize(("name", "score"), [("object-tokens", 0.5618), ("scene-tokens", 0.3725)])
def test_pretrained_files_ask_for_the_weights_and_then_give_their_scores(name, score, request):
    data = gzip.decompress((FIXTURES / f"{name}-v1.json.gz").read_bytes())
    with pytest.raises(InputError, match=r"^This needs.*visrec download network"):
        objects.load_models(data)
    request.getfixturevalue("with_network")
    (match,) = objects.load_models(data).classify([read_image(SAMPLES / "outfits/dan/dan2.gif")])
    assert match.score == pytest.approx(score, abs=1e-3)
