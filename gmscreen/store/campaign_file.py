"""One campaign's file: its state, its log, and the way back and forth through its steps."""

import os
import re
import sqlite3
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing, suppress
from functools import partial
from pathlib import Path
from threading import Lock
from typing import Any, TypeVar

import msgspec

from gmscreen.game import names
from gmscreen.game.entries import Entry
from gmscreen.game.sessions.chronicle import Stamp
from gmscreen.game.state import Campaign
from gmscreen.long_work import checkpoint
from gmscreen.refusal import Refused
from gmscreen.store import database, history, parts, session_table
from gmscreen.store.database import FileTrouble, Format, connect, made, plainly, raw, reading_contents, writing
from gmscreen.store.history import SWAP, Branch
from gmscreen.store.page_table import PageTable, read_pages
from gmscreen.store.pictures import Pictures
from gmscreen.store.steps import Record, Step


def _from_format_1(db: sqlite3.Connection) -> None:
    if db.execute("SELECT 1 FROM parts LIMIT 1").fetchone():
        from gmscreen.store import format_1

        format_1.upgrade(db)


FORMAT = Format("campaign", 0x474D5343, 2, {2: _from_format_1}, shrinks=True)
SUFFIX = ".gmscreen"
_READ_AT_ONCE = 200
_FIRST_SHOWN = 60
_NO_STAMP = Stamp()
T = TypeVar("T")
_RECORD = msgspec.json.Decoder(Record)
_ENTRY = msgspec.json.Decoder(Entry)


