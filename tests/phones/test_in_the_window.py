"""The GM's side of the phones."""

import socket
import subprocess
import sys

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QGuiApplication

from gmscreen.ui.phones import sharing
from tests.phones.handset import fetch, pumping
from tests.ui.test_inputs import PARTY, five_pirates, turns

SPACE = Qt.Key.Key_Space


@pytest.fixture
def unhurried(monkeypatch):
    """A test is quicker than any hand, and so would always seem to have crossed a phone's tap."""
    monkeypatch.setattr(sharing, "_CROSSING", 0)


@pytest.fixture
def always_crossing(monkeypatch):
    monkeypatch.setattr(sharing, "_CROSSING", 1000)


def test_the_start_loads_none_of_it(library):
    script = (
        "import sys; from PySide6.QtWidgets import QApplication; from gmscreen.ui.app import *\n"
        "app = QApplication([]); window = open_window(Library(), None); window.show(); app.processEvents()\n"
        "window.players_menu()\n"
        "print([m for m in ('aiohttp', 'segno', 'psutil', 'gmscreen.phones') if m in sys.modules])"
    )
    assert subprocess.run([sys.executable, "-c", script], capture_output=True, text=True).stdout == "[]\n"


def test_players_then_phones_shows_the_code_and_one_click_voids_it(gm, guests_of):
    assert "Phones" not in gm.window.footer.left.text()
    gm.press(gm.window.toolbar.players)
    gm.choose("Phones…")
    guests, page = guests_of(gm), gm.window.workspace
    assert page.code.address == page.address.text() == (address := guests.address)
    assert "No phone can connect" in page.seats.text()
    assert "not encrypted" in page.seats.text()
    gm.window.run(":phones copy")
    assert QGuiApplication.clipboard().text() == address
    mia = guests.handset("Mia")
    assert "Phones on" in guests.footer
    guests.click_footer("Stop")
    mia.wait(lambda: not mia.is_open)
    assert (mia.state["ended"], gm.window.workspace, "Phones" in guests.footer) == (True, None, False)
    gm.window.run(":phones")
    assert fetch(guests.address, "/" + address.split("/")[3] + "/")[0] == 404
    assert guests.handset(key=mia.key).headline == "Who do you play?"


def test_after_a_restart_nothing_listens_until_one_click_and_the_seats_are_kept(guests, start, guests_of):
    mia, code = guests.handset("Mia"), guests.address.split("/")[3]
    guests.gm.window.close()
    mia.wait(lambda: not mia.is_open)
    assert "ended" not in mia.state
    guests.gm = start()
    assert (guests.sharing, "Phones paused" in guests.footer) == (None, True)
    guests.click_footer("Resume")
    guests = guests_of(guests.gm)
    assert (guests.address.split("/")[3], guests.handset(key=mia.key).headline) == (code, "Your turn")


def test_another_campaign_is_never_shown_to_those_with_the_code(guests):
    mia = guests.handset("Mia")
    guests.gm.window.run(":sample dark-age")
    mia.wait(lambda: not mia.is_open)
    assert (guests.sharing, "Oswin" in "".join(mia.sent)) == (None, False)
    assert "The phones are paused" in guests.gm.reads("now")


def test_the_window_says_why_when_nobody_comes(guests):
    guests.sharing.is_local = guests.sharing.seems_blocked = False
    guests.sharing._nobody_came.start(0)
    pumping(lambda: "None has connected" in guests.footer, "the warning")
    guests.click_footer("None has connected. See why")
    text = guests.gm.window.workspace.seats.text()
    assert all(words in text for words in ("No phone has connected yet", "Firewall", "Guest network"))


def test_a_seat_is_refused_and_a_changed_request_isnt_allowed_by_the_old_link(guests):
    phone = guests.handset()
    for label in ("Mia", "Choose again", "Edge"):
        phone.tap(label)
    assert not guests.gm.window.run(":phones allow 1 mia")
    pumping(lambda: "asks to play Edge" in guests.footer, "the request")
    guests.click_footer("Refuse")
    phone.shows("Who do you play?")
    assert (phone.state["note"], phone.state["sheet"]) == ("The GM said no.", None)


def test_the_code_goes_on_the_players_screen_until_something_else_is_shown(guests):
    gm, television = guests.gm, guests.handset()
    gm.window.run(":phones code")
    outside = gm.window.players.outside
    assert (outside.view.showing.text, outside.stage.picture.isNull()) == (guests.address, False)
    television.wait(lambda: television.state["table"]["view"]["showing"])
    assert fetch(guests.address, f"picture/{television.state['phone']}/phones-code")[0] == 200
    gm.window.run("show text=Dawn")
    assert outside.view.showing.text == "Dawn"


def test_a_second_attack_is_put_to_the_gm_in_now(guests):
    gm, mia = guests.gm, guests.handset("Mia")
    for label in ("Pirate 1", "0", "Ask to do more > Pirate 2"):
        mia.tap(label)
    pumping(lambda: "Mia has acted already" in gm.reads("now"), "the request")
    gm.click_now("Allow it")
    mia.shows("Attack")
    assert gm.gate.prompt.command.text == "mia > p2"


def test_what_the_gm_has_ticked_goes_with_the_players_attack(guests):
    gm, mia = guests.gm, guests.handset("Mia")
    gm.click_now("Undefended")
    mia.tap("Pirate 1")
    mia.tap("3")
    assert gm["p1"].damage == 3
    assert "From Mia's phone" in guests.footer


def test_a_half_typed_line_is_finished_before_a_phone_takes_over_now(guests):
    gm, mia = guests.gm, guests.handset("Mia")
    gm.type("p2 -1")
    mia.tap("Pirate 1")
    pumping(lambda: "Mia is waiting" in guests.footer, "the footer to say so")
    gm.enter()
    mia.shows("Attack")
    assert gm["p2"].damage == 1


