from contextlib import closing


def test_one_box_in_each_band(new_game):
    game = new_game(boxes=1)
    assert "Serious" in game.says("mia -3")
    assert "critical" in game.says("mia -1")
    assert "terminal" in game.says("mia -9 = 10")
    assert game.damage("mia") == 5


def test_full_traits_in_combat_and_skills_but_not_in_checks(new_game):
    game = new_game(pools="full")
    game.do("mia dijinn=fire", "mia physical = 2 2", "o1 > mia = 7 2  2 2 2 7")
    game.do("mia > o1 = 7 7 7 7", "mia cast ember 1 o1 = 2 2 2 7")
    assert game.damage("mia", "o1") == [0, 7]


def test_a_new_campaign_rolls_a_die_for_each_point_in_a_fight(library):
    gate = library.open(library.create("New", "golden-age"), asking=False)
    with closing(gate.file):
        gate.run("pc Mia physical=5")
        gate.run("extra Ogre attack=2 defence=0 health=30 speed=0")
        assert "Physical 5 gives 5" in gate.run("mia > o1 = 7 7 7 7 7").text
        assert "Physical 5 gives 3" in gate.run("mia physical = 7 7 7").text


def test_half_traits_everywhere(new_game):
    game = new_game(pools="half")
    game.do("mia physical = 2 2", "mia > o1 = 7 7")
    assert game.damage("o1") == 2


def test_no_coin_on_foes_that_list_none(new_game):
    game = new_game(purses="none")
    game.do("add feral")
    game.fight()
    assert "Spoils: 1 Mana." in game.says("foes -30", "end")


def test_magic_returns_a_point_in_six_hours(new_game):
    game = new_game(refill="one")
    game.do("mia dijinn=fire bond=3", "mia cast ember 3 o1 = 2 2", "wait 1 day")
    assert "3 of 4 Magic" in game.says("rest 12")


def test_training_at_five_times(game):
    game.do("set training=fivefold", "mia mana=20", "mia train magic")
    assert game["mia"].number("mana") == 0
