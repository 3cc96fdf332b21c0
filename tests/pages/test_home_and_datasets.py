from visrec.data.catalog import DATASETS
from visrec.ui.server.hosting import CLASSROOM_SETTING


def test_datasets_shows_terms_and_size_before_any_download(open_page):
    app = open_page("datasets")
    captions = " ".join(caption.value for caption in app.caption)
    assert all(dataset.terms in captions for dataset in DATASETS.values())
    assert [button.label for button in app.button] == ["Download"] * len(DATASETS)


def test_classroom_visitors_can_neither_download_nor_see_server_paths(open_page, monkeypatch):
    monkeypatch.setenv(CLASSROOM_SETTING, "http://classroom.test:{port}")
    app = open_page("datasets")
    assert not app.button
    assert not any("Downloads go to" in text.value for text in app.markdown)
