"""The page of keys and lines."""

from collections.abc import Iterable

from gmscreen.commands import every_verb
from gmscreen.game.scene import Scene
from gmscreen.game.text import Span, dim, spans, strong
from gmscreen.game.views import Block, Heading, Row, Text
from gmscreen.ui.frame.menus import ITEMS, Menus
from gmscreen.ui.window_commands.table import LAYOUTS


def _code(text: str) -> Span:
    return Span(text, "accent")


_BY_MOUSE = (
    ("The box under the bar", "Is called Now. It holds the next thing to do, asks for dice, and says what happened"),
    ("Click a name", "Shows their stat block, with Attack, Damage, Heal and Status at the top"),
    ("Right-click a name", "In Initiative: all that can be done to them. Drag it to change the order"),
    ("Undo", "Takes back the last step. Fix, in the log, changes an earlier roll"),
    ("Fight, Explore, Prep", "Set out the panels for each. Drag a panel by its tab to move it"),
    ("Binder", "People, places, handouts and sessions. + New makes a page; drag one to file it, or right-click it"),
    ("Keep as a person", "On a stat block: gives them a page. + Add brings them back, with their wounds"),
)
_BAR_KEYS = (
    ("Space", "In an empty bar: starts the fight, or passes the turn"),
    ("Enter", "Does what Now says that the line will do"),
    ("Escape", "Cancels a prompt or a form, clears the bar, then leaves a sheet or a shop, or drops the selection"),
    ("Tab", "Completes the word being typed; again, the next way"),
    ("Up, Down", "Recall earlier lines, or move among what a search has found"),
)


def page(scene: Scene, menus: Menus) -> list[Block]:
    verbs = dict.fromkeys(scene.verbs.values())
    keys = [
        (key, ITEMS[line].label if line in ("undo", "redo") else action.text())
        for line, action in menus.items.items()
        if (key := menus.key_for(line)) and not action.text().startswith("Layout ")
    ]
    own, common = set(scene.rules.verbs), set(every_verb.VERBS)
    groups = {
        "In every game": [verb for verb in verbs if verb in common],
        scene.rules.name: [verb for verb in verbs if verb in own],
        "The Dark Age tests": [verb for verb in verbs if verb not in own | common],
    }
    about = dim("   Who is tags or names, party, foes or all; left out, it is the selection.")
    blocks: list[Block] = [
        Heading("With the mouse"),
        *_key_rows(_BY_MOUSE),
        Heading("The command bar"),
        Text(spans(_code("[who] what [details] [ = dice]"), about)),
        *_key_rows(_BAR_KEYS),
    ]
    for title, group in groups.items():
        rows = (Row(spans(_code(verb.example)), spans(verb.summary), indent=21) for verb in group)
        blocks += [Heading(title), *rows] if group else []
    of_window = (
        Row(spans(_code(line)), spans(each.label.rstrip("…")), indent=21)
        for line, each in ITEMS.items()
        if line[0] == ":" and each not in LAYOUTS and (not each.needs or each.needs in scene.verbs)
    )
    return [*blocks, Heading("Keys"), *_key_rows(keys), Heading("The window's own lines"), *of_window]


def _key_rows(keys: Iterable[tuple[str, str]]) -> list[Block]:
    return [Row(spans(strong(key)), spans(does.rstrip("…")), indent=21) for key, does in keys]
