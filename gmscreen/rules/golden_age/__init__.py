"""Golden Age, by Ben Warren."""

from msgspec.structs import replace

from gmscreen.dice.notation import plus
from gmscreen.dice.rolls import Roll
from gmscreen.game import sheets
from gmscreen.game.play import Play
from gmscreen.game.rule_set import Harm, RuleSet
from gmscreen.game.scene import Scene
from gmscreen.game.state import Combatant
from gmscreen.game.views import Block, Health, Tile
from gmscreen.rules.golden_age import boons, checks, fury, health, page, pools, sheet, wounds


class GoldenAge(RuleSet):
    id = "golden-age"
    name = "Golden Age"
    character_fields = sheet.CHARACTER
    creature_fields = sheet.CREATURE
    settings = sheet.SETTINGS
    verbs = (*checks.VERBS, *fury.VERBS)
    harm_kinds = ("cursed", *(element.lower() for element in sheet.ELEMENTS))
    tracker = "Fury"
    rolls_each_round = True

    def health(self, scene: Scene, c: Combatant) -> Health:
        if c.character:
            return wounds.health(scene, c)
        plain = super().health(scene, c)
        return replace(plain, crossed=c.mark(wounds.CURSED)) if c.marks else plain

    def harm(self, play: Play, c: Combatant, harm: Harm) -> int:
        return health.wound(play, c, harm)

    def heal(self, play: Play, c: Combatant, amount: int, cause: str = "") -> None:
        health.heal(play, c, amount, cause)

    def immunity(self, scene: Scene, c: Combatant, status: str) -> str:
        return boons.immunity(scene, c, status)

    def initiative(self, play: Play, c: Combatant) -> Roll[int]:
        gems = sum(gem.read(boons.Boon).initiative for gem in boons.worn(play, c, "gems", "item"))
        return plus("1d10", _quickness(play, c) + gems)

    def standing(self, scene: Scene, c: Combatant) -> tuple[float, ...]:
        if c.initiative is None:
            return (True,)
        # Ties are a ruling: the higher stat, then the players.
        return False, -c.initiative, -_quickness(scene, c), not c.character

    def joined(self, play: Play, c: Combatant) -> None:
        first_of_kind = c.card and c.id == next(other.id for other in play.everyone if other.card == c.card)
        if first_of_kind and "speed" not in c.sheet:
            play.working(f"With no Speed, their initiative is a bare d10. Give it once, as in “{c.tag} speed=6”.")

    def sheet_changed(self, play: Play, before: Combatant) -> None:
        health.corrected(play, before)

    def subtitle(self, scene: Scene, c: Combatant) -> str:
        return page.subtitle(scene, c)

    def tiles(self, scene: Scene, c: Combatant) -> list[Tile]:
        return page.tiles(scene, c)

    def details(self, scene: Scene, c: Combatant) -> list[Block]:
        return fury.effects(scene, c)

    def meters(self, scene: Scene, c: Combatant) -> list[Block]:
        return fury.track(scene, c)


def _quickness(scene: Scene, c: Combatant) -> int:
    return pools.points(scene, c, "mental") if c.character else c.number("speed")


RULES = GoldenAge()
