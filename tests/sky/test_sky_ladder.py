import json
from itertools import pairwise

import numpy as np
import pytest

from scripts.score_segment_ladders import score_sky
from visrec import sky
from visrec.sky.ladder import SCORES_FILE, fit_ladder, ladder, surveys_by_stop

SHIPPED = json.loads(SCORES_FILE.read_text())


def test_it_leads_from_classic_to_refined(sample):
    (seen, labels), (photo, _) = sample("aitzgorri"), sample("building-at-mit")
    words = sky.fit_words([seen], [labels])
    models = fit_ladder([seen], [labels], [surveys_by_stop(sky.survey(seen))])
    masks = ladder(photo, words, models, surveys_by_stop(sky.survey(photo)))
    np.testing.assert_array_equal(masks["classic"], words.segment(photo))
    np.testing.assert_array_equal(masks["edges"], sky.fit([seen], [labels]).segment(photo))
    assert sum((one != other).any() for one, other in pairwise(masks.values())) >= 4
    assert list(masks) == list(SHIPPED["mixed"]["scores"])


@pytest.mark.slow
def test_the_shipped_scores_are_those_of_the_code(public_data):
    assert score_sky("mixed")[1] == pytest.approx(SHIPPED["mixed"]["scores"], abs=0.005)
