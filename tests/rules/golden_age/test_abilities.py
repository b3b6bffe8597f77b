import pytest


@pytest.mark.parametrize(
    ("ability", "status"),
    [("Sobriety", "Drunk"), ("Soft", "Stone"), ("Awake", "Sleeping"), ("Unfazed", "Paralysis"),
     ("Strong Mind", "Confused"), ("Detox", "Poisoned")],
)  # fmt: skip
def test_immunities(game, ability, status):
    assert f"immune to {status}: {ability}." in game.says(f"mia abilities={ability}", f"mia {status}")
    game.do("mia venom")
    assert game.statuses("mia") == {"Venom": None}


def test_critical_hit_chains_and_a_one_on_an_extra_die_is_harmless(game):
    assert "(ruling)" in game.says("mia abilities=critical hit, man killer", "o1 breed=man", "mia > o1 = 10 7 10 1")
    assert game.damage("o1") == 3


@pytest.mark.parametrize(
    ("ability", "breed"),
    [("serpent", "serpent"), ("beast", "beast"), ("man", "man"), ("bird", "bird"), ("robo", "antech")],
)
def test_killers(game, ability, breed):
    game.do(f"mia abilities={ability} killer", "o1 breed=other", "mia > o1 = 10 2")
    game.do(f"o1 breed={breed}", "mia > o1 = 10 2 7")
    assert game.damage("o1") == 3


@pytest.mark.parametrize(("way", "dice"), [("dodge", "10 2 7"), ("parry", "10 2 2 8")])
def test_slide(game, way, dice):
    assert "(ruling)" in game.says("mia abilities=slide weapon=rapier", f"o1 > mia {way} = 7 7  {dice}")
    assert game.damage("mia") == 0


@pytest.mark.parametrize(("dice", "damage"), [("10 8", 9), ("10 9 10", 8)])
def test_revive(game, dice, damage):
    game.do("mia abilities=revive", f"mia -9 = {dice}")
    assert game.damage("mia") == damage


def test_fast_healer(game):
    game.do("mia abilities=fast healer", "mia -6", "rest 2")
    assert game.damage("mia") == 2


def test_mimic_copies_only_the_last_spell(game):
    game.do("mia abilities=mimic", "o1 magic=2", "o1 cast wave 2 mia = 2", "mia cast wave 2 o1 = 7 2")
    assert game.damage("o1") == 5
    assert "no Fire Dijinn" in game.objects("mia cast ember 1 o1 = 2 2")


def test_counter_does_one_at_most_even_with_the_wheel(game):
    game.do("mia abilities=counter weapon=rapier gems=blue orb", "o1 element=fire")
    game.do("o1 > mia dodge = 7 2  2 2  7 7 7", "o1 > mia dodge = 7 2  7 2", "o1 > mia dodge ranged = 7 2  2 2")
    assert game.damage("mia", "o1") == [2, 1]


def test_a_counter_draws_no_parting_blow_and_a_sleeper_makes_none(game):
    game.do("mia abilities=counter physical=6", "o1 defence=3", "o1 > mia = 7 2  2 2 2  7 7 7  8 8 8")
    game.do("mia sleeping", "o1 > mia = 7 2")
    assert game.damage("mia", "o1") == [2, 0]


def test_shell_takes_three_off_each_attack_that_round(game):
    game.do("mia calling=riskbreaker")
    game.fight()
    game.do("mia brace", "mia -4", "o1 > mia = 7 7 2 2")
    game.turns(2)
    game.do("mia -2")
    assert game.damage("mia") == 3


@pytest.mark.parametrize("line", ["mia > o1 = 7 7 7 7 7", "o1 > mia = 7 2  2 2 2 2 8"])
def test_ambidextrous_adds_both_weapons(game, line):
    assert "Gladius (ruling) +2" in game.says("mia abilities=ambidextrous weapon=rapier offhand=gladius", line)
