"""The executable holds the server, the page and the QR code's library."""

import json
import socket
from contextlib import ExitStack, closing

from tests.executable.desktop import until
from tests.phones import evening
from tests.phones.browser import Browser


def test_a_fight_with_two_seats_and_a_spectator_through_a_kill(program, new_display, tmp_path_factory):
    made = program.run("new", "table.gmscreen", "--rules", "golden-age")
    assert made.returncode == 0, made.stderr
    assert program.run("do", "table.gmscreen", "set pools=half", *evening.LINES).returncode == 0
    program.open(display := new_display(), "table.gmscreen")
    display.enter(":phones")
    kept = json.loads(until(lambda: next(program.home.glob("phones/*.json"), None), "the code").read_text())
    display.xdotool("key", "Escape")

    def restart():
        program.close()
        mia.shows("Reconnecting")
        program.open(display)
        with socket.socket() as early:
            assert early.connect_ex(("127.0.0.1", kept["port"])) != 0
        display.enter(":phones on")

    with ExitStack() as stack:
        mia, edge, television = (
            stack.enter_context(closing(Browser(tmp_path_factory.mktemp("chromium"), until))) for _ in range(3)
        )
        for number, (phone, name) in enumerate(((mia, "Mia"), (edge, "Edge"), (television, "")), 1):
            phone.open(f"http://127.0.0.1:{kept['port']}/{kept['code']}/")
            phone.tap(name or "Just watch")
            if name:
                phone.shows(f"This is phone {number}")
                display.enter(f":phones allow {number} {name}")
                phone.shows("My sheet")
        display.enter(":phones code")
        until(lambda: television.run("return document.querySelector('.frame img')?.naturalWidth"), "the QR code")
        display.enter(":phones code", ":players-screen")
        evening.play(mia, edge, television, display.enter, restart)
    state = json.loads(program.run("do", "table.gmscreen", "--json", "state").stdout)["result"]
    assert {c["tag"]: c["damage"] for c in state["combatants"]} == {"mia": 1, "edge": 0, "o1": 4, "x1": 0}
