"""Melee, shooting, and what stands between Damage and Life. The dice: the check, Damage, Defense, then the return."""

import pytest


def harm(table):
    return table["s1"]["damage"], table["mia"]["damage"]


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("mia > s1 = 4 7 5 8", (8, 0)),
        ("mia > s1 = 4 17 5 8 3", (8, 3)),
        ("mia > s1 = 14 17 3", (0, 3)),
        ("mia > s1 difficulty=8 = 4 7 3", (0, 3)),
        ("mia > s1 hits=2 = 5 8", (8, 0)),
        ("mia > s1 = total 2 total 13", (13, 0)),
        ("s1 > mia = 4 17 3 5 8", (8, 3)),
        ("s1 > mia lands = 6", (0, 6)),
        ("s1 > mia dodge = 4 7", (0, 0)),
        ("s1 > mia dodge = 4 17", (0, 0)),
        ("s1 > mia block = 13 13 6", (0, 6)),
        ("s1 shoot mia = 13 13", (0, 0)),
        ("mia shoot s1 = 4 11 2", (2, 0)),
        ("mia > s1 ranged = 4 12 2", (2, 0)),
        ("mia shoot s1 = 12 13", (0, 0)),
    ],
)
def test_outcomes(crypt, line, expected):
    crypt.do(line)
    assert harm(crypt) == expected


@pytest.mark.parametrize(("dice", "damage"), [("10 3 4", 14), ("10 10 4", 14), ("0 3 0 0 1", 20)])
def test_a_ten_starts_one_chain(crypt, dice, damage):
    crypt.do(f"mia > s1 hits=2 = {dice}")
    assert crypt["s1"]["damage"] == damage


def test_a_called_ten_takes_its_extra_dice(crypt):
    crypt.do("s1 health=40 defense=0 protection=0", "mia > s1 hits=2 = total 10 total 10 total 3")
    assert crypt["s1"]["damage"] == 23


@pytest.mark.parametrize(
    ("dice", "taken"),
    [("total 30 total 1", 29), ("total 15 total 14", 1), ("total 7 total -3", 7), ("total -4 total 1", 0)],
)
def test_damage_and_defense_beyond_the_dice_are_taken_after_one_question(asked, dice, taken):
    asked.do("s2 side party", "s1 health=40 defense=1", f"s2 > s1 = {dice}")
    asked.gate.answer("take")
    assert (asked.gate.prompt, asked["s1"]["damage"]) == (None, taken)


@pytest.mark.parametrize("line", ["mia > s1", "s1 shoot mia", "mia might", "mia pray", "check ability=9", "mia -12"])
@pytest.mark.parametrize("hits", [3, -1])
def test_hits_that_two_dice_cannot_give_are_refused_with_no_question(asked, line, hits):
    assert f"can't give {hits} Hits" in asked.refused(f"{line} = total {hits}")


@pytest.mark.parametrize(
    ("line", "told"),
    [
        ("s1 > mia dodge = 20 20 3", "Mia fails to dodge Skeleton 1"),
        ("s1 > mia dodge = 1 2", "Mia dodges Skeleton 1"),
        ("s1 > mia block = 20 20 3", "Mia fails to block Skeleton 1"),
        ("s1 > mia block = 1 2", "Mia blocks Skeleton 1"),
    ],
)
def test_the_log_says_whether_a_blow_was_avoided(crypt, line, told):
    assert crypt.do(line).text.startswith(told)


def test_minimum_damage_rounds_down_and_comes_before_armour(crypt):
    crypt.do("s1 protection=1", "mia > s1 hits=2 = 1 2")
    assert crypt["s1"]["damage"] == 3


@pytest.mark.parametrize(("defense", "taken"), [("2 1", 5), ("1 6", 2), ("10 9", 0)])
def test_the_higher_of_protection_and_defense_counts(crypt, defense, taken):
    crypt.do("mia protection=3 defense=1 shield=1", f"s1 > mia lands = 8 {defense}")
    assert crypt["mia"]["damage"] == taken


@pytest.mark.parametrize(("protection", "taken"), [(5, 7), (0, 8)])
def test_piercing_cuts_protection_to_one_and_never_raises_it(crypt, protection, taken):
    crypt.do(f"mia protection={protection}", "s1 traits=piercing", "s1 > mia lands = 8")
    assert crypt["mia"]["damage"] == taken


@pytest.mark.parametrize("lines", [("mia surprised", "s1 > mia = 8"), ("s1 > mia surprise = 8",)])
def test_surprise_leaves_only_armour(crypt, lines):
    crypt.do("mia protection=3 defense=1 shield=2", *lines)
    assert crypt["mia"]["damage"] == 5


def test_surprise_ends_with_the_round(crypt):
    crypt.do("s1 defense=2", "s1 surprised", "start = 4 7", "> s1 = 5 6", "round")
    assert (crypt["s1"]["damage"], crypt["s1"]["statuses"]) == (6, {})


def test_some_shields_are_no_use_against_a_shot(crypt):
    crypt.do("mia shield=1 covers=melee", "s1 shoot mia lands = 4", "s1 > mia lands = 4 3")
    assert crypt["mia"]["damage"] == 5


def test_a_two_handed_weapon_leaves_the_shield_for_blocking(crypt):
    crypt.do("mia shield=1 traits=two-handed", "s1 > mia lands = 4", "s1 > mia block = 20 20 4 3")
    assert crypt["mia"]["damage"] == 5


