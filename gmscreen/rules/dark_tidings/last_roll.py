"""Each character's latest roll, kept so that a point of Epos can buy it again."""

import msgspec
from msgspec import Struct

from gmscreen.game.play import Play
from gmscreen.game.scene import Scene
from gmscreen.game.state import Combatant
from gmscreen.game.text import Line, Span, spans
from gmscreen.rules.dark_tidings.pools import Entrant
from gmscreen.rules.dark_tidings.rolls import Under


class LastRoll(Struct, frozen=True, omit_defaults=True):
    number: int
    """Which of their rolls it is, so that a link in the log can tell that it is out of date."""
    what: str
    size: int
    highest: int
    exploding: int
    successes: int
    need: int = 1
    challenge: str = ""
    attacker: int = 0
    defender: int = 0
    against: int = 0
    """In an attack, the other side's successes."""
    dealt: int = 0
    weapon: str = ""

    @property
    def roll(self) -> Under:
        return Under(self.size, self.highest, bool(self.exploding))


def keep(play: Play, entrant: Entrant, successes: int, **more: int | str) -> None:
    if (c := entrant.c) and c.character:
        roll = entrant.roll
        dice = {"size": roll.size, "highest": roll.highest, "exploding": int(roll.exploding)}
        facts: dict[str, int | str] = {"number": _next_number(play, c), "what": entrant.what, "successes": successes}
        play.remember(f"rolled/{c.id}", {**facts, **dice, **more})


def of(scene: Scene, c: Combatant) -> LastRoll | None:
    facts = scene.campaign.facts.get(f"rolled/{c.id}")
    return msgspec.convert(facts, LastRoll) if facts else None


def _next_number(scene: Scene, c: Combatant) -> int:
    return last.number + 1 if (last := of(scene, c)) else 1


def offer(scene: Scene, c: Combatant | None) -> Line:
    """A link to follow a roll that went badly, and that is about to be kept."""
    if not (c and scene[c].meters.get("epos")):
        return ()
    return spans(" ", Span("Re-roll for 1 Epos", "link", f"{c.tag} epos reroll number={_next_number(scene, c)}"))
