from devkit.uploads import Upload, own_set, part_of, send
from tests.data.helpers import pictures
from visrec.ui.pickers.collections import add_set_or_photo
from visrec.ui.pickers.shelf import LOOSE_FILES, Shelves


def shelf_of(app):
    return part_of(app, Shelves).by_key["scenes"]


def labels_of(app):
    return shelf_of(app).entries[shelf_of(app).own[0]].read().labels


def test_an_open_question_is_answered_and_changed_in_review(open_page):
    files = pictures(*(f"set/{a}/{b}.png" for a in ("day", "night") for b in ("ann", "bob")))
    app = open_page("scenes", own_set("scenes", files))
    assert labels_of(app) == ["day", "day", "night", "night"]
    app.button("picker classes_from names").click().run()
    assert labels_of(app) == ["ann", "bob", "ann", "bob"]
    assert not [button for button in app.button if str(button.key).startswith("picker")]
    assert "folder day trains" in app.warning[0].value
    app.button("review").click().run()
    app.button("review train_on night").click().run()
    assert "folder night trains" in app.run().warning[0].value


def test_a_loose_file_under_a_taken_name_is_kept_too(open_page):
    first = pictures("mug_1.png", "pen_1.png")
    app = open_page("scenes", own_set("scenes", first))
    send(app, own_set("scenes", pictures("mug_1.png", seed=1) | {"pen_1.png": first["pen_1.png"]}))
    assert labels_of(app) == ["mug", "mug", "pen"]
    assert shelf_of(app).entries[LOOSE_FILES].files["mug_1.png"].data == first["mug_1.png"]


def test_one_picture_with_no_suffix_is_a_photo_to_ask_about(open_page):
    app = open_page("scenes", [Upload(add_set_or_photo, ("scenes",), pictures("subject01.happy"))])
    assert not shelf_of(app).own
    assert "Yours: subject01.happy" in [menu.value for menu in app.selectbox]
