"""Which of this computer's addresses can a class reach?"""

import re
import socket
from ipaddress import IPv4Address, IPv4Network

import psutil

# How Linux, macOS and Windows name the adapters of virtual machines, containers and VPNs.
VIRTUAL = re.compile(
    r"^(br|docker|veth|virbr|vbox|vmnet|vnic|lxc|lxd|cni|podman|u?tun|tap|wg|ppp|zt|ham|gpd|cscotun)"
    r"|virtual|vmware|vpn|tailscale|wireguard|zerotier|wsl|lynx",
    re.IGNORECASE,
)
WIRELESS = re.compile(r"^(wl|en0$)|wi-?fi|wireless", re.IGNORECASE)
VIRTUALBOX = IPv4Network("192.168.56.0/24")  # on Windows its adapter is just "Ethernet 2"


def addresses() -> list[str]:
    """The IPv4 addresses on local networks: Wi-Fi, then cables, then what is likely virtual."""
    status, ranks = psutil.net_if_stats(), {}
    for name, entries in psutil.net_if_addrs().items():
        for entry in entries:
            if entry.family != socket.AF_INET or name not in status or not status[name].isup:
                continue
            address = IPv4Address(entry.address)
            is_tunnel = "pointopoint" in status[name].flags or entry.netmask == "255.255.255.255"
            is_virtual = is_tunnel or bool(VIRTUAL.search(name)) or address in VIRTUALBOX
            is_gateway = entry.address.endswith(".1")  # as a host is for its virtual machines
            if not (address.is_loopback or address.is_link_local):
                ranks[entry.address] = is_virtual, not WIRELESS.search(name), is_gateway
    return sorted(ranks, key=ranks.__getitem__)