def test_the_gms_pad_is_for_whoever_has_no_phone_and_stays_there(guests, always_crossing):
    gm, mia = guests.gm, guests.handset("Mia")
    gm.given("next", "next", "next")
    gm.key(SPACE)
    mia.shows("Initiative")
    mia.tap("14")
    gm.click_now("6")
    assert (gm["mia"].initiative, gm["edge"].initiative) == (14, 6)


def test_the_gm_takes_back_any_one_rollers_number(guests, unhurried):
    gm, edge = guests.gm, guests.handset("Edge")
    gm.given("next", "next", "next")
    gm.key(SPACE)
    edge.shows("Initiative")
    edge.tap("14")
    gm.click_now("Edge")
    edge.shows("Initiative")
    assert len(gm.gate.prompt.requests) == 2


def test_a_turn_that_both_end_at_once_ends_once(guests, always_crossing):
    guests.handset("Mia").tap("End the turn")
    guests.gm.key(SPACE)
    assert guests.gm.active == "p1"
    assert "Mia had just ended the turn" in guests.gm.reads("now")


def test_a_number_that_both_give_at_once_doesnt_fall_on_the_next_roller(guests, always_crossing):
    gm, mia, _ = guests.gm, guests.handset("Mia"), guests.handset("Edge")
    gm.given("next", "next", "next")
    gm.key(SPACE)
    mia.shows("Initiative")
    mia.tap("14")
    gm.click_now("14")
    assert [each.roller.tag for each in gm.gate.prompt.requests.values()] == ["edge"]


def test_nor_does_one_that_the_gm_had_begun_to_type(guests, unhurried):
    gm, mia, _ = guests.gm, guests.handset("Mia"), guests.handset("Edge")
    gm.given("next", "next", "next")
    gm.key(SPACE)
    mia.shows("Initiative")
    gm.type("1")
    mia.tap("14")
    gm.enter("4")
    assert (gm.window.console.bar.text(), [each.roller.tag for each in gm.gate.prompt.requests.values()]) == (
        "",
        ["edge"],
    )


def test_the_gms_open_box_outlasts_another_rollers_tap(guests):
    gm, mia = guests.gm, guests.handset("Mia")
    gm.given("next", "next", "next")
    gm.key(SPACE)
    mia.shows("Initiative")
    gm.click_now("…")
    mia.tap("14")
    gm.enter("8")
    assert gm["edge"].initiative == 8


def test_a_request_stays_in_the_footer_and_only_the_one_that_was_read_is_allowed(guests):
    gm, mia = guests.gm, guests.handset("Mia")
    for label in ("Pirate 1", "0", "Ask to do more > Pirate 1", "Choose again", "Ask to do more > Pirate 2"):
        mia.tap(label)
    gm.given("p2 -1")
    # The attack was its first choice, and the one that was taken back its second.
    assert not gm.window.run(":phones allow 1 #2")
    guests.click_footer("Allow it")
    assert gm.gate.prompt.command.text == "mia > p2"


def test_a_phone_waits_while_the_gm_fills_in_its_form(start, guests_of):
    gm = start("dark-tidings", "players")
    gm.given(
        "pc Mia health=9 attribute=5 attack=2 defence=2", "extra Orc health=9 attribute=5 attack=1 defence=1", "start"
    )
    guests = guests_of(gm)
    (mia := guests.handset("Mia")).tap("Check")
    pumping(lambda: "Fill it in…" in gm.now_labels(), "the request")
    gm.click_now("Fill it in…")
    guests.sharing.room.publish()
    assert (gm.window.console.form is not None, guests.sharing.room.connected[0].ask.headline) == (
        True,
        "Waiting for the GM",
    )
    gm.window.run("mia check skill=2")
    mia.shows("Check")


def test_a_changed_address_is_announced(guests, start):
    guests.handset("Mia")
    port = guests.sharing.room.seats.port
    guests.gm.window.close()
    with socket.create_server(("127.0.0.1", port)):
        (gm := start()).window.run(":phones on")
    assert "must scan the code" in gm.reads("now")
    gm.window.close()


def test_a_message_for_one_player_by_mouse(guests):
    gm, mia = guests.gm, guests.handset("Mia")
    gm.press(gm.window.toolbar.players)
    gm.choose("Show only to", "Mia", "A message…")
    gm.enter("It is a trap")
    mia.wait(lambda: mia.state["alone"])
    assert mia.state["alone"][0]["text"] == "It is a trap"


def test_three_rounds_with_four_phones(start, guests_of, unhurried):
    """The fight of docs/inputs.md: the start, 15 targets, and Space after each Pirate unless it acts last."""
    gm = five_pirates(start, "players")
    guests = guests_of(gm)
    phones = {name.lower(): guests.handset(name) for name in PARTY}
    gm.inputs = 0

    def roll():
        while prompt := gm.gate.prompt:
            request = next(iter(prompt.requests.values()))
            (phone := phones[request.roller.tag]).shows(request.why.key.capitalize())
            phone.tap("9" if request.why.key == "initiative" else "1")

    gm.key(SPACE)
    roll()
    for turn, target in turns(gm):
        if phone := phones.get(gm.active):
            phone.shows("Your turn")
            phone.tap(target.name)
        else:
            gm.click_now(target.name)
        roll()
        assert gm.gate.log[-1].label.endswith(f"attacks {target.name}")
        if turn < 26 and phone:
            phone.shows("You have acted")
            phone.tap("End the turn")
        elif turn < 26:
            gm.key(SPACE)
        roll()
    assert gm.inputs in (30, 31)
