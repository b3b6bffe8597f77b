"""Where two rules meet."""

import pytest

from tests.durability.games import offers, pages


@pytest.mark.parametrize(("status", "dice", "damage"), [("frog", "", 2), ("suppressed", "", 2), ("confused", "2", 2)])
def test_what_stops_skills_stops_v_slash(game, status, dice, damage):
    game.do("mia calling=freelancer weapon=rapier", f"mia {status}")
    game.fight()
    assert game.do(f"mia > o1 undefended = {dice} 7 7 2").result["damage"] == damage


@pytest.mark.parametrize(("status", "dice"), [("frog", 2), ("berserk", 2 + 3 + 1)])
def test_limit_needs_no_choice_but_is_a_skill(game, status, dice):
    game.do("mia calling=riskbreaker", "mia -3", f"mia {status}", f"mia > o1 = {'7 ' * dice}")
    assert game.damage("o1") == dice


def test_mirror_turns_typed_damage_on_a_caster_who_is_named(game):
    game.do("mia mirror", "mia -3 fire", "mia -2 spell by=o1")
    assert game.damage("mia", "o1") == [0, 2]


def test_the_odds_of_the_confused_count_only_the_intended_target(game):
    """An even d10, then 3 dice that net 2 or more (.304), or 1 (.348) against a dodge that fails (.6)."""
    game.do("pc Edge", "add jelly", "mia weapon=rapier", "mia confused")
    odds = game.do("odds mia > j1").result
    assert 1 - odds["0"] == pytest.approx(0.5 * (0.304 + 0.348 * 0.6))
    result = game.do("mia > j1 = 5  7 7 2").result
    assert (result["damage"], result["strayed"]) == (0, {"target": "edge", "damage": 2})


@pytest.mark.parametrize("abilities", ["none", "ambidextrous"])
def test_an_archers_second_weapon_is_for_close_combat(game, abilities):
    game.do(f"mia weapon=standard arrow offhand=dagger abilities={abilities}")
    assert "Dagger +2" in game.says("mia > o1 melee = 7 7 7 7")
    assert "Dagger" not in game.says("mia > o1 = 7 7 7")
    assert "Mia parries" in game.says("o1 > mia = 7 2  2 2 2 8")
    assert game.damage("o1", "mia") == [7, 0]


def test_an_archer_counters_with_the_second_weapon(game):
    game.do("mia weapon=standard arrow offhand=dagger abilities=counter", "o1 > mia undefended = 7 2  2 2 2 7")
    assert game.damage("o1") == 1


@pytest.mark.parametrize(
    ("given", "damage"),
    [
        (["o1 element=earth"], 2),
        (["o1 element=earth", "o1 -3"], 3 - 1 + 2),
        (["o1 element=water"], 4),
        (["o1 barrier thunder"], 2),
        (["o1 protect"], 0),
        (["o1 element=earth", "o1 -3", "o1 protect"], 3),
        (["mia gems=yellow orb", "o1 element=water"], 4),
        (["mia gems=yellow orb", "o1 element=earth", "o1 -5"], 2),
        (["mia gems=red orb", "o1 element=light"], 4),
        (["mia gems=red orb", "o1 status nulflame 7"], 1),
    ],
)
def test_only_sparks_own_point_is_thunder(game, given, damage):
    game.do("mia weapon=rapier dijinn=thunder", "mia cast spark 1 = 7 2", *given, "mia > o1 = 7 7 2")
    assert game.damage("o1") == damage


def test_conductor_stops_only_the_spark(game):
    game.do("mia dijinn=thunder", "o1 status spark", "o1 > mia undefended = 7 7")
    assert game.damage("mia") == 2


def test_a_dropped_weapon_loses_its_spark(game):
    game.do("mia weapon=rapier", "mia status spark", "mia disarmed", "mia > o1 = 7 7")
    assert (game.damage("o1"), game.statuses("mia")) == (2, {"Disarmed": None})


