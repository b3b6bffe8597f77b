"""Golden Age by mouse alone."""

import random

import pytest
from PySide6.QtWidgets import QApplication, QMenu

from gmscreen.commands.parse import parse
from gmscreen.dice.tape import Tape
from gmscreen.game.play import Play
from gmscreen.game.views import Action
from gmscreen.presenters import stat_block, trackers
from gmscreen.refusal import Refused


class Sevens(random.Random):
    """Dice that always succeed, and never parry."""

    def randint(self, lowest, highest):
        return min(7, highest)


@pytest.fixture
def gm(start):
    """Mia is acting, against two Pirates who parry in vain."""
    gm = start("golden-age")
    gm.given("pc Mia physical=4 mental=5 social=4 magic=4 weapon=rapier coin=100", "add 2 pirate", "start = 10 2 1")
    gm.gate.generator = Sevens()
    return gm


def said(gm):
    return "\n".join(span.text for line in gm.gate.log[-1].record.log for span in line)


def open_party(gm):
    gm.window.docks.bring_up("party")
    gm.given()


def choose_within(submenu, label):
    menu = QApplication.activePopupWidget()
    inner = next(each for each in menu.findChildren(QMenu) if each.title() == submenu)
    next(action for action in inner.actions() if action.text().split("\t")[0] == label).trigger()
    menu.close()
    QApplication.processEvents()


def test_an_attack(gm):
    gm.click("stat-block", "Attack…")
    gm.fill(**{"dice_±": 1})
    gm.click("form", "Pirate 2")
    assert (gm["p1"].damage, gm["p2"].damage) == (0, 4)


def test_a_spell_on_a_group(gm):
    gm.given("mia dijinn=light", "p1 p2 defence=0")
    gm.click("stat-block", "Cast")
    gm.choose("Grace 1…")
    gm.click("form", "Pirate 1")
    gm.click("form", "Pirate 2")
    gm.ok()
    assert (gm["p1"].damage, gm["p2"].damage) == (2, 2)
    assert "3 of 4" in gm.reads("stat-block")


def test_a_skill(gm):
    gm.given("mia calling=healer", "mia -3")
    gm.click("stat-block", "Act")
    gm.choose("Cure…")
    gm.click("form", "Mia")
    assert gm["mia"].damage == 1


def test_an_item(gm):
    gm.given("mia items=minus thorn")
    gm.click("stat-block", "Use")
    gm.choose("Minus Thorn…")
    gm.click("form", "Pirate 1")
    assert gm["p1"].effect("Poisoned")
    assert gm["mia"].words("items") == ()


def test_a_check_with_a_situation(gm):
    gm.given("mia calling=cut-purse")
    gm.click("stat-block", "Check")
    gm.choose("Social…")
    gm.fill(**{"lying_(+2)": True})
    gm.ok()
    assert "4 successes" in said(gm)


def test_buying(gm):
    open_party(gm)
    gm.click("party", "Gear")
    gm.choose("Buy an item…")
    gm.fill(item="Green Tea", how_many=2)
    gm.ok()
    assert "0 Coin" in gm.reads("party")
    assert gm["mia"].words("items") == ("Green Tea", "Green Tea")


def test_a_found_weapon_is_drawn_and_the_old_one_sold(gm):
    open_party(gm)
    gm.click("party", "Gear")
    gm.choose("Gain a weapon…")
    gm.fill(weapon="Spatha")
    gm.ok()
    assert "Spare: Spatha" in gm.reads("party")
    gm.click("party", "Gear")
    gm.choose("Draw", "Spatha")
    gm.click("party", "Gear")
    gm.choose("Sell", "Rapier…")
    gm.fill(for_coin=5)
    gm.ok()
    assert (gm["mia"].word("weapon"), gm["mia"].words("spares"), gm["mia"].number("coin")) == ("Spatha", (), 105)


def test_mana_by_colour(gm):
    open_party(gm)
    gm.click("party", "Coin and Mana")
    gm.choose("Gain…")
    gm.fill(of="Yellow Mana")
    gm.click("form", "2")
    assert "10 Mana" in gm.reads("party")


def test_sharing_the_spoils(gm):
    gm.given("p1 p2 -6", "end")
    open_party(gm)
    assert "Spoils: 14 Coin" in gm.reads("party")
    gm.click("party", "Share out")
    assert gm["mia"].number("coin") == 114
    assert "Spoils" not in gm.reads("party")


