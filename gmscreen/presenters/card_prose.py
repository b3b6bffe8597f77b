"""A card's prose: its links and dice, the names that lead its paragraphs, and its actions."""

import re
from collections.abc import Callable
from functools import lru_cache

from gmscreen.game import book_form, card_text, public, reading_cards
from gmscreen.game.actions import wording
from gmscreen.game.actions.model import CombatAction
from gmscreen.game.entries import Entry, is_to_read
from gmscreen.game.names import quoted
from gmscreen.game.scene import Scene
from gmscreen.game.tables import as_read
from gmscreen.game.text import Line, Span, dim, spans, strong, with_dice
from gmscreen.game.views import Block, Heading, Row, Text
from gmscreen.patterns import deferred
from gmscreen.presenters import card_links

SEEN = "What the players may see"
_WORD = r"[^\W\d_a-z][\w'’/-]*"
_NAME = deferred(
    rf"[*_]*({_WORD}(?: (?:[a-z]{{1,4}} ){{0,2}}{_WORD}){{0,4}}(?: \([^()]{{1,80}}\))?)[*_]*\.[*_]* (?=\S)"
)


def linked(scene: Scene, prose: str, style: str = "", under: str = "") -> Line:
    """Prose in which dice roll, and statuses, marked links and the names of cards open."""
    made: list[Span] = []
    for text, name in as_read(prose):
        if name:
            made.append(Span(text, "link", f"? {quoted(name)}"))
        else:
            made += with_cards(scene, text, under, lambda rest: _with_statuses(scene, rest, style))
    return tuple(made)


def with_cards(scene: Scene, prose: str, under: str = "", rest: Callable[[str], Line] = with_dice) -> Line:
    """Prose in which the names of the GM's cards open them. `under` is the label that it stands under."""
    made: list[Span] = []
    done = 0
    for link in card_links.links(scene, prose, under):
        made += [*rest(prose[done : link.start]), Span(prose[link.start : link.end], "link", f"? {link.id}")]
        done = link.end
    return (*made, *rest(prose[done:]))


@lru_cache(maxsize=4)
def _any_of(*names: str) -> re.Pattern[str]:
    return re.compile(rf"\b({'|'.join(map(re.escape, names))})\b")


def _with_statuses(scene: Scene, prose: str, style: str) -> Line:
    known = {entry.name: entry for entry in scene.catalogue.of_kind("status", scene.rules.id) if not is_to_read(entry)}
    made: list[Span] = []
    for span in with_dice(prose, style):
        pieces = _any_of(*known).split(span.text) if known and not span.line else []
        made += [
            Span(piece, "link", f"? {known[piece].id}") if index % 2 else Span(piece, style)
            for index, piece in enumerate(pieces)
            if piece
        ] or [span]
    return tuple(made)


def paragraphs(scene: Scene, prose: str, under: str = "") -> list[Block]:
    """One for each trait or the like, whose name is bold. A line with no name stays with the one before it."""
    found: list[tuple[str, list[str]]] = []
    for line in prose.splitlines():
        if name := _NAME.match(line):
            found.append((f"{name[1]}. ", [line[name.end() :]]))
        elif found:
            found[-1][1].append(line)
        else:
            found.append(("", [line]))
    return [
        Text(spans(strong(name) if name else "", linked(scene, "\n".join(lines), under=name or under)))
        for name, lines in found
    ]


def as_in_a_book(scene: Scene, entry: Entry) -> list[Block]:
    """An imported spell, item, condition or rule: its kind, its facts, and then its words."""
    line, facts = reading_cards.head(entry)
    indent = min(9.0, 1.5 + 0.55 * max((len(label) for label, _ in facts), default=0))
    blocks: list[Block] = [Text((Span(line, "em"),))] if line else []
    blocks += [Row(spans(strong(label)), with_dice(text), indent=indent) for label, text in facts]
    for title, text in (("", entry.text), *((section.title, section.text) for section in entry.sections)):
        blocks += [Heading(title)] if title else []
        blocks += [block for each in text.splitlines() for block in paragraphs(scene, each)]
    return [_without_links_to(entry, block) for block in blocks]


def imported_words(scene: Scene, entry: Entry) -> list[Block]:
    """Beneath a rule file's condition, which only sums itself up, the words of an imported one of its name."""
    if entry.kind != "status" or entry.text or not scene.catalogue.has_own:
        return []
    namesakes = scene.catalogue.named(entry.name, ("status",), whole=True)
    card = next((e for e in namesakes if is_to_read(e) and e.name == entry.name and e.rules in ("", entry.rules)), None)
    return [Heading("As you imported it"), *as_in_a_book(scene, card)] if card else []


def _without_links_to(entry: Entry, block: Block) -> Block:
    if not isinstance(block, Text):
        return block
    return Text(tuple(Span(span.text) if span.line == f"? {entry.id}" else span for span in block.line))


def about_a_creature(scene: Scene, entry: Entry) -> list[Block]:
    said = (("At the table", entry.text), (SEEN, public.looks(entry)))
    return [block for heading, text in said if text for block in (Heading(heading), Text(linked(scene, text)))]


def actions_of(scene: Scene, entry: Entry) -> list[Block]:
    """Each with its text, under the heading for when it is used."""
    blocks: list[Block] = []
    for timing, title in book_form.TITLES.items():
        if timed := [action for action in entry.actions if action.timing == timing]:
            uses = timed[0].uses if timing == "legendary" else None
            blocks.append(Heading(f"{title} ({uses.count} a round)" if uses and uses.per == "round" else title))
            blocks += [_action(scene, action) for action in timed]
    return blocks


def _action(scene: Scene, action: CombatAction) -> Text:
    text = linked(scene, card_text.action_text(action, scene.rules.action_rules), under=action.name)
    mark = dim(f" ({wording.TEXT_ONLY})") if action.is_text_only and action.text else ""
    return Text(spans(strong(f"{book_form.heading(action)}. "), text, mark))
