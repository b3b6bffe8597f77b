"""What a spell's entry says, who may cast it, and with what dice."""

from dataclasses import dataclass
from typing import Literal

from msgspec import Struct

from gmscreen.dice.why import Why
from gmscreen.game import names
from gmscreen.game.details import Details, Word, is_number, read_number
from gmscreen.game.entries import Entry
from gmscreen.game.memory import Slot
from gmscreen.game.play import Play
from gmscreen.game.scene import Scene
from gmscreen.game.state import Combatant
from gmscreen.refusal import Refused
from gmscreen.rules.golden_age import health, modifiers
from gmscreen.rules.golden_age.magic import reserve
from gmscreen.rules.golden_age.pools import Pool, Terms


class LastSpell(Struct, frozen=True):
    name: str
    level: int


LAST: Slot[LastSpell | None] = Slot("last spell", LastSpell | None, None, "always")
"""The last that anyone cast, which is what Mimic copies."""
FED: Slot[int | None] = Slot("fallen fed", int | None, None, "round")
"""The round in which their Fallen has had its due."""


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

    @property
    def harms(self) -> bool:
        return bool(self.damage) or "halves" in self.flags

    @property
    def holds(self) -> bool:
        return "holds" in self.flags

    @property
    def most_targets(self) -> int | None:
        return 1 if self.target == "one" else len(self.jumps) or None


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
    if casting.level == 1 and modifiers.stat(scene, c, "relic", "casts") == name:
        return "relic"
    if casting.entry in modifiers.dijinn_spells(scene, c) and casting.level <= c.number("bond", 1):
        return "dijinn"
    copies = LAST.of(scene.campaign) == LastSpell(name, casting.level)
    return "mimic" if copies and modifiers.granting(scene, c, "mimic") else ""


def permit(play: Play, casting: Casting) -> None:
    """Object to the first rule that stands between the caster and this spell."""
    c, flags, through = casting.caster, modifiers.flags(play, casting.caster), source(play, casting)
    if not through and casting.entry in modifiers.dijinn_spells(play, c):
        play.against_rules(Why("bond-level", f"{c.name}'s bond reaches only level {c.number('bond', 1)}."))
    elif not through:
        element = casting.spell.element or "Non-Elemental"
        play.against_rules(Why("no-source", f"{c.name} has no {element} Dijinn, or relic, for {casting.entry.name}."))
    elif casting.level > 1 and "level-1-spells" in flags:
        play.against_rules(Why("level-1", f"A {flags['level-1-spells']} casts only at level 1."))
    else:
        needs_dijinn(play, casting)


def needs_dijinn(play: Play, casting: Casting) -> None:
    """Object if their Dijinn won't help. What also forbids all spells has been objected to already."""
    c, flags = casting.caster, modifiers.flags(play, casting.caster)
    if "no-dijinn" in flags and "no-spells" not in flags and source(play, casting) == "dijinn":
        play.against_rules(Why("no-dijinn", f"No Dijinn will help {c.name}: {flags['no-dijinn']}."))


def pool(play: Play, casting: Casting, terms: Terms) -> Pool:
    c = casting.caster
    dice = reserve.pool(play, c, terms, ("spell", "attack-spell") if casting.spell.hostile else ("spell",))
    if "path" in c.sheet and source(play, casting) == "dijinn":
        for strength, more in (("strong", 1), ("weak", -1)):
            if modifiers.stat(play, c, "dijinn", strength) == c.word("path"):
                dice.add(f"a {strength} bond (ruling)", more)
    return dice


def feed_fallen(play: Play, casting: Casting) -> None:
    """A Fallen takes 1 damage from its host in each round that it is called on."""
    c = play[casting.caster]
    fed = play.campaign.round and FED.of(c) == play.campaign.round
    if "fallen" in c.sheet and source(play, casting) == "dijinn" and not fed:
        play.store(c, FED, play.campaign.round)
        health.wound(play, c, 1, "their Fallen")


def castable(scene: Scene, c: Combatant) -> list[Casting]:
    """All that they can cast within the rules."""
    last = LAST.of(scene.campaign)
    if not c.character or not ("dijinn" in c.sheet or "relic" in c.sheet or last):
        return []
    every = (Casting(c, entry, level) for entry in scene.own("spell") for level in entry.read(Spell).levels)
    likely = {
        *(entry.name for entry in modifiers.dijinn_spells(scene, c)),
        modifiers.stat(scene, c, "relic", "casts"),
        last.name if last else "",
    }
    return [each for each in every if each.entry.name in likely and not each.spell.static and source(scene, each)]


def has_any(scene: Scene, c: Combatant) -> bool:
    """Whether they have any spell to cast, without working out which."""
    if "dijinn" in c.sheet or scene.card("spell", modifiers.stat(scene, c, "relic", "casts")):
        return True
    return bool(LAST.of(scene.campaign) and modifiers.granting(scene, c, "mimic"))
