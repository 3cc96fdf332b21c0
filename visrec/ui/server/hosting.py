"""Whom this server serves: the person at this computer, or a classroom."""

import ipaddress
import os
import socket

import psutil
import streamlit as st

from visrec.data.collection.files import MAX_BYTES
from visrec.data.files import MEGABYTE

CLASSROOM_MEGABYTES = 300
CLASSROOM_SETTING = "VISREC_CLASSROOM"  # the address for students; `{port}` is filled in
LOOPBACK = ("localhost", "127.0.0.1", "::1")


def classroom_url() -> str | None:
    """The address that students open, in classroom mode."""
    url = os.environ.get(CLASSROOM_SETTING)
    return url.replace("{port}", str(st.get_option("server.port"))) if url else None


def is_personal() -> bool:
    """Whether the visitor owns this computer, and so may start downloads and name its folders."""
    return classroom_url() is None and st.get_option("server.address") in (*LOOPBACK, None)


def upload_megabytes() -> int:
    """The most that a visitor can send at once, and keep in one picker of collections."""
    return MAX_BYTES // MEGABYTE if is_personal() else CLASSROOM_MEGABYTES


def network_addresses() -> list[str]:
    """This computer's IPv4 addresses on local networks, the likeliest for a classroom first."""
    status = psutil.net_if_stats()
    addresses = [
        ipaddress.IPv4Address(entry.address)
        for name, entries in psutil.net_if_addrs().items()
        for entry in entries
        if entry.family == socket.AF_INET and name in status and status[name].isup
    ]
    usable = [
        address for address in addresses if not (address.is_loopback or address.is_link_local)
    ]
    container_bridges = ipaddress.IPv4Network("172.16.0.0/12")
    return [str(address) for address in sorted(usable, key=container_bridges.__contains__)]
