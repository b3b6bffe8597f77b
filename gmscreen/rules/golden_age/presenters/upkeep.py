"""The menus and forms for what is done between fights: gear, money and growth."""

from textwrap import shorten

from gmscreen.game.entries import Entry
from gmscreen.game.names import quoted
from gmscreen.game.scene import Scene
from gmscreen.game.state import Combatant
from gmscreen.game.views import Action, Input, numbers
from gmscreen.rules.golden_age import builder, modifiers, training, wounds
from gmscreen.rules.golden_age.gear import arms, goods
from gmscreen.rules.golden_age.magic import helpers
from gmscreen.rules.golden_age.presenters import form_fields
from gmscreen.rules.golden_age.presenters.form_fields import AMOUNT, each_thing, submenu
from gmscreen.rules.golden_age.sheet import A_FALLEN, LEVEL, TRAITS

_MANA = ("Mana", *(f"{colour.capitalize()} Mana" for colour, points in goods.MANA_COLOURS.items() if points > 1))
CURRENCY = Input("Of", "choice", options=("Coin", *_MANA), default="Coin")
_BRIEF = 60
_PRICE = Input("For Coin", "number", "price={}", most=999_999)


def of_character(scene: Scene, c: Combatant) -> list[Action]:
    return [
        *submenu("Gear and money", [*_gear(scene, c), *submenu("Coin and Mana", _money(scene, c))]),
        *submenu("Growth", _growth(scene, c)),
        *_revival(scene, c),
    ]


def of_creature(scene: Scene, c: Combatant) -> list[Action]:
    owner, offered = scene.find(c.owner), _revival(scene, c)
    if owner and c.word("type") == "Fury":
        stats = [Action(stat.capitalize(), f"{c.tag} grow {stat}") for stat in helpers.PRIME_STATS]
        offered += submenu("Feed 3 Mana", stats)
    elif owner and c.word("type") == "Antech":
        offered += [_repair(c, "Repair…")] if c.damage else []
        offered += [Action("Rebuild a level up", f"{c.tag} grow")] if LEVEL.of(c) < helpers.HIGHEST_LEVEL else []
        offered += each_thing("Set a gem", c, "socket", _carried(scene, owner, gems=True))
        offered += each_thing("Take out a gem", c, "unsocket", c.words("gems"))
    return offered


def ability_rolls(scene: Scene, c: Combatant) -> list[Action]:
    """The abilities that call for one bare d10."""
    others = tuple(other.tag for other in scene.everyone if other.side != c.side and scene.standing(other))
    watchers = Input("Watchers", "many", options=others)
    rolls = {
        "Stealth": [
            Action("Hide from one watcher", f"{c.tag} stealth"),
            *([Action("Hide from…", f"{c.tag} stealth", (watchers,), title=f"{c.name} hides from")] if others else []),
        ],
        "Identify": [Action("Identify an item", f"{c.tag} identify")],
    }
    return [action for entry in modifiers.abilities(scene, c) for action in rolls.get(entry.name, ())]


def _repair(device: Combatant, label: str) -> Action:
    parts = Input("Coin for parts", "number", "price={}", most=999_999)
    return Action(label, f"{device.tag} repair", (parts,), title=f"{device.name} is repaired")


def _revival(scene: Scene, c: Combatant) -> list[Action]:
    return [Action("Revive", f"{c.tag} revive")] if scene.down(c) else []


def _carried(scene: Scene, c: Combatant, gems: bool) -> list[str]:
    """Their gems, or all their other items. A Golden Nugget is neither set nor mixed."""
    items = (
        each
        for each in modifiers.worn(scene, c, "items", "item")
        if not each.read(modifiers.Mechanics).flags & {"free-upgrade"}
    )
    return list(dict.fromkeys(each.name for each in items if (each.stats.get("group") == "Weapon") == gems))


def _gift(scene: Scene, c: Combatant, label: str, what: str, *more: Input) -> list[Action]:
    takers = tuple(other.tag for other in scene.characters if other.id != c.id and other.here)
    inputs = (*more, Input("To", "who", "to={}", takers, side=c.side))
    return [Action(label, f"{c.tag} give {what}".strip(), inputs, title=f"{c.name} gives {what}")] if takers else []


def _upgrades(scene: Scene, c: Combatant) -> list[Action]:
    offered: list[Action] = []
    for hand, weapon in arms.held(scene, c).items():
        line = f"{c.tag} upgrade{' offhand' if hand == 'offhand' else ''}"
        steps = [(f"{each.name} ({each.stats.get('cost', 0)} Coin)", each.name) for each in arms.above(scene, weapon)]
        offered += [Action(f"Upgrade to {steps[0][0]}", line)] if steps else []
        further = [Action(label, f"{line} {quoted(name)}") for label, name in steps[1:]]
        offered += submenu(f"Upgrade the {weapon.name} further", further)
    return offered


def _hands(scene: Scene, c: Combatant) -> list[Action]:
    spares = modifiers.worn(scene, c, "spares", "weapon")
    seconds = [each.name for each in spares if "weapon" in c.sheet and arms.can_hold_second(scene, c, each)]
    return [
        *each_thing("Draw", c, "draw", [*c.words("spares"), *c.words("offhand")]),
        *each_thing("Draw as second weapon", c, "draw offhand", seconds),
        *each_thing("Stow", c, "stow", [each.name for each in arms.held(scene, c).values()]),
    ]


