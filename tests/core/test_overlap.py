import numpy as np
import pytest
from sklearn import metrics

from visrec.core.overlap import overlap


def test_scores_pool_all_pixels_as_scikit_learn_does():
    found, truth = np.random.default_rng(0).random((2, 3, 20, 30)) < 0.4
    score, pooled = overlap(found, truth), (truth.ravel(), found.ravel())
    expected = metrics.precision_recall_fscore_support(*pooled, average="binary")[:3]
    assert (score.precision, score.recall, score.f1) == pytest.approx(expected)
    assert score.iou == pytest.approx(metrics.jaccard_score(*pooled))


def test_finding_nothing_where_there_is_nothing_is_right():
    empty = [np.zeros((2, 2), bool)]
    assert overlap(empty, empty).iou == 1
