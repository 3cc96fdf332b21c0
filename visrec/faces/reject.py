"""Where the nearest face is too far away to give its name."""

import numpy as np

from visrec.core.matchers import NearestView, best_by_class
from visrec.core.reject import own_and_rival_scores, reject_threshold


def nearest_face_threshold(nearest: NearestView) -> float:
    """The score under which a face is a stranger's, from how near the training faces lie."""
    tried = np.arange(0, len(nearest.views), 1 + len(nearest.views) // 1000)
    view_scores = nearest.view_scores(nearest.views[tried])
    view_scores[np.arange(len(tried)), tried] = -np.inf
    scores = best_by_class(view_scores, nearest.targets)
    own, rival = own_and_rival_scores(scores, nearest.targets[tried])
    if len(rival) == 0:
        return reject_threshold(own, keep=1)
    return reject_threshold(own, rival, reject=0.9, balance=True)  # a wrong name is worse than none