def _gear(scene: Scene, c: Combatant) -> list[Action]:
    gear = [Action("Buy or sell…", f":shop {c.tag}"), Action("Be given something…", f":choose gain {c.tag}")]
    gear += _hands(scene, c)
    gear += _upgrades(scene, c)
    owned = list(
        dict.fromkeys(name for key in ("items", "relics", "spares", "relic", *arms.HANDS) for name in c.words(key))
    )
    gifts = [gift for thing in owned for gift in _gift(scene, c, f"{thing}…", quoted(thing))]
    gear += each_thing("Wear", c, "wear", [*c.words("relics"), *(["None"] if "relic" in c.sheet else [])])
    gear += each_thing("Set a gem", c, "socket", _carried(scene, c, gems=True))
    gear += each_thing("Take out a gem", c, "unsocket", c.words("gems"))
    gear += [*submenu("Give", gifts), *each_thing("Drop", c, "drop", owned)]
    devices = (each for each in scene.everyone if each.owner == c.id and each.word("type") == "Antech")
    gear += [_repair(device, f"Repair {device.name}…") for device in devices if device.damage]
    if potions := _carried(scene, c, gems=False):
        options = (*potions, "Alcohol")
        parts = (
            Input(label, "choice", options=options, default=default, quick=False, always_quoted=True)
            for label, default in zip(("Mix", "With"), options, strict=False)
        )
        gear.append(Action("Mix two items…", f"{c.tag} mix", (*parts, Input("Name", pattern="name={}"))))
    return gear


def _money(scene: Scene, c: Combatant) -> list[Action]:
    mend = Action("Heal with Mana…", f"{c.tag} mend", (Input("Mana", "number", options=numbers(1, 6), least=1),))
    mana = (
        Input("Amount", "number", default="1", least=1, most=999_999),
        Input("Of", "choice", options=_MANA, default=_MANA[0]),
        _PRICE,
    )
    return [
        Action("Gain…", f"{c.tag} gain", (AMOUNT, CURRENCY), title=f"{c.name} gains"),
        Action("Pay…", f"{c.tag} pay", (AMOUNT, CURRENCY), title=f"{c.name} pays"),
        *_gift(scene, c, "Give…", "", AMOUNT, CURRENCY),
        *([Action("Sell Mana…", f"{c.tag} sell", mana, title=f"{c.name} sells")] if c.number("mana") else []),
        *([mend] if c.damage and not wounds.terminal(scene, c) else []),
    ]


def _late_ability(scene: Scene, c: Combatant) -> list[Action]:
    had = {each.name for each in modifiers.abilities(scene, c)}
    if not (stock := [each for each in scene.own("ability") if each.name not in had]):
        return []
    names = tuple(each.name for each in stock)
    labels = tuple(
        f"{each.name}, {each.stats.get('cost', 0)} points: {shorten(each.text, _BRIEF, placeholder='…')}"
        for each in stock
    )
    inputs = (
        Input("Ability", "choice", options=names, default=names[0], quick=False, always_quoted=True, labels=labels),
        Input("Mana, in place of free points", "number", "mana={}"),
    )
    left = max(0, builder.budget(scene, c)[1])
    return [Action("Buy an ability…", f"{c.tag} buy", inputs, title=f"{c.name} has {left} free points, and buys")]


def _match(c: Combatant, dijinn: Entry) -> str:
    return "".join(f" ({way})" for way in ("strong", "weak") if dijinn.stats.get(way) == c.word("path"))


def _growth(scene: Scene, c: Combatant) -> list[Action]:
    skill = (
        Input("Name"),
        Input("Level", "number", "level={}", default="1", least=1, most=3),
        Input("Mana, if not the usual", "number", "cost={}"),
        Input("Static", "toggle", "static"),
        Input("What it does", pattern="does={}"),
    )
    kinds = scene.own("dijinn")
    dijinn = Input(
        "Dijinn",
        "choice",
        options=tuple(each.name for each in kinds),
        default=c.word("dijinn") or kinds[0].name,
        quick=False,
        labels=tuple(each.name + _match(c, each) for each in kinds),
        about="It grants the spells of its element. A strong match for their path adds a die, a weak one costs one.",
    )
    fallen = Input("Fallen (hurts its host)", "toggle", "fallen", about=A_FALLEN)
    return [
        *(
            Action(f"Train {trait.capitalize()} ({training.cost(scene, c, trait)} Mana)", f"{c.tag} train {trait}")
            for trait in TRAITS
        ),
        Action("Invent a skill…", f"{c.tag} invent", skill),
        *each_thing("Forget a skill", c, "forget", [*c.words("skills"), *c.words("specials")]),
        *_late_ability(scene, c),
        Action("Go back to the creation steps…", f":build {c.tag}"),
        Action("Bond a Dijinn…", f"{c.tag} bond", (dijinn, form_fields.LEVEL, fallen)),
    ]
