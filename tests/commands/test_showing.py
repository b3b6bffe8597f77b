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
