import re

import numpy as np
import pytest

from devkit.uploads import own_photo, own_set
from devkit.views import frames_shown, layers_by_key
from visrec import faces, read_image
from visrec.data import exports
from visrec.data.bundled import SAMPLES
from visrec.faces.finder import ladder
from visrec.ui.labs.finder import plots, work


def text(app):
    elements = [*app.markdown, *app.caption, *app.error]
    return " ".join([*(element.value for element in elements), frames_shown(app)])


def own(pixels):
    return own_photo("mine.png", exports.png(pixels))


def test_opens_on_the_collage_with_both_searches(open_page):
    app = open_page("find-faces")
    assert "10 faces found" in text(app)
    assert "of 10 boxes" in text(app)
    assert any("teaching tool" in caption.value for caption in app.caption)


def drawn_boxes(app, key):
    """The (left, top, right, bottom) of a viewer's frames, at each stop."""
    layer = layers_by_key(app)[key][1]
    corners = r"points='(\d+),(\d+) \S+ (\d+),(\d+) "
    return [
        [tuple(map(int, box)) for box in re.findall(corners, layer["frames"][at])]
        for at in layer["order"]
    ]


def test_every_stop_draws_what_the_library_finds(open_page):
    app = open_page("find-faces", photo="Astronaut")
    photo = read_image(SAMPLES / "people/astronaut.jpg")
    space, scales = work.FaceSpace(10).fit(), (0.1, 0.45, 0.05)

    def corners(boxes):
        return [box[:4] for box in boxes]

    for count in 1, 7:
        found = faces.find_classic(photo, space, *scales, count)
        assert drawn_boxes(app, "classic")[count - 1] == corners(found)
    refined = drawn_boxes(app, "refined")
    assert refined[work.CUTS.index(0.5)] == corners(faces.find(photo))
    assert len(refined[0]) > 1
    stops = range(len(ladder.STOPS))
    climbed = [corners(ladder.find_at(stop, photo, 1, space, scales)) for stop in stops]
    assert drawn_boxes(app, "ladder") == climbed


def test_says_so_when_there_is_no_face(open_page):
    app = open_page("find-faces", photo="Empty kitchen", show="Crop", boxes=3)
    assert "No face found" in text(app)
    assert "0 of 3 boxes" in frames_shown(app)


def test_refined_beats_the_classic_search_even_when_faces_lie_on_their_side(open_page):
    variant, distance, refined = (
        float(metric.value) for metric in open_page("find-faces", tab="Evaluate").metric
    )
    assert refined > 0.95
    assert refined > variant > distance
    sideways = open_page("find-faces", tab="Evaluate", tilt=90).metric
    assert float(sideways[2].value) > 0.95
    assert float(sideways[0].value) < variant


@pytest.mark.parametrize(
    ("settings", "words"),
    [
        ({"min_scale": 0.4, "max_scale": 0.05}, "run from 0.05 to 0.4"),
        ({"max_scale": 1.5, "scale_step": 0.01, "search_rank": 2}, "so the step is 0."),
    ],
)
def test_any_two_scales_give_boxes(open_page, settings, words):
    app = open_page("find-faces", tab="Score map", **settings)
    assert not app.error
    assert any(words in caption.value for caption in app.caption)
    assert "of 10 boxes" in text(app)
    assert "10 faces found" in text(app)


def test_no_boxes_give_no_empty_zip(open_page):
    app = open_page("find-faces", photo="Empty kitchen", tab="Download")
    assert any("Refined: no boxes" in caption.value for caption in app.caption)


@pytest.mark.parametrize("tab", ["Steps", "Score map", "Download"])
@pytest.mark.parametrize("shape", [(1, 1), (3, 4000), (200, 200)])
def test_odd_black_photos_give_a_result(open_page, shape, tab):
    app = open_page("find-faces", own(np.zeros(shape, np.uint8)), tab=tab)
    assert "No face found" in text(app)
    assert ("too small or thin" in text(app)) == (shape != (200, 200))


@pytest.mark.parametrize(("height", "light"), [(12, 2), (112, 100)])
def test_the_evaluation_runs_at_the_ends_of_its_sliders(open_page, monkeypatch, height, light):
    monkeypatch.setattr(
        work, "_scenes", lambda: [read_image(SAMPLES / "scenes/indoor/kitchen.jpg")]
    )
    app = open_page(
        "find-faces", tab="Evaluate", face_height=height, face_light=light, search_rank=50
    )
    assert [0 <= float(metric.value) <= 1 for metric in app.metric] == [True] * 3


def test_the_classic_search_takes_the_eigenfaces_of_the_chosen_set(open_page):
    assert "eigenfaces of 20 AT&T people" in text(open_page("find-faces"))
    squares = {
        f"{path.parent.name}/{path.name}": exports.png(read_image(path)[20:])
        for path in SAMPLES.glob("faces/s0[12]/*.png")
    }
    for tab in "Score map", "Steps":
        app = open_page("find-faces", own_set("faces", squares), tab=tab)
        assert not app.error
        assert text(app).index("Classic") < text(app).index("Refined")
        assert "eigenfaces of Yours" in text(app)
    assert "to 28 × 28 pixels" in text(app)


def test_a_face_on_its_side_is_cropped_upright_and_its_frame_points_to_the_hair():
    upright = read_image(SAMPLES / "people/astronaut.jpg")
    photo = np.ascontiguousarray(np.rot90(upright))
    (box,) = faces.find(photo)
    (crop,) = plots.upright_crops(photo, [box], "Refined")
    assert abs(faces.find_landmarks(crop).tilt) < 10
    assert faces.has_face(crop)
    drawn = np.flatnonzero((plots.marked(photo, [box], "Refined") != photo).any(axis=(0, 2)))
    assert box.left - drawn[0] > drawn[-1] - box.right + 5
