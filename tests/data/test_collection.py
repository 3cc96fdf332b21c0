"""Sources, limits, crops and the seeded split."""

import io
import tracemalloc
import unicodedata
import zipfile
from collections import Counter

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from visrec import InputError, read_collection
from visrec.data.collection import files as collection_files
from visrec.data.exports import jpeg, png, zip_archive


def noise(seed, height=12, width=16):
    return np.random.default_rng(seed).integers(0, 256, (height, width, 3), np.uint8)


FILES = {
    f"{label}/{number}.png": png(noise([number, len(label)]))
    for label in ("café", "mug")
    for number in (1, 2, 10)
}


def test_every_source_gives_the_same_collection(tmp_path):
    for name, data in FILES.items():
        (tmp_path / "set" / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / "set" / name).write_bytes(data)
    (tmp_path / "set/mug/loop").symlink_to(tmp_path / "set")
    archive = zip_archive(FILES.items())
    (tmp_path / "set.zip").write_bytes(archive)
    a_zip_a_class = {
        f"{label}.zip": zip_archive((f"{n}.png", FILES[f"{label}/{n}.png"]) for n in (1, 2, 10))
        for label in ("café", "mug")
    }
    loose = read_collection(FILES)
    assert loose.names == list(FILES)
    assert np.array_equal(loose.images[2], noise([10, 4]))
    sources = [tmp_path / "set", str(tmp_path / "set.zip"), archive, {"x.zip": archive}]
    for source in [*sources, a_zip_a_class]:
        assert read_collection(source).digest == loose.digest


def test_what_windows_and_macos_add_changes_nothing():
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w") as archive:
        for name, data in reversed(FILES.items()):
            archive.writestr(name.replace("/", "\\").replace("é", "XXX"), data)
        for name in ("__MACOSX/mug/._1.png", ".DS_Store", "mug/Thumbs.db"):
            archive.writestr(name, b"clutter")
    unflagged_utf8 = file.getvalue().replace(b"XXX", unicodedata.normalize("NFD", "é").encode())
    collection = read_collection(unflagged_utf8)
    assert collection.digest == read_collection(FILES).digest
    assert not collection.skipped


def test_bad_files_are_listed_and_the_rest_is_read():
    clear = png(noise(0), opaque=np.zeros((12, 16), bool))
    bad = {"mug/cut.png": FILES["mug/1.png"][:99], "mug/clear.png": clear, "notes.pdf": b"%PDF"}
    collection = read_collection(FILES | bad | {"more.zip": b"?"})
    assert collection.names == list(FILES)
    words = ["damaged zip", "transparent", "damaged", "not a picture"]
    assert all(word in why for word, (_, why) in zip(words, collection.skipped, strict=True))


@pytest.mark.parametrize("source", ["no/such/folder", "x" * 999, b"not a zip", {}, 7])
def test_unusable_sources_are_refused(source):
    with pytest.raises(InputError):
        read_collection(source)


def test_too_many_pictures_are_refused_before_any_is_read():
    progress = []
    with pytest.raises(InputError, match="10,000 pictures"):
        read_collection({f"a/{n}.png": b"" for n in range(10_001)}, progress=progress.append)
    assert not progress


def zip_with_zeros(method, declared_size=None):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", method) as archive:
        archive.writestr("mug/1.png", FILES["mug/1.png"], zipfile.ZIP_STORED)
        archive.writestr("mug/zeros.png", bytes(20_000_000))
        archive.filelist[-1].file_size = declared_size or 20_000_000
    return file.getvalue()


def test_a_zip_that_unpacks_past_the_limit_is_refused():
    with pytest.raises(InputError, match="1 GB"):
        read_collection(zip_with_zeros(zipfile.ZIP_DEFLATED, collection_files.MAX_BYTES + 1))


@pytest.mark.parametrize("method", [zipfile.ZIP_DEFLATED, zipfile.ZIP_BZIP2])
def test_a_zip_that_understates_its_size_is_never_inflated(method):
    archive = zip_with_zeros(method, declared_size=100)
    read_collection(FILES)  # so that loading the decoders is not measured
    tracemalloc.start()
    collection = read_collection(archive)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert [name for name, _ in collection.skipped] == ["mug/zeros.png"]
    assert peak < 2_000_000


