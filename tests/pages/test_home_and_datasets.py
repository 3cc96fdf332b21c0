from visrec.data.catalog import DATASETS
from visrec.ui.server.hosting import CLASSROOM_SETTING


def test_datasets_shows_terms_and_size_before_any_download(open_page, as_owner):
    app = open_page("datasets")
    captions = " ".join(caption.value for caption in app.caption)
    assert all(dataset.terms in captions for dataset in DATASETS.values())
    assert [button.label for button in app.button] == ["Download"] * (
        len(DATASETS) + 1
    )  # and the network


def test_classroom_visitors_can_neither_download_nor_see_server_paths(open_page, monkeypatch):
    monkeypatch.setenv(CLASSROOM_SETTING, "http://classroom.test:{port}")
    app = open_page("datasets")
    assert [button.label for button in app.button] == ["Follow me"]
    assert not any("Downloads go to" in text.value for text in app.markdown)


def test_a_damaged_set_can_be_fetched_again(open_page, as_downloaded, tmp_path, as_owner):
    as_downloaded("skin", b"whole")
    assert len(open_page("datasets").button) == len(DATASETS)
    (tmp_path / DATASETS["skin"].path).write_bytes(b"cut")
    app = open_page("datasets")
    assert len(app.button) == len(DATASETS) + 1
    assert any("damaged" in caption.value for caption in app.caption)
