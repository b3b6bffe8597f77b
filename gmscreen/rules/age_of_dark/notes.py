"""What was just rolled, kept among a combatant's marks until the round ends or the clock moves."""

from typing import TypeVar

import msgspec
from msgspec import Struct

from gmscreen.game.play import Play
from gmscreen.game.scene import Scene
from gmscreen.game.state import Combatant

S = TypeVar("S", bound=Struct)


def note(play: Play, c: Combatant, name: str, record: Struct | None) -> None:
    """Keep a record whose fields are all whole numbers, or with None drop it."""
    prefix = f"round:{name}:"
    marks = {key: value for key, value in play[c].marks.items() if not key.startswith(prefix)}
    if record is not None:
        fields = {**msgspec.structs.asdict(record), "at": play.campaign.clock}
        marks |= {prefix + key: int(value) for key, value in fields.items() if value}
    play.change(c, marks=marks)


def noted(scene: Scene, c: Combatant, name: str, shape: type[S]) -> S | None:
    c = scene[c]
    if c.marks.get(f"round:{name}:at") != scene.campaign.clock:
        return None
    return msgspec.convert({key: c.mark(f"round:{name}:{key}") for key in shape.__struct_fields__}, shape, strict=False)


def outdated(scene: Scene, c: Combatant, name: str) -> bool:
    return scene[c].marks.get(f"round:{name}:at", scene.campaign.clock) != scene.campaign.clock
