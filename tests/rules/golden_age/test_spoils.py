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


def test_each_fight_is_shared_among_its_own_survivors(won):
    """Umi was knocked out in the first, and Edge in the second."""
    won.do("end = 7", "umi +9", "add stray")
    won.fight()
    won.do("s1 -4", "edge -7", "end", "loot")
    assert [won[tag].number("coin") for tag in ("mia", "edge", "umi")] == [19 + 5, 18, 5]


def test_what_nobody_earned_waits_for_the_gm(game):
    game.do("pc Edge", "o1 coin=8")
    game.fight()
    game.do("party -7", "o1 -30", "end")
    assert "Nobody was left standing" in game.refused("loot")
    game.do("party +9", "add stray")
    game.fight()
    assert "8 Coin" in game.says("s1 -4", "end", "loot")
    game.do("edge loot")
    assert (purse(game["mia"])[0], purse(game["edge"])[0]) == (5, 13)


def test_binding_the_last_foe_wins_the_battle(game):
    game.do("remove o1", "mia calling=phantom brave dijinn=fire", "add jelly")
    game.fight()
    assert "Spoils: 10 Coin and Leaf Tea" in game.says("j1 -4", "mia skill bind j1 = 7 7", "end")
    assert game["mia"].number("battles") == 1
    game.fight()
    assert "Spoils" not in game.says("end")
    assert game["mia"].number("battles") == 1


@pytest.mark.parametrize("wound", [0, 30])
def test_a_prisoner_counts_once(game, wound):
    game.do("mia dijinn=fire", "o1 coin=8 drops=coffee gems=ruby", f"o1 -{wound}")
    game.fight()
    assert "Spoils: 8 Coin, Coffee and Ruby" in game.says("o1 captured", "end")
    game.do("loot")
    game.fight()
    assert "Spoils" not in game.says("end")
    assert (purse(game["mia"]), game["mia"].number("battles")) == ((8, 0, 2), 1)


def test_a_called_purse_is_never_less_than_nothing(won):
    assert "Spoils: 30 Coin" in won.says("end = total -4")


def test_turning_the_last_foe_wins_the_battle_and_leaves_it_its_purse(game):
    game.do("mia dijinn=fire", "o1 coin=8")
    game.fight()
    assert "Spoils" not in game.says("o1 side party", "end")
    assert (game["mia"].number("battles"), game["o1"].number("coin")) == (1, 8)
    game.fight()
    game.do("end")
    assert game["mia"].number("battles") == 1
