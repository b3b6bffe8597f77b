"""The links in a table's row, marked or in plain words, and the tables that they mean."""

import re
from collections.abc import Callable, Iterator, Sequence
from itertools import islice
from typing import NamedTuple
from urllib.parse import unquote

from gmscreen.game import names
from gmscreen.game.entries import Entry
from gmscreen.game.names import fold
from gmscreen.game.scene import Scene
from gmscreen.game.table_columns import columns_of
from gmscreen.patterns import deferred

ANY_COLUMN = "|xy"
"""In place of a column, one that is chosen by a roll."""
_COUNTS = {"once": 1, "again": 1, "twice": 2, "thrice": 3, "two": 2, "three": 3, "four": 4}
_TIMES = r"(?:\s+(?P<times>once|twice|thrice|again|(?:two|three|four|[2-9])(?=(?: more)? times))(?: more)?(?: times)?)"
_ROLL = rf"\b(?:re-?)?roll{_TIMES}?(?:\s+(?:an? )?\d*d[\d%]+)?"
# Wiki links, with what Obsidian's dice roller puts before them; Foundry's links; and Markdown's.
_MARKED = (
    r"(?:(?P<roller>`?dice(?:-mod|[-+])?: ?(?:(?P<count>\d{0,2}d\d{1,2}(?: ?[-+] ?\d{1,2})?|\d{1,2})?d? ?))?"
    r"\[\[(?=[^]|])(?P<wiki>[^]|#^\[]{0,200})(?P<part>[#^][^]|\[]{0,120})?(?:\|(?P<alias>[^]\[]{0,120}))?\]\]"
    r"|@(?P<uuid>\w+\[[^]\[]{0,200})\](?:\{(?P<foundry>[^{}]{1,120})\}|(?<=\w{16}\]))"
    r"|\[(?P<markdown>[^]\[]{1,80})\]\((?P<address>[^()]{0,200})\))"
)
_LINK = deferred(rf"(?P<lead>{_ROLL}\s+on(?: the)?\s+)?{_MARKED}", re.IGNORECASE)
_OTHER_DOCUMENT = deferred(r"\b(?:Actor|Item|Scene|JournalEntry|Macro)[.\[]")
_ROLLER_OPTIONS = deferred(r"(?:\\?\|[^|`]{1,60})+`|(?:\\?\|[\w-]{1,60})*`?")
_INLINE_ROLL = deferred(r"\[\[/\w+ +([^]#\[]{1,80}?) *(?:#[^]\[]{0,80})?\]\](?:\{[^{}]{0,80}\})?")
_ROLLER_DICE = deferred(r"`?\bdice(?:-mod|[-+])?: ?(\d*d[\d%][-+*\dd]{0,30}+)(?!\s?\[)(?:\\?\|\w+)*`?")
# "Roll twice on the Weather table" in plain words, and any "and on Terrain" after it.
_IN_WORDS = deferred(rf"{_ROLL}(?P<on>\s+on(?: the)?\s+)?", re.IGNORECASE)
_AND_ON = deferred(rf"(?:,? and|,? then|,)(?: then)?{_TIMES}?(?: on)?(?: the)?\s+", re.IGNORECASE)
_NAME_WORD = deferred(r"[^\s.,;:()]+|\)")
_MOST_NAME_WORDS = 14
_CAPITALISED = deferred(r"[A-Z][\w'’-]*(?::? [A-Z\d][\w'’-]*){0,7}")
_CALLED = deferred(r"(?:table:? )?[“\"']?(?=[A-Z])((?:[^.,;:()\[\]]|:(?= [A-Z])){1,60}?)[”\"']? (?i:table)\b")
_THIS = deferred(r"this(?: table| chart)?\b", re.IGNORECASE)
# "May roll twice" and "roll again if it is night" are for someone at the table to decide.
_ALLOWED = deferred(r"\b(?:may|can|not|never|to)\s+$", re.IGNORECASE)
_CONDITION = deferred(r",?\s+(?:if|unless|when|each|every|and (?:take|keep|use)|(?:tak|keep|us)ing)\b", re.IGNORECASE)


class Target(NamedTuple):
    """What a link says of where it leads."""

    name: str = ""
    note: str = ""
    heading: str = ""
    anchor: str = ""

    @property
    def words(self) -> str:
        return self.heading or self.name or self.anchor


class Link(NamedTuple):
    start: int
    end: int
    said: str
    table: Entry | None
    """None where there is no such table."""
    times: str = "1"
    """A number or dice."""
    column: str = ""
    missing: str = ""
    """What it calls the table, where there is none though one is surely meant."""


Finder = Callable[[Target], Sequence[Entry]]
"""The tables that a link may mean."""


