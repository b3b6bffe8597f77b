"""The catalogue: one SQLite file of built-in entries, the GM's own, and their books."""

import sqlite3
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import closing, contextmanager
from functools import cached_property, lru_cache
from itertools import count, islice
from pathlib import Path
from threading import Event
from typing import TYPE_CHECKING, Any

import msgspec

from gmscreen.game import lists
from gmscreen.game.answers import Found
from gmscreen.game.card_names import CardNames
from gmscreen.game.entries import LIST, MADE_UP, MINE, Entry, entry_id
from gmscreen.game.names import fold
from gmscreen.game.passages import book_of
from gmscreen.long_work import checkpoint
from gmscreen.refusal import Refused
from gmscreen.store import built_in, shelf
from gmscreen.store.database import Format, check_length, check_pages, connect, plainly, raw, writing
from gmscreen.store.search import filtering, indexing
from gmscreen.store.shelf import Aside, Shelf

if TYPE_CHECKING:
    from gmscreen.store.search.asking import Asker


def _index_afresh(db: sqlite3.Connection) -> None:
    """Format 1 had no keywords, so a built-in entry that the GM has edited is given those of today's."""
    db.execute("DELETE FROM names")
    own = [(n, _ENTRY.decode(e)) for n, e in db.execute("SELECT number, entry FROM entries WHERE mine")]
    keywords = {entry.id: entry.keywords for entry in built_in.entries()} if own else {}
    for place, (number, entry) in enumerate(own):
        if entry.id in keywords:
            own[place] = number, (entry := msgspec.structs.replace(entry, keywords=keywords[entry.id]))
            db.execute("UPDATE entries SET entry = ? WHERE number = ?", (msgspec.json.encode(entry).decode(), number))
    indexing.index(db, own)


FORMAT = Format("catalogue", 0x474D5345, 2, {2: _index_afresh})
_FIRST_OWN = 100_000
_MOST_OF_A_KIND = 1000
_MOST_LINKED = 5000
_MOST_EDITS = 100
_LONG_EDIT = 10_000
"""In bytes: some 200 imported entries."""
_STRIDE = 50
_ENTRY = msgspec.json.Decoder(Entry)
_ENTRY_OR_NONE: msgspec.json.Decoder[Entry | None] = msgspec.json.Decoder(Entry | None)


