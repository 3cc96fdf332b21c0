"""Notebooks call the public functions by these parameter names, in this order."""

import inspect

import pytest

import visrec
from visrec import faces, objects, recipes, scenes, skin, sky

SIGNATURES = {
    visrec.read_image: "path_or_bytes",
    visrec.read_collection: "dir_or_zip",
    visrec.check: "name answer",
    skin.fit_colorspace: "colors",
    skin.is_skin: "colors",
    skin.segment: "photo",
    sky.fit_words: "photos masks k",
    sky.fit: "photos masks",
    objects.fit: "images labels masks",
    objects.fit_classic: "images labels masks",
    objects.fit_pretrained: "images labels masks",
    objects.save_models: "model path",
    objects.load_models: "path",
    scenes.fit: "images labels",
    scenes.fit_pretrained: "images labels",
    scenes.fit_classic: "images labels bins",
    faces.fit: "images labels",
    faces.fit_classic: "images labels rank",
    faces.fit_eigenfaces: "images rank",
    faces.accuracy_by_rank: "train_images train_labels test_images test_labels max_rank",
    faces.find: "photo count",
    faces.find_classic: "photo eigenfaces min_scale max_scale step count",
    recipes.read: "path_or_bytes",
    recipes.cross_validate: "dishes method folds",
}


@pytest.mark.parametrize("function", SIGNATURES, ids=lambda each: each.__module__)
def test_parameters_keep_their_names_and_order(function):
    names = SIGNATURES[function].split()
    signature = inspect.signature(function)
    assert list(signature.parameters)[: len(names)] == names
    signature.bind(**dict.fromkeys(names))  # nothing else is required
