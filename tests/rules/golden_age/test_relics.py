import pytest


@pytest.mark.parametrize(
    ("relic", "line", "damage"),
    [
        ("Ruby Ring", "cast ember 1 o1", 8),
        ("Storm Gauntlet", "cast wave 1 o1", 7),
        ("Heaven's Blessing", "cast white 1 o1", 8),
        ("Shadow's Kiss", "cast sin 1 o1", 6),
        ("Blessed Talisman", "cast heal o1", 3),
    ],
)
def test_relics_that_cast(game, relic, line, damage):
    game.do(f"mia relic={relic}", "o1 -5", f"mia {line} = 7 7")
    assert game.damage("o1") == damage


def test_skylight_ring(game):
    game.do("mia relic=skylight ring", "mia cast spark 1 = 7 2")
    assert game.statuses("mia") == {"Spark": 2}


@pytest.mark.parametrize(
    ("relic", "line"),
    [
        ("Golden Hairpin", "mia cast ember 1 o1 = 2 2 2"),
        ("Titan Gauntlet", "mia physical = 2 2 2"),
        ("Titan Gauntlet", "mia > o1 = 2 2 2"),
        ("Magician's Talisman", "mia mental = 2 2 2"),
        ("Shadow Caster", "o1 > mia = 7 2  2 2 2"),
    ],
)
def test_relics_that_add_a_die(game, relic, line):
    assert f"{relic} +1" in game.says(f"mia dijinn=fire relic={relic}", line)


@pytest.mark.parametrize("relic", ["Magician's Talisman", "Dash Boots"])
def test_no_relic_helps_initiative_or_stops_damage(game, relic):
    game.do(f"mia relic={relic}", "start = 5 1", "mia -2")
    assert (game["mia"].initiative, game.damage("mia")) == (9, 2)


@pytest.mark.parametrize(
    ("relic", "printed", "ruled"),
    [
        ("Crystal Ring", "Silenced Blinded", ""),
        ("Calming Ring", "Berserk", "Confused"),
        ("Cute Ring", "Chibi Frog", ""),
        ("Stoic Ring", "Sleeping", "Paralysis"),
        ("Ensua Ring", "Poisoned", ""),
        ("Stone Ring", "Sleeping", "Paralysis"),
    ],
)
def test_rings(game, relic, printed, ruled):
    game.do(f"mia relic={relic}")
    for status in f"{printed} {ruled}".split():
        assert f"immune to {status}: {relic}{' (ruling)' * (status == ruled)}." in game.says(f"mia {status}")
    game.do("mia stone", "mia venom")
    assert set(game.statuses("mia")) == {"Stone", "Venom"}


def test_one_is_worn_and_the_rest_are_spares(game):
    game.do("mia relic=cute ring relics=ensua ring", "mia poisoned", "mia wear ensua ring", "mia frog")
    assert (game["mia"].words("relics"), set(game.statuses("mia"))) == (("Cute Ring",), {"Frog"})
