"""Poison that outlasts a fight is priced, and its cure is a click away."""

import pytest

from gmscreen.ui.controls import widgets


@pytest.fixture
def gm(start):
    """Mia fells the last foe in a turn that began with the first of three points of poison."""
    gm = start("golden-age")
    gm.given("pc Mia physical=4", "pc Edge physical=3", "edge gain remedy", "edge gain healing root", "add jelly")
    gm.given("mia poisoned 3", "start = 10 2 1", "j1 -4")
    return gm


def test_victory_prices_the_poison_and_cures_it(gm):
    assert "Mia is still Poisoned: 2 more damage as time passes." in gm.reads("now")
    gm.click("now", "Back")
    gm.click("now", "End, and cure Mia")
    assert (gm["mia"].effects, gm["edge"].words("items")) == ((), ("Remedy",))


def test_a_notice_offers_the_cure_after_the_fight(gm):
    gm.given("end")
    assert "It will do 2 more damage" in gm.reads("now")
    gm.click("now", "Edge uses Healing Root")
    assert gm["mia"].effects == ()


def test_when_poison_fells_the_last_foe_the_card_stops_there(start):
    gm = start("golden-age")
    gm.given("pc Garrick physical=4", "garrick gain healing root", "add jelly", "garrick poisoned 5")
    gm.given("start = 10 1", "j1 -3", "j1 poisoned 3")
    gm.enter("next")
    said = gm.reads("now")
    assert "Every foe is down" in said and "'s turn" not in said and "Round 2" not in said
    assert "Show the dice" not in gm.now_labels()
    cure = gm.now_button("End, and cure Garrick")
    assert cure.width() > widgets.button_font(gm.window.look, False, False).width(cure.text())


def test_a_rest_with_a_cure_is_headed_by_the_rest(gm):
    gm.given("end")
    gm.enter("rest 8 cured")
    assert gm.reads("now").startswith("Mia and Edge rest for 8 hours")
