import pytest

from gmscreen.rules.golden_age.magic import reserve


@pytest.fixture
def as_a(game):
    def become(calling, *lines, fight=True):
        game.do(f"mia calling={calling}", *lines)
        if fight:
            game.fight()
        return game

    return become


def test_v_slash_doubles_on_one_target_in_round_one(as_a):
    game = as_a("freelancer", "add jelly", "o1 defence=1")
    game.do("mia > o1 = 2 2", "mia > o1 +1 = 7 7 7  8 2", "mia > j1 = 7 2 2")
    assert game.damage("o1", "j1") == [4, 1]
    game.turns(3)
    assert game.do("mia > o1 = 7 2 2").result["damage"] == 1


def test_no_v_slash_for_the_surprised(as_a):
    assert as_a("freelancer", "mia surprised").do("mia > o1 = 7 7").result["damage"] == 2


def test_parry_stops_one_attack_and_costs_a_die(as_a):
    game = as_a("ronin")
    game.do("mia skill parry o1 = 7 2  7", "o1 > mia = 7 7 2 2", "o1 > mia = 7 2 2 2")
    assert game.damage("o1", "mia") == [1, 1]
    game.do("mia skill parry = 7 2", "mia -3")
    assert game.damage("mia") == 1


def test_a_failed_skill_does_nothing(as_a):
    game = as_a("ronin")
    game.do("mia skill parry o1 = 2 2  7 7", "mia -1")
    assert game.damage("o1", "mia") == [2, 1]


def test_aim_acts_last_with_a_success_that_ones_cannot_cancel(as_a):
    game = as_a("quiver", "mia weapon=standard arrow")
    game.do("mia skill aim = 7 2")
    assert game.table.active == "o1"
    game.turns(1)
    game.do("mia > o1 = 1 1 2")
    assert game.damage("o1") == 1


def test_aiming_and_shooting_at_once_is_out_of_turn(as_a):
    game = as_a("quiver", "mia weapon=standard arrow")
    assert "comes last" in game.objects("mia skill aim o1 = 7 2  7 7 2")
    assert game.damage("o1") == 3


@pytest.mark.parametrize(("dice", "side"), [("7 7 1", "party"), ("7 6 6", "foes")])
def test_bind_needs_more_successes_than_other_dice(as_a, dice, side):
    game = as_a("phantom brave", "mia mental=6", "add jelly", "j1 -3")
    assert "may Bind it" in game.says("mia > j1 = 7 2 2")
    game.do(f"mia skill bind j1 = {dice}")
    assert game["j1"].side == side


def test_pilfer(as_a):
    game = as_a("cut-purse", "add jelly", "pc Edge mental=2 items=remedy")
    game.do("mia skill pilfer j1", "mia skill pilfer j1")
    assert (game["mia"].words("items"), game["mia"].number("coin")) == (("Leaf Tea",), 10)
    assert "nothing small" in game.refused("mia skill pilfer j1")
    assert "caught" in game.says("mia skill pilfer edge wary = 7")
    assert "pilfers Remedy" in game.says("mia skill pilfer edge wary = 6")
    game.do("mia frog", "edge coin=1")
    assert "Frog" in game.objects("mia skill pilfer edge")


def test_braver_stops_spells_or_adds_one(as_a):
    game = as_a("core soldier", "o1 magic=4", "o1 cast ember 1 mia = 2 2")
    game.do("mia skill braver o1 = 7 2  7 2")
    assert game.damage("o1") == 1
    assert "Suppressed" in game.objects("o1 cast ember 1 mia = 2 2")
    game.do("mia > o1 = 7 2")
    assert game.damage("o1") == 3


def test_braver_drives_a_dijinn_off(as_a):
    game = as_a("core soldier", "o1 type=dijinn")
    game.do("mia skill braver o1 = 7 2  7 7")
    assert (game.damage("o1"), game["o1"].presence) == (0, "away")


def test_build(as_a):
    game = as_a("tech-knight", "mia mana=10", fight=False)
    game.do("mia skill build Whirr attack=2 defence=1 health=3 speed=9 = 7")
    assert (game["w1"].owner, game["mia"].number("mana")) == (game["mia"].id, 0)
    assert "can't invent" in game.objects("mia invent Lunge cost=0")


@pytest.mark.parametrize(("dice", "damage"), [("7 8", 2), ("7 1", 4), ("1 2", 4)])
def test_cure(as_a, dice, damage):
    game = as_a("healer", "pc Edge", "edge -4")
    game.do(f"mia skill heal edge = {dice}")
    assert game.damage("edge") == damage


def test_sing(as_a):
    game = as_a("bard", "add 3 jelly")
    game.do("mia skill sing o1 j1 j2 = 7 7")
    assert [game.statuses(tag) for tag in ("o1", "j2", "j3")] == [{"Sleeping": 2}, {"Sleeping": 2}, {}]
    assert "3 targets at most" in game.objects("mia skill sing foes = 2 2")


def test_a_botched_song_lulls_the_party(as_a):
    game = as_a("bard", "pc Edge")
    game.do("mia skill sing o1 = 1 2")
    assert (game.statuses("edge"), game.statuses("o1")) == ({"Sleeping": 1}, {})


def test_call_of_the_beast(as_a):
    game = as_a("nightsire", "mia mana=2", "add feral", fight=False)
    assert "No Fury has used Charge" in game.objects("mia skill call of the beast charge")
    game.do("f1 special mia", "mia skill call of the beast flame burst", "mia special flame burst o1")
    assert (game.damage("o1"), game["mia"].number("mana")) == (1, 0)


def test_limit_counts_all_but_cursed_damage(as_a):
    game = as_a("riskbreaker", "mia -3", "mia -1 cursed")
    game.do("mia physical = 2 2", "mia > o1 = 7 7 7 7 7")
    assert game.damage("o1") == 5


def test_call_works_once_a_day(as_a):
    game = as_a("jewel summoner", "mia path=hope", fight=False)
    game.do("mia skill call = 7 8")
    assert (game["g1"].word("element"), game["g1"].number("health")) == ("Light", 12)
    assert game.statuses("g1") == {"Summoned": 2}
    assert "once a day" in game.objects("mia skill call = 2 2")
    game.do("wait 1 day", "mia skill call = 2 2")


@pytest.mark.parametrize(("level", "cost"), [(1, 10), (2, 20), (3, 40)])
def test_an_invented_skill(game, level, cost):
    game.do("mia mana=40", f"mia invent Cross Cut {level} does=Hits two foes")
    assert game["mia"].number("mana") == 40 - cost
    assert "Hits two foes" in game.says("mia skill cross cut = 7 2")
    assert reserve.left(game.table.gate.scene, game["mia"]) == 4 - level


def test_the_limits_on_inventing(game):
    game.do("mia magic=1 calling=healer", "mia invent Poise static cost=0", "mia skill poise")
    assert "as many skills as their Magic" in game.objects("mia invent Lunge cost=0")
    assert "in the book" in game.refused("mia invent Ember")
