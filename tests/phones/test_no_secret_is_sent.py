"""Markers go in every secret place. Then the GM and the phones play at random, and all that is sent is searched."""

import json
import random
import re
from contextlib import suppress

import pytest
from PySide6.QtCore import QBuffer
from PySide6.QtGui import QImage

from gmscreen.phones.messages import Tap
from gmscreen.refusal import Refused
from tests.phones.handset import fetch
from tests.phones.parlour import Parlour
from tests.ui.test_no_secret_is_shown import PLAY, SHOW, plant

MARKER = re.compile(r"xyzzy\w*|\b77\d\b|\d%|plugh", re.I)
"""Secret words, a foe's numbers, odds, and what only Mia is shown."""
FOE = "health=771"
GAMES = {
    "golden-age": ("physical=4 mental=4 magic=4 weapon=rapier dijinn=fire bond=2", f"{FOE} attack=3 defence=2 speed=5"),
    "dark-age": ("health=60 ac=5 thac0=19 damage=1d6", f"{FOE} ac=7 thac0=15 damage=1d4"),
    "age-of-dark": ("agility=12 endurance=12 skill=9 damage=1", f"{FOE} damage=1 defense=1"),
    "dark-tidings": ("health=60 attribute=5 attack=3 defence=2 damage=1d6", f"{FOE} attribute=5 attack=2 defence=1"),
    "forgotten-galaxies": ("health=60 dexterity=2 fight=2 damage=1d6", f"{FOE} dexterity=1 fight=9 damage=1d6"),
    "5e": ("health=60 ac=12 damage=1d8", f"{FOE} ac=772 damage=1d4"),
    "cairn": ("health=30 strength=12 dexterity=12 willpower=12 damage=1d6", f"{FOE} damage=1d4 strength=9"),
    "generic": ("health=60 ac=12 damage=1d8", f"{FOE} ac=772 damage=1d4"),
}
GM = (
    *("next", "next", "next", "undo", "{foe} > {pc}", "{foe} > {pc}", "{lurker} > {pc}", "{pc} > {lurker}"),
    *("{pc} > {foe}", "{pc} blinded until {lurker}", "{pc} poisoned 3 by={lurker}", "{pc} declare > {lurker}"),
    *("{pc} saving dexterity dc=773", "{pc} check dc=774", "{pc} dexterity tn=775", "{pc} physical need=9 target=9"),
    *("{lurker} > {pc} save=dexterity dc=776 damage=1d6", "{pc} note xyzzynote", "{foe} note xyzzynote", "{pc} test 5"),
    *("count xyzzycounter 2/6", "mia show-only text=Plugh", "{pc} opposed {lurker}", "{pc} physical vs={lurker}"),
)


def tap_anything(page, draw):
    choice = draw.choice(page.choices)
    targets = (draw.randrange(len(page.targets)),) if choice.get("pick") in ("one", "many") else ()
    return Tap(
        page.ask["offer"], choice["id"], targets, draw.randint(0, 30) if choice.get("pick") == "number" else None
    )


@pytest.mark.parametrize("game", GAMES)
def test_no_marker_reaches_a_phone_through_a_turn_a_prompt_or_a_refusal(new_parlour, game):
    (own, theirs), draw = GAMES[game], random.Random(game)
    people = f"pc Mia {own}", f"pc Edge {own}", f"extra Orc {theirs}", f"extra Xyzzylurker hidden {theirs}"
    parlour = new_parlour(game, *people, "start")
    tags = {"foe": "o1", "lurker": next(c.tag for c in parlour.gate.scene.everyone if c.hidden)}
    pages, kinds = [parlour.join("mia"), parlour.join("edge"), parlour.join()], set()
    for _ in range(400):
        able = [page for page in pages[:2] if page.choices]
        kinds |= {page.ask["kind"] for page in able}
        if able and draw.random() < 0.7:
            (page := draw.choice(able)).send(tap_anything(page, draw))
            continue
        try:
            parlour.gm("=" if parlour.gate.prompt else draw.choice(GM).format(pc=draw.choice(("mia", "edge")), **tags))
        except Refused:
            parlour.gate.cancel()
            parlour.room.publish()
    assert {"roll", "turn"} <= kinds
    assert set(MARKER.findall(pages[0].all_sent)) <= {"Plugh"}
    assert MARKER.findall(pages[1].all_sent + pages[2].all_sent) == []
    assert all(line[0] in "=+" or line == "next" or line.startswith(f"{who} ") for who, line in parlour.played)


