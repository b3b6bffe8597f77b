"""The gate for imports and exports, which the window and the terminal share."""

from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path

from gmscreen.exchange import converting, decoding, games, writing
from gmscreen.exchange.batches import PACK, UNREAD, Batch, shown
from gmscreen.exchange.creature_records.understanding import understood
from gmscreen.exchange.limits import TooBig, begin, check_count, paced, strides
from gmscreen.exchange.random_tables import evidence
from gmscreen.exchange.waiting import aside
from gmscreen.game.entries import Entry, as_own
from gmscreen.game.names import counted, fold, listed
from gmscreen.game.sessions import session_pages
from gmscreen.game.text import plain
from gmscreen.gate import import_tables
from gmscreen.gate.gate import Gate
from gmscreen.refusal import Refused
from gmscreen.store.catalogue import CatalogueFile

SAVING = "Saving"
"""The stage at which it is too late to cancel."""
GUESSED_ENCODING = "its encoding is guessed to be"
_STRIDE = 200
_PARAGRAPH = 300
_PLURALS = {"ability": "abilities", "status": "statuses", "dijinn": "dijinn"}


@dataclass
class Plan:
    """What an import would do."""

    found: list[list[Entry]] = field(default_factory=list)
    """For each batch, what it gives."""
    new: list[Entry] = field(default_factory=list)
    known: int = 0
    """How many are in the catalogue already, or stand twice in what is imported."""
    renewed: int = 0
    """How many of the new ones take the place of an earlier import of the same, which read less of it."""
    warnings: list[str] = field(default_factory=list)
    """All that is left out or guessed. What holds for several files is said once."""
    causes: dict[str, int] = field(default_factory=dict)
    """For a warning, the place of the first batch that it is about."""
    unread: set[str] = field(default_factory=set)
    """The warnings that name files from which nothing could be read."""
    label: str = ""
    """What the import is called, as a change to the catalogue."""

    @property
    def counts(self) -> dict[str, int]:
        return dict(Counter(entry.kind for entry in self.new))

    @property
    def summary(self) -> str:
        return in_words(self.new)

    @property
    def is_only_prose(self) -> bool:
        """Whether all that was found is tables with whole paragraphs for rows, as a book's text makes."""
        return all(any(len(row.text) > _PARAGRAPH for row in entry.rows) for each in self.found for entry in each)


def in_words(entries: Sequence[Entry]) -> str:
    counts = Counter(entry.kind for entry in entries)
    return listed([counted(n, kind, _PLURALS.get(kind, "")) for kind, n in counts.items()]) or "nothing"


def plan(catalogue: CatalogueFile, batches: Sequence[Batch]) -> Plan:
    made, seen, renewed_tables = Plan(), set[str](), set[str]()
    try:
        check_count(sum(len(batch.records) + len(batch.entries) for batch in batches if batch.wanted))
    except TooBig as why:
        raise Refused(f"Can't import that: {why}.") from why
    places_by_warning: dict[str, list[tuple[str, int]]] = defaultdict(list)
    is_one_file = len({batch.file for batch in batches}) == 1
    for (batch,) in strides(batches, "Checking", 1):
        converted = _converted(batch, is_one_file)
        made.found.append(converted.entries)
        for warning in converted.warnings:
            text = warning.removeprefix(f"{batch.file}: ")
            places_by_warning[text].append((batch.file if text != warning else "", len(made.found) - 1))
        for stride in strides(converted.entries, "Checking", _STRIDE):
            entries = [_beside(catalogue, entry, made) for entry in stride] if batch.kind == PACK else stride
            entries = entries if batch.kind == PACK else _without_twins(catalogue, entries)
            here = catalogue.own_among(entry.id for entry in entries) - seen
            renewed = [e for e in entries if e.id in here and e.kind == "creature" and _renews(catalogue, e, made)]
            tables = {
                e.id for e in entries if e.id in here and e.kind == "table" and import_tables.renews(catalogue, e)
            }
            renewed_tables |= tables
            seen |= here - {entry.id for entry in renewed} - tables
            made.renewed += len({entry.id for entry in renewed})
            for entry in entries:
                if entry.id not in seen:
                    seen.add(entry.id)
                    made.new.append(entry)
    for text, places in places_by_warning.items():
        made.causes[_said_once(text, [file for file, _ in places])] = places[0][1]
    made.causes |= evidence.left_out(batches)
    made.warnings[:0] = made.causes
    made.unread = {batch.why_not for batch in batches if batch.kind == UNREAD}
    sources = dict.fromkeys(batch.file or "the clipboard" for batch in batches if batch.wanted)
    made.label = " ".join(f"Import from {listed(list(sources), most=3)}".split())
    if made.renewed:
        told = f"{counted(made.renewed, 'creature')} that you imported before"
        made.warnings.append(f"{told} will be brought up to date, with actions, and not added twice.")
    if renewed_tables:
        told = f"{counted(len(renewed_tables), 'table')} that you imported before"
        made.warnings.append(f"{told} will be brought up to date, and not added twice.")
    made.warnings += import_tables.loose_links(catalogue, made.new)
    made.warnings += _namesakes(catalogue, made.new)
    made.known = sum(map(len, made.found)) - len(made.new)
    return made


