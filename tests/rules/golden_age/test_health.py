import pytest


@pytest.mark.parametrize(
    ("damage", "band", "down"),
    [(1, "Light", 0), (2, "Light", 0), (3, "Medium", 0), (4, "Medium", 0), (5, "Serious", 0), (6, "Serious", 0),
     (7, "critical", 1), (8, "critical", 1)],
)  # fmt: skip
def test_bands(game, damage, band, down):
    text = game.says(f"mia -{damage}")
    assert band in text
    assert ("(ruling)" in text) == (damage >= 5)
    assert game.down("mia") == down


def test_serious_takes_a_point_before_halving_until_a_rest(game):
    game.do("mia physical=5", "mia physical = 2 2 2", "mia -5", "mia physical = 2 2", "mia mental = 2 2")
    game.do("mia +5", "mia physical = 2 2", "rest 6", "mia physical = 2 2 2")


def test_death_and_the_return_each_have_a_fury_check(game):
    game.do("mia -20 = 5")
    assert (game.damage("mia"), game.fury()) == (9, 1)
    game.do("mia -1", "mia +5")
    assert game.damage("mia") == 9
    assert "(ruling)" in game.says("mia revive = 3")
    assert (game.damage("mia"), game.fury(), game.down("mia")) == (8, 2, False)
    game.do("mia -1 = 6", "mia revive fully = 10")
    assert (game.damage("mia"), game.fury()) == (0, 2)


@pytest.mark.parametrize(("healing", "left"), [(1, 3), (2, 2), (3, 2), (4, 1), (6, 0)])
def test_cursed_damage_heals_last_at_two_a_level(game, healing, left):
    text = game.says("mia -2", "mia -2 cursed", f"mia +{healing}")
    assert game.damage("mia") == left
    assert ("odd point is kept towards the next (ruling)" in text) == (healing == 3)


@pytest.mark.parametrize(
    ("line", "left"),
    [("rest 5", 4), ("rest", 3), ("rest 12", 2), ("rest 7 disturbed", 4), ("mia rest 16 hours disturbed", 2)],
)
def test_sleep(game, line, left):
    game.do("mia -4", line)
    assert game.damage("mia") == left


def test_the_critical_do_not_sleep_it_off(game):
    game.do("mia -7", "rest 12")
    assert game.damage("mia") == 7
    game.do("mia +1")
    assert not game.down("mia")


def test_sleep_ends_drink_tiredness_and_what_lasts_for_turns(game):
    game.do("mia drunk", "mia tired", "mia hungry", "mia blinded", "mia frog", "rest")
    assert list(game.statuses("mia")) == ["Hungry", "Frog"]


def test_mana_heals_from_serious_on(game):
    game.do("mia mana=5", "mia -7", "mia mend 3")
    assert (game.damage("mia"), game["mia"].number("mana")) == (4, 2)
    assert "Serious" in game.objects("mia mend 1")
    game.do("mia -9 = 10")
    assert "Terminal" in game.refused("mia mend 1")


def test_creatures_have_no_bands(game):
    game.do("o1 -29", "o1 > mia = 2 2")
    assert not game.down("o1")
    game.do("o1 -5")
    assert (game.damage("o1"), game.down("o1")) == (30, True)


def test_a_gm_who_only_tracks_is_told_of_the_check_and_not_asked(new_game):
    assert "owes a Fury check" in new_game(rollers="table", asking=True).says("mia -9")
