import pytest


@pytest.fixture
def gm(start):
    gm = start("dark-age", rollers="players")
    gm.given(
        "pc Mia health=12 ac=5 thac0=19 damage=1d6 slots=2/1 death=11 spells=15",
        "pc Edge calling=soothsayer health=6 con=9 slots=2 death=11 spells=15",
    )
    return gm


def consequences(gm):
    return list(gm.gate.campaign.consequences.values())


def test_brigands_count_down_arrive_and_are_fought_by_mouse(gm):
    gm.given("mia test 17 = 1 1 3 3")
    gm.window.run(":consequences")
    gm.click("consequences", "+1 turn")
    assert "2 turns" in gm.reads("consequences")
    gm.click("consequences", "+1 day")
    assert gm.gate.campaign.clock == 8.5 * 3600
    assert "2 brigands are here" in gm.reads("consequences")
    gm.click("consequences", "Add them to the fight")
    assert gm["b2"].effect("Pillaging")
    gm.given("start = 6 1", "b1 health=6")
    gm.click("stat-block", "Attack")
    gm.click("form", "Brigand 1")
    gm.click("strip", "10")
    gm.click("strip", "6")
    assert gm.gate.scene.down(gm["b1"])
    assert "Morale is due" in gm.reads("log")


def test_a_casting_leaves_an_omen_that_is_assigned_and_ticked_off_by_mouse(gm):
    gm.click("tracker", "Cast", 1)
    gm.fill(spell="Augury")
    gm.ok()
    gm.enter("5 10")
    gm.click("strip", "3")
    gm.click("strip", "2")
    assert "Constitution 7 of 9" in gm.reads("tracker")
    assert "1st ●○" in gm.reads("tracker")
    gm.click("tests", "Spoken to…")
    gm.click("form", "Mia")
    omen = consequences(gm)[0]
    assert (omen.who, omen.secret) == ((gm["mia"].id,), True)
    for _ in range(omen.facts["roll"]):
        gm.click("tests", "Tick off a roll")
    assert [each.kind for each in consequences(gm)] == ["drain"]


def test_a_lost_place_is_named_entered_and_restored_by_mouse(gm):
    gm.given("test 12 = 3 4 2")
    gm.click("tests", "Name…")
    gm.fill(name="The Old Abbey")
    gm.ok()
    gm.window.run(":consequences")
    gm.click("consequences", "Approach…")
    gm.click("form", "Edge")
    gm.ok()
    gm.click("strip", "14")
    assert "Failed the range's save: Mia" in gm.reads("consequences")
    gm.click("consequences", "The place")
    gm.choose("Restored: uncursed and resettled")
    assert (consequences(gm), gm["mia"].effects) == ([], ())


@pytest.mark.parametrize("line", ["mia test 8 = 5 1 1 2 1", "test 12 = 7 6 10", "mia test 18 = 4 4 4 20 4", "sooth 12"])
def test_the_result_card_is_in_view_on_a_small_screen(gm, line):
    gm.given(line)
    page = gm.page("tests")
    step = next(s for s in page.spots() if s.action.label.endswith(("pass…", "Name…", "the fight", "saves…")))
    assert step.rect.bottom() <= page.viewport().height()


def test_roll_test_asks_which_cleric_and_for_their_die_and_type_in_climbs(gm):
    gm.click("tests", "Roll test")
    gm.click("strip", "Edge")
    gm.click("strip", "4")
    gm.click("tests", "Type in…")
    gm.click("form", "7")
    gm.click("strip", "Edge")
    assert [(each.who, each.facts["total"]) for each in consequences(gm)] == [((gm["edge"].id,), n) for n in (4, 7)]
    assert gm["edge"].meters["triggers"] == 2


def test_the_next_spell_is_caught_and_let_fail_by_mouse(gm):
    gm.given("mia test 5 = 1 1 2 1 2", "select mia")
    gm.click("stat-block", "Cast")
    gm.fill(spell="Bless")
    gm.ok()
    gm.click("strip", "Let it fail")
    assert "Mia can no longer cast Bless." in gm.reads("stat-block")