@pytest.mark.parametrize("lines", [("mia brace", "mia > o1 = 2 2"), ("mia > o1 = 2 2", "mia brace")])
def test_shell_takes_the_rounds_action(game, lines):
    game.do("mia calling=riskbreaker")
    game.fight()
    game.do(lines[0])
    assert "this round's action" in game.objects(lines[1])
    game.turns(2)
    game.do(lines[1])


def test_a_ronin_who_has_used_an_item_cannot_parry(game):
    game.do("mia calling=ronin items=leaf tea")
    game.fight()
    game.do("mia use leaf tea")
    assert "already spent" in game.objects("mia skill parry = 2 2")


@pytest.fixture
def whirled(game):
    game.do("extra Troll defence=0 health=30", "pc Edge physical=2 magic=2 dijinn=water bond=2")
    game.do("mia dijinn=water bond=2", "mia cast whirlpool 2 = 7 2")
    return game


@pytest.mark.parametrize("line", ["t1 -1", "t1 -30", "edge > t1 = 7", "mia cast wave 1 t1 = 7 2"])
def test_another_attack_on_one_victim_breaks_a_whirlpool_for_all(whirled, line):
    whirled.do(line)
    assert whirled.statuses("o1") == whirled.statuses("t1") == {}


def test_a_ward_raised_since_frees_its_bearer(whirled):
    whirled.do("o1 status shell", "mia sustain = 7 2")
    assert whirled.damage("o1", "t1") == [1, 2]
    assert (whirled.statuses("o1"), whirled.statuses("t1")) == ({}, {"Whirlpool": None})


def test_a_spell_cast_with_a_whirlpool_does_not_break_it(game):
    game.do("extra Troll defence=0 health=30", "pc Edge magic=2 dijinn=fire", "mia dijinn=water bond=2")
    game.do("mia cast whirlpool 2 with=edge burnout 1 = 7 2  7")
    assert game.statuses("o1") == game.statuses("t1") == {"Whirlpool": None}


@pytest.mark.parametrize("felling", ["edge > j1 = 7 2", "j1 -1 by=edge"])
def test_only_whoever_felled_a_fury_may_bind_it(game, felling):
    game.do("mia calling=phantom brave", "pc Edge physical=2", "add jelly", "j1 -3", felling)
    assert "finishing blow" in game.objects("mia skill bind j1 = 2 2")


def test_a_fourth_device_at_magic_3(game):
    game.do("mia calling=tech-knight magic=3 mana=99")
    for name in ("Ace", "Bob", "Cog"):
        game.do(f"mia skill build {name} health=3 = 7", "rest")
    assert "3 devices" in game.objects("mia skill build Dot health=3 = 7")


@pytest.mark.parametrize(
    ("others", "dice", "damage"),
    [
        ("edge wave 1, umi wave 1", "2 2 2 7  7  7", 2 + 2 + 2 + 2),
        ("edge wave 1 with=umi wave 1", "2 2 2 7  7  2", 2 + 2 + 1),
        ("edge wave 1 and umi gale 1", "2 2 7  7  7", (2 + 2 + 1) + 2 + 1),
        ("edge gale 1, umi gale 1", "7 2  2 7  7", 2 + (2 + 2 + 1) + 1),
        ("edge ember 1, umi gale 1", "7 2  7  7", (2 + 2 + 1) + 3),
    ],
)
def test_three_casters(game, others, dice, damage):
    game.do("pc Edge magic=2", "pc Umi magic=2")
    assert game.table.do(f"mia cast wave 1 o1 with={others} = {dice}").result["damage"] == damage == game.damage("o1")


def test_a_form_joins_three_casters(game):
    game.do("mia dijinn=water", "pc Edge magic=2 dijinn=wind", "pc Umi magic=2 dijinn=water")
    form = next(each for each in offers(pages(game.table.gate, [game["mia"]])) if each.label == "Wave 1…")
    assert "Edge's Gale 1" in form.inputs[1].labels
    line = form.filled(["o1", "edge gale 1", "umi wave 1"])
    assert game.do(f"{line} = 2 2 7  7  7").result["damage"] == (2 + 2 + 1) + 2 + 1


