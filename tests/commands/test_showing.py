"""What reaches the players' screen, how long it stays, and whose side an extra is on."""

import pytest

from gmscreen.game.entries import Entry, as_own
from gmscreen.gate.editing import changes
from gmscreen.gate.editing.draft import Draft
from gmscreen.presenters import actions


def seen(table):
    return table.do("players").result


@pytest.fixture
def ferryman(table):
    entry = as_own(Entry("creature", "Ferryman", "golden-age", text="Works for Fillion.", stats={"health": 4}))
    table.library.catalogue.change("Test", [entry])
    return entry


def test_a_description_is_secret(table, ferryman):
    assert "only a name" in table.do("show ferryman").text
    assert (seen(table)["showing"]["title"], seen(table)["showing"]["text"]) == ("Ferryman", "")


def test_what_is_written_for_them_is_shown_under_the_name_that_they_know(table, ferryman):
    table.do("add ferryman", "f1 rename Stranger")
    draft = Draft.of(ferryman, table.gate.scene)
    draft.looks = "A stooped man in oilskins."
    changes.save(table.library.catalogue, draft.made(table.gate.scene).entry)
    for line, title in (("show ferryman", "Ferryman"), ("show f1", "Stranger"), ("show stranger", "Stranger")):
        table.do(line)
        assert (seen(table)["showing"]["title"], seen(table)["showing"]["text"]) == (title, draft.looks)


@pytest.mark.parametrize(
    ("before", "change"),
    [
        ("", "start"),
        ("start", "end"),
        ("start", "begin deck"),
        ("start;begin deck", "resume"),
        ("start;begin deck", "end"),
    ],
)
@pytest.mark.parametrize(
    ("shown", "stays"), [("jelly", False), ("2d6", False), ("text=Dawn", False), ("picture=map", True)]
)
def test_all_but_a_picture_comes_down_with_a_change_of_fight(table, before, change, shown, stays):
    table.do("pc Mia", "add jelly", "prepare Deck: 1 pirate", *filter(None, before.split(";")), f"show {shown}", change)
    assert bool(seen(table)["showing"]) == stays
    table.do("undo")
    assert seen(table)["showing"]


def test_a_card_stays_through_turns(table):
    table.do("add jelly", "start", "show jelly", "next", "next")
    assert seen(table)["showing"]["title"] == "Jelly"


def sides(table):
    return {each["name"]: (each["party"], each["ally"]) for each in seen(table)["order"]}


def test_the_form_adds_an_ally_who_stays_one(table):
    form = actions.add_extra(table.gate.scene)
    table.do("pc Mia", form.filled(["1", "Finn", "ally", *("" for _ in form.inputs[3:])]))
    table.do("prepare Deck: 1 pirate", "begin deck", "end", "begin deck")
    assert sides(table) == {"Mia": (True, False), "Finn": (True, True), "Pirate": (False, False)}


@pytest.mark.parametrize("line", ["extra Finn", "extra Finn as=bystander"])
def test_an_extra_who_is_only_about_stays_out_of_an_ambush(table, line):
    table.do("pc Mia", line, "prepare Deck: 1 pirate", "begin deck")
    assert set(sides(table)) == {"Mia", "Pirate"}
    table.do("end", "begin deck", "f1 speed=3", "f1 as=foe")
    assert sides(table)["Finn"] == (False, False) and table["f1"]["initiative"] is not None


def test_the_window_asks_whether_such_an_extra_fights(new_table):
    table = new_table(asking=True, rollers="program")
    table.do("pc Mia", "extra Thug speed=3", "prepare Deck: 1 pirate", "begin deck")
    table.gate.answer("They fight for the foes")
    assert sides(table)["Thug"] == (False, False)


def test_a_creature_left_over_is_named_and_can_be_kept_out(table):
    log = table.do("pc Mia", "add barman", "prepare Deck: 1 pirate", "begin deck").log
    table.do(next(span.line for line in log for span in line if span.text == "Keep them out of it"))
    assert set(sides(table)) == {"Mia", "Pirate"}


@pytest.mark.parametrize(("name", "secret"), [("fillion", "poses"), ("lord escudo", "lies"), ("leech", "sunlight")])
def test_a_built_in_creature_shows_its_looks_and_keeps_its_secret(table, name, secret):
    table.do(f"show {name}")
    assert secret in table.do(f"? {name}").text
    assert (text := seen(table)["showing"]["text"]) and secret not in text
