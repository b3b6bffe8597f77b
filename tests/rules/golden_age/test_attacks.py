import pytest


@pytest.mark.parametrize(
    ("given", "line", "damage"),
    [
        ("mia physical=4", "mia > o1 = 7 6", 1),
        ("mia weapon=rapier", "mia > o1 = 7 8 9", 3),
        ("mia weapon=gladius", "mia > o1 = 7 8 9 1", 2),
        ("mia weapon=gladius", "mia > o1 = total 4", 4),
        ("mia physical=4", "mia > o1 = 1 2", 0),
        ("mia physical=4", "mia > o1 +1 target=9 = 8 9 10", 2),
        ("mia calling=healer", "mia > o1 = 7", 1),
        ("mia calling=cut-purse", "mia > o1 = 7 7", 2),
        ("mia calling=quiver weapon=knife", "mia > o1 thrown = 7 7 7 7", 4),
        ("mia weapon=rapier offhand=gladius", "mia > o1 = 7 7 7", 3),
        ("o1 defence=2", "mia > o1 = 7 7 8 7 2", 1),
        ("o1 defence=2 type=fury", "mia > o1 = 7 7 7 2", 1),
        ("o1 defence=2", "mia > o1 dodge = 7 7 7 1", 2),
        ("o1 defence=2", "mia > o1 dodge = 7 7 1 1", 2),
        ("o1 defence=2", "mia > o1 dodge guard=1 = 7 2 7 7 7", 0),
        ("o1 defence=2", "mia > o1 undefended = 7 7", 2),
    ],
)
def test_damage(game, given, line, damage):
    assert game.do(given, line).result["damage"] == damage == game.damage("o1")


def test_the_log_says_where_each_die_came_from(game):
    text = game.says("mia weapon=gladius gems=sapphire", "mia hungry", "mia > o1 +1 = 7 2 2 2 2 2")
    assert "[7 2 2 2 2 2] 1 hit.\nMia: Physical 4 gives 2 dice, Gladius +2, Hungry −1, Sapphire +2, the GM +1" in text


@pytest.mark.parametrize(
    ("line", "mia", "ogre"),
    [
        ("o1 > mia = 7 7 7  7 7 1", 3, 0),
        ("o1 > mia = 7 7 7  8 1 2  9  3", 1, 0),
        ("o1 > mia = 7 7 7  8 9 2  10 1", 0, 1),
        ("o1 > mia = 7 7 7  total 3", 0, 1),
        ("o1 > mia = 7 7 2  8 9 10", 0, 0),
        ("o1 > mia ranged = 7 7 7  8 8 8", 0, 0),
        ("o1 > mia dodge = 7 7 7  7 7", 1, 0),
    ],
)
def test_parries_roll_again_and_three_earn_a_parting_blow(game, line, mia, ogre):
    game.do("mia weapon=rapier", "o1 attack=3", line)
    assert game.damage("mia", "o1") == [mia, ogre]


@pytest.mark.parametrize("status", ["chibi", "blinded"])
def test_no_parting_blow_from_those_whose_blows_are_useless(game, status):
    game.do("mia weapon=rapier", "o1 attack=3", f"mia {status}", "o1 > mia = 7 7 7 8 8 8")
    assert game.damage("mia", "o1") == [0, 0]


@pytest.mark.parametrize("weapon", ["none", "standard arrow"])
def test_the_unarmed_and_archers_dodge(game, weapon):
    assert "dodges" in game.says(f"mia weapon={weapon}", "o1 > mia = 7 7 7 2")
    assert "no weapon to parry with" in game.objects("o1 > mia parry = 2 2")


def test_whether_a_knife_was_thrown_is_asked_only_when_it_matters(new_game):
    game = new_game(asking=True)
    game.do("mia weapon=knife", "o1 defence=3", "mia > o1 = 7 2 2 2 2 2")
    assert not game.table.gate.prompt
    game.do("mia > o1 = 7 7 7 8 8 8")
    game.table.gate.answer("Yes")
    assert game.damage("mia", "o1") == [0, 1]


def test_two_targets_split_the_pool_rounding_up(game):
    game.do("mia weapon=rapier", "add jelly", "mia > o1 j1 = 7 7  7 7 7")
    assert game.damage("o1", "j1") == [2, 1]


def test_a_fallen_target_wastes_the_action(game):
    assert "wasted" in game.says("o1 -30", "mia > o1")


def test_core_in_a_name_is_not_a_situation(game):
    assert game.do("mia calling=freelancer", "add core soldier", "mia > core soldier = 7 7 2").result["damage"] == 2


def test_modifiers_come_in_the_ruled_order(game):
    game.do("mia calling=freelancer weapon=rapier", "mia spark", "o1 element=water", "o1 braced")
    game.fight()
    # Two hits, doubled to 4; Spark makes 5, the wheel 6; Shell takes 3 off.
    assert "then bonuses, the element and wards (ruling)" in game.says("mia > o1 = 7 7 2")
    assert game.damage("o1") == 3


def test_a_darkblade_curses(game):
    game.do("mia weapon=black sword")
    assert "Darkblade ability" in game.objects("mia > o1 = 2 2 2")
    assert "2 Cursed" in game.says("mia abilities=darkblade", "mia > o1 = 7 7 2")


def test_a_nightsires_fists_curse(game):
    assert "1 Cursed" in game.says("mia calling=nightsire", "mia > o1 = 7 2")
    assert "Cursed" not in game.says("mia weapon=rapier", "mia > o1 = 7 2 2")


def test_a_quiver_needs_a_weapon_and_a_bow_needs_room(game):
    game.do("mia calling=quiver")
    assert "unarmed" in game.objects("mia > o1 = 2 2")
    game.do("mia weapon=standard arrow")
    assert "melee" in game.objects("mia > o1 melee = 2 2 2")
