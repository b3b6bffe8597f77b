import pytest


@pytest.fixture
def with_gem(game):
    def set_in_a_rapier(gem):
        game.do(f'mia weapon=rapier items="{gem}"', f'mia use "{gem}"')
        return game

    return set_in_a_rapier


@pytest.mark.parametrize(
    ("gem", "status"),
    [("Maiden's Kiss", "Charmed"), ("Dark Stone", "Blinded"), ("Minus Seed", "Poisoned"), ("Spark Coin", "Paralysis"),
     ("Emblem of Disarray", "Confused")],
)  # fmt: skip
def test_status_gems_need_a_ten(with_gem, gem, status):
    game = with_gem(gem)
    game.do("mia > o1 = 9 9 9")
    assert game.statuses("o1") == {}
    assert "3 turns (ruling)" in game.says("mia > o1 = 10 2 2")
    assert game.statuses("o1") == {status: 3}
    assert game["o1"].effects[0].source == game["mia"].id


@pytest.mark.parametrize(
    ("colour", "weak", "strong"),
    [("Yellow", "water", "earth"), ("Blue", "fire", "thunder"), ("Red", "light", "water"), ("Green", "thunder", "wind"),
     ("Black", "wind", "light"), ("White", "dark", "fire"), ("Purple", "earth", "dark")],
)  # fmt: skip
def test_orbs_follow_the_wheel(with_gem, colour, weak, strong):
    game = with_gem(f"{colour} Orb")
    assert "(ruling)" in game.says(f"o1 element={weak}", "mia > o1 = 7 7 2")
    game.do(f"o1 element={strong}", "mia > o1 = 7 2 2")
    assert game.damage("o1") == 3 - 1


def test_a_dropped_weapons_gems_do_nothing(with_gem):
    game = with_gem("Red Orb")
    game.do("mia gems=red orb, minus seed", "o1 element=light", "mia disarmed", "mia > o1 = 10 2")
    assert (game.damage("o1"), game.statuses("o1")) == (1, {})


@pytest.mark.parametrize(
    ("gem", "attack", "parry"), [("Onyx Stone", 3, 4), ("Ruby", 3, 5), ("Noble Crest", 4, 3), ("Sapphire", 5, 3)]
)
def test_gems_that_add_dice(with_gem, gem, attack, parry):
    game = with_gem(gem)
    game.do(f"mia > o1 = {'7 ' * attack}", f"o1 > mia = 7 2 {'2 ' * parry}")
    assert game.damage("o1", "mia") == [attack, 1]


def test_speedster(with_gem):
    game = with_gem("Speedster")
    game.do("start = 5 1")
    assert game["mia"].initiative == 10


def test_golden_nugget(with_gem):
    mia = with_gem("Golden Nugget")["mia"]
    assert (mia.word("weapon"), mia.words("items"), mia.words("gems")) == ("Gladius", (), ())


def test_maidens_charm(with_gem):
    game = with_gem("Maiden's Charm")
    assert "parries" in game.says("o1 magic=4", "o1 cast ember 1 mia = 7 7  8 2 2 9")
    assert game.damage("mia") == 0


@pytest.mark.parametrize(("gem", "coin", "mana"), [("Jade", 5, 6), ("Avarice Bead", 10, 3)])
def test_gems_that_double_the_spoils(with_gem, gem, coin, mana):
    game = with_gem(gem)
    game.fight()
    assert ("(ruling)" in game.says("o1 coin=5 mana=3", "o1 -30", "end", "loot")) == (gem == "Jade")
    assert (game["mia"].number("coin"), game["mia"].number("mana")) == (coin, mana)


def test_slots_are_limited_and_gems_come_out_again(game):
    game.do("mia weapon=knife items=ruby, jade", "mia socket ruby")
    assert "1 slot" in game.objects("mia socket jade")
    game.do("mia unsocket ruby")
    assert (game["mia"].words("gems"), game["mia"].words("items")) == (("Jade",), ("Ruby",))
    game.do("mia drop knife")
    assert (game["mia"].words("gems"), game["mia"].words("items")) == ((), ("Ruby", "Jade"))
