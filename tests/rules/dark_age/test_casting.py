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


def test_an_austerity_on_the_next_spell_is_offered_and_then_enforced(table):
    offer = table.do("mia test 8 = 1 1 2 1 2", "mia cast bless = 5").log[0][-1].line
    assert "has taken Bless" in table.do(offer, "mia cast bless = 5").text
    assert "Bless" not in table.do("mia cast light = 5").text
