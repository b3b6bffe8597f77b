def test_initiative_is_a_d10_and_mental_or_speed_each_round(game):
    game.do("add feral", "start = 5 10 3")
    assert game.table.order == ["f1", "o1", "mia"]
    assert [game[tag].initiative for tag in ("mia", "o1", "f1")] == [9, 10, 11]
    game.do("next", "next", "next = 10 1 1")
    assert game.table.order == ["mia", "f1", "o1"]


def test_ties_go_to_the_higher_stat_and_then_to_players(game):
    text = game.says("add jelly", "pc Edge mental=4", "start = 3 10 6 6")
    assert game.table.order == ["edge", "j1", "o1", "mia"]
    assert "Tied at 10: the higher Mental or Speed goes first, then players (ruling)" in text
    assert "Tied" not in game.says("next")


def test_a_serious_wound_lowers_initiative(game):
    game.do("mia -5", "start = 5 1")
    assert game["mia"].initiative == 8


def test_first_and_last_cancel(game):
    game.do("add jelly", "mia hasten", "mia slowed", "start = 2 10 1")
    assert game.table.order == ["o1", "mia", "j1"]


def test_a_declaration_comes_back_on_their_turn_and_lapses_with_the_round(game):
    game.fight()
    game.do("o1 declare > mia")
    assert "already declared" in game.objects("o1 declare > mia dodge")
    assert "They declared: > mia dodge." in game.turns(1)
    assert "declared" not in game.turns(2)


def test_a_declared_attack_on_the_fallen_is_wasted(game):
    game.do("add jelly")
    game.fight()
    game.do("o1 declare > j1", "j1 -4")
    assert "wasted" in game.turns(1)


def test_declaring_flame_burst_or_aim_goes_last(game):
    game.do("add feral", "add jelly", "mia calling=quiver")
    game.fight()
    game.do("f1 declare special", "mia declare skill aim")
    assert (game.table.order, game.table.active) == (["o1", "j1", "mia", "f1"], "o1")


def test_declaring_needs_a_fight(game):
    assert "none is running" in game.refused("mia declare > o1")
