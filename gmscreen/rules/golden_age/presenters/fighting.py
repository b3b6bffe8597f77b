"""The buttons, menus and forms for what someone does with a turn."""

from collections.abc import Sequence

from gmscreen.game import sheets
from gmscreen.game.entries import Entry
from gmscreen.game.names import listed, quoted
from gmscreen.game.scene import Scene
from gmscreen.game.state import Combatant
from gmscreen.game.views import Action, Input, numbers
from gmscreen.rules.golden_age import modifiers
from gmscreen.rules.golden_age.combat import specials
from gmscreen.rules.golden_age.magic import spells, whirlpool
from gmscreen.rules.golden_age.magic.spells import Casting
from gmscreen.rules.golden_age.presenters import form_fields, upkeep
from gmscreen.rules.golden_age.presenters.form_fields import (
    DEFENCE,
    DICE,
    FACE,
    LEVEL,
    NEED,
    SPLIT,
    foe,
    friend,
    submenu,
)
from gmscreen.rules.golden_age.sheet import LEARNABLE

_PLACES = ("Third", "Fourth", "Fifth")
_REACH = Input("Reach", "choice", options=("melee", "ranged", "thrown"))


def actions(scene: Scene, who: Sequence[Combatant]) -> list[Action]:
    c, tags = who[0], " ".join(each.tag for each in who)
    title = f"{listed([each.name for each in who], most=3)} {'attacks' if len(who) == 1 else 'attack'}"
    attack = Action("Attack…", f"{tags} >", (foe(c), DEFENCE, DICE, _REACH), primary=True, title=title)
    if len(who) > 1:
        return [
            attack,
            *submenu("Check", form_fields.trait_checks(scene, who) if all(e.character for e in who) else ()),
        ]
    guard = Input("Defence dice ±", "number", "guard={}", least=-20, most=20)
    several = (foe(c, several=True), DEFENCE, DICE, _REACH, guard, FACE, SPLIT)
    rarer = [Action("Attack several, or in detail…", f"{tags} >", several, title=title), *_any_spell(scene, c)]
    sustain = [Action("Keep up the Whirlpool", f"{c.tag} sustain")] if whirlpool.held_by(scene, c) else []
    if not c.character:
        dice = Input("Dice", "number", "dice={}", numbers(1, 10))
        check = Action("Check…", f"{c.tag} check", (dice, FACE, NEED, SPLIT), title=f"{c.name}'s check, dice")
        act = [*sustain, check, *_declarations(scene, c), *rarer, *upkeep.of_creature(scene, c)]
        return [attack, *special_attacks(scene, c), *submenu("Act", act)]
    act = [
        *skills(scene, c),
        *special_attacks(scene, c),
        *_declarations(scene, c),
        *rarer,
        *upkeep.of_character(scene, c),
    ]
    return [
        attack,
        *submenu("Cast", [*sustain, *map(_casting, spells.castable(scene, c))]),
        *submenu("Use", _items(scene, c)),
        *submenu("Check", [*form_fields.trait_checks(scene, who), *upkeep.ability_rolls(scene, c)]),
        *submenu("Act", act),
    ]


def _casting(casting: Casting) -> Action:
    c, spell = casting.caster, casting.spell
    line = f"{c.tag} cast {casting.name.lower()}"
    if spell.target in ("self", "allies"):
        return Action(casting.name, line)
    inputs = (foe(c, several=spell.target != "one"), DICE, NEED) if spell.hostile else (friend(c), DICE, NEED)
    return Action(f"{casting.name}…", line, inputs, title=f"{c.name} casts {casting.name} on")


