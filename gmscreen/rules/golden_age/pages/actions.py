"""Golden Age's buttons, menus and forms."""

from collections.abc import Sequence

from gmscreen.game import sheets
from gmscreen.game.entries import Entry
from gmscreen.game.names import listed, quoted
from gmscreen.game.scene import Scene
from gmscreen.game.state import Combatant
from gmscreen.game.text import signed
from gmscreen.game.views import Action, Input, numbers
from gmscreen.rules.golden_age import boons, pools
from gmscreen.rules.golden_age.combat import defence, specials
from gmscreen.rules.golden_age.gear import arms
from gmscreen.rules.golden_age.magic import helpers, spells
from gmscreen.rules.golden_age.magic.spells import Casting
from gmscreen.rules.golden_age.sheet import TRAITS

_DICE = Input("Dice ±", "number", "plus={}", least=-20, most=20)
_DEFENCE = Input("Defence", "choice", options=defence.WAYS)
_CURRENCY = Input("Of", "choice", options=("coin", "mana"), default="coin")
_AMOUNT = Input("Amount", "number", options=("1", "2", "3", "5", "10", "20", "50", "100", "500"), least=1, most=999_999)
_TERMS = (
    Input("Target face", "number", "target={}", least=2, most=10),
    Input("Successes needed", "number", "need={}", least=1, most=50),
    Input("Split between", "number", "split={}", least=1, most=20),
)


def _foes(c: Combatant) -> str:
    return "foes" if c.side == "party" else "party"


def _toggles(scene: Scene, c: Combatant) -> list[Input]:
    labels = {"core": "Dealing with the CORE", "shifted": "In animal form", "puzzle": "A puzzle"}
    return [
        Input(f"{labels.get(tag, tag.capitalize())} ({signed(n)})", "toggle", tag)
        for tag, n in pools.situations(scene, c)
    ]


def _submenu(label: str, items: Sequence[Action]) -> list[Action]:
    return [Action(label, menu=tuple(items))] if items else []


def in_play(scene: Scene, who: Sequence[Combatant]) -> list[Action]:
    c, tags = who[0], " ".join(each.tag for each in who)
    title = f"{listed([each.name for each in who], most=3)} attack{'s' * (len(who) == 1)}"
    reach = Input("Reach", "choice", options=("melee", "ranged", "thrown"))
    attack = Action(
        "Attack…",
        f"{tags} >",
        (Input("Target", "who", side=_foes(c)), _DEFENCE, _DICE, reach),
        primary=True,
        title=title,
    )
    if who[1:]:
        return [attack, *_submenu("Check", _checks(scene, c, tags) if all(each.character for each in who) else ())]
    does = [*_skills(scene, c), *_specials(scene, c), *_declarations(scene, c)]
    if not c.character:
        own = [Action("Check…", f"{c.tag} check", (Input("Dice", "number", "dice={}", numbers(1, 10)), *_TERMS))]
        return [
            attack,
            *_specials(scene, c),
            *_submenu("Act", [*own, *_declarations(scene, c), _any_spell(scene, c), *_growth(scene, c)]),
        ]
    return [
        attack,
        *_submenu("Cast", [_casting(each) for each in spells.castable(scene, c)]),
        *_submenu("Use", _items(scene, c)),
        *_submenu("Act", [*does, *_checks(scene, c, tags), _any_spell(scene, c), *keeping(scene, c)]),
    ]


def _checks(scene: Scene, c: Combatant, tags: str) -> list[Action]:
    dice = Input("Dice ±", "number", "plus={}", ("-3", "-2", "-1", "0", "1", "2", "3"), least=-20, most=20)
    against = (Input("Against", "who", "vs={}"), Input("Their trait", "choice", options=TRAITS))
    pooled = [Input("Add them up", "toggle", "pooled")] if " " in tags or tags == "party" else []
    inputs = (dice, *_toggles(scene, c), *pooled, *_TERMS, *against)
    return [Action(f"{trait.capitalize()} check…", f"{tags} {trait}", inputs) for trait in TRAITS]


def _casting(casting: Casting) -> Action:
    c, spell = casting.caster, casting.spell
    line = f"{c.tag} cast {casting.name.lower()}"
    if spell.target in ("self", "allies"):
        return Action(casting.name, line)
    target = Input(
        "Target", "many" if spell.target in ("group", "chain") else "who", side=_foes(c) if spell.hostile else c.side
    )
    return Action(f"{casting.name}…", line, (target, _DICE), title=f"{c.name} casts {casting.name} on")


