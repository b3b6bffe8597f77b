"""Rolling on tables, and following what their rows lead to."""

import re
from dataclasses import dataclass, field

from gmscreen.dice.notation import dice, dice_in
from gmscreen.game import names
from gmscreen.game.details import read_number
from gmscreen.game.entries import Entry, TableRow
from gmscreen.game.play import Play
from gmscreen.game.text import Line, Part, Span, dim, plain, signed, spans, strong
from gmscreen.refusal import Refused

MOST_ROLLS = 50
_MOST_RETRIES = 20
_COUNTS = {"once": 1, "again": 1, "twice": 2, "thrice": 3, "two": 2, "three": 3, "four": 4}
_TIMES = r"(?:\s+(?P<times>once|twice|thrice|again|(?:two|three|four|[2-9])(?=(?: more)? times))(?: more)?(?: times)?)"
# Wiki links, Foundry's links and Markdown's, and "roll twice on the Weather table" in plain words.
_LINK = re.compile(
    rf"(?:\broll{_TIMES}?(?:\s+(?:an? )?\d*d[\d%]+)?\s+on(?: the)?\s+)?"
    r"(?:\[\[(?P<wiki>[^]|#\[]{1,80})[^]\[]{0,80}\]\]|@\w+\[[^]\[]{0,200}\]\{(?P<foundry>[^{}]{1,80})\}"
    r"|\[(?P<markdown>[^]\[]{1,80})\]\([^()]{0,200}\))",
    re.IGNORECASE,
)
_IN_WORDS = re.compile(
    rf"\broll{_TIMES}?(?:\s+(?:an? )?\d*d[\d%]+)?(?:\s+on(?: the)?\s+(?P<name>[^.,;:()]{{1,80}}))?", re.IGNORECASE
)
_COUNTED = re.compile(r"\s+((?:[^\W\d][\w'’-]*\s?){1,4})")


def row_for(table: Entry, total: int) -> TableRow:
    """The row that a total lands on. Past either end gives the end row."""
    for row in table.rows:
        if row.low <= total and (row.high is None or total <= row.high):
            return row
    first, last = min(table.rows, key=lambda row: row.low), max(table.rows, key=lambda row: row.low)
    if first.low < total < last.low:
        raise Refused(f"{table.name} has no row for {total}.")
    return first if total < first.low else last


@dataclass
class Draw:
    """One roll on a table, with all that it led to."""

    play: Play
    rows: list[TableRow] = field(default_factory=list)
    texts: list[str] = field(default_factory=list)
    """The same rows, with their dice rolled."""
    total: int = 0

    def roll(
        self, table: Entry, modifier: int = 0, under: int | None = None, path: tuple[tuple[str, int], ...] = ()
    ) -> None:
        play, notation = self.play, table.stats["dice"]
        play.intend("Rolls ", strong(notation + (signed(modifier) if modifier else "")), f" on {table.name}")
        notation += _within(play, table, under)
        for _ in range(_MOST_RETRIES):
            rolled = play.roll(None, table.name, dice(notation))
            row = row_for(table, rolled.value + modifier)
            # "Roll twice" means two other results, so landing on it again is rolled over.
            if path[-1:] != ((table.id, row.low),) or len(table.rows) == 1:
                break
        play.decide(row.text)
        self.total = self.total if path else rolled.value + modifier
        if (table.id, row.low) in path:
            play.say(Span(f"{table.name} leads back to itself, so the rolling stops there.", "warn"))
            return
        text, onward = self._read(table, row.text)
        self.rows.append(row)
        self.texts.append(plain(text))
        total = (
            f" {signed(modifier)} = {rolled.value + modifier}"
            if modifier
            else f" {rolled.value}" * (len(rolled.faces) > 1)
        )
        name, label = Span(table.name, "strong", f"? {table.id}"), strong(f"{row.label}. ") if row.label else ""
        play.say(dim("↳ " * min(3, len(path))) if path else "", name, " ", rolled, total, ": ", label, text)
        for linked in onward:
            if len(self.rows) >= MOST_ROLLS:
                play.say(Span(f"The tables have led to {MOST_ROLLS} rolls, so the rolling stops there.", "warn"))
                return
            self.roll(linked, path=(*path, (table.id, row.low)))

    def _read(self, table: Entry, text: str) -> tuple[Line, list[Entry]]:
        """A row's text with its dice rolled, and the tables that it sends the GM on to."""
        parts: list[Part] = []
        onward: list[Entry] = []
        done = 0
        for start, end, said, linked, times in _links(self.play, table, text):
            if start >= done:
                parts += [
                    self._rolled(table, text[done:start]),
                    Span(said, "link", f"? {linked.id}") if linked else said,
                ]
                onward += [linked] * times if linked else []
                done = end
        return spans(parts, self._rolled(table, text[done:])), onward

    def _rolled(self, table: Entry, text: str) -> Line:
        parts: list[Part] = []
        done = 0
        for found in dice_in(text):
            # A die that is only mentioned, as in "the cleric's d12", has no count.
            named = _COUNTED.match(text, found.end())
            creature = named and _creature(self.play, named[1])
            if found.start() < done or not (found[0][0].isdigit() or creature or not found.start()):
                continue
            rolled = self.play.roll(None, f"{found[0]} in {table.name}", dice(found[0]))
            parts += [text[done : found.start()], strong(rolled.value)]
            done = found.end()
            if named and creature and rolled.value > 0:
                entry, said = creature
                parts += [" ", Span(said, "link", f"add {rolled.value} {names.quoted(entry.id)}")]
                done = named.start(1) + len(said)
            parts += [dim(f" ({found[0]})")] if text[done : done + 1] != "%" else []
        return spans(parts, text[done:])


