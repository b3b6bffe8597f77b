import pytest


@pytest.fixture
def fight(game):
    game.do("mia dijinn=fire", "o1 magic=4")
    game.fight()
    return game


@pytest.mark.parametrize(
    "status", ["Poisoned", "Silenced", "Confused", "Charmed", "Blinded", "Slowed", "Paralysis", "Mirror", "Hasten",
               "Shadow", "Regenerate"],
)  # fmt: skip
def test_lengths_are_the_casters_magic_or_three_by_ruling(game, status):
    assert "3 turns (ruling)" in game.says(f"o1 {status}")
    game.do(f"o1 {status} by=mia")
    assert game.statuses("o1") == {status: 4}


def test_poisoned(fight):
    fight.do("o1 poisoned 3")
    fight.turns(8)
    assert (fight.damage("o1"), fight.statuses("o1")) == (3, {})


def test_poison_stops_at_unconsciousness(fight):
    fight.do("mia -6", "mia poisoned 5")
    fight.turns(6)
    assert fight.damage("mia") == 7


def test_regenerate_comes_after_poison(fight):
    fight.do("o1 regenerate 2", "o1 poisoned 1")
    fight.turns(1)
    assert fight.damage("o1") == 0
    fight.do("o1 -3")
    fight.turns(4)
    assert fight.damage("o1") == 2


def test_chibi(fight):
    fight.do("mia chibi", "mia > o1", "mia cast ember 1 o1 = 7 2")
    assert fight.damage("o1") == 3


def test_silenced(fight):
    fight.do("mia silenced", "mia > o1 = 7 7")
    assert "Silenced" in fight.objects("mia cast ember 1 o1 = 2 2")
    assert "Silenced" in fight.objects("mia manifest = 1")


@pytest.mark.parametrize(("dice", "damage"), [("4 7 7", [2, 0]), ("5 7 7", [0, 2])])
def test_confused(game, dice, damage):
    game.do("pc Edge", "mia confused", f"mia > o1 = {dice}")
    assert game.damage("o1", "edge") == damage
    assert "Confused" in game.objects("mia cast ember 1 o1 = 2 2")


def test_charmed(fight):
    fight.do("mia charmed by=o1")
    assert "won't harm Ogre" in fight.objects("mia > o1 = 2 2")
    assert "won't harm Ogre" in fight.objects("mia cast ember 1 o1 = 2 2")
    fight.do("o1 -30")
    assert fight.statuses("mia") == {}


def test_doomed_kills_after_the_tenth_turn(game):
    game.do("mia doomed by=o1")
    game.fight()
    game.turns(18)
    assert (game.statuses("mia"), game.damage("mia")) == ({"Doomed": 1}, 0)
    game.do("next = 2")
    assert (game.damage("mia"), game.fury()) == (9, 1)


def test_doomed_ends_with_its_caster(fight):
    fight.do("mia doomed by=o1", "o1 -30")
    assert fight.statuses("mia") == {}


def test_berserk(game):
    game.do("add jelly", "mia berserk", "mia > j1 = 7 7 7 2", "o1 > mia = 7 7 7 7")
    assert game.damage("j1", "mia") == [3, 0]
    assert "Berserk" in game.objects("mia use leaf tea")
    game.do("j1 -1")
    assert game.statuses("mia") == {}


def test_the_berserk_keep_to_one_enemy(game):
    game.do("add jelly", "mia berserk", "mia > j1 = 2 2 2")
    assert "must go on attacking Jelly" in game.objects("mia > o1 = 2 2 2")


def test_venom(game):
    game.do("mia venom", "rest 0", "rest 1")
    assert game.damage("mia") == 2
    game.do("wait 1 day", "rest 0")
    assert game.damage("mia") == 2


def test_blinded(fight):
    fight.do("mia blinded", "mia calling=healer", "mia > o1", "mia skill cure", "mia cast ember 1 o1 = 7 2")
    fight.do("o1 > mia = 7 7 7 7")
    assert fight.damage("o1", "mia") == [3, 0]


@pytest.mark.parametrize(
    ("line", "wakes"),
    [("mia > o1 = 7 2", True), ("o1 -1", True), ("mia > o1 = 2 2", False), ("mia cast ember 1 o1 = 7 2", False),
     ("o1 -1 fire", False), ("o1 -1 spell", False)],
)  # fmt: skip
def test_sleeping(fight, line, wakes):
    fight.do("o1 defence=5", "o1 sleeping", line)
    assert ("loses this turn" not in fight.turns(1)) == wakes


@pytest.mark.parametrize(("status", "after_three_turns"), [("Stone", {"Stone": None}), ("Paralysis", {})])
def test_stone_and_paralysis(fight, status, after_three_turns):
    fight.do("o1 defence=5", f"o1 {status}", "mia > o1 = 7 7")
    assert fight.damage("o1") == 2
    assert status in fight.objects("o1 > mia = 2 2")
    assert fight.turns(6).count("loses this turn") == 3
    assert fight.statuses("o1") == after_three_turns


@pytest.mark.parametrize(("status", "dice"), [("mia slowed", "10 1"), ("o1 hasten", "10 1")])
def test_slowed_and_hasten(game, status, dice):
    game.do(status, f"start = {dice}", "next", f"next = {dice}")
    assert game.table.order == ["o1", "mia"]


def test_frog(fight):
    fight.do("mia frog", "mia calling=healer items=remedy", "mia > o1 = 7")
    assert fight.damage("o1") == 1
    for line in ("mia cast ember 1 o1 = 2 2", "mia skill cure = 2 2", "mia use remedy"):
        assert "Frog" in fight.objects(line)


def test_mirror_acts_before_shell_and_only_once(fight):
    fight.do("mia o1 mirror", "o1 shell", "mia cast ember 1 o1 = 7 2")
    assert fight.damage("mia", "o1") == [3, 0]
    assert fight.statuses("o1")["Shell"] == 1


def test_shell(fight):
    fight.do("o1 shell 2", "mia > o1 = 7 2", "mia cast ember 1 o1 = 7 2", "o1 -2 fire")
    assert (fight.damage("o1"), fight.statuses("o1")) == (1, {})


def test_shell_stops_a_friends_spell(game):
    game.do("pc Edge", "edge shell", "mia dijinn=thunder", "mia cast spark 1 edge = 7 2")
    assert game.statuses("edge") == {}


def test_protect(fight):
    fight.do("o1 protect 2", "mia cast ember 1 o1 = 7 2", "mia > o1 = 7 7", "o1 -5", "mia > o1 = 7 2")
    assert (fight.damage("o1"), fight.statuses("o1")) == (4, {})


def test_shadow(game):
    game.do("mia shadow", "o1 > mia = 7 7  2 2 7", "mia weapon=rapier", "o1 > mia = 7 2  2 2 2 8")
    assert game.damage("mia") == 1


@pytest.mark.parametrize("element", ["earth", "thunder", "water", "fire", "light", "dark", "wind"])
def test_barrier(game, element):
    other = "fire" if element == "earth" else "earth"
    game.do(f"o1 barrier {element}", "o1 -1", f"o1 -2 {other}", f"o1 -9 {element}", f"o1 -4 {element}")
    assert (game.damage("o1"), game.statuses("o1")) == (7, {})
