import pytest


@pytest.fixture
def won(game):
    """Three Jellies and a Feral are down, the Ogre has fled, and Umi is Critical."""
    game.do("pc Edge", "pc Umi", "add 3 jelly 1 feral")
    game.fight()
    game.do("j1 j2 j3 f1 -6", "o1 fled", "umi -7")
    return game


def purse(c):
    return c.number("coin"), c.number("mana"), len(c.words("items"))


@pytest.mark.parametrize("line", ["loot", "party loot"])
def test_one_summary_is_shared_among_those_standing(won, line):
    assert "Spoils: 37 Coin, 1 Mana and 3 × Leaf Tea" in won.says("end = 7")
    won.do(line)
    assert [purse(won[tag]) for tag in ("mia", "edge", "umi")] == [(19, 1, 1), (18, 0, 2), (0, 0, 0)]
    assert "no spoils" in won.refused("loot")


def test_the_gm_may_name_who_gets_them(won):
    won.do("end = 7", "umi loot")
    assert purse(won["umi"]) == (37, 1, 3)


def test_unshared_spoils_add_up_or_are_left(won):
    won.do("end = 7", "add stray")
    won.fight()
    assert "47 Coin" in won.says("s1 -4", "end")
    won.do("loot leave")
    assert purse(won["mia"]) == (0, 0, 0)
