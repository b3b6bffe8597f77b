"""Checked copies of a file, thinned as they age."""

import time
import zlib
from contextlib import closing, suppress
from datetime import datetime
from pathlib import Path

from gmscreen.refusal import Refused
from gmscreen.store import campaign_file, catalogue
from gmscreen.store.database import FileTrouble, copy, is_sound, plainly, raw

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
        return next((path for _, path in self.all() if _is_good(path)), None)

    def is_due(self) -> bool:
        """Whether the file has changed since a backup that is no longer fresh."""
        try:
            # One dated ahead, as after the clock has been put back, mustn't stop all others until its day comes.
            now = time.time()
            made = max((at for _, path in self.all() if (at := path.stat().st_mtime) <= now + EVERY), default=0.0)
            return self.file.stat().st_mtime > made and now - made >= EVERY
        except OSError:
            return False

    def take(self) -> Path:
        """Safe in any thread, and beside a program that is writing to the file."""
        path = self.folder / f"{datetime.now():{_STAMP}}{self.file.suffix}"
        with plainly("back up", self.file), closing(raw(self.file, "mode=rw")) as source:
            try:
                copy(source, path, _check)
            except FileTrouble as trouble:
                # The GM knows the original, and has never heard of the copy.
                raise Refused(f"Can't back up {self.file} to {self.folder}: {trouble.cause}.") from trouble
            self.thin(time.time())
        return path

    def thin(self, now: float) -> None:
        periods = set()
        for made, path in self.all()[_ALWAYS_KEPT:]:
            period = next((length for age, length in _THINNING if now - made.timestamp() < age), _MONTH)
            if (period, made.timestamp() // period) in periods:
                # Windows won't delete one that is being read. It goes next time.
                with suppress(OSError):
                    path.unlink()
            periods.add((period, made.timestamp() // period))
        for left_by_a_kill in self.folder.glob(".*"):
            with suppress(OSError):
                if now - left_by_a_kill.stat().st_mtime > EVERY:
                    left_by_a_kill.unlink()


def _check(backup: Path) -> None:
    """Refuse one that this program couldn't go on from. Sound pages aren't enough: what they hold must read."""
    with plainly("read", backup), closing(raw(backup, "mode=ro")) as db:
        is_catalogue = db.execute("PRAGMA application_id").fetchone()[0] == catalogue.FORMAT.application_id
        form = catalogue.FORMAT if is_catalogue else campaign_file.FORMAT
        is_current = form.version_of(db, backup) == form.version
    if is_current and not is_catalogue:
        with closing(campaign_file.CampaignFile(backup)) as file:
            file.load()


def _is_good(backup: Path) -> bool:
    with suppress(FileTrouble), plainly("read", backup), closing(raw(backup, "mode=ro")) as db:
        _check(backup)
        return is_sound(db)
    return False
