"""Labels and sides, as folders, names, lists and sidecars give them."""

import unicodedata

import pytest

from tests.data.helpers import pictures
from visrec import InputError, read_collection


def understood(collection):
    return {item.name: (item.label, item.is_test) for item in collection.items}


def reasons(collection):
    return dict(collection.skipped)


@pytest.mark.parametrize(
    ("train", "test"),
    [
        ("train/{}/1.png", "test/{}/1.png"),
        ("my_test/Training/{}/a.png", "my_test/Testing/{}/a.png"),
        ("{}/train/1.png", "{}/test/1.png"),
        ("train/{}/1.png", "val/{}/1.png"),
        ("train/train/{}/1.png", "test/test/{}/1.png"),
        ("seg_train/{}/1.png", "seg_test/{}/1.png"),
        ("{}_train/1.png", "{}_test/1.png"),
        ("{}/1.png", "test/{}/1.png"),
        ("train/{}/kitchen/1.png", "test/{}/hall/1.png"),
        ("train/{}.1.png", "test/{}.2.png"),
        ("train/{}/1.png", "test/{}7.png"),
        ("{}_train1.png", "{}_test1.png"),
        ("set/{}-Train.png", "set/{}-TEST-02.PNG"),
        ("train_{}1.png", "test_{}_1.png"),
        ("{}/img_train1.png", "{}/img_test1.png"),
        ("{}1.png", "{}_test1.png"),
    ],
)
def test_paths_give_class_and_side(train, test):
    expected = {
        pattern.format(label): (label, pattern is test)
        for pattern in (train, test)
        for label in ("red mug", "thé")
    }
    assert understood(read_collection(pictures(*expected))) == expected


@pytest.mark.parametrize(
    "expected",
    [
        {"train/1.png": "train", "bus/1.png": "bus", "test_tube/1.png": "test_tube"},
        {"train/train/1.png": "train", "train/bus/1.png": "bus", "test/train/1.png": "train"},
        {"toy_train1.png": "toy_train", "car1.png": "car", "speed_test.png": "speed_test"},
        {"desk/mug (2).png": "mug", "desk/Mug_1.png": "mug", "desk/mug 3 copy.png": "mug"}
        | {"desk/pen.png": "pen"},
        {"person01_12.png": "person01", "person02_03.png": "person02", "3_1.png": "3"},
        {"s1_train1.png": "s1", "s2_train1.png": "s2"},
        {"me/IMG_5195.png": "me", "me/PXL_20240101_1200.png": "me"},
        {"A/1.png": "A", "a/1.png": "a"},
    ],
)
def test_class_names(expected):
    collection = read_collection(pictures(*expected))
    assert dict(zip(collection.names, collection.labels, strict=True)) == expected


def test_a_stray_picture_is_no_class():
    collection = read_collection(pictures("cover.png", "data/cat/1.png", "data/dog/1.png"))
    assert collection.labels == ["cat", "dog"]
    assert "no class" in reasons(collection)["cover.png"]


def test_camera_names_alone_ask_for_classes():
    with pytest.raises(InputError, match="no class"):
        read_collection(pictures("IMG_0001.png", "IMG_0002.png"))


def test_a_complete_task_is_not_mixed_with_the_folder_beside_it():
    task = [
        f"hw/scenes/{name}_{side}1.png" for name in ("sea", "wood") for side in ("test", "train")
    ]
    collection = read_collection(pictures(*task, "hw/sky/sky_train.png", "hw/sky/sky_test1.png"))
    assert collection.names == task
    assert "outside scenes" in reasons(collection)["hw/sky/sky_train.png"]


LISTED = ("set/img/a 1.png", "set/img/é.png", "set/img/c.png")


@pytest.mark.parametrize(
    "text",
    [
        "img/a 1.png red mug\nimg/é.png pen\n",
        "\ufeff.\\img\\a 1.png\tred mug\r\n\r\n.\\img\\é.png\tpen  \r\n",
        'My pictures\nfile;label\n"./set/img/a 1.png";"red mug";\n;;\n"./set/img/é.png";"pen";',
        "C:\\Users\\me\\old\\img\\A 1.PNG, red  mug\r# skip.png x\ré.png,pen",
        ",label,file,width\n0,red mug,img/a 1.png,40\n1,pen,img/é.png,40",
        unicodedata.normalize("NFD", "a 1.png red mug\né.png pen"),
    ],
)
def test_lists_as_people_save_them(text):
    lists = {"set/train.txt": text.encode(), "set/Test.txt": b"img/c.png pen"}
    collection = read_collection(pictures(*LISTED) | lists)
    expected = [("red mug", False), ("pen", False), ("pen", True)]
    assert understood(collection) == dict(zip(LISTED, expected, strict=True))
    assert not collection.skipped


def test_list_problems_are_reported_and_nothing_leaks():
    lists = {"train.txt": b"a.png x\ngone.png x\nb y", "test.txt": b"a.png x\nc.png x"}
    collection = read_collection(pictures("a.png", "b.png", "c.png") | lists)
    assert understood(collection) == {"a.png": ("x", False), "c.png": ("x", True)}
    assert set(reasons(collection)) == {"a.png", "b.png", "gone.png", "train.txt"}


def test_a_missing_picture_is_not_taken_for_its_namesake():
    lists = {"train.txt": b"s1/1.png\ns2/2.png", "test.txt": b"s2/1.png\ns1/2.png"}
    collection = read_collection(pictures("s1/1.png", "s1/2.png", "s2/2.png") | lists)
    assert collection.test.names == ["s1/2.png"]
    assert "test.txt lists it" in reasons(collection)["s2/1.png"]