class CampaignFile:
    def __init__(self, path: Path, before_upgrade: Callable[[], None] = lambda: None) -> None:
        with plainly("open", path):
            if not path.exists():
                raise FileTrouble("open", path, "there is no campaign there")
        self.path = path.absolute()
        self._db = connect(path, FORMAT, create=False, before_upgrade=before_upgrade)
        self.pages = PageTable(self._db, self.path)
        self.pictures = Pictures(self._db, self.path)
        self.sessions = session_table.SessionTable(self._db, self.path)
        self._version = -1
        self._digests: set[str] = set()
        """Of entries that the file is known to hold."""
        self._copying, self._closed = Lock(), False
        try:
            # What a window reads as it opens. Damage there must be found now, while a backup can still be offered.
            with reading_contents(self.path):
                _check_tables(self._db)
                self.id = _id(self._db)
            self.recent(_FIRST_SHOWN)
            self.label(forward=False)
            self.sessions.all()
            self._next_id = self.first_free_id()
        except FileTrouble:
            self.close()
            raise

    @classmethod
    def create(cls, path: Path, campaign: Campaign) -> "CampaignFile":
        with plainly("create", path), made(path, FORMAT) as db:
            first = parts.difference(parts.BLANK, campaign)[1]
            history.write(db, first)
        return cls(path)

    def close(self) -> None:
        self._closed = True
        with self._copying:
            self._db.close()

    def take_new_id(self) -> None:
        """Become a campaign of its own, with backups of its own."""
        new_id = os.urandom(8).hex()
        with plainly("save", self.path), writing(self._db):
            self._db.execute("UPDATE about SET value = ? WHERE key = 'id'", (new_id,))
        self.id = new_id

    def rename(self, name: str) -> None:
        """Outside the steps, as for a copy that nobody has open yet."""
        with plainly("save", self.path), writing(self._db):
            history.write(self._db, {"name": _json(name)})

    def load(self) -> Campaign:
        with plainly("read", self.path), database.reading(self._db):
            stored = dict(self._db.execute("SELECT key, value FROM parts").fetchall())
            self._version = self._data_version()
        with reading_contents(self.path):
            return parts.patched(parts.BLANK, stored)

    def changed_elsewhere(self) -> bool:
        """Whether another program has written to the file since it was loaded."""
        with plainly("read", self.path):
            return self._data_version() != self._version

    def _data_version(self) -> int:
        return int(self._db.execute("PRAGMA data_version").fetchone()[0])

    def commit(
        self,
        old: Campaign,
        new: Campaign,
        label: str,
        record: Record,
        entries: Iterable[Entry] = (),
        stamp: Stamp = _NO_STAMP,
    ) -> Step:
        """Store a line's log, what it changed and the catalogue entries that it read, at once."""
        unseen = {entry.digest: entry for entry in entries if entry.digest not in self._digests}
        before, after = parts.difference(old, new)
        # A correction is a step even where it ends in the same state, since undo must bring the old log back.
        is_step = bool(after) or record.since is not None or stamp.bound in ("start", "end")
        # A state that couldn't be read back must never reach the file.
        parts.patched(parts.BLANK, after)
        with plainly("save", self.path), writing(self._db):
            self._check_alone()
            if is_step:
                history.set_aside(self._db)
                history.write(self._db, after)
            if "next_id" in after:
                self._db.execute("UPDATE about SET value = max(value, ?) WHERE key = 'next id'", (new.next_id,))
            for digest, entry in unseen.items():
                self._db.execute("INSERT OR IGNORE INTO entries VALUES (?, ?)", (digest, _json(entry)))
            added = self._db.execute(
                "INSERT INTO steps (label, record, swap, at, session, bound, happened) VALUES (?, ?, ?, ?, ?, ?, ?)",
                (label, _json(record), _json(before) if is_step else None, *session_table.columns(stamp)),
            )
        self._digests.update(unseen)
        self._next_id = max(self._next_id, new.next_id)
        return Step(added.lastrowid or 0, label, record, added.lastrowid or 0)

    def travel(self, campaign: Campaign, forward: bool) -> tuple[Campaign, Step] | None:
        """Undo the last step, or redo the first undone one."""
        with plainly("save", self.path), writing(self._db):
            self._check_alone()
            if not (step_id := history.edge(self._db, forward)):
                return None
            label, record = self._db.execute("SELECT label, record FROM steps WHERE id = ?", (step_id,)).fetchone()
            step = Step(step_id, label, _RECORD.decode(record), step_id)
            return history.cross(self._db, campaign, step_id, forward), step

    def label(self, forward: bool) -> str:
        """What redo, or undo, would do."""
        with plainly("read", self.path):
            step_id = history.edge(self._db, forward)
            row = self._db.execute("SELECT label FROM steps WHERE id = ?", (step_id,)).fetchone()
        return row[0] if row else ""

    def last_step(self) -> int:
        """The id of the one that undo would take; zero if there is none."""
        with plainly("read", self.path):
            return history.edge(self._db, forward=False)

    def branches(self) -> list[Branch]:
        with plainly("read", self.path):
            return history.branches(self._db)

    def go_to(self, campaign: Campaign, branch: Branch) -> Campaign:
        with plainly("save", self.path), writing(self._db):
            self._check_alone()
            return history.go_to(self._db, campaign, branch)

    def recent(self, count: int) -> list[Step]:
        """The end of the log as it now reads, oldest first."""
        return list(self.backwards(count))[::-1]

    def backwards(self, count: int = sys.maxsize) -> Iterator[Step]:
        """The log as it now reads, newest first. It is long work, and holds only a few steps at a time."""
        sql = "SELECT id, label, record FROM steps WHERE NOT undone AND id < ? ORDER BY id DESC LIMIT ?"
        step_id = replayed_from = sys.maxsize
        with plainly("read", self.path):
            while rows := self._db.execute(sql, (step_id, min(count, _READ_AT_ONCE))).fetchall():
                count -= len(rows)
                for step_id, label, text in rows:
                    checkpoint()
                    record = _RECORD.decode(text)
                    steps = Step(step_id, label, record, step_id), *reversed(record.replayed)
                    yield from (step for step in steps if step.id < replayed_from)
                    replayed_from = replayed_from if record.since is None else min(replayed_from, record.since)

    def states_since(self, campaign: Campaign, step_id: int) -> tuple[Campaign, dict[int, Campaign]]:
        """The state just before an entry of the log, and the state just after it and each later one, by id."""
        after = {}
        with plainly("read", self.path):
            sql = "SELECT id, swap FROM steps WHERE undone = 0 AND id >= ? ORDER BY id DESC"
            for each, swap in self._db.execute(sql, (step_id,)).fetchall():
                after[each] = campaign
                campaign = parts.patched(campaign, SWAP.decode(swap)) if swap else campaign
        return campaign, after

    def first_free_id(self) -> int:
        with reading_contents(self.path):
            return int(self._db.execute("SELECT value FROM about WHERE key = 'next id'").fetchone()[0])

    def entry(self, digest: str) -> Entry:
        """A catalogue entry as a step read it."""
        with plainly("read", self.path):
            row = self._db.execute("SELECT entry FROM entries WHERE digest = ?", (digest,)).fetchone()
            return _ENTRY.decode(row[0] if row else "")

    def copy_into(self, draft: Path) -> None:
        """Copy all of it, even if the file has been removed while open. Another thread may, while play goes on."""
        with self._copying:
            database.copy_pages(self._db, draft, lambda: not self._closed)

    def is_whole(self) -> bool:
        with suppress(FileTrouble), reading_contents(self.path):
            database.check_pages(self._db, self.path)
            _read_all(self._db)
            return True
        return False

    def salvage(self, original: "CampaignFile") -> list[str]:
        """Fill a new file with what can still be read of another, and name what can't."""
        log, keys = original._readable(original._log_rows), original._readable(original._picture_keys)
        lost = 0
        with plainly("save", self.path), writing(self._db):
            about = (original.id, "id"), (original._next_id, "next id")
            self._db.executemany("UPDATE about SET value = ? WHERE key = ?", about)
            for table, rows in (log or {}).items():
                for row in rows:
                    self._db.execute(f"INSERT INTO {table} VALUES ({', '.join('?' for _ in row)})", row)
            for key in keys or ():
                if (image := original._readable(partial(original.pictures.read, key))) is not None:
                    self._db.execute("INSERT INTO pictures VALUES (?, ?)", (key, image))
                else:
                    lost += 1
        return [
            *(["the log", "undo and redo"] if log is None else []),
            *(["any pictures"] if keys is None else [names.counted(lost, "picture")] if lost else []),
        ]

    def _readable(self, read: Callable[[], T]) -> T | None:
        with suppress(FileTrouble), reading_contents(self.path), database.waiting(self._db, patiently=False):
            return read()
        return None

    def _log_rows(self) -> dict[str, list[Any]]:
        _read_log(self._db)
        return {table: self._db.execute(f"SELECT * FROM {table}").fetchall() for table in ("steps", "entries")}

    def _picture_keys(self) -> list[str]:
        return [row[0] for row in self._db.execute("SELECT key FROM pictures")]

    def _check_alone(self) -> None:
        if self._data_version() != self._version:
            raise Refused(f"Another program has just changed {self.path}. Try that line again.")


