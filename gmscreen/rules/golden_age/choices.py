"""The spells, items and goods that a Golden Age GM chooses among."""

from collections import Counter
from collections.abc import Sequence
from random import Random

from msgspec.structs import replace

from gmscreen.commands.odds import percent
from gmscreen.dice.odds import outcomes
from gmscreen.dice.tape import Tape
from gmscreen.game.choices import Candidate, Choice
from gmscreen.game.entries import Entry
from gmscreen.game.names import counted, quoted
from gmscreen.game.play import Play
from gmscreen.game.rule_set import Act
from gmscreen.game.scene import Scene
from gmscreen.game.state import Combatant
from gmscreen.game.text import dim, spans
from gmscreen.game.views import Action, Block, Buttons, Heading, Input, Text
from gmscreen.rules.golden_age import checks, conduct, modifiers
from gmscreen.rules.golden_age.gear import purse, spoils, stock
from gmscreen.rules.golden_age.magic import reserve
from gmscreen.rules.golden_age.magic import spells as magic
from gmscreen.rules.golden_age.magic.spells import Casting, Spell
from gmscreen.rules.golden_age.pools import Terms
from gmscreen.rules.golden_age.presenters.form_fields import DICE

HOARD = spoils.HOARD
_AIMS = {
    "one": "One foe",
    "group": "A group",
    "chain": "A chain",
    "self": "Self",
    "ally": "An ally",
    "allies": "All allies",
}
_MOST_TARGETS = 24


def resources(scene: Scene, c: Combatant) -> list[Block]:
    """What they cast with."""
    bond = f"{c.word('dijinn')}, at bond {c.number('bond', 1)}" if "dijinn" in c.sheet else ""
    relic = c.word("relic") if modifiers.stat(scene, c, "relic", "casts") else ""
    return [
        Text(spans(f"{reserve.left(scene, c)} of {c.number('magic')} Magic left"), large=True),
        Text((dim("A spell costs its level, even if the roll fails."),), small=True),
        *(
            block
            for head, text in (("Dijinn", bond), ("Relic", relic))
            if text
            for block in (Heading(head), Text(spans(text)))
        ),
    ]


def spells(scene: Scene, c: Combatant) -> Choice:
    every = [
        Casting(c, entry, level)
        for entry in scene.own("spell")
        if not entry.read(Spell).static
        for level in entry.read(Spell).levels
    ]
    play, theirs, chances = Play(scene, Tape(Random())), modifiers.dijinn_spells(scene, c), dict[int, float]()

    def offer(casting: Casting) -> Candidate:
        unfit, size = _obstacle(scene, casting), magic.pool(play, casting, Terms()).size
        if size not in chances and not unfit:
            chances[size] = _chance(scene, c, casting)
        odds = "" if unfit else f"{percent(chances[size])} on {counted(size, 'die', 'dice')}"
        effect = dict(casting.entry.pairs).get(f"Level {casting.level}", casting.entry.text)
        near = casting.entry in theirs or magic.source(scene, casting)
        group = "Ready to cast" if not unfit else "Not now" if near else "Other spells"
        cells = (casting.name, f"{casting.level} Magic", _AIMS[casting.spell.target], effect, odds)
        return Candidate(cells, casting.entry, unfit, group=group)

    castings = {casting.name: casting for casting in every}
    order = ("Ready to cast", "Not now", "Other spells")
    candidates = sorted(map(offer, every), key=lambda each: order.index(each.group))

    def with_targets(chosen: Candidate) -> Candidate:
        casting = castings[chosen.name]
        no_default = casting.spell.target in ("one", "ally")
        return replace(chosen, actions=_targets(scene, casting), no_default=no_default, lead="Cast on")

    return Choice("Choose a spell", ("Spell", "Cost", "On", "Effect", "To cast"), candidates, detail=with_targets)


def _obstacle(scene: Scene, casting: Casting) -> str:
    """The first thing that stands between them and it, in a few words."""
    c, flags = casting.caster, modifiers.flags(scene, casting.caster)
    if not (through := magic.source(scene, casting)):
        if casting.entry in modifiers.dijinn_spells(scene, c):
            return f"Needs bond {casting.level}"
        return f"No {casting.spell.element or 'Non-Elemental'} Dijinn"
    if hindrance := conduct.hindrance(scene, c, Act("spell", casting.entry.name)):
        return hindrance.text
    if casting.level > 1 and "level-1-spells" in flags:
        return f"{flags['level-1-spells']}: level 1 only"
    if through == "dijinn" and "no-dijinn" in flags:
        return f"No Dijinn will help: {flags['no-dijinn']}"
    short = (c.character or "magic" in c.sheet) and casting.level > reserve.left(scene, c)
    return "Too little Magic" if short else ""