@pytest.mark.parametrize(
    ("game", "own", "lines"),
    [
        ("golden-age", "physical=4", ("mia physical target=8", "mia physical target=9")),
        ("age-of-dark", "might=14", ("mia might difficulty=3", "mia might difficulty=7")),
        ("dark-tidings", "attribute=5", ("mia check skill=2 target=+1", "mia check skill=2 target=-2")),
        ("forgotten-galaxies", "dexterity=2", ("mia dexterity tn=9", "mia dexterity tn=17")),
        ("5e", "health=9", ("mia saving dexterity dc=8", "mia saving dexterity dc=25")),
    ],
)
def test_a_phone_cant_tell_one_target_number_from_another(new_parlour, game, own, lines):
    sent = []
    for line in lines:
        parlour = new_parlour(game, f"pc Mia {own}")
        mia = parlour.join("mia")
        parlour.gm(line)
        assert mia.ask["kind"] == "roll"
        sent.append(mia.all_sent)
    assert sent[0] == sent[1]


def test_a_foes_number_that_a_rule_file_works_into_the_roll_stays_out(library, new_table):
    from gmscreen.paths import shipped

    text = (shipped("resources") / "rules" / "generic.toml").read_text("utf-8")
    changed = re.sub(r'(?s)(\[attack\].*?roll = ")[^"]*', r"\g<1>1d20 - target.ac", text, count=1)
    assert changed != text
    (library.home / "rules").mkdir(exist_ok=True)
    (library.home / "rules" / "odd.toml").write_text(changed, "utf-8")
    parlour = Parlour(new_table("odd", asking=True).gate)
    parlour.given("pc Mia health=9 damage=1d6", "extra Orc health=9 ac=772")
    mia = parlour.join("mia")
    parlour.gm("mia > o1")
    assert (mia.headline, mia.ask["detail"]) == ("Attack: the d20?", "1d20")
    assert not re.search(r"7\d\d", mia.all_sent)


@pytest.mark.parametrize("game", ["golden-age", "dark-age"])
def test_no_marker_is_in_any_byte_from_the_server(start, guests_of, game):
    gm, draw = start(game, "players"), random.Random(game)
    pages = plant(gm, game)
    (image := QImage(8, 8, QImage.Format.Format_RGB32)).fill(0)
    image.setText("Comment", "xyzzycaption")
    image.save(buffer := QBuffer(), "PNG")
    stored = bytes(buffer.data().data())
    assert b"xyzzycaption" in stored
    captioned = gm.gate.file.pictures.keep(stored)
    guests, fetched = guests_of(gm), {}
    handsets = [guests.handset("Mia"), guests.handset()]
    for step in range(90):
        everyone = gm.gate.scene.everyone
        seen, anyone = [c.tag for c in everyone if not c.hidden], [c.tag for c in everyone if not c.character]
        line = draw.choice(draw.choice((PLAY, PLAY, SHOW))) if step else f"show picture={captioned}"
        line = line.format(draw.choice(anyone or ["nobody"]), seen=draw.choice(seen), page=draw.choice(pages))
        with suppress(Refused):
            gm.gate.run(line.replace("show ", "mia show-only ", draw.random() < 0.3))
        guests.sharing.room.publish()
        for handset in handsets:
            heard = len(handset.sent)
            handset.say({"type": "Ping"})
            handset.wait(lambda handset=handset, heard=heard: len(handset.sent) > heard)
            for key in set(re.findall(r"[0-9a-f]{8}-\d{10,}", json.dumps(handset.state))):
                for name in {key, f"{key}-face"} - fetched.keys():
                    status, body, headers = fetch(guests.address, f"picture/{handset.state['phone']}/{name}")
                    fetched |= {name: body + bytes(headers)} if status == 200 else {}
        with suppress(Refused):
            gm.gate.answer("")
        gm.gate.cancel()
    everything = " ".join(
        (*handsets[0].sent, *handsets[1].sent, *(each.decode("latin-1") for each in fetched.values()))
    )
    assert re.findall(r"xyzzy\w*|austerity|brigand", everything, re.I) == []
    assert "Plainword of a stranger and Finn at Ford." in everything
    assert captioned in fetched