def candidates(target: Target, named: Callable[[str], Sequence[Entry]]) -> Sequence[Entry]:
    """`named` gives the tables with a name or an alias in which a word begins with some text."""
    note = fold(target.note)

    def called(name: str) -> list[Entry]:
        bare = re.sub(r"\s+table$", "", name.strip(), flags=re.IGNORECASE)
        among = [(each, each.names) for each in named(bare)] if bare else []
        return names.best(name, among, names.WHOLE) or names.best(bare, among, names.WHOLE)

    def of_note(found: Sequence[Entry]) -> list[Entry]:
        return [each for each in found if note and _note_of(each) == note]

    if target.anchor:
        found = [e for e in named(target.anchor) if target.anchor.lower() in map(str.lower, anchors_of(e))]
        # A note may have been renamed, or pasted, so a block that only one table has is enough.
        if found := of_note(found) or (found if len(found) == 1 else [e for e in found if not _note_of(e)]):
            return found
        return [e for e in called(target.name) if not (of_note([e]) and anchors_of(e))]
    if not target.heading:
        return called(target.name)
    # An anchor is a heading without its punctuation.
    tight = fold(target.heading).replace(" ", "")
    first = fold(target.heading).partition(" ")[0][:3]
    found = called(target.heading) or [e for e in named(first) if tight in (fold(n).replace(" ", "") for n in e.names)]
    return of_note(found) or called(target.name) or found


def in_scene(scene: Scene) -> Finder:
    def find(target: Target) -> Sequence[Entry]:
        found = scene.resolve_entries(
            f"link {'#'.join(target).rstrip('#')}",
            lambda: candidates(target, lambda text: scene.catalogue.named(text, ("table",))),
        )
        is_bare = target.name and not (target.anchor or target.heading)
        return found or (scene.matches(target.name, ("table",), names.WHOLE) if is_bare else ())

    return find


def anchors_of(table: Entry) -> list[str]:
    """Its ids in Obsidian or Foundry. Each is kept as an alias, such as `^sky (Hills)`."""
    return [alias[1:].partition(" ")[0] for alias in table.aliases if alias.startswith("^")]


def _note_of(table: Entry) -> str:
    return fold(str(table.stats.get("source", "")))


def _table(find: Finder, source: Entry, target: Target) -> Entry | None:
    """Of several, the one from the same place as the table that links to it."""
    if (target.heading or target.anchor) and not target.note:
        target = target._replace(note=str(source.stats.get("source", "")))
    return max(find(target), key=lambda e: (_note_of(e) == _note_of(source), e.rules == source.rules), default=None)


def without_roll_marks(text: str) -> str:
    """`[[/r 2d4]]` and `dice: 2d4` are `2d4`."""
    return _ROLLER_DICE.sub(r"\1", _INLINE_ROLL.sub(r"\1", text))


def marked(text: str) -> Iterator[tuple[int, int, str, str]]:
    """Where each marked link starts and ends, its words, and the name that it gives."""
    for found in re.finditer(_MARKED, text) if "[" in text else ():
        yield found.start(), found.end(), _shown(found), found["markdown"] or _target(found).words


def _target(link: re.Match[str]) -> Target:
    if link["uuid"]:
        return Target(link["foundry"] or "", anchor=re.split(r"[.\[]", link["uuid"])[-1])
    if link["markdown"]:
        path, _, part = unquote(link["address"]).partition("#")
        note, name = path.rpartition("/")[2].removesuffix(".md"), link["markdown"]
    else:
        note = name = link["wiki"].removesuffix(".md")
        note = note.rpartition("/")[2]
        part = (link["part"] or "").rpartition("#")[2]
    if part.startswith("^"):
        return Target(name, note, anchor=part[1:])
    return Target(name, note, part) if part else Target(name)


def _shown(link: re.Match[str]) -> str:
    return link["alias"] or link["foundry"] or link["markdown"] or _target(link).words


def links_in(text: str, source: Entry, find: Finder) -> list[Link]:
    """In order, with none inside another. They include marked links to what is no table."""
    found: list[Link] = []
    links = (*_marked_links(text, source, find), *_worded_links(text, source, find))
    for link in sorted(links, key=lambda link: (link.start, -link.end)):
        if not found or link.start >= found[-1].end:
            found.append(link)
    return found


def _times(found: re.Match[str]) -> str:
    word = (found["times"] or "once").lower()
    return str(_COUNTS.get(word, word))


