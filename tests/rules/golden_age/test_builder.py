import pytest

from gmscreen.rules.golden_age import builder


@pytest.fixture
def built(game):
    def build(*sheets):
        game.do("create Umi", *(f"umi {sheet}" for sheet in sheets))
        return game.table.gate.scene, game["umi"]

    return build


@pytest.mark.parametrize(
    ("sheet", "budget"),
    [
        ("physical=3", (7, 60)),
        ("physical=6 mental=6", (0, 40)),
        ("abilities=lucky, slide, mimic", (10, 25)),
        ("calling=tech-knight race=shin-rii abilities=ambidextrous, night vision", (10, 60)),
        ("floor=2", (10, 80)),
        ("calling=nightsire", (10, 60)),
    ],
)
def test_the_budget(built, sheet, budget):
    assert builder.budget(*built(sheet)) == budget


@pytest.mark.parametrize(
    ("sheet", "flag"),
    [
        ("calling=freelancer social=3 mental=4 magic=2", None),
        ("calling=freelancer social=3 mental=4 magic=1", "A Freelancer needs Magic 2."),
        ("calling=healer mental=4 magic=5", "A Healer needs the Outgoing persona."),
        ("calling=healer mental=4 magic=5 persona=outgoing", None),
        ("calling=core soldier physical=2 mental=2 social=2", "With no Magic, they can't use Braver."),
        ("calling=cut-purse mental=4 social=4 race=icarian", "A Cut-purse is Human, Shifter or Shin-Rii."),
        ("calling=phantom brave mental=4 magic=5 weapon=rapier", "A Phantom Brave uses Staffs or Clips."),
        ("race=icarian social=11", None),
        ("race=icarian physical=9", "Physical is above the limit of 8."),
        ("race=shin-rii magic=9", "Magic is above the limit of 8."),
        ("race=shifter social=9", "Social is above the limit of 8."),
        ("weapon=rapier offhand=knife", "A second weapon needs Ambidextrous."),
        ("weapon=black sword", "A Darkblade needs the Darkblade ability."),
        ("physical=10 mental=7", "They are 10 free points over."),
    ],
)
def test_limits_are_flagged_and_not_enforced(built, game, sheet, flag):
    assert builder.unmet(*built(sheet)) == [flag] * bool(flag)
    assert (flag or "ready to play") in game.says("umi steps done")


@pytest.mark.parametrize(("calling", "dice", "coin"), [("ronin", "3 4", 7), ("freelancer", "3 4 0", 17)])
def test_starting_coin(built, calling, dice, coin):
    assert built(f"calling={calling}", f"purse = {dice}")[1].number("coin") == coin


def test_taking_back_a_choice_takes_back_its_fury(built):
    assert built("calling=nightsire floor=2", "calling=bard", "floor=1")[1].meters["fury"] == 1
