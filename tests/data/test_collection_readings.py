"""Sheets, boxes, copies and names that can be read in more than one way."""

import io
import zipfile

import pytest

from tests.data.helpers import pictures
from visrec import InputError, read_collection
from visrec.data.arrays import shrink
from visrec.data.bundled import SAMPLES
from visrec.data.collection.items import source_pictures
from visrec.data.exports import jpeg, png


def grid(pattern, outer, inner):
    return pictures(*(pattern.format(a, b) for a in outer.split() for b in inner.split()))


@pytest.mark.parametrize(
    "folders",
    ["ModeledObjects UnmodeledObjects", "hw/modelled hw/un-modelled", "Modeled not_modeled"],
)
@pytest.mark.parametrize("by_sidecars", [True, False])
def test_modeled_trains_and_unmodeled_tests(folders, by_sidecars):
    files = {}
    for folder, labels in zip(folders.split(), ["mug pen", "bag mug"], strict=True):
        for n, label in enumerate(labels.split()):
            stem = f"{folder}/photo{n}" if by_sidecars else f"{folder}/{label}{n}"
            files |= pictures(f"{stem}.png")
            files |= {f"{stem}.txt": f"photo{n}.png\n{label}".encode()} if by_sidecars else {}
    found = read_collection(files)
    assert (found.train.labels, found.test.labels) == (["mug", "pen"], ["bag", "mug"])


@pytest.mark.parametrize("people", ["ann bob cy", "face1 face2 face3", "01 02 03"])
def test_neutral_and_smiling_hold_people_and_can_swap(people):
    files = grid("{}/{}.png", "neutral smiling", people)
    found = read_collection(files)
    assert found.train.labels == found.test.labels == people.split()
    assert found.train.names[0].startswith("neutral/")
    assert "only the folder neutral trains" in found.warnings[0]
    assert read_collection(files, train_on="smiling").train.names[0].startswith("smiling/")
    assert read_collection(files, classes_from="folders").classes == ["neutral", "smiling"]


@pytest.mark.parametrize(
    ("files", "option", "answers"),
    [
        (
            grid("{}/{}.png", "day night", "ann bob"),
            "classes_from",
            {"folders": "day night", "names": "ann bob"},
        ),
        (
            grid("{}/{}.png", "desk", "mug pen"),
            "classes_from",
            {"folders": "desk", "names": "mug pen"},
        ),
        (
            grid("hw/photos/{}/{}.png", "mug pen", "1 2") | pictures("hw/results/plot.png"),
            "folder",
            {"photos": "mug pen", ".": "photos results"},
        ),
        (
            grid("photos/{}_{}.png", "mug pen", "1 2") | pictures("results/plot.png"),
            "folder",
            {"photos": "mug pen", ".": "photos results"},
        ),
        (
            pictures("1.png", "2.png") | {"a.csv": b"file,category,person\n1.png,a,x\n2.png,b,y"},
            "label_column",
            {"category": "a b", "person": "x y"},
        ),
    ],
)
def test_two_readings_are_named_with_the_option_that_decides(files, option, answers):
    with pytest.raises(InputError) as refusal:
        read_collection(files)
    for value, classes in answers.items():
        assert f'{option}="{value}"' in str(refusal.value)
        assert read_collection(files, **{option: value}).classes == classes.split()