class CatalogueFile:
    def __init__(self, path: Path, before_upgrade: Callable[[], None] = lambda: None) -> None:
        self.path = path
        self.edition = 0
        """Rises whenever the entries change."""
        with plainly("create", path):
            path.parent.mkdir(parents=True, exist_ok=True)
        self._db = connect(path, FORMAT, create=True, before_upgrade=before_upgrade)
        self._rows = lru_cache(maxsize=2048)(self._query)
        self._entry = lru_cache(maxsize=4096)(self._read)
        self._own_names = lru_cache(maxsize=16)(self._read_own_names)
        self.shelf = Shelf(self._query, self._changing)
        self.has_own = self._adding = False
        self._undone: list[tuple[str, dict[str, Entry | None]]] = []
        """What has been undone since the last change, with the entries as it had left them."""
        try:
            with plainly("update", path):
                self._refresh()
            self.reread()
        except Refused:
            # Windows won't set aside a file that is open.
            self.close()
            raise

    def close(self) -> None:
        self._db.close()

    def _refresh(self) -> None:
        """Replace the built-in entries if they have changed, and leave the GM's alone."""
        wanted = built_in.fingerprint()
        if self._db.execute("SELECT 1 FROM facts WHERE key = 'built-in' AND value = ?", (wanted,)).fetchone():
            return
        with writing(self._db):
            indexing.forget(self._db, [row[0] for row in self._db.execute("SELECT number FROM entries WHERE NOT mine")])
            self._db.execute("DELETE FROM entries WHERE NOT mine")
            edited = {row[0] for row in self._db.execute("SELECT id FROM entries")}
            entries = list(built_in.entries())
            _insert(self._db, (entry for entry in entries if entry.id not in edited))
            indexing.note_spellings(self._db, entries)
            self._db.execute("REPLACE INTO facts VALUES ('built-in', ?)", (wanted,))

    def reread(self) -> None:
        """Forget all that was read, since the entries have changed."""
        self._rows.cache_clear()
        self._entry.cache_clear()
        self._own_names.cache_clear()
        self.shelf.reread()
        vars(self).pop("_asker", None)
        self.has_own = bool(self._query("SELECT 1 FROM entries WHERE mine UNION ALL SELECT 1 FROM books LIMIT 1"))
        self._version = self._query("PRAGMA data_version")
        self.edition += 1

    @cached_property
    def _asker(self) -> "Asker":
        from gmscreen.store.search.asking import Asker

        return Asker(self._rows, self._entry, self.shelf.by_number)

    def catch_up(self) -> bool:
        """Notice an import made from a terminal, and say whether there was one."""
        if changed := not self._adding and self._version != self._query("PRAGMA data_version"):
            self._undone.clear()
            self.reread()
        return changed

    def change(self, label: str, put: Sequence[Entry] = (), remove: Sequence[str] = ()) -> None:
        """Store the GM's entries and delete others by id, as one transaction and one undo.

        An entry with a built-in one's id stands in its place until it is removed, and then the built-in one is back.
        """
        self._check_idle()
        with plainly("save", self.path), writing(self._db):
            wanted = {**dict.fromkeys(remove), **{entry.id: entry for entry in put}}
            _remember(self._db, label, _exchange(self._db, wanted))
        self._undone.clear()
        self.reread()

    def add(self, label: str, strides: Iterable[Sequence[Entry]], aside: Aside) -> None:
        """As `change`, for very many entries."""
        with self._changing(aside) as db:
            before: dict[str, Entry | None] = {}
            for entries in strides:
                before.update(_exchange(db, {entry.id: entry for entry in entries}))
            _remember(db, label, before)
        self._undone.clear()

    @contextmanager
    def _changing(self, aside: Aside) -> Iterator[sqlite3.Connection]:
        """A long transaction. The catalogue reads as it was until that ends."""
        self._check_idle()
        db, self._adding = connect(self.path, FORMAT, create=False), True
        try:
            with plainly("save", self.path):
                # Pages that spilled to the file early would lock its readers out.
                db.execute("PRAGMA cache_spill = OFF")
                db.execute("BEGIN IMMEDIATE")
                yield db
                _commit(db, aside)
        finally:
            db.close()
            self._adding = False
            self.reread()

    def _check_idle(self) -> None:
        if self._adding:
            raise Refused(
                "An import or its undoing is under way, or a book is being shelved. Let it finish, or cancel it."
            )

    def undo_label(self) -> str:
        return next((row[0] for row in self._query("SELECT label FROM edits ORDER BY id DESC LIMIT 1")), "")

    def is_long_to_undo(self) -> bool:
        sizes = self._query("SELECT length(before) FROM edits ORDER BY id DESC LIMIT 1")
        return any(size > _LONG_EDIT for (size,) in sizes)

    def undo(self, aside: Aside = lambda commit: commit()) -> str:
        """Take back the last change to the catalogue, and say what it was. As long work, it gives way as it goes."""
        with self._changing(aside) as db:
            if not (row := db.execute("SELECT id, label FROM edits ORDER BY id DESC LIMIT 1").fetchone()):
                raise Refused("There is no change to the catalogue to undo.")
            (before,) = db.execute("SELECT before FROM edits WHERE id = ?", (row[0],)).fetchone()
            checkpoint()
            stored = msgspec.json.decode(before, type=dict[str, msgspec.Raw])
            after = _exchange_slowly(db, ((key, _ENTRY_OR_NONE.decode(entry)) for key, entry in stored.items()))
            db.execute("DELETE FROM edits WHERE id = ?", (row[0],))
        self._undone.append((row[1], after))
        return str(row[1])

    def redo_label(self) -> str:
        return self._undone[-1][0] if self._undone else ""

    def is_long_to_redo(self) -> bool:
        return any(len(entries) > _STRIDE for _, entries in self._undone[-1:])

    def redo(self, aside: Aside = lambda commit: commit()) -> str:
        """Make again the change that was last undone, and say what it was."""
        if not self._undone:
            raise Refused("There is no change to the catalogue to redo.")
        label, after = self._undone[-1]
        with self._changing(aside) as db:
            _remember(db, label, _exchange_slowly(db, iter(after.items())))
        self._undone.pop()
        return label

    def present(self, ids: Iterable[str]) -> set[str]:
        """Those of these ids that are in the catalogue."""
        sql = "SELECT entries.id FROM json_each(?) CROSS JOIN entries ON entries.id = value"
        return {row[0] for row in self._query(sql, msgspec.json.encode(list(ids)).decode())}

    def own_among(self, ids: Iterable[str]) -> set[str]:
        """Those of these ids that are the GM's own entries."""
        sql = "SELECT entries.id FROM json_each(?) CROSS JOIN entries ON entries.id = value WHERE mine"
        return {row[0] for row in self._query(sql, msgspec.json.encode(list(ids)).decode())}

    def numbers_of(self, ids: Iterable[str], kind: str = "") -> list[int]:
        """Of those of these ids that are in the catalogue, in the same order."""
        sql = "SELECT number FROM json_each(?) CROSS JOIN entries ON entries.id = value WHERE ? IN ('', kind)"
        return [row[0] for row in self._query(sql, msgspec.json.encode(list(ids)).decode(), kind)]

    def names_in_game(self, kind: str, rules: str) -> list[tuple[str, str]]:
        """The id and the name of each of a game's entries of a kind."""
        return self._query("SELECT id, name FROM entries WHERE kind = ? AND rules = ?", kind, rules)

    def namesakes(self, entry: Entry) -> list[Entry]:
        """Those of its name, kind and game, itself among them, in the order that they were last saved."""
        found = map(self._entry, sorted(self._asker.filter.named(entry.name, (entry.kind,), whole=True)))
        return [each for each in found if each.rules == entry.rules and fold(each.name) == fold(entry.name)]

    def _query(self, sql: str, *values: object) -> list[Any]:
        with plainly("read", self.path):
            return self._db.execute(sql, values).fetchall()

    def _read(self, number: int) -> Entry:
        with plainly("read", self.path):
            entry = _ENTRY.decode(self._query("SELECT entry FROM entries WHERE number = ?", number)[0][0])
        return lists.filled(entry, self) if entry.kind == LIST else entry

    def _entries(self, sql: str, *values: object) -> list[Entry]:
        return [self._entry(row[0]) for row in self._rows(sql, *values)]

    def by_number(self, number: int) -> Entry:
        return self._entry(number)

    def by_id(self, entry_id: str) -> Entry | None:
        if book_of(entry_id):
            return self.shelf.by_id(entry_id)
        found = self._entries("SELECT number FROM entries WHERE id = ?", entry_id) if "/" in entry_id else []
        return found[0] if found else None

    def card(self, rules: str, kind: str, name: str) -> Entry | None:
        if built := self.by_id(entry_id(rules, kind, name)):
            return built
        sql = "SELECT number FROM entries INDEXED BY by_kind WHERE kind = ? AND name = ? AND mine"
        own = self._entries(f"{sql} ORDER BY rules != ?, rules LIMIT 1", kind, name, rules)
        return own[0] if own else None

    def of_kind(self, kind: str, rules: str) -> Sequence[Entry]:
        sql = "SELECT number FROM entries WHERE kind = ? AND rules = ? ORDER BY number LIMIT ?"
        return self._entries(sql, kind, rules, _MOST_OF_A_KIND)

    def own_with(self, kind: str, stat: str, beginning: str, limit: int) -> Sequence[Entry]:
        sql = "SELECT number FROM entries INDEXED BY by_kind WHERE kind = ? AND mine"
        sql += " AND instr(json_extract(CAST(entry AS TEXT), ?), ?) = 1 ORDER BY number LIMIT ?"
        return self._entries(sql, kind, f"$.stats.{stat}", beginning, limit)

    def names_of(self, kind: str, first: str = "") -> list[tuple[str, str]]:
        """The id and the name of every entry of a kind, with those of the game `first` first."""
        return self._rows(
            "SELECT id, name FROM entries WHERE kind = ? ORDER BY rules != ?, NOT mine, number", kind, first
        )

    def own_names(self, kind: str, game: str) -> CardNames:
        return self._own_names(kind, game)

    def _read_own_names(self, kind: str, game: str) -> CardNames:
        sql = "SELECT rules, id, name FROM entries INDEXED BY by_kind WHERE kind = ? AND mine LIMIT ?"
        rows = sorted(self._query(sql, kind, _MOST_LINKED), key=lambda row: (row[0] != game, row[0] != ""))
        return CardNames((row[1:] for row in rows), plurals=kind == "item")

    def kinds(self) -> list[str]:
        return [row[0] for row in self._rows("SELECT DISTINCT kind FROM entries ORDER BY kind")]

    def listing(
        self, kind: str = "", rules: str = "", mine: bool = False, first: str = "", second: str = ""
    ) -> list[int]:
        """The entries' numbers: the games `first` and `second`, then creatures, then by kind, in printed order."""
        where, values = filtering.scope([kind] if kind else [], rules, mine)
        # The stats that made-up people borrow are no part of a game's bestiary.
        where += " AND (mine OR kind != 'creature' OR name NOT LIKE ?)"
        values.append(f"{MADE_UP} %")
        order = "rules != ?, rules != ?, kind != 'creature', kind, number"
        sql = f"SELECT number FROM entries WHERE {where} ORDER BY {order}"
        return [row[0] for row in self._query(sql, *values, first, second or first)]

    def named(self, text: str, kinds: Sequence[str] = (), whole: bool = False) -> Sequence[Entry]:
        return [self._entry(number) for number in self._asker.filter.named(text, kinds, whole)]

    def begins_a_name(self, folded: str) -> bool:
        return self._asker.filter.begins_a_name(folded)

    def begun(self, text: str, first: str, limit: int, kinds: Sequence[str] = ()) -> Sequence[Entry]:
        return [self._entry(number) for number in self._asker.filter.begun(fold(text), first, limit, kinds)]

    def search(self, text: str, first: str = "", limit: int = 50, kind: str = "", rules: str = "") -> list[Entry]:
        return [self._entry(number) for number in self.find(text, first, limit, kind, rules)]

    def find(
        self, text: str, first: str = "", limit: int = 50, kind: str = "", rules: str = "", second: str = ""
    ) -> list[int]:
        return self._asker.filter.find(text, (first, second or first), limit, kind, rules)

    def ask(self, text: str, game: str, besides: Sequence[Entry] = ()) -> Found:
        return self._asker.ask(text, game, besides)


