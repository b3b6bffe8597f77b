import pytest


def test_toxic_drains_as_each_round_ends_until_the_leech_falls(game):
    game.do("add leech")
    game.fight()
    game.do("l1 > mia = 7 2 2")
    game.turns(6)
    assert game.damage("mia") == 3
    game.do("l1 -2")
    game.turns(2)
    assert (game.damage("mia"), game.statuses("mia")) == (3, {})


def test_each_leech_drains_for_itself_and_holds_one_victim(game):
    game.do("add 2 leech", "pc Edge", "l1 l2 > mia = 7 2 2  7 2 2", "l1 > mia = 7 2 2")
    assert list(game.statuses("mia")) == ["Toxic", "Leech 2's Toxic"]
    game.do("l2 > edge = 7")
    assert list(game.statuses("mia")) == list(game.statuses("edge")) == ["Toxic"]


def test_flame_burst_hits_all_in_front_and_comes_last(game):
    game.do("add feral", "pc Edge", "edge barrier fire")
    game.fight()
    assert "comes last" in game.objects("f1 special mia")
    game.do("f1 delay", "f1 special")
    assert (game.damage("mia", "edge"), game.statuses("edge")) == ([2, 0], {})


@pytest.mark.parametrize(("face", "damage"), [(3, 3), (4, 0)])
def test_charge_costs_the_action_either_way(game, face, damage):
    game.do("add bull rush", "start = 2 1 10")
    assert ("(ruling)" in game.says(f"b1 special mia = {face}")) == bool(damage)
    assert game.damage("mia") == damage
    assert "Mia loses this turn" in game.turns(1)


@pytest.mark.parametrize(
    ("creature", "status"), [("feral", "blinded"), ("bull rush", "blinded"), ("bull rush", "chibi")]
)
def test_statuses_spoil_special_attacks(game, creature, status):
    tag = f"{creature[0]}1"
    game.do(f"add {creature}", f"{tag} {status}", f"{tag} special mia")
    assert game.damage("mia") == 0


def test_a_frog_has_no_special_attack(game):
    game.do("add feral", "f1 frog")
    assert "Frog" in game.objects("f1 special mia")


def test_a_soldiers_braver(game):
    game.do("add core soldier", "c1 special mia = 7 7 2  2 2")
    assert (game.damage("mia"), game.statuses("mia")) == (2, {"Suppressed": None})


def test_a_sergeants_braver_is_split_over_a_group(game):
    assert "(ruling)" in game.says("add core watch sergeant", "pc Edge", "c1 special mia edge = 7 7 2 2  7 2")
    assert game.damage("mia", "edge") == [2, 1]


def test_the_engineer_brings_two_pirates_and_flees(game):
    game.do("add engineer", "start = 5 1 10", "e1 special = 1 2")
    assert (game["e1"].presence, game["p1"].name, game.table.active) == ("fled", "Pirate 1", "p2")


@pytest.mark.parametrize(("face", "dice"), [(6, "2 2"), (5, "2 2 2 2 2")])
def test_fillion_disarms_after_a_botch(game, face, dice):
    game.do("add fillion", "mia weapon=rapier gems=sapphire", f"mia > fillion = 1 2 2 2 2 {face}")
    game.do(f"mia > fillion = {dice}")


@pytest.mark.parametrize(("noble", "health"), [("estaban", 15), ("lord escudo", 30)])
def test_guards_stop_the_killing_blow(game, noble, health):
    assert "stop the killing blow" in game.says(f"add {noble}", f"{noble} -99")
    assert game.damage(f"{noble[0]}1") == health - 1


def test_not_even_poison_kills_lord_escudo(game):
    game.do("add lord escudo", "l1 -29", "l1 poisoned")
    game.fight()
    game.turns(2)
    assert game.damage("l1") == 29
