"""What a spell's entry says, and who may cast it."""

from dataclasses import dataclass
from typing import Literal

from msgspec import Struct

from gmscreen.game import names
from gmscreen.game.details import Details, Word, is_number, read_number, text_of
from gmscreen.game.entries import Entry
from gmscreen.game.play import Play
from gmscreen.game.scene import Scene
from gmscreen.game.state import Combatant
from gmscreen.refusal import Refused
from gmscreen.rules.golden_age import boons

LAST = "last spell"


class Spell(Struct, frozen=True):
    element: str = ""
    target: Literal["one", "group", "self", "ally", "allies", "chain"] = "one"
    levels: tuple[int, ...] = (1,)
    static: bool = False
    damage: tuple[int, ...] = ()
    drains: tuple[int, ...] = ()
    turns: tuple[int, ...] = ()
    power: tuple[int, ...] = ()
    jumps: tuple[int, ...] = ()
    inflicts: str = ""
    flags: frozenset[str] = frozenset()

    @property
    def hostile(self) -> bool:
        return self.target in ("one", "group", "chain")


@dataclass(frozen=True)
class Casting:
    caster: Combatant
    entry: Entry
    level: int

    @property
    def spell(self) -> Spell:
        return self.entry.read(Spell)

    @property
    def name(self) -> str:
        return f"{self.entry.name} {self.level}"

    def of(self, numbers: tuple[int, ...]) -> int:
        """The number for this level, from one of the spell's lists."""
        return numbers[min(self.spell.levels.index(self.level), len(numbers) - 1)] if numbers else 0


def take_entry(play: Play, details: Details, *kinds: str) -> Entry:
    """The entry that the opening words name. The rest of the words stay."""
    words = details.take()
    for length in range(len(words), 0, -1):
        run = words[:length]
        if not any(is_number(word.bare) for word in run) and play.matches(text_of(run), kinds):
            details.words[:0] = words[length:]
            own = [kind for kind in kinds if play.matches(text_of(run), (kind,), names.WHOLE)]
            return play.look_up(text_of(run), *(own[:1] or kinds))
    if not words:
        raise Refused(f"Name the {kinds[0]}.")
    return play.look_up(
        text_of([word for word in words if not any(c.tag == word.bare for c in play.everyone)] or words), *kinds
    )


def take_level(play: Play, caster: Combatant, entry: Entry, details: Details) -> Casting:
    levels = entry.read(Spell).levels
    first = details.words[0] if details else Word("")
    level = read_number(details.words.pop(0).text, "The level") if is_number(first.bare) else levels[0]
    if level not in levels:
        raise Refused(f"{entry.name} exists only at level {names.listed([str(each) for each in levels])}.")
    return Casting(caster, entry, level)


def source(scene: Scene, casting: Casting) -> str:
    """What lets them cast it: `relic`, `dijinn`, `mimic` or `nature`; or nothing."""
    c, name = casting.caster, casting.entry.name
    if not c.character:
        return "nature"
    if casting.level == 1 and boons.stat(scene, c, "relic", "casts") == name:
        return "relic"
    if casting.entry in boons.dijinn_spells(scene, c) and casting.level <= c.number("bond", 1):
        return "dijinn"
    copies = scene.campaign.facts.get(LAST) == {"name": name, "level": casting.level}
    return "mimic" if copies and boons.granting(scene, c, "mimic") else ""


def permit(play: Play, casting: Casting) -> None:
    """Object to the first rule that the casting breaks."""
    c, flags, through = casting.caster, boons.flags(play, casting.caster), source(play, casting)
    if "no-spells" in flags:
        play.against_rules(f"{c.name} can cast no spells: {flags['no-spells']}.")
    elif not through and casting.entry in boons.dijinn_spells(play, c):
        play.against_rules(f"{c.name}'s bond reaches only level {c.number('bond', 1)}.")
    elif not through:
        play.against_rules(
            f"{c.name} has no {casting.spell.element or 'Non-Elemental'} Dijinn, or relic, for {casting.entry.name}."
        )
    elif through == "dijinn" and "no-dijinn" in flags:
        play.against_rules(f"No Dijinn will help {c.name}: {flags['no-dijinn']}.")
    elif casting.level > 1 and "level-1-spells" in flags:
        play.against_rules(f"A {flags['level-1-spells']} casts only at level 1.")


def castable(scene: Scene, c: Combatant) -> list[Casting]:
    """All that they can cast within the rules."""
    if not c.character or not ("dijinn" in c.sheet or "relic" in c.sheet or LAST in scene.campaign.facts):
        return []
    every = (Casting(c, entry, level) for entry in scene.own("spell") for level in entry.read(Spell).levels)
    last = scene.campaign.facts.get(LAST, {}).get("name")
    likely = {*(entry.name for entry in boons.dijinn_spells(scene, c)), boons.stat(scene, c, "relic", "casts"), last}
    return [each for each in every if each.entry.name in likely and not each.spell.static and source(scene, each)]