@pytest.mark.parametrize(
    ("files", "classes"),
    [
        (grid("{}/{}.png", "mug", "front side"), ["mug"]),
        (grid("{}/{}.png", "mug pen", "front side"), ["mug", "pen"]),
        (grid("{}/{}.png", "ann bob", "neutral smiling"), ["ann", "bob"]),
        (pictures("toy train/1.png", "car/1.png", "test/toy train/1.png"), ["car", "toy train"]),
        (pictures("train/1.png", "car/1.png", "test/train/1.png"), ["car", "train"]),
        (grid("{}/{}/1.png", "train test", "mug pen") | pictures("out/plot.png"), ["mug", "pen"]),
        (grid("yale/{}.{}", "subject01 subject02", "happy sad gif"), ["subject01", "subject02"]),
        (grid("{}/{}", "Mug mug pen", "1 2"), ["Mug", "pen"]),
        (
            grid("{}/{}.png", "a b", "1 2")
            | {"credits.csv": b"file,by\na/1.png,me\na/2.png,me\nb/1.png,me"},
            ["a", "b"],
        ),
    ],
)
def test_plain_layouts_need_no_question(files, classes):
    assert read_collection(files).classes == classes


def test_one_class_or_a_class_a_picture_is_pointed_out():
    assert "only one class" in repr(read_collection(pictures("mug/1.png", "mug/2.png")))
    assert "class of its own" in repr(read_collection(pictures("mug.png", "pen.png")))
    assert not read_collection(grid("{}/{}.png", "train test", "mug pen")).warnings


@pytest.mark.parametrize(
    ("name", "header", "row"),
    [
        ("labels.csv", "filename,label", "{n}.png,{label}"),
        ("whatever.tsv", "My set\n\nDatei\tKlasse", "images/{n}.png\t{label}"),
        ("notes.txt", "", "{n}.png {label}"),
        ("train.csv", "id,kind", "{n},{label}"),
        ("train.csv", ",image_id,breed", "1{n},{n},{label}"),
        ("train.csv", "filename,width,height,class_name", "images/{n}.png,4{n},30,{label}"),
        ("train.csv", "", "{n};images/{n}.png;40;30;{label}"),
        ("list.txt", "file width class", "{n}.png 40 {label}"),
        ("images/metadata.csv", "file_name,class_id,Class Name", "{n}.png,{mug},{label}"),
        ("images/_classes.csv", "filename, mug, pen", "{n}.png, {mug}, {pen}"),
        (
            "project-1.csv",
            "annotator,choice,id,image,lead_time",
            "1,{label},{n},/data/upload/1/0a1b2c3d-{n}.png,2.{n}",
        ),
    ],
)
def test_a_sheet_under_any_name(name, header, row):
    labels = ["mug", "pen", "pen", "mug"]
    rows = [
        row.format(n=n, label=c, mug=int(c == "mug"), pen=int(c == "pen"))
        for n, c in enumerate(labels)
    ]
    sheet = {name: "\n".join([header, *rows]).encode()}
    found = read_collection(grid("{}/{}.png", "images", "0 1 2 3") | sheet)
    assert (found.labels, found.skipped) == (labels, ())


def test_a_sheet_with_only_a_header_is_skipped():
    found = read_collection(pictures("mug/1.png", "pen/1.png") | {"labels.csv": b"file,label"})
    assert (found.labels, found.skipped[0].name) == (["mug", "pen"], "labels.csv")


@pytest.mark.parametrize(
    "text",
    [{"README.txt": b"Each class has a folder\n1.png is blurry"}, {"labels.txt": b"1 x\n2 y"}],
)
def test_other_texts_that_mention_pictures_are_no_sheets(text):
    files = pictures("mug/1.png", "mug/2.png", "pen/3.png", "pen/4.png")
    assert read_collection(files | text).labels == ["mug", "mug", "pen", "pen"]


def test_a_width_or_a_row_number_is_no_label():
    sheet = {"train.csv": b"id,file,width\n1,mug/1.png,40\n2,pen/1.png,41"}
    assert read_collection(pictures("mug/1.png", "pen/1.png") | sheet).labels == ["mug", "pen"]


def test_a_sheet_gives_sides_and_boxes():
    sheet = b"file,class,xmin,ymin,xmax,ymax,split\n1.png,a,1,2,9,8,train\n2.png,a,,,,,valid"
    found = read_collection(pictures("1.png", "2.png") | {"_annotations.csv": sheet})
    assert [(i.box, i.is_test) for i in found.items] == [((1, 2, 9, 8), False), (None, True)]


