"""Under "Show the code" stands what the page ran, and the textbook's own entry point is called."""

import inspect
import sys
import threading

import pytest

from visrec import faces, objects, recipes, scenes, skin, sky, svd
from visrec.core import speed
from visrec.ui.kit import page
from visrec.ui.server import cache

# For each lab: what a student would call, and addresses that between them show all its code.
LABS = {
    "skin": (
        [skin.fit_colorspace, skin.skin_map_pretrained],
        [
            {},
            {"photo": "Line-up", "fit-on": "A photo and its mask"},
            {"tab": "Fairness"},
            {"tab": "Repair"},
        ],
    ),
    "sky": ([sky.fit_words, sky.fit, sky.fit_pretrained], [{}]),
    "objects": (
        [objects.fit_classic, objects.fit, objects.match_pretrained],
        [
            {"tab": "Lighting"},
            *({"measure": each} for each in objects.classic.MEASURES),
            {"object-model": "gaussian"},
        ],
    ),
    "scenes": ([scenes.fit_classic, scenes.fit, scenes.match_pretrained], [{}]),
    "eigenfaces": ([faces.fit_eigenfaces], [{}]),
    "recognize": (
        [faces.fit_classic, faces.fit],
        [{}, {"classic": "Logistic regression"}, {"classic": "Fisherfaces"}],
    ),
    "verify": ([faces.fit_classic, faces.every_claim], [{}, {"verifier": "Classic"}]),
    "find-faces": ([faces.find_classic, faces.find], [{}]),
    "recipes": ([recipes.fit], [{"table": "Small sample"}]),
    "svd": ([svd.decompose], [{}, {"tab": "Evaluate"}, {"topic": "LDA"}]),
}


@pytest.mark.parametrize("lab", LABS)
@pytest.mark.slow
def test_every_function_shown_is_called(lab, open_page, monkeypatch, with_network):
    entry_points, addresses = LABS[lab]
    shown, called, step = [], set(), page.step

    def note_shown(frame, event, _):
        if event == "call":
            called.add(frame.f_code)
            if frame.f_code is step.__code__:
                source = frame.f_locals["source"] or ()
                shown.extend(source if isinstance(source, tuple | list) else [source])

    monkeypatch.setattr(cache, "_shared", cache.Store(megabytes=400))
    monkeypatch.setattr("visrec.faces.refined.alignment._remembered", {})
    speed._workers.cache_clear()
    threading.setprofile(note_shown)
    sys.setprofile(note_shown)
    try:
        for address in addresses:
            open_page(lab, **address)
    finally:
        threading.setprofile(None)
        sys.setprofile(None)

    assert shown
    assert [each for each in shown if not inspect.isfunction(each)] == []
    assert {
        each.__qualname__ for each in shown + entry_points if each.__code__ not in called
    } == set()
