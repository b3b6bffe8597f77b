import random
from collections import Counter

import pytest

BOXES = ("weapon", "offhand", "spares", "gems", "relic", "relics", "items")


@pytest.fixture
def armed(game):
    game.do("mia weapon=epoch gems=sapphire, ruby relic=cute ring coin=500", "pc Edge weapon=dagger")
    return game


def gear(c):
    return {key: c.word(key) for key in BOXES if key in c.sheet}


START = {"weapon": "Epoch", "gems": "Sapphire, Ruby", "relic": "Cute Ring"}


@pytest.mark.parametrize(
    ("lines", "changes"),
    [
        ("mia gain knife", {"spares": "Knife"}),
        ("mia buy 2 gladius", {"spares": "Gladius, Gladius"}),
        ("edge give dagger mia", {"spares": "Dagger"}),
        ("mia split 1 knife", {"spares": "Knife"}),
        ("mia abilities=ambidextrous; mia gain 2 knife", {"offhand": "Knife", "spares": "Knife"}),
        ("mia gain knife; mia draw", {"weapon": "Knife", "spares": "Epoch", "gems": "", "items": "Sapphire, Ruby"}),
        ("mia gain knife; mia draw knife; mia draw epoch", {"spares": "Knife"}),
        ("mia stow", {"weapon": "", "spares": "Epoch", "gems": "", "items": "Sapphire, Ruby"}),
        ("mia stow; mia drop ruby; mia draw epoch", {"gems": "Sapphire"}),
        ("mia give epoch edge", {"weapon": "", "gems": "", "items": "Sapphire, Ruby"}),
        ("mia gain epoch; mia give epoch edge", {}),
        ("mia give ruby edge", {"gems": "Sapphire"}),
        ("mia weapon=knife", {"weapon": "Knife", "spares": "Epoch", "gems": "Sapphire", "items": "Ruby"}),
        ("mia weapon=none", {"weapon": "", "spares": "Epoch", "gems": "", "items": "Sapphire, Ruby"}),
        ("mia weapon=rapier; mia weapon=epoch", {"spares": "Rapier"}),
        ("mia weapon=rapier spares=epoch", {"weapon": "Rapier", "spares": "Epoch"}),
        ("mia gems=jade", {"gems": "Jade", "items": "Sapphire, Ruby"}),
        ("mia relic=ruby ring", {"relic": "Ruby Ring", "relics": "Cute Ring"}),
        ("mia relic=none; mia relic=cute ring", {}),
        ("mia gain ruby ring; mia wear ruby ring", {"relic": "Ruby Ring", "relics": "Cute Ring"}),
    ],
)
def test_where_things_go(armed, lines, changes):
    armed.do(*lines.split("; "))
    assert gear(armed["mia"]) == {key: value for key, value in (START | changes).items() if value}


def test_the_log_names_what_is_crossed_off_a_list(armed):
    assert "Crossed off Mia's items: Coffee." in armed.says("mia items=coffee, remedy", "mia items=remedy")


def test_an_archers_second_weapon(game):
    game.do("mia gain standard arrow", "mia gain knife", "mia gain dagger", "mia draw dagger offhand")
    assert gear(game["mia"]) == {"weapon": "Standard Arrow", "offhand": "Dagger", "spares": "Knife"}
    game.do("mia drop standard arrow")
    assert gear(game["mia"]) == {"weapon": "Dagger", "spares": "Knife"}
    assert "needs Ambidextrous" in game.objects("mia draw knife offhand")


def test_gems_follow_their_weapon_from_hand_to_hand(game):
    game.do("mia abilities=ambidextrous weapon=knife offhand=leather glove gems=ruby, jade", "mia draw leather")
    assert gear(game["mia"]) == {"weapon": "Leather Glove", "offhand": "Knife", "gems": "Jade, Ruby"}
    assert "Knife and Ruby: traded in" in game.says("mia coin=50", "mia upgrade offhand")


def test_a_spare_rearms_the_disarmed(armed):
    """Physical 4 gives two dice, and a Knife one."""
    armed.do("mia gain knife", "mia disarmed", "mia draw knife", "mia > o1 melee = 7 7 7")
    assert (armed.statuses("mia"), armed.damage("o1")) == ({}, 3)


@pytest.mark.parametrize(
    "line", ["mia draw", "mia draw knife", "mia draw epoch", "mia stow offhand", "mia upgrade dirk"]
)
def test_refusals(armed, line):
    armed.refused(line)


def test_an_upgrade_to_any_of_the_family(game):
    game.do("mia weapon=rapier coin=120", "mia upgrade spatha")
    assert (gear(game["mia"]), game["mia"].number("coin")) == ({"weapon": "Spatha"}, 20)


@pytest.mark.parametrize("line", ["mia upgrade", "mia use golden nugget"])
@pytest.mark.parametrize(("answer", "gems"), [("melt", ()), ("move", ("Ruby", "Jade")), ("", ("Ruby", "Jade"))])
def test_an_upgrade_names_the_gems_first(new_table, line, answer, gems):
    table = new_table(asking=True)
    table.do("pc Mia weapon=rapier gems=ruby, jade coin=50 items=golden nugget", line)
    (question,) = table.gate.prompt.asks.values()
    assert question.why.text == "Upgrading the Rapier would melt Ruby and Jade."
    table.gate.answer(answer)
    mia = table.gate.scene.characters[0]
    assert (mia.word("weapon"), mia.words("gems")) == ("Gladius", gems)


@pytest.mark.parametrize("seed", range(5))
def test_moving_things_about_never_makes_or_loses_one(table, seed):
    table.do(
        "pc Mia weapon=epoch gems=sapphire, ruby relic=cute ring spares=standard arrow, knife items=jade",
        "pc Edge abilities=ambidextrous weapon=dagger offhand=rapier gems=onyx stone relics=ruby ring",
    )

    def owned():
        return Counter(thing for c in table.gate.scene.characters for key in BOXES for thing in c.words(key))

    chance, before = random.Random(seed), owned()
    moves = {
        "spares": ("draw {}", "draw {} offhand", "weapon={}", "offhand={}"),
        "weapon": ("stow", "weapon=none"),
        "offhand": ("draw {}", "stow {}", "offhand=none"),
        "gems": ("unsocket {}", "gems=none", "gems={}"),
        "items": ("socket {}", "gems={}"),
        "relic": ("wear none", "relic=none"),
        "relics": ("wear {}", "relic={}"),
    }
    for _ in range(80):
        c, other = chance.sample(table.gate.scene.characters, 2)
        key = chance.choice(BOXES)
        if c.words(key):
            move = chance.choice((*moves[key], f"give {{}} {other.tag}")).format(f'"{chance.choice(c.words(key))}"')
            table.do(f"{c.tag} {move}")
            assert owned() == before, move
