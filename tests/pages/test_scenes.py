import numpy as np
import pytest

from devkit.uploads import Upload, own_set, part_of, send
from devkit.views import frames_shown, layers_by_key
from visrec import InputError, read_collection, scenes
from visrec.data.bundled import SAMPLES
from visrec.data.exports import png, zip_archive
from visrec.ui.pickers import shelf
from visrec.ui.pickers.album import Album
from visrec.ui.pickers.collections import add_set_or_photo
from visrec.ui.pickers.shelf import Shelf, Shelves
from visrec.ui.server import hosting
from visrec.ui.server.uploads import File


def uploaded(files):
    return own_set("scenes", files)


def shelf_of(app):
    return part_of(app, Shelves).by_key["scenes"]


def flat(level, shape=(8, 8)):
    return png(np.full(shape, level, np.uint8))


def text_of(app):
    words = " ".join(element.value for element in [*app.markdown, *app.caption, *app.error])
    return words + frames_shown(app)


def test_opens_on_a_result_and_counts_each_pixel_three_times(open_page):
    app = open_page("scenes")
    assert "4 classes, 23 train, 11 test" in text_of(app)
    assert "518,400 = 3 × 172,800 pixels" in text_of(app)


def test_the_score_at_each_stop_of_the_slider_is_the_librarys(open_page):
    (layer,) = layers_by_key(open_page("scenes"))["score-Classic"]
    train, test = (sample := read_collection(SAMPLES / "scenes")).train, sample.test
    accuracies = scenes.accuracy_by_bins(train.images, train.labels, test.images, test.labels)
    for frame, accuracy in zip(layer["order"], accuracies, strict=True):
        assert f"<b>{round(11 * accuracy)} of 11</b>" in layer["frames"][frame]


def test_all_of_a_small_set_trains_and_no_picture_is_its_own_nearest(open_page):
    levels = {"a1": 10, "a2": 20, "a3": 200, "b1": 205, "b2": 240, "b3": 250}
    files = {f"{name[0]}/{name}.png": flat(level) for name, level in levels.items()}
    app = open_page("scenes", uploaded(files))
    app.selectbox("picture").select("a/a3.png").run()
    assert "2 classes, 6 training pictures" in text_of(app)
    assert "<b>4 of 6</b>" in text_of(app)
    assert '<p class="verdict"><b>b</b>' in frames_shown(app).split("ranking")[0]


@pytest.mark.parametrize("bins", [1, 256])
@pytest.mark.parametrize("tab", ["Steps", "Evaluate", "Download"])
def test_both_ends_of_the_slider_work_on_every_tab(open_page, bins, tab):
    app = open_page("scenes", channel_bins=bins, tab=tab)
    assert app.select_slider[0].value == bins
    assert not app.error


def test_a_two_way_task_relabels_the_sample(open_page):
    app = open_page("scenes", task="Natural or made", tab="Evaluate")
    assert {"made → made", "natural → natural"} <= set(app.selectbox(key="cell").options)


def test_sidecar_keywords_make_a_task_of_whole_pictures(open_page):
    files = {}
    for number, keyword in enumerate(["inside", "outside"] * 2):
        files[f"{number}.png"] = flat(number + 200 * (number % 2))
        files[f"{number}.txt"] = f"{number}.png\nthing{number}\n{keyword}\n0 0 2 2".encode()
    app = open_page("scenes", uploaded(files), task="Indoor or outdoor")
    entry = shelf_of(app).entries[shelf.LOOSE_FILES]
    assert entry.read().images[0].shape == (8, 8, 3)
    assert "<b>4 of 4</b>" in text_of(app)


def test_training_pictures_are_counted_only_on_request_and_labeled(open_page):
    assert not open_page("scenes", tab="Evaluate").warning
    app = open_page("scenes", tab="Evaluate", count_training="true")
    assert "of 34 right" in app.warning[0].value
    assert app.table[0].value["Right"].str.endswith("of 11").all()


def test_the_course_archive_gives_the_reference_mistakes(open_page, public_data):
    archive = (public_data / "archives/cs558s18_hw4.zip").read_bytes()
    app = open_page("scenes", uploaded({"hw4.zip": archive}), tab="Evaluate", matrix="Classic")
    assert app.table[0].value["Right"][0] == "10 of 12"
    assert app.selectbox(key="cell").options[1] == "insidecity → forest"


@pytest.mark.parametrize("tab", ["Steps", "Evaluate", "Download"])
def test_odd_pictures_give_a_result(open_page, tab):
    shapes = {"dot1.png": (1, 1), "dot2.png": (2, 2), "long1.png": (1, 4000), "long2.png": (900, 1)}
    app = open_page("scenes", uploaded({n: flat(0, shape) for n, shape in shapes.items()}), tab=tab)
    assert "2 classes, all 4 pictures train" in text_of(app)
    assert not app.error


