import numpy as np
import pytest

from visrec import InputError, objects
from visrec.core import blend
from visrec.core.classifier import Classifier
from visrec.core.matchers import unit_rows

TARGETS = np.repeat([0, 1, 2], [4, 4, 3])
LABELS = [str(target) for target in TARGETS]


def features(network_knows, refined_knows):
    random = np.random.default_rng(0)
    parts = [
        knows * random.normal(size=(3, size))[TARGETS] + random.normal(size=(len(TARGETS), size))
        for knows, size in ((network_knows, 384), (refined_knows, 200))
    ]
    return np.hstack([unit_rows(part) for part in parts]).astype(np.float32)


def model_of(table, share=0.3, balance=False):
    matcher = blend.fit_blend(table, TARGETS, share, 0.1, balance=balance)
    return Classifier(("0", "1", "2"), None, matcher, 0.2)


@pytest.mark.parametrize(("knowledge", "share"), [((2, 0), 0.9), ((0, 2), 0.1)])
def test_the_share_goes_to_the_part_that_tells_the_classes_apart(knowledge, share):
    assert blend.choose_share(features(*knowledge), TARGETS, [0.5, 0.1, 0.9], 0.1) == share


def test_with_nothing_to_leave_out_the_share_is_the_first():
    assert blend.choose_share(features(2, 0)[[0, 4]], np.arange(2), [0.5, 0.9], 0.1) == 0.5


def test_leaving_one_out_equals_fitting_without_it():
    table = features(1, 1)
    for left, match in enumerate(blend.leave_one_out(model_of(table), table, LABELS)):
        refit = blend.fit_blend(np.delete(table, left, 0), np.delete(TARGETS, left), 0.3, 0.1)
        (scores,) = refit(table[[left]])
        assert match.label == str(scores.argmax())
        assert match.score == pytest.approx(scores.max(), abs=1e-5)


def test_balancing_raises_only_the_smaller_class():
    table = features(1, 1)
    plain, balanced = (model_of(table, balance=on).matcher(table) for on in (False, True))
    assert balanced == pytest.approx(plain * [1, 1, (4 / 3) ** 0.5], abs=1e-5)


def test_the_nearest_views_are_the_picture_itself_and_then_its_class():
    table = features(1, 1)
    nearest = blend.nearest_views(model_of(table), list(table), table[5], count=4)
    assert nearest[0] == (5, pytest.approx(1, abs=1e-5))
    assert {neighbor.picture for neighbor in nearest} == {4, 5, 6, 7}


def test_features_labels_and_models_that_do_not_belong_are_refused():
    table = features(1, 1)
    with pytest.raises(InputError, match="describe_pretrained"):
        objects.match_pretrained(table, LABELS)
    with pytest.raises(InputError, match="not the model's classes"):
        blend.leave_one_out(model_of(table), table, ["x"] * len(table))
    with pytest.raises(InputError, match="does not use the network"):
        blend.network_share(objects.fit_classic([np.zeros((4, 4), np.uint8)], ["x"]))