def test_one_list_leaves_the_rest_to_the_other_side():
    files = pictures("cat/1.png", "cat/2.png", "dog/1.png") | {"test.txt": b"cat/2.png"}
    collection = read_collection(files)
    assert (collection.train.names, collection.test.labels) == (["cat/1.png", "dog/1.png"], ["cat"])


def test_an_unreadable_list_stops_the_reading():
    files = pictures("cat/1.png", "dog/1.png") | {"test.txt": "cat/1.png".encode("utf-16")}
    with pytest.raises(InputError, match=r"test\.txt.*UTF-8"):
        read_collection(files)


@pytest.mark.parametrize(
    ("text", "keywords", "box"),
    [
        ("p.png\ntasse\ninside plant\n4 5 24 15\nmy 2 cups", ("inside", "plant"), (4, 5, 24, 15)),
        (
            "\ufeffC:\\p.png\r\n\r\ntasse \r\nInside, single-object\r\n(4,5) (24,15)\r\n",
            ("inside", "single-object"),
            (4, 5, 24, 15),
        ),
        ("Title\np.png;;\ntasse;;\n\n4;5;24.0;15\n1 2 3 4", (), (4, 5, 24, 15)),
        ("p\ntasse\ninside\nleft=-3 top=5 right=99 bottom=15", ("inside",), (0, 5, 40, 15)),
        ("p.png\ntasse\ninside\n\ntaken in 2019", ("inside",), None),
    ],
)
def test_sidecars_as_people_type_them(text, keywords, box):
    (item,) = read_collection(pictures("p.png") | {"P.TXT": text.encode()}).items
    assert (item.label, item.keywords, item.box) == ("tasse", keywords, box)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("b.png\npen\ninside\n1 2 3\n", "not four numbers"),
        ("b.png\npen\ninside\n30 20 5 5\n", "box format"),
        ("b.png\n\n\n1 2 30 20\n", "no object name"),
    ],
)
def test_a_bad_sidecar_costs_only_its_picture(text, cause):
    sidecars = {"a.txt": b"a.png\nmug", "b.txt": text.encode()}
    collection = read_collection(pictures("a.png", "b.png") | sidecars)
    assert collection.labels == ["mug"]
    assert cause in reasons(collection)["b.png"]


def test_other_text_beside_a_picture_is_not_a_sidecar():
    files = pictures("cat/1.png", "dog/1.png") | {"cat/1.txt": b"0 0.5 0.5 0.2 0.2\n1 .1 .1 .1 .1"}
    collection = read_collection(files)
    assert collection.labels == ["cat", "dog"]
    assert "not a sidecar" in reasons(collection)["cat/1.txt"]


def test_a_picture_that_lacks_its_sidecar_starts_no_class():
    files = pictures("desk1.png", "desk2.png") | {"desk1.txt": b"desk1.png\nmug"}
    assert read_collection(files).labels == ["mug"]


@pytest.mark.parametrize(
    ("suffix", "text", "label"),
    [
        (".txt.txt", "{} mug", "mug"),
        (".txt", "mug {}", "mug"),
        (".csv", "red mug,{}", "red mug"),
        (".txt", "{} mug # the best one", "mug"),
        (".csv", '{},"Smith, Ann"', "Smith, Ann"),
        (".csv", "{};Smith, Ann;;", "Smith, Ann"),
        (".csv", 'label,file\n"Smith, Ann",{}', "Smith, Ann"),
        (".csv", '"{},mug"', "mug"),
        (".csv", "label,file\na;b,{}", "a;b"),
        (".csv", "label|file\nSmith, Ann|{}", "Smith, Ann"),
        (".txt", "{} Smith, Ann", "Smith, Ann"),
    ],
)
def test_a_label_survives_its_place_and_punctuation(suffix, text, label):
    lists = {
        f"{side}{suffix}": text.format(name).encode()
        for side, name in [("train", "all/x.png"), ("test", "all/y.png")]
    }
    collection = read_collection(pictures("all/x.png", "all/y.png") | lists)
    assert understood(collection) == {"all/x.png": (label, False), "all/y.png": (label, True)}


def test_a_number_that_a_spreadsheet_rewrote_is_the_same_class():
    lists = {"train.txt": b"x.png 01\ny.png 01", "test.txt": b"z.png 1.0"}
    assert read_collection(pictures("x.png", "y.png", "z.png") | lists).classes == ["01"]


def test_a_copy_keeps_its_class_and_side():
    collection = read_collection(pictures("coast_train1.png", "coast_test1 - Copy (2).png"))
    assert collection.test.labels == collection.train.labels == ["coast"]


def test_a_pose_after_a_numbered_person_is_no_class():
    names = "subject01.happy.png", "subject01.sad.png", "subject02.sad.png"
    assert read_collection(pictures(*names)).classes == ["subject01", "subject02"]


def test_a_sidecar_may_name_its_fields_and_repeat_its_extension():
    text = b"File: x.png\nObject: mug\nKeywords: inside\nBox: 1 2 30 20"
    (item,) = read_collection(pictures("x.png") | {"x.txt.txt": text}).items
    assert (item.label, item.keywords, item.box) == ("mug", ("inside",), (1, 2, 30, 20))


def test_a_box_in_fractions_is_not_taken_for_one_pixel():
    with pytest.raises(InputError, match="Write it in pixels"):
        read_collection(pictures("x.png") | {"x.txt": b"x.png\nmug\ninside\n0.1 0.1 0.9 0.9"})
