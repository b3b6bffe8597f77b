"""The server's guards, tried on one that the test has started on loopback."""

import socket
from collections import namedtuple
from contextlib import ExitStack, closing
from urllib.parse import urlsplit

import psutil
import pytest
import websocket
from PySide6.QtGui import QImage

from gmscreen.phones import addresses, limits, page_files
from gmscreen.refusal import Refused
from gmscreen.ui.controls import pictures
from tests.phones.handset import Handset, fetch


def status_of_handshake(address, **options):
    with pytest.raises(websocket.WebSocketBadStatusException) as refused:
        Handset(address, **options)
    return refused.value.status_code


def connection(guests):
    return socket.create_connection(("127.0.0.1", urlsplit(guests.address).port), 30)


@pytest.mark.parametrize("path", ["/", "/page.js", "/live", "/aaaaaaaaaaaa/", "/aaaaaaaaaaaa/page.js", "/%ff/", "//"])
def test_without_the_code_a_visitor_gets_nothing(guests, path):
    assert fetch(guests.address, path)[:2] == (404, b"")


def test_the_code_may_be_typed_in_capitals_and_without_the_last_stroke(guests):
    path = urlsplit(guests.address).path
    status, _, headers = fetch(guests.address, path.upper().rstrip("/"))
    assert (status, headers["Location"]) == (302, path)


@pytest.mark.parametrize("path", ["../page.js", "..%2f..%2fpyproject.toml", "../themes/dark.toml", "index.html", "a/b"])
def test_no_file_is_served_by_its_path(guests, path):
    assert fetch(guests.address, path)[0] == 404


def test_the_page_may_load_nothing_from_elsewhere(guests):
    status, body, headers = fetch(guests.address)
    assert (status, b"GM Screen" in body, headers["Referrer-Policy"]) == (200, True, "no-referrer")
    assert headers["Content-Security-Policy"].startswith("default-src 'none'; script-src 'self'; style-src 'self';")
    own = (body for name, (body, _) in page_files.read().items() if not name.endswith(".svg"))
    assert not any(mark in body for body in own for mark in (b"http://", b"https://", b"innerHTML"))


@pytest.mark.parametrize("headers", [{"Host": "table.example"}, {"Origin": "http://table.example"}, {"Origin": "null"}])
def test_another_host_or_origin_is_refused(guests, headers):
    assert fetch(guests.address, **headers)[:2] == (403, b"")


@pytest.mark.parametrize(
    "options", [{"origin": "http://table.example"}, {"suppress_origin": True}, {"host": "a.example"}]
)
def test_only_its_own_page_may_connect(guests, options):
    assert status_of_handshake(guests.address, **options) == 403


def test_large_requests_are_refused(guests):
    assert fetch(guests.address, method="POST", body=b"x" * 5000)[0] == 413
    assert fetch(guests.address, Cookie="x" * 20_000)[0] == 400


@pytest.mark.parametrize(
    "message",
    [
        "p1 -5",
        '{"type": "Line", "line": "p1 -5"}',
        '{"type": "Tap", "offer": "", "choice": 0, "line": "p1 -5"}',
        '{"type": "Tap", "offer": "", "choice": "p1 -5"}',
        '{"type": "Tap", "offer": "", "choice": 0, "number": 1e99}',
        f'{{"type": "Hello", "key": "{"0" * 32}"}}',
        f'{{"type": "Tap", "offer": "{"0" * 2000}", "choice": 0}}',
        "[" * 1000,
    ],
    ids=range(8),
)
def test_a_page_that_says_anything_else_is_cut_off(guests, message):
    mia, before = guests.handset("Mia"), guests.gm.gate.campaign
    mia.say(message)
    mia.wait(lambda: not mia.is_open)
    assert guests.gm.gate.campaign is before
    assert guests.handset(key=mia.key).headline == "Your turn"


