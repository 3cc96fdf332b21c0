import numpy as np
from sklearn.linear_model import Ridge

from visrec.core import ridge

RANDOM = np.random.default_rng(0)


def test_it_agrees_with_scikit_learn_and_decoys_ask_for_zero():
    features, targets = RANDOM.normal(size=(40, 60)), np.arange(40) % 4 - 1
    expected = Ridge(0.5, fit_intercept=False).fit(features, targets[:, None] == np.arange(3))
    np.testing.assert_allclose(
        ridge.fit_ridge(features, targets, 0.5).weights, expected.coef_, atol=1e-6
    )


def test_landmarks_that_span_the_features_lose_nothing_even_with_copies(monkeypatch):
    features = np.tile(RANDOM.normal(size=(700, 10)), (3, 1)).astype(np.float32) / 3
    targets = features[:, :3].argmax(axis=1)
    exact = Ridge(0.03, fit_intercept=False).fit(features, np.eye(3)[targets])
    monkeypatch.setattr(ridge, "MAX_LANDMARKS", 200)
    np.testing.assert_allclose(
        ridge.fit_ridge(features, targets, 0.03).weights, exact.coef_, atol=0.01
    )


def test_shortened_rows_keep_their_dot_products():
    features = RANDOM.normal(size=(5, 300))[[0, 1, 2, 3, 4, 4]]
    short = ridge.shortened(features)
    np.testing.assert_allclose(short @ short.T, features @ features.T, atol=0.01)
