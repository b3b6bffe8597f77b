"""The hint at a first start, and the page of keys and lines."""

from collections.abc import Iterable

from gmscreen import commands
from gmscreen.game.scene import Scene
from gmscreen.game.text import Line, Span, dim, spans, strong
from gmscreen.game.views import Block, Heading, Row, Text
from gmscreen.ui.frame.menus import ITEMS, UNDO_KEY, Menus


def _code(text: str) -> Span:
    return Span(text, "accent")


HINT: list[Line] = [
    spans(
        "A fight is under way. ",
        strong("Space"),
        " or ",
        strong("Next turn"),
        " passes the turn, and ",
        strong(UNDO_KEY),
        " takes back any step.",
    ),
    spans(
        "Type ",
        _code("j1 -3"),
        " to wound the first Jelly, or ",
        _code("mia poisoned 3"),
        ". Or click a row and use its buttons.",
    ),
    spans(
        "Each step is saved as you go. ",
        strong("F1"),
        " lists every line, ",
        Span("Explore", "link", ":layout explore"),
        " has the adventure, and ",
        Span("New campaign", "link", ":new"),
        " starts your own.",
    ),
]

_BAR_KEYS = (
    ("Space", "In an empty bar: starts the fight, or passes the turn"),
    ("Enter", "Does what the line beneath the bar says"),
    ("Escape", "Cancels a prompt or a form, clears the bar, then the selection"),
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
    own, common = set(scene.rules.verbs), set(commands.VERBS)
    groups = {
        "In every game": [verb for verb in verbs if verb in common],
        scene.rules.name: [verb for verb in verbs if verb in own],
        "The Dark Age tests": [verb for verb in verbs if verb not in own | common],
    }
    about = dim("   Who is tags or names, party, foes or all; left out, it is the selection.")
    blocks: list[Block] = [
        Heading("The command bar"),
        Text(spans(_code("[who] what [details] [ = dice]"), about)),
        *_key_rows(_BAR_KEYS),
    ]
    for title, group in groups.items():
        rows = (Row(spans(_code(verb.example)), spans(verb.summary), indent=21) for verb in group)
        blocks += [Heading(title), *rows] if group else []
    return [*blocks, Heading("Keys"), *_key_rows(keys)]


def _key_rows(keys: Iterable[tuple[str, str]]) -> list[Block]:
    return [Row(spans(strong(key)), spans(does.rstrip("…")), indent=21) for key, does in keys]