def check(path: Path) -> None:
    """Refuse a copy unless all that is the GM's in it reads."""
    with plainly("read", path), closing(raw(path, "mode=ro&immutable=1")) as db:
        has_shelf = FORMAT.version_of(db, path) > 1
        check_length(db, path)
        check_pages(db, path)
        if has_shelf:
            shelf.check(db)
        for *_, entry in db.execute("SELECT id, name, entry FROM entries WHERE mine"):
            _ENTRY.decode(entry)
        for _, before in db.execute("SELECT label, before FROM edits"):
            msgspec.json.decode(before, type=dict[str, Entry | None])


def _exchange(db: sqlite3.Connection, wanted: dict[str, Entry | None]) -> dict[str, Entry | None]:
    """Make the GM's entries of these ids as wanted, and return them as they were."""
    sql = "SELECT number, entries.id, mine, entry FROM json_each(?) CROSS JOIN entries ON entries.id = value"
    old = db.execute(sql, (msgspec.json.encode(list(wanted)).decode(),)).fetchall()
    indexing.forget(db, [row[0] for row in old])
    db.executemany("DELETE FROM entries WHERE number = ?", [(row[0],) for row in old])
    bared = {key for key, entry in wanted.items() if entry is None and not key.startswith(f"{MINE}/")}
    _insert(db, [*filter(None, wanted.values()), *(e for e in (built_in.entries() if bared else ()) if e.id in bared)])
    return dict.fromkeys(wanted) | {row[1]: _ENTRY.decode(row[3]) for row in old if row[2]}