def test_nobody_casts_twice_in_a_chain(game):
    game.do("pc Edge magic=2")
    assert "different casters" in game.refused("mia cast wave 1 o1 with=edge wave 1, edge gale 1")


def test_each_who_joins_a_sin_is_fed(game):
    game.do(
        "pc Edge magic=2 dijinn=dark", "mia dijinn=dark", "mia edge -2", "mia cast sin 1 o1 with=edge sin 1 = 2 2 7 7"
    )
    assert game.damage("o1", "mia", "edge") == [3, 1, 1]


def test_a_spell_that_kills_a_character_still_reports_its_damage(game):
    assert game.do("o1 magic=4", "o1 cast ember 3 mia undefended = 7 7  10").result["damage"] == 9


def test_the_dead_spend_no_ward(game):
    assert "wasted" in game.says("mia dijinn=fire", "o1 mirror", "o1 -30", "mia cast ember 1 o1 = 7 2")
    assert game.damage("mia") == 0


def test_the_helpless_cannot_get_clear_of_a_charge(game):
    game.do("add bull rush", "mia paralysis", "b1 special mia")
    assert game.damage("mia") == 3


@pytest.mark.parametrize("status", ["frog", "suppressed"])
def test_specials_that_act_by_themselves_are_stopped_too(game, status):
    game.do("add leech", "add fillion", "mia weapon=rapier", f"l1 p1 {status}")
    game.do("l1 > mia undefended = 7", "mia > p1 = 1 2 2")
    assert game.statuses("mia") == {}


def test_a_sleeper_mixes_nothing(game):
    game.do("mia items=leaf tea, remedy", "mia sleeping")
    assert "Sleeping" in game.objects("mia mix leaf tea, remedy = 2 2")


@pytest.mark.parametrize(
    ("text", "last"),
    [("skill", True), ('skill "Aim" o1', True), ("cast aim", True), ("shout: my skill aim is true", False)],
)
def test_a_declaration_is_read_as_a_line(game, text, last):
    game.do("mia calling=quiver")
    game.fight()
    game.do(f"mia declare {text}")
    assert (game.table.active == "o1") == last


def test_no_tie_with_the_fallen(game):
    assert "Tied at 13" in game.says("add jelly", "o1 speed=6", "start = 1 7 9")
    assert "Tied" not in game.says("j1 -4") + game.turns(4)


def test_no_tie_is_explained_where_a_status_has_set_the_order(game):
    assert "Tied" not in game.says("add jelly", "o1 speed=6", "j1 hasten", "start = 1 7 9")


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("mia > j1 = 7 2  2", "Jelly fails to dodge"),
        ("mia > j1 = 7 7  7", "Jelly dodges [7]: stops 1 of the 2 hits"),
        ("mia > j1 parry = 7 2  2", "Jelly fails to parry"),
        ("mia cast ember 1 j1 = 7 7  7", "Jelly fails to dodge"),
        ("mia cast ember 1 j1 = 2 2", "Mia fails to cast Ember 1"),
        ("mia skill cure = 2 2", "Mia tries Cure"),
    ],
)
def test_the_log_says_what_happened(game, line, words):
    assert words in game.table.do("add jelly", line).text


@pytest.mark.parametrize(
    ("way", "called", "damage"), [("parry", -4, 2), ("parry", 99, 0), ("dodge", -9, 2), ("dodge", 99, 0)]
)
def test_a_defence_called_out_of_bounds(game, way, called, damage):
    game.table.do("mia weapon=rapier", f"o1 > mia {way} = 7 7 total {called}")
    assert game.damage("mia") == damage


def test_an_attack_called_beyond_its_dice_is_not_taken_for_a_ten(game):
    game.table.do("mia weapon=rapier gems=minus seed", "mia > o1 = total 5")
    assert (game.damage("o1"), game.statuses("o1")) == (5, {})
