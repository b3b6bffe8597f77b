"""Rules that must hold however they are reached."""

import pytest

from gmscreen.rules.dark_tidings import challenges


@pytest.fixture
def backward(table):
    """Lore is 2 + 5 dice at 5, and Backwardness takes two of them."""
    table.do("mia attribute intelligence 5", "mia skill lore 2 attribute=intelligence", "challenge Map need=20")
    table.do("mia backwardness 2")
    return table


@pytest.mark.parametrize(
    ("line", "successes"),
    [
        ("mia check intelligence = 1 1 1", 3),
        ("mia check lore intelligence = 1 1 1 1 1", 5),
        ("mia lore = 1 1 1 1 1", 5),
        ("mia hacking intelligence = 1 1 1 1 1", 5),
        ("mia lore body = 1 1 1 1 1 1", 6),
        ("mia lore challenge=map = 1 1 1 1 1", 5),
        ("mia lore vs=0/2 = 1 1 1 1 1  9 9", 5),
        ("check skill=0 attribute=2 vs=mia lore = 9 9  1 1 1 1 1", 0),
        ("mia > t1 skill=lore = 1 1 1 1 1  9 9  1", 5),
        ("t1 > mia defence=lore = 9 9 9  1 1 1 1 1", 0),
    ],
)
def test_backwardness_follows_the_attribute(backward, line, successes):
    assert backward.do(line).result["successes"] == successes


def test_a_reroll_is_hindered_as_the_first_was(backward):
    assert backward.do("mia lore = 9 9 9 9 9", "mia epos reroll = 1 1 1 1 1").result["successes"] == 5


def test_several_attackers_stop_when_the_target_falls(table):
    result = table.do("mia -8", "t1 t2 > mia = 1 9 9  9 9 9 9").result
    assert (result["damage"], len(result["attacks"]), table["mia"]["down"]) == (3, 1, True)


def test_the_odds_of_several_attackers_stop_there_too(table):
    # The second adds nothing once the first has hit, so 0 takes two misses and nothing passes 2 + 3.
    odds = table.do("mia -9", "odds t1 t2 > mia undefended").result
    assert (odds["0"], max(map(int, odds))) == (pytest.approx(0.512**2), 5)


@pytest.mark.parametrize("line", ["mia > t1", "mia hacking", "mia hacking vs=0/2", "mia hacking challenge=map"])
def test_someone_who_is_down_acts_only_against_the_rules(table, line):
    assert "Against the rules: Mia is down" in table.do("challenge Map need=9", "mia -10", line).text


def test_a_skill_that_someone_lacks_is_rolled_untrained(table):
    table.do("pc Zed logic=4")
    assert table.do("zed hacking = 1 4 5 9").result["successes"] == 2
    assert table.do("zed hacking +1 need=2 = 1 5 5 5 5").result["outcome"] == "failure"
    assert table.do("t1 hacking = 2 3").result["successes"] == 1
    table.do("zed hacking 3")
    assert table["zed"]["sheet"]["hacking"] == 3
    table.refused("zed juggling")


@pytest.mark.parametrize(
    "lines",
    [
        ["mia attribute logic 9"],
        ["mia attribute logic 1"],
        ["mia attribute charm 12"],
        ["mia logic=9"],
        ["mia logic 9"],
        ["t1 attribute=9"],
        ["pc Zed logic=9"],
        ["extra 3 Ogre attribute=9"],
        ["mia charm=9", "attribute charm"],
        ["mia charm=9", "mia attribute charm 9"],
        ["mia logic=8", "mia awesome=99", "mia raise logic"],
    ],
)
def test_an_attribute_out_of_range_gets_one_objection(table, lines):
    assert table.do(*lines).text.count("Against the rules") == 1


@pytest.mark.parametrize(
    "lines",
    [["mia attribute logic 8"], ["mia hacking=9"], ["mia logic=9", "mia body=5"], ["mia wit=9", "mia attribute wit 2"]],
)
def test_other_numbers_get_none(table, lines):
    assert "Against the rules" not in table.do(*lines).text


@pytest.mark.parametrize(
    ("lines", "said"),
    [
        (["t1 > mia = 1 9 9  1 10 10 9"], "The defence costs Mia"),
        (["mia > t1 = 9 9 9 9 9  9 9", "mia epos reroll = 1 10 10 9 9  1"], "The hit costs Mia"),
        (["check skill=0 attribute=2 vs=mia body = 9 9  1 10 10 9"], "Mia wins by 1 success, at a cost"),
    ],
)
def test_lag_costs_whoever_comes_out_ahead(table, lines, said):
    assert said in table.do(*lines).text


def test_numbers_beyond_the_dice_are_taken_but_never_heal(table):
    assert table.do("mia hacking = total 7").result["successes"] == 7
    table.do("t1 -2", "mia > t1 = total 1 total 0 total -4")
    assert table["t1"]["damage"] == 2
    assert "no fewer than 0" in table.refused("mia hacking = total -1")


def standing(table):
    return [(each.name, each.progress) for each in challenges.every(table.gate.scene)]


def test_a_fix_keeps_a_roll_with_the_challenge_that_it_meant(table):
    table.do('challenge "Crack the vault" need=9', "mia -1", "mia hacking challenge=vault = 1 2 9 9 9")
    table.do("fix 2 challenge Vault need=4")
    assert standing(table) == [("Crack the vault", 2), ("Vault", 0)]


def test_a_challenge_whose_name_is_corrected_keeps_its_progress(table):
    table.do("challenge Valt need=9", "mia hacking challenge=valt = 1 2 9 9 9", "mia epos reroll = 1 2 3 9 9")
    table.do("fix 3 challenge Vault need=9")
    assert standing(table) == [("Vault", 3)]


def test_a_fix_keeps_the_skill_that_a_short_name_meant(table):
    table.do("mia -1", "mia check hack = 1 2 9 9 9")
    assert "No longer applies" not in table.do("fix 2 mia skill hackles 1 attribute=body").text