def id_of(path: Path) -> str:
    """A campaign's id, without opening it. Empty if it has none yet, or that can't be read."""
    with suppress(FileTrouble), reading_contents(path), closing(raw(path, "mode=ro&immutable=1")) as db:
        return _id(db)
    return ""


def name_of(path: Path) -> str:
    """The name of a campaign in any format, without opening it."""
    with reading_contents(path), closing(raw(path, "mode=ro&immutable=1")) as db:
        FORMAT.version_of(db, path)
        return msgspec.json.decode(db.execute("SELECT value FROM parts WHERE key = 'name'").fetchone()[0], type=str)


def beginning_of(path: Path) -> list[Any]:
    """A campaign's game and first step, by which a file with no id is told from another of its name."""
    sql = "SELECT value, (SELECT label FROM steps ORDER BY id LIMIT 1) FROM parts WHERE key = 'rules'"
    with suppress(FileTrouble), plainly("read", path), closing(raw(path, "mode=ro&immutable=1")) as db:
        return db.execute(sql).fetchall()
    return []


def check(path: Path) -> None:
    """Refuse a copy unless all of it reads. One in an older format is left so, and a scratch copy is upgraded."""
    with reading_contents(path), closing(raw(path, "mode=ro&immutable=1")) as db:
        version = FORMAT.version_of(db, path)
        database.check_length(db, path)
        database.check_pages(db, path)
        if version == FORMAT.version:
            _read_all(db)
            return
        with closing(sqlite3.connect("")) as scratch:
            db.backup(scratch)
            database.upgrade(scratch, path, FORMAT)
            _read_all(scratch)


def _id(db: sqlite3.Connection) -> str:
    (text,) = db.execute("SELECT value FROM about WHERE key = 'id'").fetchone()
    # It becomes part of the names of files.
    if not re.fullmatch("[0-9a-f]{16}", text):
        raise ValueError(text)
    return str(text)


def _check_tables(db: sqlite3.Connection) -> None:
    """The tables and columns that nothing else reads at an opening."""
    db.execute("SELECT image, entry, branch, parent, happened FROM pictures, entries, steps LIMIT 0")


def _read_all(db: sqlite3.Connection) -> None:
    _check_tables(db)
    _id(db)
    int(db.execute("SELECT value FROM about WHERE key = 'next id'").fetchone()[0])
    parts.patched(parts.BLANK, dict(db.execute("SELECT key, value FROM parts")))
    read_pages(db)
    db.execute("SELECT key FROM pictures").fetchall()
    _read_log(db)


def _read_log(db: sqlite3.Connection) -> None:
    session_table.read_sessions(db)
    session_table.read_noted(db)
    digests = set()
    for digest, entry in db.execute("SELECT digest, entry FROM entries"):
        _ENTRY.decode(entry)
        digests.add(digest)
    for _, text, swap in db.execute("SELECT label, record, swap FROM steps"):
        if not all(map(digests.issuperset, _RECORD.decode(text).entries.values())):
            raise LookupError("an entry that a step read is missing")
        if swap is not None:
            parts.patched(parts.BLANK, SWAP.decode(swap))


def _json(value: object) -> str:
    return msgspec.json.encode(value).decode()
