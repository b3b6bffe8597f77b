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
