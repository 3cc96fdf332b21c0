import json
import tracemalloc

import numpy as np
import pytest
from numpy.testing import assert_allclose
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import KFold, cross_val_score
from sklearn.naive_bayes import BernoulliNB, GaussianNB

from visrec import InputError, recipes
from visrec.recipes.insight import count
from visrec.recipes.refined import terms_of


def table(*rows):
    records = [{"cuisine": cuisine, "ingredients": text} for cuisine, text in rows]
    return recipes.read(json.dumps(records).encode())


@pytest.fixture(scope="module")
def sample():
    return recipes.read(recipes.SAMPLE)


@pytest.fixture(scope="module")
def kaggle(public_data):
    return recipes.read(public_data / "archives/train.json.zip")


@pytest.mark.parametrize(
    ("method", "oracle"), [("gaussian", GaussianNB), ("bernoulli", BernoulliNB)]
)
def test_naive_bayes_scores_are_scikit_learns(sample, method, oracle):
    dense = sample.vectors.toarray()
    expected = oracle().fit(dense[:70], sample.labels[:70]).predict_joint_log_proba(dense)
    scores = recipes.fit(sample.take(np.arange(70)), method).scores(sample)
    assert_allclose(scores, expected, rtol=1e-6)


@pytest.mark.parametrize("folds", [2, 3, 5])
def test_folds_are_scikit_learns(sample, folds):
    oracle = LogisticRegression()
    expected = cross_val_score(oracle, sample.vectors, sample.labels, cv=KFold(folds))
    assert_allclose(recipes.cross_validate(sample, "logistic", folds), expected)


def test_words_are_tf_idf_of_the_training_dishes_alone(sample):
    texts = [[t for i in sample.ingredients_of(d) for t in terms_of(i)] for d in range(len(sample))]
    oracle = TfidfVectorizer(analyzer=list, binary=True).fit(texts[:70])
    words = recipes.fit(sample.take(np.arange(70))).features
    features = words(sample.vectors, sample.ingredients).toarray()
    assert_allclose(features[:, words.idf > 0], oracle.transform(texts).toarray())


@pytest.mark.parametrize("method", recipes.METHODS)
def test_a_table_sorted_by_cuisine_is_still_tested_fairly(method):
    dishes = table(*[("a", "x, salt")] * 6, *[("b", "y, salt")] * 6, *[("c", "z")] * 6)
    assert recipes.cross_validate(dishes, method).tolist() == [1, 1, 1]


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("method", recipes.METHODS)
def test_tiny_and_featureless_tables(method):
    dishes = table(("a", "x"), ("b", "x"), ("a", "x"))
    assert recipes.cross_validate(dishes, method)[1] == 0  # that fold never saw b
    assert np.isfinite(recipes.fit(dishes, method).scores(dishes)).all()
    singles = table(*[(f"cuisine {number}", f"{number}") for number in range(40)])
    assert not recipes.cross_validate(singles, method).any()


def test_an_answer_comes_with_its_reasons(sample):
    model = recipes.fit(sample)
    answer = model.explain("Soy  Sauce, sweet mirin, moon dust, salt, SALT")
    assert next(iter(answer.ranking)) == "japanese"
    assert list(answer.drivers) == ["soy sauce", "sweet mirin", "salt"]
    assert (answer.unknown, answer.partly_known) == (["moon dust"], ["sweet mirin"])
    scores = np.array([answer.ranking[cuisine] for cuisine in model.cuisines]) - model.bias
    lead = scores[model.cuisines.index("japanese")] - scores.mean()
    assert sum(answer.drivers.values()) == pytest.approx(lead)


def test_a_models_strongest_terms_and_a_dishs_own():
    model = recipes.fit(table(("a", "red beans, salt"), ("b", "salt")))
    assert set(model.strongest("a", top=3)) == {"[red beans]", "red", "bean"}
    assert model.terms(["red bean"]) == pytest.approx({"bean": 0.5**0.5, "red": 0.5**0.5})


