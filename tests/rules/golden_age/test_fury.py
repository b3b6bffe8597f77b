import pytest


@pytest.mark.parametrize(("face", "fury"), [(1, 1), (5, 1), (6, 0), (10, 0)])
def test_the_check(game, face, fury):
    game.do(f"mia fury = {face}")
    assert game.fury() == fury


@pytest.mark.parametrize(
    ("level", "shown"),
    [(1, "Fury 1"), (2, "less sleep"), (3, "realm of the dead"), (4, "anger"), (5, "sense and sway"), (6, "rages"),
     (7, "No Dijinn"), (8, "Healing skills harm"), (9, "Light spells"), (10, "kills on sight")],
)  # fmt: skip
def test_each_level_is_announced(game, level, shown):
    assert shown in game.says(f"mia fury {level - 1}", "mia fury = 1")


@pytest.mark.parametrize(("level", "status"), [(6, "Poisoned"), (6, "Venom"), (7, "Charmed")])
def test_immunities_begin_at_their_level_and_add_up(game, level, status):
    game.do(f"mia fury {level - 1}", f"mia {status}")
    assert status in game.statuses("mia")
    assert f"immune to {status}: Fury {level}" in game.says("mia fury 10", f"mia {status}")
    assert game.statuses("mia") == {}


def test_7_loses_the_dijinn_but_not_a_relic(game):
    game.do("mia dijinn=water relic=ruby ring calling=jewel summoner fury=7", "mia cast ember 1 o1 = 7 2")
    assert "Fury 7" in game.objects("mia cast wave 1 o1 = 2 2")
    assert "Fury 7" in game.objects("mia skill call = 2 2")


def test_8_is_harmed_by_healing_skills_and_not_by_items(game):
    game.do("mia calling=healer items=leaf tea fury=8", "mia -2", "mia skill cure = 7 7")
    assert game.damage("mia") == 4
    game.do("mia use leaf tea")
    assert game.damage("mia") == 1


@pytest.mark.parametrize(
    ("sheet", "line", "damage"),
    [
        ("fury=7", "mia -1 dark", 5),
        ("fury=8", "mia -1 dark", 1),
        ("fury=8", "mia -1 dark blow", 5),
        ("fury=8", "mia -1 light", 5),
        ("fury=9", "mia -1 light", 6),
        ("fury=9 path=friendship", "mia -1 light", 8),
    ],
)
def test_8_and_9_against_dark_and_light(game, sheet, line, damage):
    game.do(f"mia {sheet}", "mia -4", line)
    assert game.damage("mia") == damage


@pytest.mark.parametrize(("level", "cost"), [(1, 7), (2, 17), (3, 37)])
def test_9_makes_skills_cheaper(game, level, cost):
    game.do("mia fury=9 mana=40", f"mia invent Lunge {level}")
    assert game["mia"].number("mana") == 40 - cost


def test_10_adds_two_dice_once(game):
    game.do("mia fury 10", "mia physical = 2 2 2 2", "mia mental = 2 2", "mia > o1 = 7 7 7 7")
    assert game.damage("o1") == 4


@pytest.mark.parametrize(("fury", "face", "lost"), [(10, 10, True), (9, 5, True), (9, 6, False)])
def test_death_at_10_ends_the_character(game, fury, face, lost):
    assert ("lost to the Fury" in game.says(f"mia fury {fury}", f"mia -9 = {face}")) == lost
    assert ("nothing brings them back" in game.table.do("mia revive = 10").text) == lost


def test_permanent_fury_is_a_floor_that_stops_at_9(game):
    game.do("mia calling=nightsire floor=2")
    assert game.fury() == 5
    assert "5 permanent" in game.objects("mia fury 4")
    assert "stops at 9 (ruling)" in game.says("mia floor=8")
    assert game.fury() == 9
