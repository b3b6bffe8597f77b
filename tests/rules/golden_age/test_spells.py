import pytest

SINGLE = [
    ("fire", "ember", {1: 3, 2: 6, 3: 9}),
    ("water", "wave", {1: 2, 2: 5, 3: 8}),
    ("earth", "quake", {1: 2, 2: 4, 3: 6}),
    ("wind", "gale", {1: 2, 2: 4, 3: 6}),
    ("light", "white", {1: 3, 2: 6, 3: 9}),
    ("light", "balance", {2: 1, 3: 2}),
    ("dark", "sin", {1: 1, 2: 3, 3: 7}),
]
GROUP = [
    ("fire", "burnout", {1: 1, 2: 3, 3: 6}),
    ("water", "whirlpool", {2: 1}),
    ("earth", "tremor", {1: 1, 2: 3, 3: 6}),
    ("light", "grace", {1: 2, 2: 4, 3: 6}),
]


def at_each_level(spells):
    return [(dijinn, f"{spell} {level}", n) for dijinn, spell, levels in spells for level, n in levels.items()]


@pytest.fixture
def mage(game):
    """Bonds Mia to a Dijinn at level 3, with a second foe (t1) beside the Ogre."""
    game.do("extra Troll attack=2 defence=0 health=30")

    def bonded(dijinn):
        game.do(f"mia dijinn={dijinn} bond=3")
        return game

    return bonded


@pytest.mark.parametrize(("dijinn", "spell", "damage"), at_each_level(SINGLE))
def test_spells_on_one(mage, dijinn, spell, damage):
    game = mage(dijinn)
    game.do(f"mia cast {spell} o1 = 7 8")
    assert game.damage("o1", "t1") == [damage, 0]


@pytest.mark.parametrize(("dijinn", "spell", "damage"), at_each_level(GROUP))
def test_spells_on_a_group_are_dodged_alone(mage, dijinn, spell, damage):
    game = mage(dijinn)
    game.do("add jelly", f"mia cast {spell} = 7 2  7")
    assert game.damage("o1", "t1", "j1") == [damage, damage, 0]


@pytest.mark.parametrize(
    ("dijinn", "spell", "healed"),
    at_each_level([("light", "balance", {2: 1, 3: 2}), ("dark", "sin", {1: 1, 2: 2, 3: 3})]),
)
def test_spells_that_drain(mage, dijinn, spell, healed):
    game = mage(dijinn)
    game.do("mia -4", f"mia cast {spell} o1 = 7 2")
    assert game.damage("mia") == 4 - healed


@pytest.mark.parametrize(("level", "turns"), [(1, 2), (2, 4), (3, 6)])
def test_quake_blinds(mage, level, turns):
    game = mage("earth")
    game.do(f"mia cast quake {level} o1 = 7 2")
    assert game.statuses("o1") == {"Blinded": turns}


@pytest.mark.parametrize(("level", "soaks"), [(1, 2), (2, 4), (3, 7)])
def test_nulflame(mage, level, soaks):
    game = mage("fire")
    game.do(f"mia cast nulflame {level} = 7 2", "mia -1 water", "mia -1 fire", "mia -7 fire")
    assert (game.damage("mia"), game.statuses("mia")) == (9 - soaks, {})


@pytest.mark.parametrize(("level", "turns"), [(1, 2), (2, 4), (3, 6)])
def test_spark(mage, level, turns):
    game = mage("thunder")
    game.do("mia weapon=rapier", f"mia cast spark {level} mia = 7 2", "t1 element=water")
    game.do("mia > o1 = 7 2 2", "mia > t1 = 7 2 2")
    assert (game.damage("o1", "t1"), game.statuses("mia")) == ([2, 3], {"Spark": turns})


