"""A fix keeps the dice and the meaning of every kind of step."""

import pytest

SEVEN = "= total 8 total 14 total 11 total 9 total 16 total 11 total 5"


@pytest.fixture
def crypt(crypt):
    crypt.do("mia health=60 xp=5 shield=1 relics=Dagger, Shroud supplies=Oil d8", "foes health=60")
    return crypt


@pytest.mark.parametrize(
    "lines",
    [
        ("mia might", "check agility aside", "check ability=9"),
        ("mia > s1", "mia reroll check", "mia > s1 s2", "s3 > mia"),
        ("mia > s1 hits=2", "mia reroll damage", "s1 > mia lands", "mia reroll defense", "mia break"),
        ("mia declare skill difficulty=4", "mia > s1", "foes shoot mia"),
        ("mia pray", "mia reroll", "mia relic shroud"),
        ("mia pray = 1 2", "mia relic = 3 20", "mia > s1"),
        ("round mia=endurance 3", "s1 > mia", "round", "mia engage s1 s2", "next"),
        ("mia use oil", "mia grow life", "mia gift", "mia abilities"),
        ("end", "mia -9", "rest", "mia reroll", "rest day", "mia -99", "mia death", "mia reroll death"),
    ],
)
def test_a_fix_of_something_else_leaves_each_later_step_as_it_was(crypt, lines):
    crypt.do("pc Edge endurance=9", "edge away", "edge -1", "start", *lines)
    before = [c for c in crypt.gate.scene.everyone if c.tag != "edge"]
    told = [step.record.log for step in crypt.gate.log[-len(lines) :]]
    assert "No longer" not in crypt.do(f"fix {len(lines) + 2} edge -2").text
    assert [c for c in crypt.gate.scene.everyone if c.tag != "edge"] == before
    assert [step.record.log for step in crypt.gate.log[-1].record.replayed[-len(lines) :]] == told


def test_an_attack_follows_the_held_dice_that_are_corrected(crypt):
    crypt.do("start = 4 7", "mia > s1 = 5 8", "fix 2 = 4 17")
    assert crypt["s1"]["damage"] == 8
    assert "trade blows" in crypt.gate.log[-1].record.replayed[-1].record.log[0][-3].text


def test_a_corrected_declaration_reads_the_same_dice(crypt):
    crypt.do("round mia=skill = 12 13", "fix round mia=agility")
    assert crypt.do("mia > s1 = 5 8").result["hits"] == 2


def test_a_check_keeps_its_dice_for_another_ability(crypt):
    assert "Skill 11 [10 12] → 1 Hit" in crypt.do("mia might = 10 12", "fix mia skill").text


def test_an_attack_keeps_its_dice_for_another_target(crypt):
    crypt.do("mia > s1 = 4 17 5 8 3 1", "fix instead=s2")
    assert [crypt[tag]["damage"] for tag in ("s1", "s2")] == [0, 8]
    assert crypt["mia"]["damage"] == 2


def test_the_blow_in_return_keeps_its_dice_for_another_attacker(crypt):
    crypt.do("s1 > mia lands = 10 10 7 1", "fix s1 shoot mia lands")
    assert crypt["mia"]["damage"] == 26


def test_a_prayer_keeps_its_own_dice_and_leaves_the_rounds(crypt):
    crypt.do("start = 12 13", "mia pray = 1 2")
    assert "answered" in crypt.do("fix mia pray difficulty=2").text
    assert crypt.do("mia > s1 = 5 8").result["hits"] == 2


def test_a_reroll_stays_with_the_roll_that_it_was_of(crypt):
    crypt.do("s2 -1", "s1 > mia lands = 9 1", "mia reroll = 6", "fix 3 mia might")
    assert crypt["mia"]["damage"] == 3


def test_a_corrected_score_stays_with_the_ability_that_it_was_given_to(asked):
    asked.do("pc Edge", f"edge abilities {SEVEN}")
    for score in ("16", "14", "11", "11", "9", "8"):
        asked.gate.answer(score)
    asked.do("fix roll5=17")
    assert list(asked["edge"]["sheet"].values())[:7] == [17, 14, 11, 11, 9, 8, 5]
