import json
from itertools import pairwise

import numpy as np
import pytest

from scripts.score_segment_ladders import score_skin
from visrec import read_image, skin
from visrec.data.bundled import SAMPLES
from visrec.skin.ladder import SCORES_FILE, ladder

SHIPPED = json.loads(SCORES_FILE.read_text())


def test_it_leads_from_classic_to_refined_and_every_idea_changes_the_mask():
    photo = read_image(SAMPLES / "people/astronaut.jpg")
    masks = ladder(photo, skin.textbook(), skin.skin_map(photo))
    np.testing.assert_array_equal(masks["classic"], skin.textbook().segment(photo))
    np.testing.assert_array_equal(masks["edges"], skin.segment(photo))
    assert all((one != other).any() for one, other in pairwise(masks.values()))
    assert list(masks) == list(SHIPPED["people"]["scores"])


@pytest.mark.slow
def test_the_shipped_scores_are_those_of_the_code(public_data):
    assert score_skin("hands")[1] == pytest.approx(SHIPPED["hands"]["scores"], abs=0.005)