def test_bolt(mage):
    game = mage("thunder")
    game.do("extra 3 Imp defence=0 health=9", "mia cast bolt 2 t1 = 7 2")
    assert game.damage("t1", "o1", "i1", "i2", "i3") == [6, 3, 2, 1, 0]
    assert "4 targets at most" in game.refused("mia cast bolt 2 foes")


def test_conductor(mage):
    game = mage("thunder")
    assert "immune to Thunder: Conductor" in game.says("mia -5 thunder")
    assert "always on" in game.says("mia cast conductor")
    assert game.damage("mia") == 0


def test_stone_wall(mage):
    game = mage("earth")
    game.do("mia cast stone wall 2 = 7 2", "o1 > mia = 7 7 2 2", "mia -1")
    assert game.damage("mia") == 2


@pytest.mark.parametrize(("level", "turns"), [(2, 2), (3, 4)])
def test_squall(mage, level, turns):
    game = mage("wind")
    game.fight()
    game.do(f"mia cast squall {level} = 7 2")
    assert game.turns(15).count("loses this turn") == 2 * turns


def test_twister(mage):
    game = mage("wind")
    game.do("mia cast twister 2 = 7 2", "o1 > mia ranged", "o1 > mia = 7 2 2 2")
    assert game.damage("mia") == 1


@pytest.mark.parametrize(("before", "face", "after"), [(5, 2, 17), (5, 3, 5), (29, 1, 29)])
def test_severance_halves_what_is_left_rounding_up(mage, before, face, after):
    game = mage("dark")
    game.do("o1 element=wind", f"o1 -{before}", f"mia cast severance 3 o1 = 7 2 {face}")
    assert game.damage("o1") == after


def test_a_dark_barrier_stops_severance(mage):
    game = mage("dark")
    game.do("o1 barrier dark", "mia cast severance 3 o1 = 7 2 1")
    assert game.damage("o1") == 0


@pytest.mark.parametrize(("level", "dice"), [(1, 3), (2, 3), (3, 4)])
def test_cheer(mage, level, dice):
    game = mage("non-elemental")
    game.do("pc Edge physical=4", f"mia cast cheer {level} = 7 2", f"edge > o1 = {'7 ' * dice}")
    assert (game.damage("o1"), game.statuses("mia")) == (dice, {"Cheer": 1})


@pytest.mark.parametrize(("physical", "dice"), [(22, 12), (26, 13)])
def test_cheer_stops_at_twelve_dice_and_cuts_no_pool(mage, physical, dice):
    game = mage("non-elemental")
    game.do(f"mia physical={physical}", "mia cast cheer 3 = 7 2", f"mia > o1 = {'7 ' * dice}")
    assert game.damage("o1") == dice


def test_hasten_is_first_in_round_one_only(game):
    game.do("mia dijinn=non-elemental", "start = 1 10")
    assert game.table.active == "mia"
    game.do("next", "next = 1 10")
    assert game.table.active == "o1"


def test_whirlpool_holds_while_it_is_kept_up(mage):
    game = mage("water")
    game.fight()
    game.do("mia cast whirlpool 2 = 7 2")
    game.turns(1)
    assert "can't attack" in game.objects("o1 > mia = 2 2")
    assert "keep it up" in game.turns(2)
    game.do("mia sustain = 7 2")
    assert game.damage("o1", "t1") == [2, 2]
    assert game.statuses("o1") == game.statuses("t1") == {"Whirlpool": None}
    game.turns(4)
    assert game.statuses("o1") == {}


def test_a_failed_roll_ends_the_whirlpool(mage):
    game = mage("water")
    game.do("mia cast whirlpool 2 = 7 2", "mia sustain = 2 2")
    assert (game.damage("o1"), game.statuses("o1")) == (1, {})


@pytest.mark.parametrize(
    "spell", ["whirlpool 1", "bolt 3", "stone wall 1", "twister 3", "squall 1", "balance 1", "severance 2", "ember 4"]
)
def test_other_levels_are_refused(game, spell):
    assert "exists only at level" in game.refused(f"mia cast {spell}")
