"""A row's text as it comes up: its dice rolled, its creatures a click away, and its links ready to follow."""

from gmscreen.dice.notation import dice
from gmscreen.dice.prose import Mention, dice_in
from gmscreen.dice.why import Why
from gmscreen.game import names, table_links
from gmscreen.game.entries import Entry
from gmscreen.game.play import Play
from gmscreen.game.table_links import Link
from gmscreen.game.text import Line, Part, Span, dim, spans, strong
from gmscreen.patterns import deferred

_NUMBER = deferred(r"(?<![\w.,+−–×-])[1-9][0-9]{0,2}(?= [^\W\d])")
_MODIFIES = deferred(r" (?:to|on|modifier|degrees)\b")
_COUNTED = deferred(r" ((?:[^\W\d][\w'’-]* ?){1,4})")


def read(play: Play, table: Entry, text: str, says_dice: bool) -> tuple[Line, list[Link]]:
    """The text, and its links to tables. Any other link is plain words: `[[/r 2d4]] [[Pirate]]s` is `2d4 Pirates`."""
    text = table_links.without_roll_marks(text)
    links = table_links.links_in(text, table, table_links.in_scene(play))
    parts: list[Part] = []
    words, done = "", 0
    for link in links:
        words, done = words + text[done : link.start], link.end
        if link.table or link.missing:
            said = Span(link.said, "link", f"? {link.table.id}") if link.table else Span(link.said)
            parts += [_rolled(play, table, words, says_dice), said]
            words = ""
        else:
            words += link.said
    line = spans(parts, _rolled(play, table, words + text[done:], says_dice))
    return line, [link for link in links if link.table or link.missing]


def _rolled(play: Play, table: Entry, text: str, says_dice: bool) -> Line:
    """Text with its dice rolled, in which a count of creatures is a link that adds them."""
    parts: list[Part] = []
    done = 0
    numbers = (Mention(*found.span(), found[0], found[0]) for found in _NUMBER.finditer(text))
    for start, end, said, notation in sorted((*dice_in(text), *numbers)):
        named = _COUNTED.match(text, end)
        creature = named and _creature(play, named[1])
        fixed = notation.isdigit()
        # A die that is only mentioned, as in "the cleric's d12", has no count.
        if start < done or not (creature or (not fixed and (said[0] not in "dD" or not start))):
            continue
        why = Why(f"in-row/{notation}", f"{said} in {table.name}")
        count = int(notation) if fixed else play.roll(None, why, dice(notation)).value
        # There are never fewer than no goblins, though a modifier may be below zero.
        count = max(0, count) if creature or (named and not _MODIFIES.match(text, end)) else count
        parts += [text[done:start], strong(count)]
        done = end
        if named and creature and count > 0:
            entry, name = creature
            parts += [" ", Span(name, "link", f"add {count} {names.quoted(entry.id)}")]
            done = named.start(1) + len(name)
        parts += [] if fixed or not says_dice or text[done : done + 1] == "%" else [dim(f" ({said})")]
    return spans(parts, text[done:])


def _creature(play: Play, text: str) -> tuple[Entry, str] | None:
    """The creature that the opening words name outright, and those words."""
    words = text.split()
    for length in range(len(words), 0, -1):
        said = " ".join(words[:length])
        for name in names.singulars(said):
            if found := play.matches(name, ("creature",), names.WHOLE):
                return found[0], said
    return None
