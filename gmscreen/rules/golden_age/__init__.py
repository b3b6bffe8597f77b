"""Golden Age, by Ben Warren."""

from collections.abc import Sequence

from msgspec.structs import replace

from gmscreen.game import statuses
from gmscreen.game.play import Play
from gmscreen.game.rule_set import Harm, RuleSet
from gmscreen.game.scene import Scene
from gmscreen.game.state import Combatant
from gmscreen.game.views import Action, Block, Health, Tile
from gmscreen.rules.golden_age import (
    builder,
    checks,
    combat,
    fury,
    health,
    initiative,
    modifiers,
    rest,
    rounds,
    sheet,
    training,
    wounds,
)
from gmscreen.rules.golden_age.combat.blow import Blow, deliver
from gmscreen.rules.golden_age.gear import arms, items, spoils, trade
from gmscreen.rules.golden_age.magic import bonds, casting, helpers, skills, whirlpool
from gmscreen.rules.golden_age.presenters import fighting, party, stat_block

_WITH_VERBS = (
    combat, checks, fury, casting, whirlpool, skills, bonds, helpers,
    items, arms, trade, spoils, training, rest, builder,
)  # fmt: skip
_PLAINLY = combat.attack.Manner()


class GoldenAge(RuleSet):
    id = "golden-age"
    name = "Golden Age"
    character_fields = sheet.CHARACTER
    creature_fields = sheet.CREATURE
    settings = sheet.SETTINGS
    verbs = tuple(verb for module in _WITH_VERBS for verb in module.VERBS)
    harm_kinds = (*(element.lower() for element in sheet.ELEMENTS), "cursed", "spell", "blow", "direct")
    tracker = "Fury"
    rolls_each_round = True

    def health(self, scene: Scene, c: Combatant) -> Health:
        if c.character:
            return wounds.health(scene, c)
        plain = super().health(scene, c)
        return replace(plain, crossed=c.mark(wounds.CURSED)) if wounds.CURSED in c.marks else plain

    def harm(self, play: Play, c: Combatant, harm: Harm) -> None:
        """Typed damage is a blow, or with an element a spell, unless the GM says which. Wards act on both."""
        kinds, cursed = harm.kinds, wounds.CURSED in harm.kinds
        if harm.cause or "direct" in kinds:
            return health.wound(play, c, harm.amount, harm.cause, cursed)
        element = next((each for each in sheet.ELEMENTS if each.lower() in kinds), "")
        spell = "spell" in kinds or bool(element and "blow" not in kinds)
        if spell and harm.amount and (shell := statuses.flagged(play, c, "stops-spell")):
            play.decide(0)
            play.say(c, f"'s {shell.name} stops it.")
            return statuses.spend(play, c, shell)
        deliver(play, Blow(c, play.find(harm.source), harm.amount, not spell, spell, element, cursed))
        return None

    def heal(self, play: Play, c: Combatant, amount: int, cause: str = "") -> None:
        health.heal(play, c, amount, cause)

    def immunity(self, scene: Scene, c: Combatant, status: str) -> str:
        return modifiers.immunity(scene, c, status)

    def duration(self, scene: Scene, source: Combatant) -> int | None:
        return source.number("magic") or None

    goes_first = staticmethod(initiative.goes_first)
    sort_key = staticmethod(initiative.sort_key)
    initiative = staticmethod(initiative.roll)

    def joined(self, play: Play, c: Combatant) -> None:
        if c.character:
            health.corrected(play, c)
        elif c.card and "speed" not in c.sheet and c.id == next(o.id for o in play.everyone if o.card == c.card):
            play.working(f"With no Speed, their initiative is a bare d10. Give it once, as in “{c.tag} speed=6”.")

    def sheet_changed(self, play: Play, before: Combatant) -> None:
        health.corrected(play, before)

    turn_starts = staticmethod(rounds.turn_starts)
    turn_ends = staticmethod(rounds.turn_ends)
    round_ends = staticmethod(rounds.round_ends)
    fight_ends = staticmethod(rounds.fight_ends)
    day_starts = staticmethod(rounds.day_starts)

    tactics = (
        "Everyone attacks a random standing foe with what they hold, and defends as they best can. Wounds, statuses, "
        "abilities, gear and Fury count. Nobody casts, uses a skill, an item or a special attack, flees or helps a "
        "friend."
    )

    def fight_on(self, play: Play, c: Combatant, target: Combatant) -> None:
        combat.attack.exchange(play, Blow(target, c, physical=True), _PLAINLY)

    def subtitle(self, scene: Scene, c: Combatant) -> str:
        return stat_block.subtitle(scene, c)

    def tiles(self, scene: Scene, c: Combatant) -> list[Tile]:
        return stat_block.tiles(scene, c)

    def details(self, scene: Scene, c: Combatant) -> list[Block]:
        return stat_block.details(scene, c)

    def actions(self, scene: Scene, who: Sequence[Combatant]) -> list[Action]:
        return fighting.actions(scene, who)

    def meters(self, scene: Scene, c: Combatant) -> list[Block]:
        return fury.track(scene, c)

    def party(self, scene: Scene) -> list[Block]:
        return party.heading(scene)

    def sheet(self, scene: Scene, c: Combatant) -> list[Block]:
        return party.sheet(scene, c)

    def menu(self, scene: Scene) -> list[Action]:
        return party.actions(scene)


RULES = GoldenAge()