def _namesakes(catalogue: CatalogueFile, new: Sequence[Entry]) -> list[str]:
    """A warning, if any come in beside another of the same name, kind and game."""
    here: dict[tuple[str, str], dict[str, str]] = {}
    for kind, rules in {(entry.kind, entry.rules) for entry in new}:
        here[kind, rules] = {fold(name): id_ for id_, name in paced(catalogue.names_in_game(kind, rules), "Checking")}
    alike = [e for e in paced(new, "Checking") if (names := here[e.kind, e.rules]) and fold(e.name) in names]
    replacing = catalogue.present(entry.id for entry in alike)
    if not (names_met := [shown(entry.name) for entry in alike if entry.id not in replacing]):
        return []
    if len(names_met) == 1:
        return [f"The catalogue already has a different {names_met[0]}. Both are kept."]
    which = listed(names_met, most=5)
    return [f"The catalogue already has different entries with {len(names_met):,} of the names: {which}. All are kept."]


def terminal_warnings(planned: Plan, batches: Sequence[Batch]) -> list[str]:
    """With the options that answer them, where the window has buttons."""

    def advised(warning: str) -> str:
        if warning in planned.causes and batches[planned.causes[warning]].is_asking:
            return (
                f"{warning} Say what they are with --kind, such as --kind {batches[planned.causes[warning]].likely[0]}."
            )
        return f"{warning.removesuffix('.')} with --encoding." if GUESSED_ENCODING in warning else warning

    return [advised(warning) for warning in planned.warnings]


def _said_once(text: str, sources: Sequence[str]) -> str:
    """A warning that came up once for each of these files' names, some of which may be the same or empty."""
    files = [file for file in dict.fromkeys(sources) if file]
    times = f" ({len(sources):,} times in all)" if len(sources) > max(1, len(files)) else ""
    where = f"In each of {listed(files, most=4)}: " if len(files) > 1 else "".join(f"{file}: " for file in files)
    return f"{where}{text}{times}"


def _converted(batch: Batch, is_one_file: bool) -> converting.Converted:
    if batch.kind == UNREAD:
        return converting.Converted([], [batch.why_not])
    try:
        converted = converting.convert(batch)
    except Refused as refusal:
        if is_one_file:
            raise
        return converting.Converted([], [str(refusal)])
    if batch.wanted and batch.is_encoding_guessed:
        guess = f"{GUESSED_ENCODING} {decoding.label_of(batch.encoding)}"
        converted.warnings.insert(0, f"{batch.file}: {guess}. If any letters look wrong, choose another.")
    return converted


def _without_twins(catalogue: CatalogueFile, entries: Sequence[Entry]) -> Sequence[Entry]:
    """A creature that is here as a generic one stays so, in a game that counts those as its own."""
    if entries[0].kind != "creature" or not games.shares_creatures(entries[0].rules):
        return entries
    generic = [games.as_generic(entry) for entry in entries]
    here = catalogue.own_among(entry.id for entry in generic)
    return [earlier if earlier.id in here else entry for entry, earlier in zip(entries, generic, strict=True)]


def _renews(catalogue: CatalogueFile, entry: Entry, made: Plan) -> bool:
    """Whether the one of its id was imported before actions were read, and hasn't been edited since."""
    here = catalogue.by_id(entry.id)
    if not here or here.actions or here == entry:
        return False
    if as_own(here).id == here.id:
        return True
    if entry.actions:
        made.warnings.append(f"{shown(entry.name)} has been edited since it was imported, and is left without actions.")
    return False


def _beside(catalogue: CatalogueFile, entry: Entry, made: Plan) -> Entry:
    """A pack never overwrites the GM's work: an entry that has since been changed here comes in beside it."""
    here = catalogue.by_id(entry.id)
    if not here or not here.mine or here == entry:
        return entry
    if entry.kind == "creature" and understood(entry) == here:
        return here
    if entry.kind == "creature" and as_own(here).id == here.id and understood(here) == entry:
        return entry
    made.warnings.append(f"{shown(entry.name)} differs from the one in your catalogue, which is left as it is.")
    return as_own(entry)


def carry_out(catalogue: CatalogueFile, planned: Plan) -> None:
    """One transaction and one undo. Cancelled at any point before the last, it leaves nothing."""
    if planned.new:
        catalogue.add(planned.label, strides(planned.new, "Adding", 50), _saving)


def _saving(commit: Callable[[], None]) -> None:
    begin(SAVING)
    aside(commit)


def own_entries(catalogue: CatalogueFile) -> list[Entry]:
    edition, entries = catalogue.edition, list[Entry]()
    for number in paced(sorted(catalogue.listing(mine=True)), "Reading"):
        if catalogue.edition != edition:
            raise Refused("The catalogue was changed while it was being read. Export it again.")
        entries.append(catalogue.by_number(number))
    return entries


def export(catalogue: CatalogueFile, path: Path) -> str:
    """Write the GM's own entries, and say so."""
    writing.check_format(path)
    writing.export(entries := own_entries(catalogue), path)
    return f"Exported {in_words(entries)} to {path}."


def export_log(gate: Gate, path: Path) -> str:
    """Long work. Only each step's words are kept, which the collector needn't go through again and again."""
    heading = partial(session_pages.heading_of_step, gate.scene.binder)
    steps = [(heading(s.id), s.record.turn[0], tuple(map(plain, s.record.log))) for s in gate.file.backwards()]
    writing.export_log(gate.campaign.name, reversed(steps), path)
    return f"Exported the log to {path}."
