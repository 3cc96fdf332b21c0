import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

from visrec import recipes
from visrec.core.evaluation import evaluate
from visrec.recipes import insight, kaggle
from visrec.recipes.ladder import ladder, one_by_one

CURRY = ("garlic", "chicken", "lime", "coconut milk", "fish sauce", "fresh lemongrass")


@pytest.fixture(scope="module")
def real(public_data):
    return recipes.read(public_data / "archives/train.json.zip")


def test_the_shipped_counts_and_results_are_the_real_tables(real):
    fitted = recipes.kaggle_fit()
    assert_array_equal(fitted.counts.counts, insight.count(real).counts)
    assert kaggle.FILE.stat().st_size < 2e6
    for method, folds in ("gaussian", 2), ("bernoulli", 5):
        ours, shipped = (
            recipes.validate(real, method, folds=folds),
            fitted.validations(folds)[method],
        )
        assert_allclose(shipped.accuracies, ours.accuracies)
        matrix = evaluate(fitted.labels, shipped.predicted).counts
        assert_array_equal(matrix, evaluate(real.labels, ours.predicted).counts)


@pytest.mark.parametrize(
    "method",
    [
        "gaussian",
        "bernoulli",
        *(pytest.param(x, marks=pytest.mark.slow) for x in ("logistic", "words")),
    ],
)
def test_a_shipped_model_answers_as_a_fresh_one(real, public_data, method):
    test = recipes.read(public_data / "archives/test.json.zip")
    answers = [
        each.predict(test)
        for each in (recipes.kaggle_fit().models[method], recipes.fit(real, method))
    ]
    assert np.mean(np.equal(*answers)) > 0.995


def test_the_ladder_climbs_from_classic_to_refined():
    fitted = recipes.kaggle_fit()
    stops = ladder(fitted.models, fitted.validations(), CURRY)
    assert list(stops) == ["gaussian", "bernoulli", "logistic", "words"]
    assert [round(stop.accuracy, 2) for stop in stops.values()] == [0.38, 0.68, 0.77, 0.79]
    assert stops["gaussian"].answer == one_by_one(fitted.models["gaussian"], CURRY)[-1]
    assert stops["words"].answer == fitted.models["words"].explain(CURRY)


def test_the_gaussian_picks_the_smallest_cuisine_that_is_not_ruled_out():
    fitted = recipes.kaggle_fit()
    for dish, wrong in (
        (CURRY, "brazilian"),
        (("spaghetti", "tomatoes", "garlic", "basil"), "filipino"),
    ):
        left = [x for x in fitted.counts.largest_first() if x not in fitted.counts.ruled_out(dish)]
        assert next(iter(fitted.models["gaussian"].explain(dish).ranking)) == left[-1] == wrong