def test_large_pictures_are_reduced_and_the_notes_say_so():
    collection = read_collection({"wall/1.jpg": jpeg(np.zeros((1500, 2000, 3), np.uint8))})
    assert collection.images[0].shape == (384, 512, 3)
    assert collection.masks[0].shape == (384, 512)
    assert any("Reduced to 512" in note for note in collection.notes)


def test_a_small_box_in_a_large_photo_keeps_every_pixel():
    photo = np.zeros((1500, 2000, 3), np.uint8)
    photo[700:712, 1000:1016] = noise(1)
    files = {"p.png": png(photo), "p.txt": b"p.png\npen\ninside\n1000 700 16 12\n"}
    (item,) = read_collection(files, box_format="xywh").items
    assert np.array_equal(item.image, noise(1))
    assert item.image.base is None


def test_a_large_box_is_scaled_with_its_photo():
    photo = np.zeros((1500, 2000, 3), np.uint8)
    photo[300:900, 400:1600] = 255
    (image,) = read_collection(
        {"a/p.png": png(photo)}, boxes={"a/p.png": (400, 300, 1600, 900)}
    ).images
    assert np.allclose(image.shape, (256, 512, 3), atol=1)
    assert image[1:-1, 1:-1].min() > 200


def test_transparency_is_cropped_with_the_picture():
    opaque = np.zeros((12, 16), bool)
    opaque[:, 8:] = True
    collection = read_collection(
        {"a/p.png": png(noise(0), opaque)}, boxes={"a/p.png": (6, 0, 12, 4)}
    )
    assert np.array_equal(collection.masks[0], opaque[:4, 6:12])


def test_a_new_box_rereads_one_picture_and_keeps_the_split():
    before = read_collection(FILES)
    after = read_collection(FILES, boxes={"mug/2.png": (0, 0, 4, 4)}, reuse=before)
    changed = [
        new.name
        for old, new in zip(before.items, after.items, strict=True)
        if new.image is not old.image
    ]
    assert changed == ["mug/2.png"]
    assert after.test.names == before.test.names
    assert after.digest != before.digest
    replaced = read_collection(FILES | {"mug/1.png": png(noise(99))}, reuse=before)
    assert np.array_equal(replaced.images[3], noise(99))


def test_given_labels_overrule_every_convention():
    files = {"test/1.png": FILES["mug/1.png"], "train/1.png": FILES["mug/2.png"]}
    collection = read_collection(files, labels={"test/1.png": "a/b", "train/1.png": "A/B"})
    assert collection.train.labels == ["a/b", "A/B"]


@given(
    st.lists(st.tuples(st.sampled_from("abc"), st.integers(0, 9)), min_size=1), st.integers(0, 9)
)
def test_the_split_trains_every_class_and_keeps_copies_together(entries, seed):
    files = {f"{label}/{n}.png": png(noise(content)) for n, (label, content) in enumerate(entries)}
    collection = read_collection(files, labels={name: name[0] for name in files}, seed=seed)
    assert collection.train.classes == collection.classes
    training = {image.tobytes() for image in collection.train.images}
    assert not any(image.tobytes() in training for image in collection.test.images)


def test_the_split_is_stratified_and_seeded():
    sizes = {"one": 1, "two": 2, "many": 30}
    files = {
        f"{c}/{n}.png": png(noise([n, size])) for c, size in sizes.items() for n in range(size)
    }
    progress = []
    test = read_collection(files, progress=progress.append).test
    assert Counter(test.labels) == {"two": 1, "many": 10}
    assert (
        test.names == read_collection(files).test.names != read_collection(files, seed=1).test.names
    )
    assert progress == sorted(progress)
    assert progress[-1] == 1


def test_copies_across_a_given_split_are_pointed_out():
    collection = read_collection(dict.fromkeys(["train/a/1.png", "test/a/1.png"], png(noise(0))))
    assert any("copies of training pictures" in note for note in collection.notes)


@pytest.mark.parametrize(
    ("archive", "train", "test", "classes", "skipped"),
    [("cs558s18_hw4", 12, 12, 3, 5), ("faces", 540, 100, 10, 0), ("att_faces", 280, 120, 40, 1)],
)
def test_the_course_archives_load_as_they_are(public_data, archive, train, test, classes, skipped):
    found = read_collection(public_data / "archives" / f"{archive}.zip")
    sizes = map(len, (found.train, found.test, found.classes, found.skipped))
    assert tuple(sizes) == (train, test, classes, skipped)
