import hashlib
import http.server
import socket
import subprocess
import sys
import threading

import pytest
from huggingface_hub import constants

from visrec import InputError
from visrec.data import catalog, weights
from visrec.ui.server.launcher import main

CONTENT = bytes(range(256)) * 100


class Hub(http.server.BaseHTTPRequestHandler):
    def do_HEAD(self):
        self.server.asked.append(self.path)
        self.send_response(200)
        self.send_header("X-Repo-Commit", "0" * 40)
        self.send_header("ETag", '"tag"')
        self.send_header("Content-Length", str(len(CONTENT)))
        self.end_headers()

    def do_GET(self):
        self.do_HEAD()
        self.wfile.write(self.server.content)

    def log_message(self, *_):
        pass


def use_hub_at(port, monkeypatch):
    address = f"http://127.0.0.1:{port}"
    template = constants.HUGGINGFACE_CO_URL_TEMPLATE.replace(constants.ENDPOINT, address)
    monkeypatch.setattr(constants, "HUGGINGFACE_CO_URL_TEMPLATE", template)
    monkeypatch.setattr(constants, "ENDPOINT", address)


@pytest.fixture
def hub(tmp_path, monkeypatch):
    """A stand-in for Hugging Face, with small weights."""
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    monkeypatch.setenv(weights.FOLDER_SETTING, str(tmp_path / "net"))
    monkeypatch.setattr(constants, "HF_HUB_DISABLE_TELEMETRY", True)
    monkeypatch.setattr(constants, "HF_HUB_DISABLE_IMPLICIT_TOKEN", True)
    monkeypatch.setattr(constants, "HF_HUB_OFFLINE", False)
    monkeypatch.setattr(weights, "SIZE", len(CONTENT))
    monkeypatch.setattr(weights, "SHA256", hashlib.sha256(CONTENT).hexdigest())
    with http.server.ThreadingHTTPServer(("127.0.0.1", 0), Hub) as server:
        server.asked, server.content = [], CONTENT
        use_hub_at(server.server_port, monkeypatch)
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        yield server
        server.shutdown()


def test_weights_are_fetched_once_with_progress(hub):
    shares = []
    path = weights.fetch(shares.append)
    assert list(path.parent.iterdir()) == [path]
    assert path.read_bytes() == CONTENT
    assert shares == [1, 1]
    hub.asked.clear()
    assert weights.fetch() == path
    assert hub.asked == []


def test_a_wrong_file_is_not_kept(hub):
    hub.content = CONTENT[::-1]
    with pytest.raises(InputError, match="wrong checksum"):
        weights.fetch()
    assert list(weights.path().parent.iterdir()) == []


def test_damage_is_named_and_mended(hub):
    weights.fetch().write_bytes(CONTENT[1:])
    with pytest.raises(InputError, match=r"damaged.*visrec download network"):
        weights.read()
    assert weights.fetch().read_bytes() == CONTENT


def test_offline_it_gives_up_without_retrying(hub, monkeypatch):
    monkeypatch.setattr("time.sleep", lambda seconds: pytest.fail("It waited to try again."))
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        use_hub_at(deaf.getsockname()[1], monkeypatch)
        with pytest.raises(SystemExit, match="If you are offline"):
            main(["download", "network"])


@pytest.mark.parametrize("name", ["network", "all"])
def test_the_command_lists_the_network_and_fetches_it_when_asked(hub, tmp_path, monkeypatch, name):
    monkeypatch.setattr(catalog, "DATASETS", {})
    main(["download"])
    assert hub.asked == []
    main(["download", name, "--network", str(tmp_path / "mine")])
    assert (tmp_path / "mine/model.safetensors").read_bytes() == CONTENT


def test_importing_visrec_loads_no_client_and_no_framework():
    code = (
        "import sys, visrec.objects, visrec.scenes, visrec.ui.server.launcher; "
        "print({'huggingface_hub', 'torch'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", code]).strip() == b"set()"
