"""The eleven creation steps, with the running budget."""

from gmscreen.game import sheets
from gmscreen.game.names import listed, quoted
from gmscreen.game.scene import Scene
from gmscreen.game.state import Combatant
from gmscreen.game.text import Line, Span, dim, spans, strong
from gmscreen.game.views import Action, Block, Buttons, Input, Row, Text
from gmscreen.rules.golden_age import builder, modifiers
from gmscreen.rules.golden_age.gear import arms
from gmscreen.rules.golden_age.sheet import TRAITS


def page(scene: Scene, c: Combatant) -> list[Block]:
    unspent, left = builder.budget(scene, c)
    return [
        Text(spans(c, ": ", strong(f"{unspent} trait points"), " and ", strong(f"{left} free points"), " left")),
        *(Text((Span(flag, "warn"),), small=True) for flag in builder.unmet(scene, c)),
        *(
            Row(spans(dim(f"{number}  {label}")), text, actions=actions, indent=7.8, small=True)
            for number, (label, text, actions) in enumerate(_steps(scene, c), 1)
        ),
        Buttons((Action("Done", f"{c.tag} steps done", primary=True),)),
    ]


def _steps(scene: Scene, c: Combatant) -> list[tuple[str, Line, tuple[Action, ...]]]:
    def chosen(*keys: str) -> Line:
        return spans(", ".join(filter(None, map(c.word, keys))) or dim("Not yet"))

    def pick(key: str, label: str, names: list[str]) -> Action:
        return Action(label, menu=tuple(Action(name, f"{c.tag} {key}={quoted(name)}") for name in names))

    def listing(key: str) -> Action:
        return pick(key, "Choose", list(sheets.as_input(scene, sheets.field_for(scene, c, key)).options))

    def boxes(label: str, *keys: str) -> Action:
        inputs = tuple(sheets.as_input(scene, sheets.field_for(scene, c, key), str(c.number(key))) for key in keys)
        return Action(label, f"{c.tag} sheet", inputs, title=f"{c.name}'s {listed([each.label for each in inputs])}")

    starters = [weapon.name for weapon in scene.own("weapon") if arms.is_starter(weapon)]
    two = builder.starts_with_two(scene, c) or "offhand" in c.sheet
    second = (pick("offhand", "Second", [*starters, "None"]),) if two else ()
    skill = spans(*(Span(each.name, "link", sheets.look_up_line(each)) for each in modifiers.skills(scene, c)[:1]))
    sold = f"{builder.FREE_POINTS}, and {builder.PER_FURY * builder.fury_sold(scene, c)} for Fury sold"
    return [
        ("Name", spans(c.name), (Action("Rename…", f"{c.tag} rename", (Input("Name", default=c.name),)),)),
        *((key.capitalize(), chosen(key), (listing(key),)) for key in ("persona", "race", "path", "calling")),
        ("Traits", spans(", ".join(f"{t.capitalize()} {c.number(t)}" for t in TRAITS)), (boxes("Set…", *TRAITS),)),
        ("Skill", skill or spans(dim("Comes with the calling")), ()),
        ("Weapon", chosen("weapon", "offhand"), (*second, pick("weapon", "Choose", starters))),
        ("Coin", chosen("coin"), (Action("Roll", f"{c.tag} purse"),)),
        ("Free points", spans(sold), (boxes("Sell Fury…", "floor"),)),
        ("Abilities", chosen("abilities"), (_abilities(scene, c),)),
    ]


def _abilities(scene: Scene, c: Combatant) -> Action:
    """A menu by price, in which a click buys an ability or takes it back."""
    owned, prices = c.words("abilities"), dict[int, list[Action]]()

    def having(label: str, names: list[str]) -> Action:
        return Action(label, f"{c.tag} abilities={quoted(', '.join(names) or 'none')}")

    for entry in scene.own("ability"):
        if entry.name not in owned:
            prices.setdefault(entry.stats.get("cost", 0), []).append(having(entry.name, [*owned, entry.name]))
    return Action(
        "Choose",
        menu=(
            *(Action(f"For {price} points", menu=tuple(prices[price])) for price in sorted(prices)),
            *(having(f"Take back {name}", [each for each in owned if each != name]) for name in owned),
        ),
    )
