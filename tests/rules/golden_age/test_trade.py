import pytest


@pytest.fixture
def rich(game):
    game.do("mia coin=500 mana=50 weapon=rapier gems=ruby", "pc Edge")
    return game


@pytest.mark.parametrize(
    ("line", "mia", "edge"),
    [
        ("mia buy 2 leaf tea", 460, 0),
        ("mia buy leaf tea price=5", 495, 0),
        ("mia buy cute ring", 200, 0),
        ("mia upgrade", 450, 0),
        ("mia buy spatha", 400, 0),
        ("mia pay 20", 480, 0),
        ("mia give 5 coin edge", 495, 5),
        ("mia give edge 5 coin", 495, 5),
        ("party gain 10 coin", 510, 10),
        ("split 101 coin", 551, 50),
    ],
)
def test_coin(rich, line, mia, edge):
    rich.do(line)
    assert (rich["mia"].number("coin"), rich["edge"].number("coin")) == (mia, edge)


def test_things_change_hands(rich):
    rich.do("mia buy 2 leaf tea", "mia give leaf tea edge", "mia give 3 mana to edge")
    assert (rich["mia"].words("items"), rich["edge"].words("items")) == (("Leaf Tea",), ("Leaf Tea",))
    assert (rich["mia"].number("mana"), rich["edge"].number("mana")) == (47, 3)


def test_an_upgrade_loses_the_old_weapon_and_its_gems(rich):
    assert "Rapier and Ruby: traded in and lost" in rich.says("mia upgrade")
    assert (rich["mia"].word("weapon"), rich["mia"].words("gems")) == ("Gladius", ())


def test_objections_and_refusals(rich):
    assert "500 Coin, and this takes 1000" in rich.objects("mia buy mocha")
    assert rich["mia"].number("coin") == 0
    rich.do("mia calling=bard")
    assert "uses Harps" in rich.objects("mia gain gladius")
    assert "one at a time" in rich.refused("mia buy 2 gladius")


@pytest.mark.parametrize(("before", "cost"), [(0, 10), (1, 10), (4, 40)])
def test_training(rich, before, cost):
    rich.do(f"mia social={before}", "mia train social")
    assert (rich["mia"].number("social"), rich["mia"].number("mana")) == (before + 1, 50 - cost)


def test_a_race_caps_training(rich):
    rich.do("mia race=icarian social=10 physical=8 mana=500", "mia train social")
    assert "above 11" in rich.objects("mia train social")
    assert "above 8" in rich.objects("mia train physical")


def test_a_ronin_is_paid_every_five_days(game):
    assert "income is due" in game.says("mia calling=ronin", "wait 5 days")
    game.do("mia income=50", "wait 14 days")
    assert game["mia"].number("coin") == 100
