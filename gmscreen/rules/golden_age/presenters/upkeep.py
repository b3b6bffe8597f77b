"""The menus and forms for what is done between fights: gear, money and growth."""

from gmscreen.game.names import quoted
from gmscreen.game.scene import Scene
from gmscreen.game.state import Combatant
from gmscreen.game.views import Action, Input, numbers
from gmscreen.rules.golden_age import modifiers, training, wounds
from gmscreen.rules.golden_age.gear import arms
from gmscreen.rules.golden_age.magic import helpers
from gmscreen.rules.golden_age.presenters.form_fields import AMOUNT, CURRENCY, LEVEL, each_thing, submenu
from gmscreen.rules.golden_age.sheet import TRAITS


def of_character(scene: Scene, c: Combatant) -> list[Action]:
    return [
        *submenu("Gear", _gear(scene, c)),
        *submenu("Coin and Mana", _money(scene, c)),
        *submenu("Growth", _growth(scene, c)),
        *_revival(scene, c),
    ]


def of_creature(scene: Scene, c: Combatant) -> list[Action]:
    owner, offered = scene.find(c.owner), _revival(scene, c)
    if owner and c.word("type") == "Fury":
        stats = [Action(stat.capitalize(), f"{c.tag} grow {stat}") for stat in helpers.PRIME_STATS]
        offered += submenu("Feed 3 Mana", stats)
    elif owner and c.word("type") == "Antech":
        offered += [Action("Rebuild a level up", f"{c.tag} grow")] if c.mark(helpers.LEVEL) < 3 else []
        offered += each_thing("Set a gem", c, "socket", _carried(scene, owner, gems=True))
        offered += each_thing("Take out a gem", c, "unsocket", c.words("gems"))
    return offered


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


def _shop(scene: Scene, c: Combatant, verb: str, kind: str) -> Action:
    stock = tuple(each.name for each in scene.own(kind) if each.id)
    inputs = [Input(kind.capitalize(), "choice", options=stock, default=stock[0], quick=False, always_quoted=True)]
    inputs += [Input("How many", "number", least=1, most=99)] if kind == "item" else []
    inputs += [Input("Price, if not as listed", "number", "price={}", most=999_999)] if verb == "buy" else []
    label = f"{verb.capitalize()} {'an' if kind == 'item' else 'a'} {kind}…"
    return Action(label, f"{c.tag} {verb}", tuple(inputs), title=f"{c.name} {verb}s")


def _gear(scene: Scene, c: Combatant) -> list[Action]:
    gear = [_shop(scene, c, verb, kind) for verb in ("buy", "gain") for kind in ("item", "relic", "weapon")]
    for hand, weapon in arms.held(scene, c).items():
        if step := arms.next_step(scene, weapon):
            line = f"{c.tag} upgrade{' offhand' * (hand == 'offhand')}"
            gear.append(Action(f"Upgrade to {step.name} ({step.stats.get('cost')} Coin)", line))
    loose = list(dict.fromkeys((*c.words("items"), *c.words("relics"))))
    gifts = [gift for thing in loose for gift in _gift(scene, c, f"{thing}…", quoted(thing))]
    gear += each_thing("Wear", c, "wear", [*c.words("relics"), *(["None"] if "relic" in c.sheet else [])])
    gear += each_thing("Set a gem", c, "socket", _carried(scene, c, gems=True))
    gear += each_thing("Take out a gem", c, "unsocket", c.words("gems"))
    gear += [*submenu("Give", gifts), *each_thing("Drop", c, "drop", loose)]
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
    return [
        Action("Gain…", f"{c.tag} gain", (AMOUNT, CURRENCY), title=f"{c.name} gains"),
        Action("Pay…", f"{c.tag} pay", (AMOUNT, CURRENCY), title=f"{c.name} pays"),
        *_gift(scene, c, "Give…", "", AMOUNT, CURRENCY),
        *([mend] if c.damage and not wounds.terminal(scene, c) else []),
    ]


def _growth(scene: Scene, c: Combatant) -> list[Action]:
    skill = (
        Input("Name"),
        Input("Level", "number", "level={}", default="1", least=1, most=3),
        Input("Mana, if not the usual", "number", "cost={}"),
        Input("Static", "toggle", "static"),
        Input("What it does", pattern="does={}"),
    )
    kinds = tuple(each.name for each in scene.own("dijinn"))
    dijinn = Input("Dijinn", "choice", options=kinds, default=c.word("dijinn") or kinds[0], quick=False)
    return [
        *(
            Action(f"Train {trait.capitalize()} ({training.cost(scene, c, trait)} Mana)", f"{c.tag} train {trait}")
            for trait in TRAITS
        ),
        Action("Invent a skill…", f"{c.tag} invent", skill),
        Action("Bond a Dijinn…", f"{c.tag} bond", (dijinn, LEVEL, Input("A Fallen", "toggle", "fallen"))),
        *([Action("Bring out the Dijinn", f"{c.tag} manifest")] if "dijinn" in c.sheet else []),
    ]
