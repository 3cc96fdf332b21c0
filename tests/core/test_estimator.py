"""A Classifier in scikit-learn's model selection."""

import numpy as np
import pytest
from sklearn.base import clone, is_classifier
from sklearn.model_selection import (
    GridSearchCV,
    StratifiedKFold,
    cross_val_predict,
    cross_val_score,
)

from visrec import InputError, faces, objects, scenes
from visrec.models import load_models, model_text

NOISE = list(np.random.default_rng(0).integers(0, 256, (12, 24, 24, 3), np.uint8))
LABELS = [10] * 6 + [2] * 6
DARK_AND_LIGHT = [image // 2 for image in NOISE[:6]] + [255 - image // 2 for image in NOISE[6:]]


def by_hand(fit, **options):
    accuracies = []
    for train, test in StratifiedKFold(2).split(NOISE, LABELS):
        model = fit([NOISE[n] for n in train], [LABELS[n] for n in train], **options)
        accuracies.append(
            np.mean([model.classify([NOISE[n]])[0].label == str(LABELS[n]) for n in test])
        )
    return accuracies


@pytest.mark.parametrize(
    ("fit", "options"),
    [
        (scenes.fit_classic, {"bins": 3}),
        (faces.fit_classic, {"rank": 2}),
        (objects.fit_classic, {"bins": 2, "measure": "euclidean"}),
        *(pytest.param(lab.fit, {}, marks=pytest.mark.slow) for lab in (objects, scenes, faces)),
    ],
)
def test_each_fold_is_fitted_anew_with_the_same_options(fit, options):
    model = fit(NOISE, LABELS, **options)
    before = model.scores(NOISE)
    assert cross_val_score(model, NOISE, LABELS, cv=2).tolist() == by_hand(fit, **options)
    assert np.array_equal(model.scores(NOISE), before)


@pytest.mark.slow
@pytest.mark.parametrize("fit", [objects.fit_pretrained, scenes.fit_pretrained])
def test_the_pretrained_rung(fit, with_network):
    model = fit(NOISE[5:7], LABELS[5:7])
    assert cross_val_score(model, NOISE, LABELS, cv=2).tolist() == by_hand(fit)


def test_what_the_model_has_learned_does_not_leak():
    model = scenes.fit_classic(NOISE, LABELS, 16)
    assert is_classifier(model)
    assert model.score(NOISE, LABELS) == 1 > 0.8 > cross_val_score(model, NOISE, LABELS).mean()
    assert repr(clone(model)) == "Classifier(not fitted, bins=16)"
    assert model.fit(NOISE[:2], ["a", "b"]).classes == model.classes == ("a", "b")


@pytest.mark.parametrize("labels", [LABELS, np.array(LABELS), [str(each) for each in LABELS]])
def test_labels_come_back_as_they_were_given(labels):
    model = scenes.fit_classic(DARK_AND_LIGHT, labels)
    assert cross_val_predict(model, DARK_AND_LIGHT, labels, cv=2).tolist() == list(labels)
    assert cross_val_score(model, DARK_AND_LIGHT, labels, cv=2, scoring="f1_macro").min() == 1


def test_a_search_ends_on_a_classifier():
    search = GridSearchCV(scenes.fit_classic(NOISE, LABELS), {"bins": [1, 2]}, cv=2)
    best = search.fit(DARK_AND_LIGHT, LABELS).best_estimator_
    assert model_text(best) == model_text(scenes.fit_classic(DARK_AND_LIGHT, LABELS, bins=2))


def test_what_cannot_be_fitted_anew_says_why():
    masks = [image[..., 0] > 99 for image in NOISE]
    models = {
        "loaded": load_models(model_text(scenes.fit_classic(NOISE, LABELS)).encode()),
        "masks": objects.fit_classic(NOISE, LABELS, masks, bins=2),
        "eigenfaces": faces.fit_classic(
            NOISE, LABELS, 2, eigenfaces=faces.fit_eigenfaces(NOISE, 2)
        ),
    }
    for cause, model in models.items():
        with pytest.raises(InputError, match=cause):
            cross_val_score(model, NOISE, LABELS, cv=2)
    assert models["loaded"].score(NOISE, LABELS) == 1
