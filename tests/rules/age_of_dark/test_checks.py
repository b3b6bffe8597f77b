"""2d20 under an Ability."""

import pytest


@pytest.mark.parametrize(
    ("line", "hits", "intensity", "outcome"),
    [
        ("check ability=13 = 12 4", 2, 12, "success"),
        ("check ability=13 = 16 3", 1, 16, "cost"),
        ("check ability=15 = 4 7", 2, 7, "success"),
        ("check ability=10 = 6 10", 2, 10, "success"),
        ("check ability=9 = 6 10", 1, 10, "cost"),
        ("check ability=13 difficulty=5 = 5 13", 2, 13, "success"),
        ("check ability=13 difficulty=5 = 4 14", 0, 14, "failure"),
        ("check ability=8 difficulty=9 = 8 9", 0, 9, "failure"),
        ("check ability=19 = 20 1", 1, 20, "cost"),
        ("check ability=13 difficulty=2 enemies=3 = 3 4", 1, 4, "cost"),
        ("check ability=13 = total 2", 2, None, "success"),
    ],
)
def test_hits_and_intensity(table, line, hits, intensity, outcome):
    assert table.do(line).result == {"hits": hits, "intensity": intensity, "outcome": outcome}


def test_a_check_from_the_sheet_sets_their_place(crypt):
    assert crypt.do("mia agility difficulty=5 = 4 11").result == {"hits": 1, "intensity": 11, "outcome": "cost"}
    assert crypt["mia"]["initiative"] == 11
    crypt.do("mia might aside = 2 3")
    assert crypt["mia"]["initiative"] == 11


def test_a_bare_number_sets_the_score(crypt):
    crypt.do("mia agility 15")
    assert crypt.do("mia check agility = 15 14").result["hits"] == 2


def test_a_group_rolls_together(crypt):
    crypt.do("pc Edge agility=5")
    each = crypt.do("party agility = 6 7 6 2").result["each"]
    assert (each["mia"]["hits"], each["edge"]["hits"]) == (2, 1)


def test_creatures_make_no_checks(crypt):
    assert "make no checks" in crypt.refused("s1 agility")
    assert "Against the rules" in crypt.do("s1 check ability=10 = 3 4").text
    assert crypt["s1"]["initiative"] is None


@pytest.mark.parametrize(
    "line", ["check", "check ability=13 = 21 3", "check ability=13 = 4", "check ability=13 = total 3", "mia intellect"]
)
def test_what_cannot_be_read_is_refused(crypt, line):
    crypt.refused(line)


def test_the_odds_of_a_check(crypt):
    chances = {"success": 0.2025, "cost": 0.495, "failure": 0.3025}
    assert crypt.do("odds check ability=13 difficulty=5").result == pytest.approx(chances)
    assert crypt.do("odds mia agility difficulty=5").result == pytest.approx(chances)