def test_with_one_picture_a_class_a_photo_is_classified_and_evaluate_explains(open_page):
    app = open_page(
        "scenes", uploaded({"day.png": flat(250), "night.png": flat(5)}), tab="Evaluate"
    )
    assert "answer-Classic" in layers_by_key(app)
    assert "nothing to test" in app.error[0].value


def offer(app, name, data):
    """Give one file to the set's upload button."""
    return send(app, [Upload(add_set_or_photo, ("scenes",), {name: data})])


@pytest.mark.parametrize("name", ["broken.zip", "broken.jpg", "notes.txt"])
def test_a_bad_upload_says_why_and_keeps_the_result(open_page, name):
    app = open_page("scenes", uploaded({"day.png": flat(250), "night.png": flat(5)}))
    app.selectbox(key="scenes-set").select("Four kinds of place").run()
    before = [element.value for element in app.markdown]
    if name.endswith(".txt"):  # it would join the loose files
        del shelf_of(app).entries[shelf.LOOSE_FILES]
    assert len(offer(app, name, b"?").error) == 1
    assert [element.value for element in app.markdown] == before
    assert not any(name in option for option in app.selectbox(key="scenes-set").options)


def test_one_picture_alone_is_the_photo_to_classify(open_page):
    app = offer(open_page("scenes"), "mine.png", flat(7, (300, 1024)))
    assert "copy of 512 × 150 pixels" in text_of(app)
    assert "4 classes, 23 train, 11 test" in text_of(app)
    assert app.selectbox(key="photo").value == "Yours: mine.png"
    assert list(part_of(app, Album).photos) == ["Yours: mine.png"]


def test_only_the_refined_method_notices_a_picture_upside_down(open_page):
    upright, turned = (
        [layers_by_key(app)[f"answer-{rung}"] for rung in ("Classic", "Refined")]
        for app in (open_page("scenes"), open_page("scenes", upside_down="true"))
    )
    assert [first == second for first, second in zip(upright, turned, strict=True)] == [True, False]


def test_loose_files_add_up_and_a_zip_stands_alone():
    mine = Shelf("scenes")
    for name, data in {"p.png": flat(9), "p.txt": b"p.png\nmug"}.items():
        mine.add_upload([File(name, data)])
    assert mine.newcomer[1].read().labels == ["mug"]
    mine.add_upload([File("more.zip", zip_archive([("pen/1.png", flat(1))]))])
    collection = mine.newcomer[1].read()
    assert (collection.labels, collection.shared) == (["pen"], False)


def test_a_sample_is_shared_until_a_visitor_draws_on_it(open_page):
    (entry,) = shelf_of(open_page("scenes")).entries.values()
    assert entry.read().train.shared
    entry.boxes["indoor/hall.jpg"] = (0, 0, 9, 9)
    assert not entry.read().train.shared


def test_a_shared_server_reads_no_folder_and_bounds_memory(monkeypatch, tmp_path):
    monkeypatch.setenv(hosting.CLASSROOM_SETTING, "http://classroom.test")
    monkeypatch.setattr("visrec.ui.pickers.entry.CLASSROOM_DECODED_MEGABYTES", 1)
    mine = Shelf("scenes")
    mine.add_upload([File(f"a{n}.png", flat(n, (512, 512))) for n in range(3)])
    with pytest.raises(InputError, match="private link"):
        mine.add_folder(str(tmp_path))
    with pytest.raises(InputError, match="first 2 of these 3"):
        mine.newcomer[1].read()


def test_the_cell_its_page_and_the_class_figures_are_in_the_address(open_page):
    link = {"tab": "Evaluate", "matrix": "Classic", "channel_bins": 1}
    app = open_page("scenes", **link, cell_page=2, figures="true")
    assert app.dataframe
    assert {"cell-page", "figures"} <= set(app.query_params)
    name = app.selectbox(key="cell").options[1]
    app.selectbox(key="cell").select(name).run()
    assert "cell" in app.query_params
    assert "cell-page" not in app.query_params
    assert open_page("scenes", **link, cell=name).selectbox(key="cell").value == name


def test_a_visitors_class_names_stay_out_of_the_address(open_page):
    files = {
        f"{name}{n}.png": flat(level + n) for name, level in (("a", 9), ("b", 200)) for n in (1, 2)
    }
    app = open_page("scenes", uploaded(files), tab="Evaluate")
    app.selectbox(key="cell").select("a → a").run()
    assert app.selectbox(key="cell").value == "a → a"
    assert "cell" not in app.query_params


def test_choosing_the_bins_says_that_the_test_set_flatters(open_page):
    assert "flatters" in text_of(open_page("scenes"))