def test_two_cuisines_get_scikit_learns_probabilities():
    dishes = table(("a", "x, y"), ("b", "y"), ("a", "x"))
    expected = LogisticRegression().fit(dishes.vectors, dishes.labels).predict_proba([[1, 0]])[0]
    answer = recipes.fit(dishes, "logistic").explain(["x", "x x"])
    assert_allclose(list(answer.ranking.values()), expected)
    assert answer.unknown == ["x x"]


@pytest.mark.parametrize("method", recipes.METHODS)
@pytest.mark.parametrize("text", ["", "moon dust"])
def test_no_known_ingredient_gives_no_ranking(sample, method, text):
    assert recipes.fit(sample, method).explain(text).ranking == {}


@pytest.mark.parametrize("method", recipes.METHODS)
def test_submission_for_dishes_with_another_vocabulary(sample, method):
    test = recipes.read(b"id,ingredients\n5,dashi;mirin;soy sauce;aaa\n3,thai chilies;fish sauce")
    rows = recipes.fit(sample, method).submission(test)
    assert rows == [("id", "cuisine"), ("5", "japanese"), ("3", "thai")]


@pytest.mark.parametrize(
    ("rows", "options", "message"),
    [
        ([("", "x")] * 3, {}, "nothing to learn from"),
        ([("a", "x")] * 3, {}, "one cuisine"),
        ([("a", "x"), ("b", "y")], {}, "2 dishes into 3 folds"),
        ([("a", "x"), ("b", "y")], {"method": "tree"}, "Unknown method .tree."),
        ([(str(number), "x") for number in range(101)], {}, "too many"),
    ],
)
def test_what_cannot_be_trained(rows, options, message):
    with pytest.raises(InputError, match=message):
        recipes.cross_validate(table(*rows), **options)


def test_telling_ingredients_and_bells():
    counts = count(table(("a", "salt, x"), ("a", "salt, x, y"), ("b", "salt, z"), ("b", "salt")))
    assert counts.telling("a") == [("x", 1, 0), ("y", 0.5, 0)]
    bells = counts.bells("a")
    assert [(name, bell.count) for name, bell in bells.items()] == [("salt", 2), ("y", 1), ("z", 0)]
    assert bells["z"].variance == pytest.approx(0.25e-9)
    assert counts.shares("y", top=2) == {"a": 0.5, "b": 0}
    assert [counts.ruled_out(dish) for dish in (["salt", "new"], ["y"])] == [[], ["b"]]


def test_kaggle_counts(kaggle, public_data):
    assert (len(kaggle), len(kaggle.cuisines)) == (39_774, 20)
    assert (len(kaggle.ingredients), kaggle.spellings) == (6_703, 6_714)
    test = recipes.read(public_data / "archives/test.json.zip")
    assert (len(test), test.cuisines) == (9_944, ())


def test_kaggle_reference_values_to_the_last_digit(public_data):
    dishes = recipes.read(public_data / "archives/train.json.zip", as_written=True)
    assert_allclose(recipes.cross_validate(dishes, "gaussian"), [0.3790, 0.3829, 0.3776], atol=5e-5)
    assert_allclose(
        recipes.cross_validate(dishes, "bernoulli"), [0.6842, 0.6795, 0.6869], atol=5e-5
    )


@pytest.mark.slow
def test_kaggle_logistic_and_words(kaggle):
    assert_allclose(recipes.cross_validate(kaggle, "logistic"), [0.7723, 0.7699, 0.7763], atol=1e-3)
    assert recipes.cross_validate(kaggle).mean() >= 0.79


def test_gaussian_never_builds_the_dense_matrix(kaggle):
    tracemalloc.start()
    recipes.cross_validate(kaggle, "gaussian")
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert peak < 50e6  # the dense matrix has 2,100 MB
