"""Where to listen."""

import os
import socket
from contextlib import suppress
from ipaddress import IPv4Address, ip_address, ip_network
from typing import NamedTuple

import psutil

from gmscreen.refusal import Refused

CHOSEN = "GMSCREEN_LISTEN"
USUAL_PORT = 7420
_AT_HOME = tuple(map(ip_network, ("192.168.0.0/16", "10.0.0.0/8", "172.16.0.0/12")))
"""The likeliest first."""
_VIRTUAL = ("docker", "veth", "br-", "virbr", "vbox", "virtualbox", "vmnet", "vmware", "tun", "utun", "tap", "wg", "zt")


class Network(NamedTuple):
    address: str
    name: str


def networks() -> list[Network]:
    """This computer's addresses on private networks, the likeliest to be the Wi-Fi first. Never a public one."""
    is_up = {name for name, stats in psutil.net_if_stats().items() if stats.isup}
    found = (
        (name.lower().startswith(_VIRTUAL), rank, Network(each.address, name))
        for name, own in psutil.net_if_addrs().items()
        for each in own
        for rank, private in enumerate(_AT_HOME)
        if name in is_up and each.family == socket.AF_INET and IPv4Address(each.address) in private
    )
    return [network for *_, network in sorted(found)]


def others_than(address: str) -> list[Network]:
    """Those that the GM may change to."""
    return [] if os.environ.get(CHOSEN) else [each for each in networks() if each.address != address]


def listen(address: str, port: int) -> tuple[socket.socket, str]:
    """A socket at the same place as last time if that can be had, and the address that phones are to use."""
    chosen = os.environ.get(CHOSEN, "").strip()
    try:
        everywhere = bool(chosen) and ip_address(chosen).is_unspecified
    except ValueError:
        raise Refused(f"{CHOSEN} is “{chosen}”, which is no address. Give one such as 192.168.1.20.") from None
    if chosen and not everywhere:
        address = chosen
    elif address not in (known := [each.address for each in networks()]):
        if not known:
            raise Refused("No phone could connect, as this computer is on no home network. Join the Wi-Fi first.")
        address = known[0]
    family, at = socket.AF_INET6 if ":" in address else socket.AF_INET, "" if everywhere else address
    with suppress(OSError):
        return socket.create_server((at, port or USUAL_PORT), family=family), address
    try:
        return socket.create_server((at, 0), family=family), address
    except OSError as error:
        raise Refused(f"GM Screen can't listen at {address}: {os.strerror(error.errno or 0)}.") from None


def host(address: str, port: int) -> str:
    """As a browser writes it."""
    return f"[{address}]:{port}" if ":" in address else f"{address}:{port}"