def _within(play: Play, table: Entry, under: int | None) -> str:
    """Some tables' rows count the dice that are within a score, so there is no reading them without it."""
    if not (ability := table.stats.get("under")):
        return ""
    text = str(under) if under is not None else play.ask(f"{table.name}: what is the {ability} score?")
    if not text:
        raise Refused(f"{table.name} counts dice within a score. Give it, as in “table {table.name} under=12”.")
    return f"<={read_number(text, ability, 0, 100)}"


def _times(found: re.Match[str]) -> int:
    word = (found["times"] or "once").lower()
    return _COUNTS.get(word) or int(word)


def _links(play: Play, table: Entry, text: str) -> list[tuple[int, int, str, Entry | None, int]]:
    """Where each link starts and ends, how it reads, its table, and how often to roll there."""
    links = []
    for found in _LINK.finditer(text):
        kind = next(each for each in ("wiki", "foundry", "markdown") if found[each])
        lead = text[found.start() : found.start(kind)].partition("[")[0].partition("@")[0]
        links.append((found.start(), found.end(), lead + found[kind], _table(play, table, found[kind]), _times(found)))
    for found in _IN_WORDS.finditer(text):
        words = (found["name"] or "").split()
        if words[:1] == ["this"] or (found["times"] and not words):
            end = (
                found.start("name") + len("this table")
                if words[1:2] == ["table"]
                else found.end("times" if found["times"] else 0)
            )
            links.append((found.start(), end, text[found.start() : end], table, _times(found)))
        for length in range(min(len(words), 8), 0, -1):
            if linked := _table(play, table, name := " ".join(words[:length])):
                end = found.start("name") + len(name)
                links.append((found.start(), end, text[found.start() : end], linked, _times(found)))
                break
    return sorted(links, key=lambda link: (link[0], -link[1]))


def _table(play: Play, source: Entry, name: str) -> Entry | None:
    """The table of this whole name, from the same place as the one that links to it if there are several."""
    bare = re.sub(r"\s+table$", "", name.strip(), flags=re.IGNORECASE)
    found = names.best(name, ((e, e.names) for e in play.catalogue.named(bare, ("table",))), names.WHOLE)
    found = found or play.matches(bare, ("table",), names.WHOLE)
    return max(
        found,
        key=lambda e: (e.stats.get("source") == source.stats.get("source"), e.rules == source.rules),
        default=None,
    )


def _creature(play: Play, text: str) -> tuple[Entry, str] | None:
    """The creature that the opening words name outright, and those words."""
    words = text.split()
    for length in range(len(words), 0, -1):
        said = " ".join(words[:length])
        for name in names.singulars(said):
            if found := play.matches(name, ("creature",), names.WHOLE):
                return found[0], said
    return None