def test_kaggles_unlabeled_test_pictures_are_left_out():
    sheets = {"train.csv": b"id,label\n1,a\n2,a\n3,b", "sample_submission.csv": b"id,label\n4,a"}
    files = grid("{}/{}.png", "train", "1 2 3") | pictures("test/1.png", "test/4.png")
    found = read_collection(files | sheets)
    assert (found.labels, len(found.test)) == (["a", "a", "b"], 1)


@pytest.mark.parametrize(
    ("line", "box"),
    [
        ("top=5 left=4 bottom=15 right=24", (4, 5, 24, 15)),
        ("x=4 y=5 w=20 h=10", (4, 5, 24, 15)),
        ("Box (x, y, width, height): 4, 5, 20, 10", (4, 5, 24, 15)),
        ("x_min: 4, x_max: 24, y_min: 5, y_max: 15", (4, 5, 24, 15)),
        ("x1=4px y1=5px x2=24px y2=15px", (4, 5, 24, 15)),
        ("\nTaken 2024-03-05 at 10:30", None),
        ("\n5.3.2024 10:30", None),
        ("\nMarch 5, 2024, 2 pm", None),
    ],
)
@pytest.mark.parametrize("box_format", ["corners", "xywh"])
def test_a_box_is_read_as_it_is_named(line, box, box_format):
    files = pictures("p.png") | {"p.txt": f"p.png\nmug\ninside\n{line}".encode()}
    assert read_collection(files, box_format=box_format).items[0].box == box


def test_a_box_that_only_fits_as_a_size_casts_doubt_on_the_others():
    files = pictures("a.png") | {"a.txt": b"a.png\nmug\n\n20 15 10 10"}
    with pytest.raises(InputError, match='box_format="xywh"'):
        read_collection(files)
    files |= pictures("b.png") | {"b.txt": b"b.png\nmug\n\n2 2 10 10"}
    assert "x, y, width, height" in read_collection(files).warnings[0]


def windows_zip(label, code_page):
    file, raw = io.BytesIO(), label.encode(code_page)
    with zipfile.ZipFile(file, "w") as archive:
        archive.writestr(f"{'Q' * len(raw)}/1.png", pictures("x")["x"])
    return file.getvalue().replace(b"Q" * len(raw) + b"/", raw + b"/")


def test_names_in_a_windows_code_page():
    found = read_collection(windows_zip("João", "cp850"))
    assert found.classes == ["João"]
    assert "code page" in found.warnings[0]
    for label, page in [("кружка", "cp866"), ("杯子", "gbk"), ("ソファ", "cp932")]:
        with pytest.raises(InputError, match=f'code page.*encoding="{page}" for {label}'):
            read_collection(windows_zip(label, page))
        assert read_collection(windows_zip(label, page), encoding=page).classes == [label]


def test_resaved_and_resized_copies_stay_on_one_side():
    scenes = read_collection(SAMPLES / "scenes")
    files = {}
    for n, item in enumerate(scenes.items):
        files[f"{item.label}/{n}.png"] = png(item.image)
        files[f"{item.label}/{n + 100}.jpg"] = jpeg(shrink(item.image, 150))
    tested = [int(name.split("/")[1][:-4]) for name in read_collection(files).test.names]
    assert sorted(n + 100 for n in tested if n < 100) == sorted(n for n in tested if n >= 100)
    given = {f"{'test' if 'jpg' in name else 'train'}/{name}": data for name, data in files.items()}
    assert f"too easy: {len(scenes)}." in read_collection(given).warnings[0]


@pytest.mark.parametrize("name", ["faces", "outfits", "scenes"])
def test_different_photos_are_not_taken_for_copies(name):
    items = read_collection(SAMPLES / name).items
    assert len(set(source_pictures(items))) == len(items)