def _chance(scene: Scene, c: Combatant, casting: Casting) -> float:
    def run(tape: Tape) -> None:
        play, terms = Play(scene, tape), Terms()
        rolled = reserve.roll(play, c, casting.entry.name, "casts", magic.pool(play, casting, terms), terms)
        play.decide(checks.outcome(rolled.value.net, terms.need))

    return outcomes(run, ()).get("success", 0.0)


def _each(line: str, targets: Sequence[Combatant]) -> list[Action]:
    return [Action(each.name, f"{line} {each.tag}") for each in targets[:_MOST_TARGETS]]


def _targets(scene: Scene, casting: Casting) -> tuple[Action, ...]:
    c, spell = casting.caster, casting.spell
    line = f"{c.tag} cast {quoted(casting.entry.name)} {casting.level}"
    if spell.target in ("self", "allies"):
        return (Action(c.name if spell.target == "self" else "All allies", line),)
    foes = scene.opponents(c)
    likely = foes if spell.hostile else [c, *scene.allies(c)]
    several = spell.target in ("group", "chain")
    others = tuple(each.tag for each in (*likely, *(e for e in scene.order if e.here and e not in likely)))
    whom = Input("Targets" if several else "Target", "many" if several else "who", options=others)
    form = Action("Several…" if several else "Other…", line, (whom, DICE), title=f"{c.name} casts {casting.name}")
    everyone = [Action("All the foes" if spell.target == "group" else "The first foes", line)]
    return *(everyone if several and len(foes) > 1 else ()), *_each(line, likely), form


def items(scene: Scene, c: Combatant) -> Choice:
    box = "items" if c.character else "drops"
    counts, carried = Counter(c.words(box)), {each.name: each for each in modifiers.worn(scene, c, box, "item")}
    hindrance = conduct.hindrance(scene, c, Act("item"))
    candidates = []
    for name, entry in carried.items():
        line, uses = f"{c.tag} use {quoted(name)}", entry.stats.get("uses", 1)
        has = str(counts[name]) if uses == 1 else counted(counts[name] * uses - purse.DOSES_USED.at(name).of(c), "use")
        is_gem = stock.family(entry) == stock.GEMS
        actions = (
            (Action("Set it in a slot" if "free-upgrade" not in entry.stats.get("flags", ()) else "Spend it", line),)
            if is_gem
            else _on_whom(scene, c, entry, line)
        )
        unfit = hindrance.text if hindrance and not is_gem else ""
        candidates.append(
            Candidate(
                (name, has, stock.effect(entry)),
                entry,
                unfit,
                actions=actions,
                no_default=not is_gem,
                lead="" if is_gem else "Use on",
            )
        )
    ways = Buttons((Action("Go shopping", f":shop {c.tag}"), Action("Be given something", f":choose gain {c.tag}")))
    empty: tuple[Block, ...] = (Text((dim(f"{c.name} carries no items."),)), *([ways] if c.character else []))
    return Choice("Use an item", ("Item", "Has", "Effect"), candidates, empty)


def _on_whom(scene: Scene, c: Combatant, item: Entry, line: str) -> tuple[Action, ...]:
    """Friends first, fallen ones included, unless it is one that ails."""
    friends = [c, *(each for each in scene.order if each.side == c.side and each.here and each.id != c.id)]
    ails = "inflicts" in item.stats and "element" not in item.stats
    first, rest = (scene.opponents(c), friends) if ails else (friends, scene.opponents(c))
    likely = [Action(each.name, f"{line} {each.tag}", hint=scene.health(each).words) for each in first[:_MOST_TARGETS]]
    return *likely, *([Action("Someone else", menu=tuple(_each(line, rest)))] if rest else [])


def goods(scene: Scene) -> Choice:
    candidates = [
        Candidate((entry.name, stock.price_in_words(entry), stock.effect(entry)), entry, group=family)
        for family, entries in stock.families(scene).items()
        for entry in entries
    ]
    return Choice("Choose a thing", ("Thing", "Price", "Effect"), candidates)