def _marked_links(text: str, source: Entry, find: Finder) -> Iterator[Link]:
    for found in _LINK.finditer(text) if "[" in text else ():
        target, end = _target(found), found.end()
        is_other = _OTHER_DOCUMENT.search(found["uuid"] or "")
        table = None if is_other else _table(find, source, target)
        if not table and found["wiki"] and "/" in target.name:
            table = _table(find, source, target._replace(name=target.name.rpartition("/")[2]))
        if not table and (address := found["address"] or "").endswith(".md"):
            table = _table(find, source, Target(unquote(address).rpartition("/")[2].removesuffix(".md")))
        columns = columns_of(table) if table else ()
        column = next((each for each in columns if fold(each) == fold(target.heading)), "")
        if found["roller"]:
            column, end = _roller_column(text, end, columns)
        is_unworded = not (found["alias"] or found["foundry"] or found["markdown"])
        shown = table.name if table and is_unworded and (target.anchor or target.heading) else _shown(found)
        shown = f"{found['count']} × {shown}" if found["count"] else shown
        is_sure = found["lead"] or found["roller"] or text[end : end + 6].lower() == " table"
        is_sure = is_sure or (found["wiki"] or "").lower().endswith(" table")
        is_sure = is_sure or (re.search(r"(?i)table", found["uuid"]) if found["uuid"] else target.anchor)
        missing = (
            (found["foundry"] or found["markdown"] or _in_full(target)) if is_sure and not (table or is_other) else ""
        )
        times = (found["count"] or "").replace(" ", "") or _times(found)
        yield Link(found.start(), end, (found["lead"] or "") + shown, table, times, column, missing)


def _in_full(target: Target) -> str:
    """Foundry's ids mean nothing to anyone."""
    if target.anchor and not (target.name and re.fullmatch(r"[A-Za-z0-9]{16}", target.anchor)):
        return f"{target.name}^{target.anchor}"
    return target.words.removesuffix(" table")


def _roller_column(text: str, end: int, columns: Sequence[str]) -> tuple[str, int]:
    """The column that follows a dice roller's link, and where the link ends with that and any other options."""
    column = ""
    if bar := re.compile(r"\\?\| ?").match(text, end):
        rest = text[bar.end() :].lower()
        column = max(
            (each for each in columns if re.match(rf"{re.escape(each.lower())}(?!\w)", rest)), key=len, default=""
        )
        end = bar.end() + len(column) if column else end
        column = column or (ANY_COLUMN if columns and re.match(r"xy\b", rest) else "")
    options = _ROLLER_OPTIONS.match(text, end)
    return column, options.end() if options else end


def _worded_links(text: str, source: Entry, find: Finder) -> Iterator[Link]:
    unknown: list[Link] = []
    has_a_table = False
    for found in _IN_WORDS.finditer(text):
        this = _THIS.match(text, found.end()) if found["on"] else None
        if this or (found["times"] and not found["on"]):
            end = (this or found).end()
            if not _ALLOWED.search(text[: found.start()][-12:]) and not _CONDITION.match(text, end):
                yield Link(found.start(), end, text[found.start() : end], source, _times(found))
        lead, start = found if found["on"] and not this else None, found.start()
        while lead and (named := _opening_table(text[lead.end() :], source, find)):
            end, has_a_table = lead.end() + len(named[1]), True
            yield Link(start, end, text[start:end], named[0], _times(lead))
            lead = _AND_ON.match(text, end)
            start = lead.end() if lead else end
        if lead is found and (called := _CALLED.match(text, found.end())):
            yield Link(start, called.end(), text[start : called.end()], None, missing=called[1])
        elif lead is found and (called := _CAPITALISED.match(text, found.end())):
            unknown.append(Link(start, called.end(), text[start : called.end()], None, missing=called[0]))
    # "Roll on Strength" may mean no table, but among rolls on tables it does.
    yield from unknown if has_a_table else ()


def _opening_table(text: str, source: Entry, find: Finder) -> tuple[Entry, str] | None:
    """The table that the opening words name outright, and those words."""
    ends = [word.end() for word in islice(_NAME_WORD.finditer(text), _MOST_NAME_WORDS)] if text[:1] not in "[@`" else []
    for said in (text[:end] for end in reversed(ends)):
        linked = _table(find, source, Target(said))
        # "Weather, Terrain" is two tables, unless one has that comma in its name.
        if linked and (not _stops(said) or _stops(said) in map(_stops, linked.names)):
            return linked, said
    return None


def _stops(name: str) -> list[str]:
    return re.findall(r"[.,;()]", name)


def link_to(table_id: str, name: str, has_namesake: bool) -> str:
    """What to write in a row so that it leads to a table."""
    words = " ".join(re.sub(r"[][|#^]", " ", name).split())
    return f"[[{table_id}|{words[:120]}]]" if has_namesake or fold(words) != fold(name) else f"[[{words}]]"


def missing_from(table: Entry, find: Finder) -> list[str]:
    """What its rows call each table that they link to and that isn't there."""
    texts = (row.text for row in table.rows if "[" in row.text or "able" in row.text)
    links = (link for text in texts for link in links_in(without_roll_marks(text), table, find))
    return list(dict.fromkeys(link.missing for link in links if link.missing))
