"""One campaign's file: its state, its log, and the way back and forth through its steps."""

import zlib
from collections.abc import Iterable
from pathlib import Path

import msgspec
from sqlite_utils import Database

from gmscreen.game.entries import Entry
from gmscreen.game.state import Campaign
from gmscreen.refusal import Refused
from gmscreen.store import parts
from gmscreen.store.database import FileTrouble, Format, connect, copy, made, plainly, writing
from gmscreen.store.steps import Record, Step


def _from_format_1(db: Database) -> None:
    if db.execute("SELECT 1 FROM parts LIMIT 1").fetchone():
        from gmscreen.store import format_1

        format_1.upgrade(db)


FORMAT = Format("campaign", 0x474D5343, 2, {2: _from_format_1})
SUFFIX = ".gmscreen"
_FIRST_SHOWN = 60


_RECORD = msgspec.json.Decoder(Record)
_ENTRY = msgspec.json.Decoder(Entry)
_SWAP = msgspec.json.Decoder(parts.Parts)


class CampaignFile:
    def __init__(self, path: Path) -> None:
        with plainly("open", path):
            if not path.exists():
                raise FileTrouble("open", path, "there is no campaign there")
        self.path = path.absolute()
        self._db = connect(path, FORMAT, create=False)
        self._version = -1
        self._digests: set[str] = set()
        """Of entries that the file is known to hold."""
        try:
            # What a window reads as it opens. Damage there must be found now, while a backup can still be offered.
            self.recent(_FIRST_SHOWN)
            self.label(forward=False)
        except FileTrouble:
            self.close()
            raise

    @classmethod
    def create(cls, path: Path, campaign: Campaign) -> "CampaignFile":
        with plainly("create", path), made(path, FORMAT) as db:
            first = parts.difference(parts.BLANK, campaign)[1]
            db.table("parts").insert_all({"key": key, "value": value} for key, value in first.items())
        return cls(path)

    def close(self) -> None:
        self._db.close()

    def load(self) -> Campaign:
        with plainly("read", self.path), self._db.atomic():
            stored = dict(self._db.execute("SELECT key, value FROM parts").fetchall())
            self._version = self._data_version()
        try:
            return parts.patched(parts.BLANK, stored)
        except (msgspec.DecodeError, KeyError, ValueError, TypeError) as error:
            raise FileTrouble("read", self.path, "it is damaged") from error

    def changed_elsewhere(self) -> bool:
        """Whether another program has written to the file since it was loaded."""
        with plainly("read", self.path):
            return self._data_version() != self._version

    def _data_version(self) -> int:
        return int(self._db.execute("PRAGMA data_version").fetchone()[0])

    def commit(self, old: Campaign, new: Campaign, label: str, record: Record, entries: Iterable[Entry] = ()) -> Step:
        """Store a line's log, what it changed and the catalogue entries that it read, at once."""
        unseen = {entry.digest: entry for entry in entries if entry.digest not in self._digests}
        before, after = parts.difference(old, new)
        # A correction is a step even where it ends in the same state, since undo must bring the old log back.
        is_step = bool(after) or record.since is not None
        # A state that couldn't be read back must never reach the file.
        parts.patched(parts.BLANK, after)
        with plainly("save", self.path), writing(self._db):
            self._check_alone()
            if is_step:
                self._db.execute("DELETE FROM steps WHERE swap IS NOT NULL AND undone = 1")
                self._write(after)
            if "next_id" in after:
                self._db.execute("UPDATE about SET value = max(value, ?) WHERE key = 'next id'", (new.next_id,))
            for digest, entry in unseen.items():
                self._db.execute("INSERT OR IGNORE INTO entries VALUES (?, ?)", (digest, _json(entry)))
            added = self._db.execute(
                "INSERT INTO steps (label, record, swap) VALUES (?, ?, ?)",
                (label, _json(record), _json(before) if is_step else None),
            )
        self._digests.update(unseen)
        return Step(added.lastrowid or 0, label, record, added.lastrowid or 0)

    def travel(self, campaign: Campaign, forward: bool) -> tuple[Campaign, Step] | None:
        """Undo the last step, or redo the first undone one."""
        with plainly("save", self.path), writing(self._db):
            self._check_alone()
            if not (row := self._edge(forward, "id, label, record, swap")):
                return None
            moved, record = parts.patched(campaign, _SWAP.decode(row[3])), _RECORD.decode(row[2])
            before, after = parts.difference(campaign, moved)
            self._write(after)
            self._db.execute("UPDATE steps SET undone = ?, swap = ? WHERE id = ?", (not forward, _json(before), row[0]))
        return moved, Step(row[0], row[1], record, row[0])

    def label(self, forward: bool) -> str:
        """What redo, or undo, would do."""
        with plainly("read", self.path):
            row = self._edge(forward, "id, label")
        return row[1] if row else ""

    def recent(self, count: int) -> list[Step]:
        """The end of the log as it now reads, oldest first."""
        steps: list[Step] = []
        with plainly("read", self.path):
            sql = "SELECT id, label, record FROM steps WHERE NOT undone ORDER BY id DESC LIMIT ?"
            for step_id, label, text in reversed(self._db.execute(sql, (count,)).fetchall()):
                record = _RECORD.decode(text)
                if record.since is not None:
                    steps = [*(step for step in steps if step.id < record.since), *record.replayed]
                steps.append(Step(step_id, label, record, step_id))
        return steps

    def states_since(self, campaign: Campaign, step_id: int) -> tuple[Campaign, dict[int, Campaign]]:
        """The state just before an entry of the log, and the state just after it and each later one, by id."""
        after = {}
        with plainly("read", self.path):
            sql = "SELECT id, swap FROM steps WHERE undone = 0 AND id >= ? ORDER BY id DESC"
            for each, swap in self._db.execute(sql, (step_id,)).fetchall():
                after[each] = campaign
                campaign = parts.patched(campaign, _SWAP.decode(swap)) if swap else campaign
        return campaign, after

    def first_free_id(self) -> int:
        with plainly("read", self.path):
            return int(self._db.execute("SELECT value FROM about WHERE key = 'next id'").fetchone()[0])

    def entry(self, digest: str) -> Entry:
        """A catalogue entry as a step read it."""
        with plainly("read", self.path):
            row = self._db.execute("SELECT entry FROM entries WHERE digest = ?", (digest,)).fetchone()
            return _ENTRY.decode(row[0] if row else "")

    def notes(self) -> dict[str, str]:
        with plainly("read", self.path):
            return dict(self._db.execute("SELECT subject, text FROM notes").fetchall())

    def write_note(self, subject: str, text: str) -> None:
        with plainly("save", self.path), writing(self._db):
            self._db.execute(
                "INSERT INTO notes (subject, text) VALUES (?, ?) ON CONFLICT DO UPDATE SET text = excluded.text",
                (subject, text),
            )

    def picture(self, key: str) -> bytes:
        with plainly("read", self.path):
            row = self._db.execute("SELECT image FROM pictures WHERE key = ?", (key,)).fetchone()
        return bytes(row[0]) if row else b""

    def keep_picture(self, image: bytes) -> str:
        key = f"{zlib.crc32(image):08x}-{len(image)}"
        with plainly("save", self.path), writing(self._db):
            self._db.execute("INSERT OR IGNORE INTO pictures VALUES (?, ?)", (key, image))
        return key

    def copy_to(self, path: Path) -> None:
        """A whole copy, even where the file itself has been removed while open."""
        copy(self._db.conn, path)

    def _edge(self, forward: bool, columns: str) -> tuple[int, str, str, str] | None:
        row: tuple[int, str, str, str] | None = self._db.execute(
            f"SELECT {columns} FROM steps WHERE swap IS NOT NULL AND undone = ? "
            f"ORDER BY id {'ASC' if forward else 'DESC'} LIMIT 1",
            (forward,),
        ).fetchone()
        return row

    def _check_alone(self) -> None:
        if self._data_version() != self._version:
            raise Refused(f"Another program has just changed {self.path}. Try that line again.")

    def _write(self, changed: parts.Parts) -> None:
        conn = self._db.conn
        conn.executemany("DELETE FROM parts WHERE key = ?", [(k,) for k, value in changed.items() if value is None])
        conn.executemany("REPLACE INTO parts VALUES (?, ?)", [pair for pair in changed.items() if pair[1] is not None])


def _json(value: object) -> str:
    return msgspec.json.encode(value).decode()