def test_a_flood_is_cut_off_and_the_others_play_on(guests):
    mia, flooder = guests.handset("Mia"), guests.handset()
    with pytest.raises((OSError, websocket.WebSocketException)):
        for _ in range(1_000_000):
            flooder.say({"type": "Ping"})
    mia.tap("End the turn")
    assert guests.gm.active == "p1"


def test_guessing_at_the_code_is_soon_refused(guests):
    assert 429 in {fetch(guests.address, "/aaaaaaaaaaaa/")[0] for _ in range(200)}


def test_pages_are_limited_and_one_that_leaves_makes_room(guests):
    handsets = [guests.handset() for _ in range(limits.MOST_PAGES)]
    assert status_of_handshake(guests.address) == 503
    handsets[0].close()
    handsets[1].wait(lambda: len(guests.sharing.room.connected) < limits.MOST_PAGES)
    assert guests.handset().headline == "Who do you play?"


def test_sockets_are_limited(guests):
    with ExitStack() as stack:
        *_, last = (stack.enter_context(connection(guests)) for _ in range(limits.MOST_FROM_ONE + 1))
        assert last.recv(1) == b""


def test_a_socket_that_never_shows_the_code_is_dropped(guests, monkeypatch):
    monkeypatch.setattr(limits, "PATIENCE", 0.05)
    with connection(guests) as silent:
        silent.sendall(b"GET /")
        assert silent.recv(1) == b""


def test_a_picture_is_only_for_those_who_are_shown_it_and_only_while_they_are(guests):
    gm, mia, other = guests.gm, guests.handset("Mia"), guests.handset()
    (image := QImage(4000, 40, QImage.Format.Format_RGB32)).fill(0)
    key = pictures.keep(gm.gate.file, image)

    def asked_by(handset):
        return fetch(guests.address, f"picture/{handset.state['phone']}/{key}")

    assert asked_by(mia)[0] == 404
    gm.given(f"mia show-only picture={key}")
    mia.wait(lambda: mia.state["alone"])
    assert (QImage.fromData(asked_by(mia)[1]).width(), asked_by(other)[0]) == (2560, 404)
    gm.window.run(":blank")
    mia.wait(lambda: not mia.state["table"])
    assert asked_by(mia)[0] == 404


def have(monkeypatch, down=(), **found):
    address, stats = namedtuple("Address", "family address"), namedtuple("Stats", "isup")
    monkeypatch.delenv(addresses.CHOSEN)
    monkeypatch.setattr(psutil, "net_if_addrs", lambda: {n: [address(socket.AF_INET, a)] for n, a in found.items()})
    monkeypatch.setattr(psutil, "net_if_stats", lambda: {name: stats(name not in down) for name in found})


def test_the_wifi_is_preferred_and_a_public_address_is_never_used(monkeypatch):
    found = {"lo": "127.0.0.1", "docker0": "172.17.0.1", "vboxnet0": "192.168.56.1", "eth0": "203.0.113.5"}
    have(monkeypatch, ["eth1"], **found, eth1="192.168.0.2", wlan0="10.0.0.7")
    assert [each.name for each in addresses.networks()] == ["wlan0", "vboxnet0", "docker0"]


def test_with_no_home_network_nothing_listens(monkeypatch):
    have(monkeypatch, lo="127.0.0.1", eth0="203.0.113.5")
    monkeypatch.setattr(socket, "create_server", None)
    with pytest.raises(Refused, match="on no home network"):
        addresses.listen("203.0.113.5", 0)


def test_a_chosen_address_must_be_one(monkeypatch):
    monkeypatch.setenv(addresses.CHOSEN, "kitchen")
    with pytest.raises(Refused, match="GMSCREEN_LISTEN is “kitchen”"):
        addresses.listen("", 0)


def test_a_port_that_is_taken_gives_way_to_another():
    with socket.create_server(("127.0.0.1", 0)) as other:
        listening, address = addresses.listen("", taken := other.getsockname()[1])
        with closing(listening):
            assert (address, listening.getsockname()[1] != taken) == ("127.0.0.1", True)
