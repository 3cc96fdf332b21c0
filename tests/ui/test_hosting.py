"""Who counts as the owner, and which address a class is sent to."""

import socket
import sys
from types import SimpleNamespace

import psutil
import pytest

from devkit.server import patched, serve
from devkit.visitor import Visitor
from visrec.ui.server import networks
from visrec.ui.site import SITE

UVICORN = (sys.executable, "-m", "uvicorn", "app:app", "--port")


def can_download(visitor):
    return any(button.label == "Download" for button in visitor.find("button"))


@pytest.mark.parametrize("command", [patched(), UVICORN], ids=["visrec", "uvicorn"])
def test_only_the_private_link_makes_an_owner(command):
    with serve(command=command, cwd=SITE) as server:
        link = server.owner_link
        visitor = Visitor(server.url, "datasets")
        assert not can_download(visitor)
        assert visitor.get(link + "x").status_code == 403
        assert visitor.get(link).url == server.url + "/"
        visitor.disconnect()
        visitor.connect()
        assert can_download(visitor)
        assert not can_download(Visitor(server.url, "datasets"))

        refused = visitor.get("/skin", headers={"Host": "lab.test:80", "Accept": "text/html"})
        assert "--server.allowedHosts=lab.test" in refused.text


@pytest.mark.parametrize(
    "adapters",
    [
        {"vboxnet0": "192.168.56.1", "docker0": "172.17.0.1", "wlp3s0": "172.20.10.2"},
        {"utun3": "10.8.0.6", "bridge100": "192.168.64.1", "en0": "172.27.4.19"},
        {"Ethernet 2": "192.168.56.1", "Campus VPN": "10.1.2.3", "Wi-Fi": "172.20.10.3"},
        {"lo": "127.0.0.1", "tailscale0": "100.64.0.7", "enp0s3": "172.18.9.9"},
    ],
)
def test_the_real_network_comes_before_virtual_ones(adapters, monkeypatch):
    entries = {
        name: [SimpleNamespace(family=socket.AF_INET, address=address, netmask="255.255.255.0")]
        for name, address in adapters.items()
    }
    status = dict.fromkeys(adapters, SimpleNamespace(isup=True, flags="up"))
    monkeypatch.setattr(psutil, "net_if_addrs", lambda: entries)
    monkeypatch.setattr(psutil, "net_if_stats", lambda: status)
    assert networks.addresses()[0] == list(adapters.values())[-1]