def test_a_broken_shield_undoes_one_blow_even_a_deadly_one(crypt):
    crypt.do("mia shield=1", "mia -2", "s1 > mia lands = 10 9 1 20 20")
    assert crypt["mia"]["down"]
    crypt.do("mia break")
    assert (crypt["mia"]["damage"], crypt["mia"]["down"]) == (2, False)
    assert "no shield" in crypt.refused("mia break")


def test_the_shield_is_offered_before_a_deadly_blow(asked):
    asked.do("mia shield=1", "s1 > mia lands = 10 9 1")
    assert "Break the shield?" in asked.gate.prompt.question.why.text
    asked.gate.answer("")
    assert (asked["mia"]["damage"], "shield" in asked["mia"]["sheet"]) == (0, False)


def test_hits_that_no_face_could_give_are_questioned(asked):
    asked.do("mia might=9", "mia check might difficulty=12 = total 2")
    assert "No face hits" in asked.gate.prompt.question.why.text


@pytest.mark.parametrize("line", ["mia > s1 s2 s3", "mia > s1 enemies=3", "s1 s2 s3 > mia"])
def test_three_enemies_add_two_to_difficulty_and_to_damage_before_armour(crypt, line):
    crypt.do("mia protection=4", f"{line} = 1 2 3")
    assert harm(crypt) == (0, 1)


def test_enemies_are_remembered_until_they_fall(crypt):
    crypt.do("mia engage s1 s2 s3")
    assert crypt.do("mia agility aside = 2 3").result["hits"] == 1
    crypt.do("s3 -20")
    assert crypt.do("mia agility aside = 2 3").result["hits"] == 2


def test_a_creatures_turn_does_not_repeat_the_melee(crypt):
    crypt.do("start = 14 17", "> s1 = 3")
    assert "Skeleton 2's turn" in crypt.do("next").text
    assert "Against the rules" in crypt.do("s1 > mia dodge = 4 7").text
    assert "+1" in crypt.do("> mia").text
    assert crypt["mia"]["damage"] == 3
    assert crypt.do("round = 1 2").result["each"]["mia"]["hits"] == 1


def test_one_hit_is_the_gms_choice_and_marked_as_a_ruling(asked):
    asked.do("mia agility = 4 17", "mia > s1")
    question = asked.gate.prompt.question
    assert question.options[question.default] == "Trade blows"
    asked.gate.answer("a hit")
    assert "(ruling)" in asked.gate.answer("7").text
    assert harm(asked) == (7, 0)


def test_a_house_rule_stops_the_asking(asked):
    asked.do("set one-hit=blows", "mia > s1 = 4 17 5 8 3")
    assert harm(asked) == (8, 3)


def test_traded_blows_both_land_though_one_kills(crypt):
    crypt.do("s1 -19", "mia > s1 = 4 17 5 8 3")
    assert (crypt["s1"]["down"], crypt["mia"]["damage"]) == (True, 3)


def test_reloading_takes_a_round(crypt):
    crypt.do("mia ranged-traits=reload", "start = 20 20", "shoot s1", "round = 20 20")
    assert "reloading" in crypt.do("shoot s1").text
    crypt.do("undo", "next", "round = 20 20")
    assert "reloading" not in crypt.do("shoot s1").text


def test_an_ally_and_a_foe_need_no_check(crypt):
    crypt.do("s2 side party", "s2 > s1 = 6")
    assert crypt["s1"]["damage"] == 6


def test_a_creatures_numbers_are_asked_for_once(asked):
    def answer(*texts):
        for text in texts:
            asked.gate.answer(text)
        assert asked.gate.prompt is None

    asked.do("add 2 ghoul", "g1 health=9")
    asked.do("mia > g1 = 4 7")
    answer("0", "2", "8")
    asked.do("g2 > mia lands = total 4")
    answer("3")
    asked.do("add ghoul")
    assert asked["g3"]["sheet"] == {"health": 9, "defense": 0, "protection": 2, "damage": 3}
    assert asked["g1"]["damage"] == 6


def test_no_damage_is_invented(crypt):
    crypt.do("add ghoul")
    assert "g1 damage=" in crypt.refused("g1 > mia lands")


def test_the_odds_of_an_attack(crypt):
    """She lands a blow unless both dice miss, and 2d10 keeps 4 or less 16 times in 100."""
    chances = {int(damage): chance for damage, chance in crypt.do("odds mia > s1").result.items()}
    lands = 1 - 0.35**2
    assert (chances[0], chances[4], chances[9]) == pytest.approx((1 - lands, lands * 0.16, lands * 0.17))
    assert not {1, 2, 3, 10} & set(chances)


def test_the_forecast_counts_each_melee_once(table):
    """Any blow kills either side, so she survives only with 2 Hits: one time in four, and in the first round."""
    table.do("pc Mia agility=10 endurance=1 damage=1", "add skeleton health=1 damage=1 defense=0 protection=0")
    result = table.do("forecast trials=1500").result
    # A mortal wound leaves her standing as the foe falls, on 1 Hit (one time in two) and then 1 of 2d20 at 1.
    assert result["party_wins"] == pytest.approx(0.25 + 0.5 * 0.095, abs=0.05)


def test_the_forecast_gives_a_foe_no_second_attack(table):
    table.do("pc Mia agility=20 endurance=1 might=2 damage=1", "add skeleton health=30 damage=1 defense=0 protection=0")
    assert table.do("forecast trials=50").result["party_wins"] == 1