def _any_spell(scene: Scene, c: Combatant) -> Action:
    names = tuple(entry.name for entry in scene.own("spell") if not entry.stats.get("static"))
    inputs = (
        Input("Spell", "choice", options=names, default=names[0], quick=False),
        Input("Level", "number", least=1, most=3),
        Input("Target", "who", side=_foes(c)),
        _DEFENCE,
        _DICE,
        Input("Together with", "who", "with={}", side=c.side),
        Input("Their spell", "choice", options=names),
        Input("Their level", "number", least=1, most=3),
    )
    return Action("Any spell, or two together…", f"{c.tag} cast", inputs, title=f"{c.name} casts")


def _skill(scene: Scene, c: Combatant, entry: Entry) -> Action:
    stats = tuple(sheets.as_input(scene, field) for field in scene.rules.creature_fields if field.basic)
    inputs = {
        "Cure": (Input("Target", "who", side=c.side), _DICE),
        "Sing": (Input("Targets", "many", side=_foes(c)), _DICE),
        "Bind": (Input("Target", "who", options=tuple(f.tag for f in scene.everyone if f.side != c.side)), _TERMS[0]),
        "Pilfer": (Input("Target", "who", side=_foes(c)), Input("They are wary", "toggle", "wary")),
        "Build": (Input("Name", default="Antech device"), *stats),
        "Call of the Beast": (Input("Attack", "choice", options=("Toxic", "Flame Burst", "Charge")), _TERMS[1]),
    }.get(entry.name, ())
    return Action(entry.name + "…" * bool(inputs), f"{c.tag} skill {quoted(entry.name)}", inputs)


def _skills(scene: Scene, c: Combatant) -> list[Action]:
    relic = scene.card("skill", boons.stat(scene, c, "relic", "casts"))
    usable = [
        each
        for each in (*boons.skills(scene, c), relic)
        if each and not each.read(boons.Boon).flags & {"v-slash", "limit"}
    ]
    offered = [_skill(scene, c, entry) for entry in usable]
    return offered + [Action("Shell (no action)", f"{c.tag} brace")] * bool(boons.granting(scene, c, "shell"))


def _specials(scene: Scene, c: Combatant) -> list[Action]:
    def offer(key: str) -> Action:
        target = Input("Target", "who" if key == "charge" else "many", side=_foes(c))
        name, inputs = specials.SPECIALS[key][0], () if key == "call-for-help" else (target,)
        return Action(name + "…" * bool(inputs), f"{c.tag} special {key}", inputs, title=f"{name} on")

    return [offer(key) for key in specials.known(scene, c)]


def _declarations(scene: Scene, c: Combatant) -> list[Action]:
    items = (
        Action(
            "An attack…", f"{c.tag} declare >", (Input("Target", "who", side=_foes(c)),), title=f"{c.name} will attack"
        ),
        *(Action(specials.SPECIALS[key][0], f"{c.tag} declare special {key}") for key in specials.known(scene, c)),
        *(
            Action(each.name, f"{c.tag} declare skill {each.name.lower()}")
            for each in boons.skills(scene, c)
            if not each.stats.get("static")
        ),
        Action("Something else…", f"{c.tag} declare", (Input("What"),), title=f"{c.name} will"),
    )
    return _submenu("Declare", items if scene.campaign.round else ())


def _items(scene: Scene, c: Combatant) -> list[Action]:
    def offer(item: Entry) -> Action:
        line = f"{c.tag} use {quoted(item.name)}"
        if item.stats.get("group") == "Weapon":
            return Action(item.name, line)
        hostile = "inflicts" in item.stats and "element" not in item.stats
        return Action(
            f"{item.name}…", line, (Input("On", "who", side=_foes(c) if hostile else c.side),), title=f"{item.name} on"
        )

    return [offer(item) for item in {each.name: each for each in boons.worn(scene, c, "items", "item")}.values()]


def _growth(scene: Scene, c: Combatant) -> list[Action]:
    if not (owner := scene.find(c.owner)):
        return []
    if c.word("type") != "Antech":
        return _submenu(
            "Feed 3 Mana", [Action(stat.capitalize(), f"{c.tag} grow {stat}") for stat in helpers.PRIME_STATS]
        )
    gems = [each.name for each in boons.worn(scene, owner, "items", "item") if each.stats.get("group") == "Weapon"]
    return [
        Action("Rebuild a level up", f"{c.tag} grow"),
        *_each("Set a gem", c, "socket", gems),
        *_each("Take out a gem", c, "unsocket", c.words("gems")),
    ]


