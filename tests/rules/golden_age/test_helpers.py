import pytest


@pytest.fixture
def brave(game):
    """Mia has bound a Jelly, in a fight that is still running."""
    game.do("mia calling=phantom brave mana=7", "add 2 jelly")
    game.fight()
    game.do("j1 j2 -4", "mia skill bind j1 = 7 7")
    return game


def test_a_phantom_takes_turns_stays_and_leaves_its_spoils(brave):
    brave.turns(2)
    assert (brave.table.active, brave.damage("j1")) == ("j1", 0)
    brave.do("> o1 = 7")
    assert brave.damage("o1") == 1
    assert "Spoils: 20 Coin and 2 × Leaf Tea" in brave.says("end")
    brave.do("add jelly", "start = 1 10 2")
    assert brave.table.active == "j1"


@pytest.mark.parametrize(("magic", "room"), [(5, False), (6, True)])
def test_one_phantom_for_three_magic(brave, magic, room):
    brave.do(f"mia magic={magic}")
    assert ("can keep 1 Phantom" not in brave.table.do("mia skill bind j2 = 2 2").text) == room


def test_only_a_fallen_fury_is_bound(brave):
    assert "Only a Fury" in brave.objects("mia skill bind o1 = 2 2")


def test_a_phantom_grows_for_three_mana(brave):
    brave.do("j1 grow attack", "j1 grow health", "j1 > o1 = 7 7")
    assert (brave["j1"].number("health"), brave["mia"].number("mana")) == (5, 1)
    assert "1 Mana" in brave.objects("j1 grow speed")


def test_a_device_has_a_turn_and_a_slot_for_each_level(game):
    game.do("mia calling=tech-knight mana=70 items=sapphire, noble crest")
    game.do("mia skill build Whirr attack=1 defence=1 health=3 speed=9 = 7", "w1 socket sapphire")
    assert "none is free" in game.objects("w1 socket noble crest")
    game.do("undo", "w1 grow", "w1 socket noble crest", "w1 grow", "start = 1 1 1", "> o1 = 7 7 7 7")
    assert (game.table.active, game.damage("o1"), game["mia"].number("mana")) == ("w1", 4, 0)
    assert "highest" in game.refused("w1 grow")
    assert "outside a fight" in game.objects("mia skill build = 2")
    game.do("w1 -3", "end", "rest 12")
    assert game.down("w1")


@pytest.fixture
def tinker(game):
    game.do("mia calling=tech-knight magic=3 mana=40 coin=50", "mia skill build Whirr attack=1 defence=1 health=3 = 7")
    return game


def test_a_device_for_each_point_of_magic(tinker):
    tinker.do("mia skill build Clank = 7", "mia skill build Tock = 7", "rest 6")
    assert "can keep 3 devices" in tinker.objects("mia skill build Ping = 7")


@pytest.mark.parametrize(
    ("line", "coin"), [("w1 repair", 50), ("w1 repair price=30", 20), ("mia repair", 50), ("mia repair w1", 50)]
)
def test_repairing_a_device(tinker, line, coin):
    tinker.do("w1 -3", line)
    assert (tinker.damage("w1"), tinker["mia"].number("coin")) == (0, coin)


def test_only_a_damaged_device_is_repaired_and_not_in_a_fight(tinker):
    assert "isn't damaged" in tinker.refused("w1 repair")
    assert "Only an Antech device" in tinker.refused("o1 repair")
    tinker.fight()
    tinker.do("w1 -1")
    assert "outside a fight" in tinker.objects("w1 repair")


def test_a_gem_written_off_a_device_returns_to_its_owner(tinker):
    tinker.do("mia items=ruby", "w1 socket ruby", "w1 gems=none")
    assert tinker["mia"].words("items") == ("Ruby",)


@pytest.fixture
def summoner(game):
    game.do("mia calling=jewel summoner")
    game.fight()
    game.do("mia skill call attack=3 defence=2 speed=5 = 7 7  1")
    return game


def test_a_summoned_dijinn_has_a_turn_for_each_success(summoner):
    assert summoner.turns(9).count("Greater Dijinn's turn") == 2
    assert summoner.table.order == ["mia", "o1"]


def test_a_summoned_dijinn_vanishes_at_twelve_and_keeps_its_numbers(summoner):
    assert "vanishes" not in summoner.says("g1 -11")
    assert "vanishes" in summoner.says("g1 -1")
    summoner.do("g1 rename Bahamut", "end", "wait 1 day", "mia skill call = 7 2")
    dijinn = summoner[summoner.table.order[-1]]
    assert (dijinn.number("attack"), dijinn.damage) == (3, 0)
    assert "isn't fed" in summoner.refused(f"{dijinn.tag} grow attack")


def test_a_bonded_dijinn_vanishes_at_five_and_returns_in_a_day(game):
    game.do("mia bond fire", "mia manifest")
    assert "vanishes" in game.says("f1 -4", "f1 -1")
    assert "Dijinn gone" in game.objects("mia cast ember 1 o1 = 2 2")
    game.do("wait 1 day", "mia cast ember 1 o1 = 2 2")
