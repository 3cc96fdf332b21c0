import hashlib
import http.server
import socket
import threading
import time
from functools import partial

import pooch
import pytest

from scripts.check_downloads import check
from visrec import InputError
from visrec.data import catalog, downloads
from visrec.ui.server.launcher import main

CONTENT = bytes(range(256)) * 1000


class Mirror(http.server.BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.asked.append(self.path)
        status = {"/missing": 404, "/limited": 429, "/down": 503}.get(self.path, 200)
        is_busy = self.path == "/busy" and self.server.asked.count("/busy") < 3
        self.send_response(429 if is_busy else status)
        if is_busy:
            self.send_header("Retry-After", "7")
        self.send_header("Content-Length", str(len(CONTENT)))
        self.end_headers()
        self.wfile.write({"/cut": CONTENT[:999], "/wrong": CONTENT[::-1]}.get(self.path, CONTENT))

    def log_message(self, *_):
        pass


@pytest.fixture
def dataset_at(tmp_path, monkeypatch):
    monkeypatch.setenv(downloads.FOLDER_SETTING, str(tmp_path))
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    with (
        http.server.ThreadingHTTPServer(("127.0.0.1", 0), Mirror) as server,
        socket.socket() as deaf,
    ):
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        server.asked = []
        monkeypatch.setattr(downloads, "BACKOFF_SECONDS", 0)
        deaf.bind(("127.0.0.1", 0))

        def make(*paths, name="x.bin"):
            ports = {"offline": deaf.getsockname()[1]}
            urls = [f"http://127.0.0.1:{ports.get(p, server.server_port)}/{p}" for p in paths]
            file = catalog.Remote(name, len(CONTENT), hashlib.sha256(CONTENT).hexdigest(), urls)
            return catalog.Dataset("X", "", "Its makers", "Its terms.", name, (file,))

        yield make
        server.shutdown()


def test_each_kind_of_failure_moves_on_to_the_next_mirror(dataset_at):
    dataset, shares = dataset_at("offline", "missing", "cut", "wrong", "good"), []
    assert downloads.location(dataset) is None
    assert downloads.fetch(dataset, shares.append).read_bytes() == CONTENT
    assert downloads.location(dataset).name == "x.bin"
    assert 0 < shares[0] < shares[-1] == 1


@pytest.mark.parametrize(
    ("path", "cause"),
    [
        ("offline", "offline"),
        ("missing", "404"),
        ("cut", "broke off"),
        ("wrong", "checksum"),
        ("limited", "limiting requests"),
        ("down", "503, so try again later"),
    ],
)
def test_a_failure_is_explained_and_leaves_no_file(dataset_at, tmp_path, path, cause):
    with pytest.raises(InputError, match=cause):
        downloads.fetch(dataset_at(path))
    assert list(tmp_path.iterdir()) == []


def test_pooch_is_quiet_and_left_as_it_was(dataset_at, caplog, monkeypatch):
    logger = pooch.get_logger()
    monkeypatch.setattr(logger, "handlers", [caplog.handler])
    downloads.fetch(dataset_at("good"))
    assert (caplog.messages, logger.level, logger.filters) == ([], 0, [])


def test_a_whole_file_needs_no_network_and_a_damaged_one_is_replaced(dataset_at, tmp_path):
    (tmp_path / "x.bin").write_bytes(b"damaged")
    downloads.fetch(dataset_at("good"))
    assert downloads.fetch(dataset_at("offline")).read_bytes() == CONTENT


def test_the_command_lists_terms_and_fetches_only_what_is_named(
    dataset_at, tmp_path, monkeypatch, capsys
):
    monkeypatch.setattr(catalog, "DATASETS", {"x": dataset_at("good")})
    main(["download"])
    assert "Its terms." in capsys.readouterr().out
    assert list(tmp_path.iterdir()) == []
    main(["download", "X", "--yes", "--cache", str(tmp_path / "mine")])
    assert (tmp_path / "mine/x.bin").read_bytes() == CONTENT
    with pytest.raises(SystemExit, match="No dataset is called y"):
        main(["download", "y"])


def test_the_catalog_describes_the_real_files(public_data):
    for key, dataset in catalog.DATASETS.items():
        for file in dataset.files:
            folder = public_data / ("objects" if key == "cartons" else "archives")
            data = (folder / file.path).read_bytes()
            assert (len(data), hashlib.sha256(data).hexdigest()) == (file.size, file.sha256)
    assert len({file.path.split("/")[2] for file in catalog.DATASETS["cartons"].files}) == 13


def test_a_busy_server_is_asked_again_when_it_says(dataset_at, monkeypatch):
    waits = []
    monkeypatch.setattr(time, "sleep", waits.append)
    assert downloads.fetch(dataset_at("busy")).read_bytes() == CONTENT
    assert waits == [7, 7]


def test_damage_is_noticed_without_hashing_at_every_look(dataset_at, tmp_path, monkeypatch):
    dataset = dataset_at("good")
    path = downloads.fetch(dataset)
    assert downloads.location(dataset) == path
    with monkeypatch.context() as patch:
        patch.delattr(pooch, "file_hash")
        assert downloads.location(dataset) == path
    time.sleep(0.02)  # a file's clock ticks coarsely
    path.write_bytes(CONTENT[::-1])
    assert downloads.location(dataset) is None


def test_downloads_run_side_by_side_in_the_background(dataset_at, tmp_path):
    for name, path in {"a": "good", "b": "good", "c": "missing"}.items():
        downloads.start(tmp_path / name, partial(downloads.fetch, dataset_at(path, name=name)))
    a, b, c = (downloads.started[tmp_path / name] for name in "abc")
    while a.is_running or b.is_running or c.is_running:
        time.sleep(0.01)
    assert (a.share, b.share, (tmp_path / "b").read_bytes()) == (1, 1, CONTENT)
    assert "404" in str(c.error)


def test_the_check_tries_every_mirror_and_leaves_the_cache_alone(dataset_at, tmp_path, capsys):
    assert check([dataset_at("good", "wrong", "missing")]) == 2
    assert "1 of 3 addresses are right" in capsys.readouterr().out
    assert list(tmp_path.iterdir()) == []
