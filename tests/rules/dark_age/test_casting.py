import pytest


def test_the_books_augury(table):
    """A 3rd-level use serves. The d12s are 2 and 10; the omen is 1d8−3 on the 4th roll; then comes the save."""
    outcome = table.do("edge cast augury 2 = 2 10 7 4 11")
    assert outcome.result == {"cleric": 2, "soothsayer": {"total": 10, "modifier": 4, "roll": 4}, "drained": 0}
    for said in ("3rd-level use (0 left)", "weak unless", "next person whom Edge speaks to", "save against death"):
        assert said in outcome.text


def test_a_fair_omen_is_a_bonus_five_times_in_eight(table):
    assert sum(table.do(f"sooth = 10 {face} 1").result["modifier"] > 0 for face in range(1, 9)) == 5


def test_uses_run_out_from_the_lowest_and_come_back_with_the_day(table):
    texts = [table.do("mia cast bless = 5").text for _ in range(4)]
    expected = ["1st-level use (1 left)", "1st-level use (0 left)", "2nd-level use (0 left)", "Against the rules"]
    assert all(words in text for words, text in zip(expected, texts, strict=True))
    assert "1st-level use (1 left)" in table.do("wait 1 day", "mia cast bless = 5").text


def test_a_lower_use_does_not_serve(table):
    assert "Against the rules" in table.do("mia cast dispel magic 3 = 5").text


def test_the_uses_left_can_be_set(table):
    assert "2nd-level" in table.do("mia slot 1 0", "mia cast bless = 5").text
    table.refused("mia slot 1 3")


@pytest.mark.parametrize("line", ["mia cast cure light wounds 1 edge", "mia cast cure light wounds edge"])
def test_a_spell_may_have_a_target(table, line):
    assert "Mia casts Cure light wounds on Edge" in table.do(f"{line} = 5").text


def test_a_1_spoils_the_spell_and_brings_a_test(table):
    assert table.do("mia cast bless = 1 3").result["band"] == "austerity"
    assert table["mia"]["meters"]["triggers"] == 1


def test_other_callings_roll_no_d12(table):
    assert "d12" not in table.do("mia calling=magic-user", "mia cast sleep").text


@pytest.mark.parametrize(
    ("level", "spell_level", "allowed"), [(1, 1, True), (2, 2, False), (3, 2, True), (4, 3, False), (5, 3, True)]
)
def test_a_soothsayer_needs_the_level_for_a_spell(table, level, spell_level, allowed):
    outcome = table.do(f"edge level={level}", f"edge cast augury {spell_level} = 5 5 11")
    assert ("Against the rules" not in outcome.text) == allowed
    assert "only divination" in outcome.text


def test_a_soothsayer_with_no_level_on_the_sheet_is_asked_for_it(table):
    assert "gives no level" in table.do("edge level=none", "edge cast augury 2 = 5 5 11").text
    table.do("undo")
    table.gate.asking = True
    table.do("edge cast augury 2 = 5 5 11")
    table.gate.answer("1")
    assert "needs a soothsayer of level 3" in table.gate.prompt.question.why.text


@pytest.mark.parametrize("line", ["edge cast augury", "edge foretell", "edge > da1"])
@pytest.mark.parametrize("hindrance", ["edge fleeing", "edge -9", "edge captured"])
def test_nobody_acts_who_is_fleeing_down_or_captured(table, hindrance, line):
    assert "Against the rules" in table.do(hindrance, line).text
