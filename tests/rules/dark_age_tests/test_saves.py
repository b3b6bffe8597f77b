import pytest

from gmscreen.rules import GAMES


@pytest.mark.parametrize(("kind", "need"), [("death", 11), ("spells", 15), ("vs spell", 15)])
def test_an_old_school_save_meets_or_beats_the_sheets_number(party, kind, need):
    assert party.do(f"mia save {kind} = {need}").result["outcome"] == "success"
    assert party.do(f"mia save {kind} = {need - 1}").result["outcome"] == "failure"
    assert party.do(f"mia save {kind} +1 = {need - 1}").result["outcome"] == "success"


@pytest.mark.parametrize(("kind", "face"), [("death", 8), ("spells", 13), ("dc=12", 10)])
def test_a_will_save_adds_the_bonus_against_a_dc(party, kind, face):
    party.do("set saves=will", "mia will=2")
    assert party.do(f"mia save {kind} = {face}").result["outcome"] == "success"
    assert party.do(f"mia save {kind} = {face - 1}").result["outcome"] == "failure"


def test_will_has_no_dc_for_the_other_kinds(party):
    party.do("set saves=will")
    assert "dc=12" in party.refused("mia save breath")


def test_brigands_save_as_first_level_fighters(party):
    party.do("add brigand")
    for kind, need in {"death": 12, "wands": 13, "paralysis": 14, "breath": 15, "spells": 16}.items():
        assert party.do(f"odds brigand save {kind}").result["success"] == pytest.approx((21 - need) / 20)


@pytest.mark.parametrize("game", [game for game in GAMES if game != "dark-age"])
def test_other_games_use_will_and_ask_for_it_once(new_table, game):
    table = new_table(game)
    table.do("pc Mia")
    table.gate.asking = True
    table.do("mia save death = 7")
    assert "Will bonus" in table.gate.prompt.question.why.text
    assert table.gate.answer("3").result["outcome"] == "success"
    assert table.do("mia save death = 6").result["outcome"] == "failure"
    assert table.do("mia save will=4", "mia save death = 6").result["outcome"] == "success"


def test_a_missing_old_school_number_is_asked_once_with_a_default(new_table):
    table = new_table("dark-age", asking=True)
    table.do("pc Mia", "mia save spells = 15")
    assert table.gate.prompt.question.default == "16"
    assert table.gate.answer("").result["outcome"] == "failure"
    assert table.do("mia save spells = 16").result["outcome"] == "success"