def _exchange_slowly(db: sqlite3.Connection, wanted: Iterator[tuple[str, Entry | None]]) -> dict[str, Entry | None]:
    """The same, giving way as it goes."""
    were: dict[str, Entry | None] = {}
    while stride := dict(islice(wanted, _STRIDE)):
        checkpoint()
        were |= _exchange(db, stride)
    return were


def _insert(db: sqlite3.Connection, entries: Iterable[Entry]) -> None:
    last = "SELECT coalesce(max(number), ?) FROM entries WHERE number BETWEEN ? AND ?"
    low, high = ((start, start, end) for start, end in ((0, _FIRST_OWN - 1), (_FIRST_OWN, 2**62)))
    numbers = [count(db.execute(last, span).fetchone()[0] + 1) for span in (low, high)]
    numbered = [(next(numbers[entry.mine]), entry) for entry in entries]
    db.executemany(
        "INSERT INTO entries VALUES (?, ?, ?, ?, ?, ?, ?)",
        ((n, e.id, e.rules, e.kind, e.name, e.mine, msgspec.json.encode(e).decode()) for n, e in numbered),
    )
    indexing.index(db, numbered)


def _remember(db: sqlite3.Connection, label: str, before: dict[str, Entry | None]) -> None:
    added = db.execute("INSERT INTO edits (label, before) VALUES (?, ?)", (label, msgspec.json.encode(before)))
    db.execute("DELETE FROM edits WHERE id <= ?", ((added.lastrowid or 0) - _MOST_EDITS,))


def _commit(db: sqlite3.Connection, aside: Aside) -> None:
    """Once begun it is seen through, even if the wait for it is called off."""
    ended = Event()

    def commit() -> None:
        try:
            db.commit()
        finally:
            ended.set()

    try:
        aside(commit)
    finally:
        ended.wait()
