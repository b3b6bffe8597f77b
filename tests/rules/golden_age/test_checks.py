import pytest


@pytest.mark.parametrize(
    ("line", "successes", "outcome"),
    [
        ("check trait=1 = 7", 1, "success"),
        ("check trait=2 = 6", 0, "failure"),
        ("check trait=3 = 7 10", 2, "success"),
        ("check trait=4 = 7 1", 0, "failure"),
        ("check trait=5 = 1 1 9", -1, "botch"),
        ("check trait=0", 0, "failure"),
        ("check dice=1 -2", 0, "failure"),
        ("check dice=3 target=9 = 8 9 0", 2, "success"),
        ("check dice=3 need=2 = 7 7 2", 2, "success"),
        ("check dice=3 need=3 = 7 7 2", 2, "failure"),
        ("check dice=5 split=2 = 7 7 7", 3, "success"),
        ("check dice=3 = total -1", -1, "botch"),
        ("mia mental +1 = 7 7 7", 3, "success"),
        ("mia check social = 7 2", 1, "success"),
        ("mia check dice=1 vs=mia mental = 7 2 2", 1, "success"),
        ("mia physical vs=3 = 7 8 9 9 2", 2, "failure"),
        ("mia physical vs=o1 1 = 7 8 9", 2, "success"),
        ("mia physical vs=1 = 2 2 1", 0, "failure"),
    ],
)
def test_reading_a_pool(game, line, successes, outcome):
    assert game.do(line).result == {"successes": successes, "outcome": outcome}


@pytest.mark.parametrize(
    ("given", "line", "dice"),
    [
        ("mia calling=cut-purse", "mia social", 2),
        ("mia calling=cut-purse", "mia social lying", 4),
        ("mia calling=cut-purse", "mia mental stealing", 3),
        ("mia calling=cut-purse", "mia physical", 1),
        ("mia calling=freelancer", "mia social bartering", 3),
        ("mia calling=freelancer", "mia social core", 1),
        ("mia calling=quiver", "mia physical catching", 3),
        ("mia calling=phantom brave", "mia social", 1),
        ("mia calling=tech-knight", "mia magic", 1),
        ("mia race=shifter", "mia mental shifted", 1),
        ("mia race=shifter; mia animal form", "mia mental shifted", 1),
        ("mia race=shifter; mia animal form", "mia physical", 1),
        ("mia abilities=genius", "mia mental puzzle", 3),
        ("mia hungry", "mia social", 1),
        ("mia drunk", "mia social", 1),
        ("mia physical=6; mia hungry; mia drunk", "mia physical", 1),
        ("mia tired", "mia magic", 1),
        ("mia tired", "mia physical", 2),
    ],
)
def test_what_changes_a_pool(game, given, line, dice):
    assert game.do(*given.split("; "), f"{line} = {'7 ' * dice}").result["successes"] == dice


def test_a_group_rolls_apart_or_adds_up(game):
    apart = game.do("pc Edge mental=1", "party mental need=2 = 7 2 8")
    assert apart.result == {"successes": 1, "outcome": "failure", "each": {"mia": 1, "edge": 1}}
    assert game.do("party mental need=2 pooled = 7 2 8").result["outcome"] == "success"


def test_a_rival_may_use_another_trait_and_a_tie_is_a_ruling(game):
    text = game.says("pc Edge mental=6", "mia social vs=edge mental = 7 2 7 2 2")
    assert "Mia's Social check fails against Edge." in text
    assert "A tie changes nothing (ruling)" in text


@pytest.mark.parametrize("line", ["check", "check trait=2 dice=2", "check dice=2 = 7", "o1 mental"])
def test_refusals(game, line):
    game.refused(line)


@pytest.mark.parametrize(
    ("line", "outcome"),
    [
        ("mia stealth = 4", "success"),
        ("mia stealth = 5", "failure"),
        ("mia stealth o1 edge = 4 1", "success"),
        ("mia stealth o1 edge = 4 5", "failure"),
        ("mia identify = 6", "failure"),
        ("mia identify cute ring = 7", "success"),
    ],
)
def test_the_abilities_that_roll_one_die(game, line, outcome):
    assert game.do("pc Edge", "mia abilities=stealth, identify", line).result == {"outcome": outcome}


@pytest.mark.parametrize(("line", "chance"), [("stealth", "40%"), ("stealth o1 edge", "16%"), ("identify", "40%")])
def test_their_odds(game, line, chance):
    assert chance in game.says("pc Edge", "mia abilities=stealth, identify", f"odds mia {line}")


def test_they_need_the_ability(game):
    assert "lacks the Stealth" in game.objects("mia stealth = 4")
