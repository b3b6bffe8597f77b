"""Checked copies of a file, thinned as they age."""

import sqlite3
import time
import zlib
from contextlib import closing, suppress
from datetime import datetime
from pathlib import Path

from gmscreen.store.database import FileTrouble, copy, plainly

EVERY = 600
_STAMP = "%Y-%m-%d_%H-%M-%S"
_ALWAYS_KEPT = 3
# Up to each age, one backup is kept for each period. Older ones are kept one to a month.
_THINNING = ((3600, 1), (86400, 3600), (30 * 86400, 86400))
_MONTH = 30 * 86400


class Backups:
    def __init__(self, home: Path, file: Path) -> None:
        self.file = file.absolute()
        self.folder = home / "backups" / f"{file.stem[:40]}-{zlib.crc32(bytes(self.file)):08x}"

    def all(self) -> list[tuple[datetime, Path]]:
        """Each with when it was made, the newest first."""
        found = []
        for path in self.folder.glob("[0-9]*"):
            with suppress(ValueError):
                found.append((datetime.strptime(path.stem, _STAMP), path))
        return sorted(found, reverse=True)

    def newest_good(self) -> Path | None:
        return next((path for _, path in self.all() if _is_sound(path)), None)

    def is_due(self) -> bool:
        """Whether the file has changed since a backup that is no longer fresh."""
        try:
            made = next((path.stat().st_mtime for _, path in self.all()), 0.0)
            return self.file.stat().st_mtime > made and time.time() - made >= EVERY
        except OSError:
            return False

    def take(self) -> Path:
        """Safe in any thread, and beside a program that is writing to the file."""
        path = self.folder / f"{datetime.now():{_STAMP}}{self.file.suffix}"
        with (
            plainly("back up", self.file),
            closing(sqlite3.connect(f"{self.file.as_uri()}?mode=rw", uri=True)) as source,
        ):
            copy(source, path)
            self.thin(time.time())
        return path

    def thin(self, now: float) -> None:
        periods = set()
        for made, path in self.all()[_ALWAYS_KEPT:]:
            period = next((length for age, length in _THINNING if now - made.timestamp() < age), _MONTH)
            if (period, made.timestamp() // period) in periods:
                path.unlink(missing_ok=True)
            periods.add((period, made.timestamp() // period))
        for left_by_a_kill in self.folder.glob(".*"):
            if now - left_by_a_kill.stat().st_mtime > EVERY:
                left_by_a_kill.unlink(missing_ok=True)


def _is_sound(path: Path) -> bool:
    try:
        with plainly("read", path), closing(sqlite3.connect(f"{path.as_uri()}?mode=ro", uri=True)) as db:
            return bool(db.execute("PRAGMA quick_check").fetchone()[0] == "ok" and path.stat().st_size)
    except FileTrouble:
        return False
