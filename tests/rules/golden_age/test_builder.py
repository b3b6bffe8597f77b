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
        ("floor=9", (10, 150)),
        ("calling=nightsire floor=6", (10, 120)),
        ("calling=nightsire floor=9", (10, 120)),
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
        ("weapon=standard arrow offhand=knife", None),
        (
            "weapon=rapier offhand=knife abilities=ambidextrous",
            "Only a Tech-Knight or an archer starts with two weapons.",
        ),
        ("calling=tech-knight physical=2 mental=6 magic=1 weapon=wrench offhand=old pistol", None),
        ("weapon=black sword", "A Darkblade needs the Darkblade ability."),
        ("physical=10 mental=7", "They have spent 10 free points too many."),
    ],
)
def test_limits_are_flagged_and_not_enforced(built, game, sheet, flag):
    assert builder.unmet(*built(sheet)) == ([flag] if flag else [])
    done = game.table.do("umi steps done").text
    assert (flag or "") in done
    assert "ready to play" in done


SPENT = "physical=4 mental=6 abilities=ambidextrous, mimic"


def test_done_with_every_point_spent(built, game):
    built(SPENT, "weapon=rapier")
    assert game.says("umi steps done") == "Umi is ready to play."


@pytest.mark.parametrize(
    ("sheet", "left"),
    [
        ("mental=5", "1 trait point"),
        ("abilities=mimic", "40 free points"),
        ("mental=0 floor=1", "6 trait points and 10 free points"),
    ],
)
def test_done_with_points_unspent(built, game, sheet, left):
    built(SPENT, sheet)
    assert f"Umi has {left} unspent." in game.objects("umi steps done")


def test_starting_with_an_epoch(built, game):
    built(SPENT)
    assert "not with Epoch" in game.objects("umi weapon=epoch")
    assert "not with Epoch" in game.objects("umi steps done")
    game.do(f"create Edge weapon=epoch {SPENT}")
    assert "not with Epoch" in game.objects("edge steps done")


def test_a_change_of_mind_leaves_no_spare(built):
    umi = built("weapon=rapier", "weapon=knife")[1]
    assert (umi.word("weapon"), umi.words("spares")) == ("Knife", ())


@pytest.fixture
def veteran(built, game):
    built(SPENT, "weapon=rapier race=human", "steps done", "coin=432 mana=40", "upgrade", "train physical", "steps")
    return game


def test_what_was_earned_in_play_breaks_no_limit(veteran):
    assert builder.budget(veteran.table.gate.scene, veteran["umi"]) == (0, 0)
    veteran.do("umi steps done")


def test_the_steps_take_nothing_from_a_veteran_unasked(veteran):
    assert "keeps their 382 Coin" in veteran.says("umi purse")
    assert "purse replace" in veteran.refused("umi purse = 3 4")
    veteran.do("umi weapon=rapier", "umi weapon=knife")
    assert (veteran["umi"].number("coin"), veteran["umi"].words("spares")) == (382, ("Gladius", "Rapier"))
    assert "has been Human" in veteran.objects("umi race=shifter")


@pytest.mark.parametrize(
    ("line", "coin"), [("purse add = 3 4", 389), ("purse replace = 3 4", 7), ("purse add = total -5", 382)]
)
def test_rolling_a_purse_again(veteran, line, coin):
    veteran.do(f"umi {line}")
    assert veteran["umi"].number("coin") == coin


def test_the_window_asks_about_a_purse_first(new_table):
    table = new_table(asking=True)
    table.do("pc Mia coin=382", "mia steps", "mia purse")
    (question,) = table.gate.prompt.asks.values()
    assert (question.why.text, question.default) == ("Mia already has 382 Coin.", "keep")


def test_an_ability_bought_later(built, game):
    built("physical=4 mental=6 mana=30 abilities=ambidextrous", "buy lucky")
    game.table.do("umi steps done")
    assert game.objects("umi buy slide").endswith("only when a character is made.")
    assert "5 free points, and Counter takes 20" in game.objects("umi buy counter")
    game.do("undo")
    game.objects("umi buy counter mana=20")
    umi = game["umi"]
    assert (umi.words("abilities"), umi.number("mana")) == (("Ambidextrous", "Lucky", "Slide", "Counter"), 10)
    assert builder.budget(game.table.gate.scene, umi) == (0, 5)
    assert "already" in game.refused("umi buy slide")


@pytest.mark.parametrize(("calling", "dice", "coin"), [("ronin", "3 4", 7), ("freelancer", "3 4 0", 17)])
def test_starting_coin(built, calling, dice, coin):
    assert built(f"calling={calling}", f"purse = {dice}")[1].number("coin") == coin


def test_taking_back_a_choice_takes_back_its_fury(built):
    assert built("calling=nightsire floor=2", "calling=bard", "floor=1")[1].meters["fury"] == 1