def test_the_builder(start):
    gm = start("golden-age")
    gm.gate.generator = Sevens()
    open_party(gm)
    gm.click("party", "Build a character…")
    gm.fill(name="Umi")
    gm.ok()
    for step, choice in enumerate(["Rogue", "Human", "Hope", "Freelancer", "Rapier"]):
        gm.click("party", "Choose", step)
        gm.choose(choice)
    assert "A Freelancer needs Mental 4, Social 3 and Magic 2." in gm.reads("party")
    gm.click("party", "Set…")
    gm.fill(physical=2, mental=4, social=3, magic=2)
    gm.ok()
    gm.click("party", "Roll")
    gm.click("party", "Choose", 5)
    choose_within("For 20 points", "Counter")
    assert "0 trait points and 30 free points left" in gm.reads("party")
    assert "needs" not in gm.reads("party")
    gm.click("party", "Done")
    gm.click("strip", "Do it anyway")
    assert "21 Coin" in gm.reads("party")


GEAR = 'coin=999 mana=99 items="leaf tea, elixir, coffee, minus thorn, red jewel, ruby, golden nugget" gems=jade'
CALLINGS = ("Ronin", "Quiver", "Phantom Brave", "Cut-purse", "CORE Soldier", "Healer", "Bard", "Nightsire")
SCENE = (
    f"pc Mia physical=4 magic=9 calling=tech-knight weapon=wrench offhand=old pistol dijinn=water bond=3 {GEAR}",
    'mia relic=blessed talisman relics=cute ring race=shifter abilities="shell, genius, identify, stealth"',
    *(f"pc Hero{n} mental=4 magic=6 calling={name} mana=9" for n, name in enumerate(CALLINGS)),
    "pc Umi magic=6 calling=jewel summoner specials=charge dijinn=thunder bond=3",
    "create Edge abilities=lucky calling=tech-knight",
    "mia invent Cross Cut 2 does=Hits two foes",
    "mia skill build Whirr attack=1 defence=1 health=3 speed=9 = total 3",
    "w1 socket ruby",
    "mia gain ruby",
    "mia gain gladius",
    "w1 -1",
    "add 3 jelly",
    "start",
    "j1 j2 j3 -4",
    "hero2 skill bind j1 = total 2",
    "end",
    "add feral, bull rush, core watch sergeant, engineer, leech",
    "start",
    "mia -2",
    "hero0 -7",
    "l1 -2",
    "umi skill call = total 2",
    "foes coin=5",
    "mia cast whirlpool 2 e1 undefended = total 2",
)


class Obliging(Tape):
    """A GM who takes each default, and has a number for whatever has none."""

    def ask(self, question):
        return question.default or "2"


def actions_in(shape):
    """Every action anywhere in a page, those in menus included."""
    if isinstance(shape, Action) and not shape.menu:
        yield shape
    elif isinstance(shape, list | tuple):
        for each in shape:
            yield from actions_in(each)
    elif hasattr(shape, "__struct_fields__"):
        yield from actions_in([getattr(shape, field) for field in shape.__struct_fields__])


def plausible(scene, blank, thorough, repeats):
    """What a GM might put in a blank: all that it can take if `thorough`, else only what it must have.

    A blank that `repeats` earlier ones of its form names someone else.
    """
    if blank.changed_only and blank.kind == "number":
        return str(blank.least + 1)
    if blank.default or (not thorough and not blank.options and blank.kind in ("number", "toggle")):
        return blank.default
    if blank.kind in ("who", "many"):
        there = sorted(scene.everyone, key=lambda c: (scene.standing(c), c.side == blank.side))
        chosen = [c.tag for c in there if c.tag in blank.options or not blank.options]
        return " ".join(chosen[-2:] if blank.kind == "many" else chosen[: len(chosen) - repeats][-1:])
    if blank.options:
        return blank.options[len(blank.options) > 1 and blank.kind == "number"]
    return {"number": str(max(blank.least, 1)), "toggle": "yes"}.get(blank.kind, "Something new")


def test_every_button_and_form_writes_a_line_that_is_accepted(new_table):
    table = new_table(rollers="program")
    table.do(*SCENE)
    scene = table.gate.scene
    pages = [trackers.party(scene, []), stat_block.page(scene, scene.characters[:2])]
    pages += [stat_block.page(scene, [c]) for c in scene.everyone]
    lines = set()
    for action in {each for each in actions_in(pages) if not each.line.startswith(":")}:
        for thorough in (True, False) if action.inputs[1:] else (True,):
            patterns = [blank.pattern if blank.kind == "who" else "" for blank in action.inputs]
            repeats = (patterns[:place].count(pattern) for place, pattern in enumerate(patterns))
            lines.add(
                action.filled([plausible(scene, b, thorough, n) for b, n in zip(action.inputs, repeats, strict=True)])
            )
    refused = {}
    for line in sorted(lines):
        try:
            parse(scene, line).perform(Play(scene, Obliging(random.Random(1))))
        except Refused as refusal:
            refused[line] = str(refusal)
    assert refused == {}
    used = {word for line in lines for word in line.split()}
    assert {verb.name for verb in scene.rules.verbs} - used == {"fury"}  # Which has a panel of its own.
