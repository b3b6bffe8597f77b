"""The builder's step for spells, which come from a Dijinn or a relic."""

from msgspec.structs import replace

from gmscreen.game import creation
from gmscreen.game.choices import Candidate
from gmscreen.game.creation import Pick, Step, explained, writing
from gmscreen.game.entries import Entry
from gmscreen.game.names import listed, quoted
from gmscreen.game.scene import Scene
from gmscreen.game.sheet_layout import rehearsal
from gmscreen.game.state import Combatant
from gmscreen.rules.golden_age import modifiers
from gmscreen.rules.golden_age.magic import bonds, spells
from gmscreen.rules.golden_age.pools import Terms
from gmscreen.rules.golden_age.sheet import DIJINN_BOXES

NAME = "Spells"


def step(scene: Scene, c: Combatant) -> Step:
    def options() -> list[Candidate]:
        relics = ((relic, spell) for relic in scene.own("relic") if (spell := _spell_in(scene, relic)))
        gifts = [_a_relic(scene, c, *each) for each in relics]
        dijinn = sorted(scene.own("dijinn"), key=lambda each: bool(bonds.objection(scene, c, each)))
        bonded = [_a_dijinn(scene, c, each) for each in dijinn]
        # The list opens on its first row, which should be something that they can have.
        return [*gifts, *bonded] if dijinn and bonds.objection(scene, c, dijinn[0]) else [*bonded, *gifts]

    worn = [relic.name for relic in modifiers.worn(scene, c, "relic") if _spell_in(scene, relic)]
    summary = ", ".join([*c.words("dijinn"), *worn])
    lead = "Magic alone gives no spells: they come from a bonded Dijinn or a relic. Give one now, or leave it for play."
    pick = Pick(("Dijinn or relic", "Spells", "To cast"), options, several=True)
    return Step(
        NAME,
        "Give them spells, if you wish",
        pick,
        summary,
        bool(summary),
        optional=True,
        lead=lead,
        faults=tuple(bonds.faults(scene, c)),
    )


def _spell_in(scene: Scene, relic: Entry) -> Entry | None:
    return scene.card("spell", relic.stats.get("casts", ""))


def _to_cast(scene: Scene, c: Combatant, box: str, source: Entry, granted: list[Entry]) -> tuple[str, str]:
    """Their dice, and a sentence on them, as they would be with this on the sheet."""
    if not c.number("magic"):
        return "No Magic", f"{c.name} has no Magic, and needs at least 1 to cast."
    play = rehearsal(scene)
    play.keep(source)
    c = play.write(c, box, source.name)
    pool = spells.pool(play, spells.Casting(c, granted[0], 1), Terms())
    cost = f"A spell costs its level from their {c.number('magic')} Magic a day."
    return str(pool), f"Casts {granted[0].name} with {pool}: {pool.working.text}. {cost}"


def _described(spell: Entry) -> tuple[str, str]:
    rule = spell.read(spells.Spell)
    first = rule.levels[0]
    when = "always on" if rule.static else f"from bond {first}" if first > 1 else ""
    effect = dict(spell.pairs).get(f"Level {first}")
    title = f"Spell: {spell.name}" + (f", {when}" if when else "")
    return title, spell.text + (f" Level {first}: {effect}." if effect else "")


def _a_dijinn(scene: Scene, c: Combatant, dijinn: Entry) -> Candidate:
    granted, has = modifiers.granted_by(scene, dijinn), c.word("dijinn") == dijinn.name
    dice, how = _to_cast(scene, c, "dijinn", dijinn, granted)
    if barred := bonds.objection(scene, c, dijinn):
        dice, how = "Barred", barred.text
    card = explained(
        (f"For {c.name}", how),
        *map(_described, granted),
        ("The bond", "It starts at 1, for level 1 spells. Long friendship makes it 2, and 20 battles won make it 3."),
    )
    line = writing(c, {key: "" for key in DIJINN_BOXES if key in c.sheet}) if has else bonds.line(c, dijinn)
    unfit = f"Not for a {c.word('calling')}" if barred and not has else ""
    cells, button = (listed([spell.name for spell in granted]), dice), "Take back the" if has else "Bond the"
    found = creation.option(dijinn.name, cells, line, card, dijinn, unfit, has, f"{button} {dijinn.name}")
    return replace(found, group="Dijinn")


def _a_relic(scene: Scene, c: Combatant, relic: Entry, spell: Entry) -> Candidate:
    has = c.word("relic") == relic.name
    dice, how = _to_cast(scene, c, "relic", relic, [spell])
    price = f"The shop asks {relic.stats.get('cost', 0)} Coin. Here it is your gift. One relic is worn at a time."
    card = explained((f"For {c.name}", how), _described(spell), ("Price", price))
    line = f"{c.tag} drop {quoted(relic.name)}" if has else writing(c, {"relic": relic.name})
    cells, button = (f"{spell.name}, at level 1", dice), "Take back the" if has else "Give the"
    found = creation.option(relic.name, cells, line, card, relic, chosen=has, button=f"{button} {relic.name}")
    return replace(found, group="Relics")