def _each(label: str, c: Combatant, verb: str, things: Sequence[str]) -> list[Action]:
    return _submenu(label, [Action(thing, f"{c.tag} {verb} {quoted(thing)}") for thing in dict.fromkeys(things)])


def keeping(scene: Scene, c: Combatant) -> list[Action]:
    """What a character does between fights."""
    tag, carried = c.tag, tuple(dict.fromkeys(c.words("items")))
    taker = Input("To", "who", "to={}", side=c.side)

    def shop(verb: str, kind: str) -> Action:
        stock = Input(kind.capitalize(), "choice", options=tuple(each.name for each in scene.own(kind)), quick=False)
        return Action(f"{verb.capitalize()} {kind}…", f"{tag} {verb}", (stock,), title=f"{c.name} {verb}s")

    better = [(hand, step) for hand, weapon in arms.held(scene, c).items() if (step := arms.next_step(scene, weapon))]
    ingredients = (*carried, "Alcohol")
    gear = [
        *(shop(verb, kind) for verb in ("buy", "gain") for kind in ("item", "relic", "weapon")),
        *(
            Action(
                f"Upgrade to {step.name} ({step.stats.get('cost')} Coin)",
                f"{tag} upgrade{' offhand' * (hand == 'offhand')}",
            )
            for hand, step in better
        ),
        *_each("Wear", c, "wear", [*c.words("relics"), *["None"] * ("relic" in c.sheet)]),
        *_each("Take out a gem", c, "unsocket", c.words("gems")),
        *_submenu(
            "Give",
            [Action(f"{each}…", f"{tag} give {quoted(each)}", (taker,)) for each in (*carried, *c.words("relics"))],
        ),
        *_each("Drop", c, "drop", (*carried, *c.words("relics"))),
    ]
    if carried:
        parts = (
            Input(label, "choice", options=ingredients, default=carried[0], quick=False, always_quoted=True)
            for label in ("Mix", "With")
        )
        gear.append(Action("Mix two items…", f"{tag} mix", (*parts, Input("Name", pattern="name={}"))))
    skill = (
        Input("Name"),
        Input("Level", "number", "level={}", default="1", least=1, most=3),
        Input("Static", "toggle", "static"),
        Input("What it does", pattern="does={}"),
    )
    dijinn = Input(
        "Dijinn",
        "choice",
        options=tuple(each.name for each in scene.own("dijinn")),
        default=c.word("dijinn"),
        quick=False,
    )
    growth = (
        *(Action(f"Train {trait.capitalize()}", f"{tag} train {trait}") for trait in TRAITS),
        Action("Invent a skill…", f"{tag} invent", skill),
        Action(
            "Bond a Dijinn…",
            f"{tag} bond",
            (dijinn, Input("Level", "number", least=1, most=3), Input("A Fallen", "toggle", "fallen")),
        ),
        *([Action("Bring out the Dijinn", f"{tag} manifest")] if "dijinn" in c.sheet else []),
        Action("Heal with Mana…", f"{tag} mend", (Input("Mana", "number", options=numbers(1, 6), least=1),)),
        *([Action("Revive", f"{tag} revive")] if scene.down(c) else []),
    )
    money = (
        Action("Gain…", f"{tag} gain", (_AMOUNT, _CURRENCY), title=f"{c.name} gains"),
        Action("Pay…", f"{tag} pay", (_AMOUNT, _CURRENCY), title=f"{c.name} pays"),
        Action("Give…", f"{tag} give", (_AMOUNT, _CURRENCY, taker), title=f"{c.name} gives"),
    )
    return [Action("Gear", menu=tuple(gear)), Action("Coin and Mana", menu=money), Action("Growth", menu=growth)]


def for_the_party(scene: Scene) -> list[Action]:
    hours = Input("Hours", "number", options=("0", "1", "2", "6", "8", "12", "24"))
    first = next(iter(scene.characters), None)
    return [
        Action("Build a character…", "create", (Input("Name", default=f"Hero {len(scene.characters) + 1}"),)),
        Action("Rest…", "rest", (hours, Input("Disturbed", "toggle", "disturbed")), title="The party rests, in hours"),
        Action("Split…", "split", (_AMOUNT, _CURRENCY), title="The party splits"),
        *_submenu("Group check", _checks(scene, first, "party") if first else ()),
    ]
