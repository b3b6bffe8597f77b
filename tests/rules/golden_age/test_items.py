import pytest


def use(game, item, *more):
    outcome = game.do(f'mia items="{item}"', " ".join((f'mia use "{item}"', *more)))
    assert game["mia"].words("items") == ()
    return outcome.text


@pytest.mark.parametrize(("item", "left"), [("Leaf Tea", 7), ("Green Tea", 4), ("Tent", 0)])
def test_healing(game, item, left):
    game.do("o1 -10")
    use(game, item, "o1")
    assert game.damage("o1") == left


def test_a_tent_lifts_curses_and_weakness_but_not_death(game):
    game.do("mia physical=5", "mia -6 cursed", "pc Edge", "edge -9 = 10")
    use(game, "Tent")
    use(game, "Tent", "edge")
    game.do("mia physical = 2 2 2")
    assert game.damage("mia", "edge") == [0, 9]


@pytest.mark.parametrize(("item", "dose"), [("Healing Potion", 1), ("Elixir", 2)])
def test_three_doses_even_if_it_changes_hands(game, item, dose):
    game.do("pc Edge", "o1 -10", f"mia items={item}", f"mia use {item} o1", f"mia give {item} edge")
    game.do(f"edge use {item} o1", f"edge use {item} o1")
    assert (game.damage("o1"), game["edge"].words("items")) == (10 - 3 * dose, ())


@pytest.mark.parametrize(
    ("item", "cured"),
    [
        ("Umi Leaf", {"Frog"}),
        ("Chibi Mallet", {"Chibi"}),
        ("Smelling Salts", {"Charmed"}),
        ("Healing Root", {"Poisoned"}),
        ("Remedy", {"Frog", "Chibi", "Charmed", "Poisoned", "Venom", "Doomed"}),
    ],
)
def test_cures(game, item, cured):
    borne = {"Frog", "Chibi", "Charmed", "Poisoned", "Venom", "Doomed", "Protect"}
    game.do(*(f"o1 {status}" for status in borne))
    use(game, item, "o1")
    assert set(game.statuses("o1")) == borne - cured


@pytest.mark.parametrize(
    ("item", "harm", "dice", "damage", "fury"),
    [("Coffee", "-9 = 10", "= 5", 8, 1), ("Coffee", "-7", "", 7, 0), ("Mocha", "-9 = 10", "= 6", 0, 0)],
)
def test_revival(game, item, harm, dice, damage, fury):
    game.do("pc Edge", f"edge {harm}")
    use(game, item, "edge", dice)
    assert (game.damage("edge"), game.fury("edge"), game.down("edge")) == (damage, fury, False)


@pytest.mark.parametrize(
    ("item", "status", "left"),
    [
        ("Chibi Mallet", "Chibi", None),
        ("Minus Thorn", "Poisoned", 3),
        ("Spark Seed", "Paralysis", 3),
        ("Basilisk's Sting", "Stone", None),
        ("Yami Potion", "Blinded", 3),
        ("Muddling Flute", "Confused", 3),
        ("Adrenaline Shell", "Berserk", None),
        ("White Jewel", "Light Barrier", 1),
        ("Black Jewel", "Dark Barrier", 1),
        ("Red Jewel", "Fire Barrier", 1),
        ("Blue Jewel", "Water Barrier", 1),
        ("Yellow Jewel", "Thunder Barrier", 1),
        ("Green Jewel", "Earth Barrier", 1),
        ("Purple Jewel", "Wind Barrier", 1),
    ],
)
def test_statuses(game, item, status, left):
    assert ("(ruling)" in use(game, item, "o1")) == (left == 3)
    assert game.statuses("o1") == {status: left}


def test_an_item_must_be_carried(game):
    assert "doesn't carry Leaf Tea" in game.objects("mia use leaf tea")


def test_a_mixture_does_both(game):
    game.do("mia items=yami potion", "mia mix yami potion and alcohol name=Mickey = 7 2", "mia use mickey o1")
    assert set(game.statuses("o1")) == {"Blinded", "Drunk"}


def test_a_failed_mixture_loses_both_and_a_healer_has_two_more_dice(game):
    game.do("mia calling=healer items=leaf tea, remedy, ruby", "mia mix leaf tea, remedy = 7 1 2 2")
    assert game["mia"].words("items") == ("Ruby",)
    assert "weapon's slot" in game.refused("mia mix ruby, alcohol")
