"""Notices and buttons that several games give Now alike."""

from collections.abc import Callable, Sequence

from msgspec.structs import replace

from gmscreen.game import sheets
from gmscreen.game.moments import Notice
from gmscreen.game.names import listed
from gmscreen.game.scene import Scene
from gmscreen.game.state import Combatant
from gmscreen.game.text import Line, dim, joined, spans
from gmscreen.game.views import Action

Lacking = Callable[[Combatant], Sequence[str]]
"""The keys of the boxes that a fight needs, and that their sheet leaves empty."""
_MOST_NAMED = 4
_MOST_IN_MENU = 12
_MOST_WRITTEN = 40


def empty(c: Combatant, *keys: str) -> list[str]:
    return [key for key in keys if key not in c.sheet]


def _labels(scene: Scene, c: Combatant, keys: Sequence[str]) -> str:
    return listed([sheets.field_for(scene, c, key).label for key in keys])


def half_built(scene: Scene, lacking: Lacking) -> list[Notice]:
    """Between fights only: during one, a rule asks for the box that it needs."""
    return [
        Notice(
            f"half-built/{c.id}",
            f"{c.name} isn't finished",
            (spans(dim(f"Still empty: {_labels(scene, c, keys)}.")),),
            (Action(f"Finish {c.name}", f":build {c.tag}"), Action("Open the sheet", f":sheet {c.tag}")),
        )
        for c in (() if scene.campaign.round else scene.characters)
        if c.here and (keys := lacking(c))
    ]


def without_numbers(
    scene: Scene, lacking: Lacking, optional: Sequence[str] = (), zero: Sequence[str] = ()
) -> list[Notice]:
    """One form for each kind of creature that can't yet fight. Boxes in `zero` start at 0."""
    kinds: dict[tuple[str, str], list[Combatant]] = {}
    for c in scene.campaign.combatants.values():
        if not c.character and lacking(c) and scene.standing(c):
            kinds.setdefault((c.card, c.name.rstrip("0123456789").strip() or c.name), []).append(c)
    found = []
    for (_, name), (c, *kin) in kinds.items():
        keys = lacking(c)
        blanks = tuple(
            replace(sheets.as_input(scene, sheets.field_for(scene, c, key)), default="0" if key in zero else "")
            for key in (*keys, *empty(c, *optional))
        )
        tags = " ".join(each.tag for each in (c, *kin[:_MOST_WRITTEN]) if lacking(each) == keys)
        form = Action("Give the numbers…", f"{tags} sheet", blanks, title=f"{name}: what a fight needs")
        about = spans(
            dim(f"{_labels(scene, c, keys)}: give {'them' if len(keys) > 1 else 'it'} once for all its kind.")
        )
        found.append(Notice(f"numbers/{c.card}/{name}", f"{name} needs numbers", (about,), (form,)))
    return found


def victory(scene: Scene) -> Notice:
    hurt = [c for c in scene.characters if c.here and c.damage]
    each = joined([[c, ": ", scene.rules.condition(scene, c)] for c in hurt[:_MOST_NAMED]], " · ")
    more = f" · and {len(hurt) - _MOST_NAMED} more are hurt" if len(hurt) > _MOST_NAMED else ""
    told: Line = spans(each, more) if hurt else spans(dim("Nobody in the party is hurt."))
    ways = Action("End the fight", "end"), Action("End and share loot", "end\n:loot")
    return Notice("victory", "Every foe is down", (told,), ways)


def by_whom(scene: Scene, label: str, offer: Callable[[Sequence[Combatant]], Action]) -> list[Action]:
    """A menu of each character on their feet and of all of them together, for something that they might roll."""
    able = [c for c in scene.characters if scene.standing(c)]
    if not able:
        return []
    if len(able) == 1:
        only = offer(able)
        return [replace(only, label=f"{label}…" if only.inputs else label)]
    each = (replace(offer([c]), label=c.name) for c in able[:_MOST_IN_MENU])
    return [Action(label, menu=(*each, replace(offer(able), label="Everyone")))]