def _any_spell(scene: Scene, c: Combatant) -> list[Action]:
    names = tuple(entry.name for entry in scene.own("spell") if not entry.stats.get("static"))
    inputs = (
        Input("Spell", "choice", options=names, default=names[0], quick=False),
        LEVEL,
        foe(c),
        DEFENCE,
        DICE,
    )
    others = tuple(other.tag for other in scene.everyone if other.id != c.id)

    def partner(label: str, whose: str) -> tuple[Input, ...]:
        return (
            Input(label, "who", "with={}", others, side=c.side),
            Input(f"{whose} spell", "choice", options=names),
            Input(f"{whose} level", "number", least=1, most=3),
        )

    second, title = partner("Together with", "Their"), f"{c.name} casts"
    offered = [Action("Any spell, or two together…", f"{c.tag} cast", (*inputs, *second), title=title)]
    if len(allies := scene.allies(c)) > 1:
        places = _PLACES[: len(allies) - 1]
        more = [blank for place in places for blank in partner(f"{place} caster", f"{place} caster's")]
        offered.append(
            Action("Three or more spells together…", f"{c.tag} cast", (*inputs, *second, *more), title=title)
        )
    return offered


def _skill(scene: Scene, c: Combatant, entry: Entry) -> Action:
    stats = tuple(sheets.as_input(scene, field) for field in scene.rules.creature_fields if field.basic)
    foes = tuple(other.tag for other in scene.everyone if other.side != c.side)
    inputs = {
        "Cure": (friend(c), DICE),
        "Sing": (foe(c, several=True), DICE),
        "Bind": (Input("Target", "who", options=foes), FACE),
        "Pilfer": (foe(c), Input("They are wary", "toggle", "wary")),
        "Build": (Input("Name", default="Antech device"), *stats),
        "Call of the Beast": (Input("Attack", "choice", options=LEARNABLE), NEED),
    }.get(entry.name, ())
    line = f"{c.tag} skill {quoted(entry.name)}"
    return Action(entry.name + ("…" if inputs else ""), line, inputs, title=f"{c.name} uses {entry.name}")


def skills(scene: Scene, c: Combatant) -> list[Action]:
    relic = scene.card("skill", modifiers.stat(scene, c, "relic", "casts"))
    known = {each.name: each for each in (*modifiers.skills(scene, c), relic) if each}.values()
    offered = [
        _skill(scene, c, each) for each in known if not each.read(modifiers.Mechanics).flags & {"v-slash", "limit"}
    ]
    return offered + ([Action("Shell (no action)", f"{c.tag} brace")] if modifiers.granting(scene, c, "shell") else [])


def special_attacks(scene: Scene, c: Combatant) -> list[Action]:
    def offer(key: str) -> Action:
        name, inputs = specials.SPECIALS[key][0], () if key == "call-for-help" else (foe(c, several=key != "charge"),)
        return Action(name + ("…" if inputs else ""), f"{c.tag} special {key}", inputs, title=f"{name} on")

    return [offer(key) for key in specials.known(scene, c)]


def _declarations(scene: Scene, c: Combatant) -> list[Action]:
    if not scene.campaign.round:
        return []
    line, activated = (
        f"{c.tag} declare",
        [each.name for each in modifiers.skills(scene, c) if not each.stats.get("static")],
    )
    items = (
        Action("An attack…", f"{line} >", (foe(c),), title=f"{c.name} will attack"),
        *(Action(specials.SPECIALS[key][0], f"{line} special {key}") for key in specials.known(scene, c)),
        *(Action(name, f"{line} skill {name.lower()}") for name in activated),
        Action("Something else…", line, (Input("What"),), title=f"{c.name} will"),
    )
    return submenu("Declare", items)


def _items(scene: Scene, c: Combatant) -> list[Action]:
    def offer(item: Entry) -> Action:
        line = f"{c.tag} use {quoted(item.name)}"
        if item.stats.get("group") == "Weapon":
            return Action(item.name, line)
        hostile = "inflicts" in item.stats and "element" not in item.stats
        return Action(f"{item.name}…", line, (foe(c) if hostile else friend(c),), title=f"{item.name} on")

    return [offer(item) for item in {each.name: each for each in modifiers.worn(scene, c, "items", "item")}.values()]
