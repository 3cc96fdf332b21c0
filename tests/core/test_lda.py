import numpy as np
import pytest
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis

from visrec import InputError
from visrec.core.lda import fit_lda


def blobs():
    random = np.random.default_rng(0)
    labels = np.repeat([0, 1, 2], [20, 30, 50])
    points = random.normal(size=(100, 4)) @ random.normal(size=(4, 4))
    return points + 3 * random.normal(size=(3, 4))[labels], labels


def test_a_case_worked_on_paper():
    cross = np.array([[2, 0], [-2, 0], [0, 1], [0, -1]])
    lda = fit_lda(np.vstack([cross, cross + np.array([2, 2])]), list("aaaabbbb"))
    np.testing.assert_allclose(lda.within, [[2, 0], [0, 0.5]])
    np.testing.assert_allclose(lda.between, [[1, 1], [1, 1]])
    np.testing.assert_allclose(lda.whitened_between, [[0.5, 1], [1, 2]])
    np.testing.assert_allclose(lda.eigenvalues, [2.5])
    np.testing.assert_allclose(lda.directions, np.array([[1, 4]]) / np.sqrt(10))


def test_agrees_with_scikit_learn():
    points, labels = blobs()
    theirs = LinearDiscriminantAnalysis(solver="eigen").fit(points, labels)
    ours = fit_lda(points, labels)
    np.testing.assert_allclose(ours.within, theirs.covariance_)
    np.testing.assert_allclose(np.abs(ours.directions), np.abs(theirs.scalings_.T[:2]))


def test_shrinkage_agrees_with_scikit_learn():
    points, labels = blobs()
    theirs = LinearDiscriminantAnalysis(solver="eigen", shrinkage=0.3).fit(points, labels)
    np.testing.assert_allclose(fit_lda(points, labels, 0.3).within, theirs.covariance_)


@pytest.mark.parametrize(
    ("points", "labels", "message"),
    [
        ([[0, 1], [1, 0]], "aa", "at least two"),
        ([[0, 0], [1, 1], [4, 4], [5, 5]], "aabb", "no spread"),
        ([[0.1, 0.7]] * 6, "aaabbb", "no spread"),
        ([[0, np.nan], [1, 0]], "ab", "finite"),
        ([[0, 1], [1, 0]], "abc", "one label"),
    ],
)
def test_refuses_what_has_no_answer(points, labels, message):
    with pytest.raises(InputError, match=message):
        fit_lda(points, list(labels))
