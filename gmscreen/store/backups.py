"""Checked copies of a file, thinned as they age."""

import filecmp
import os
import re
import time
import zlib
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path

from gmscreen.refusal import Refused
from gmscreen.store import campaign_file, catalogue
from gmscreen.store.database import FileTrouble, copy_file, drafted, plainly
from gmscreen.store.whereabouts import Whereabouts

FOLDER = "backups"
EVERY = 600
_STAMP = "%Y-%m-%d_%H-%M-%S"
_ALWAYS_KEPT = 3
# Up to each age, one backup is kept for each period. Older ones are kept one to a month.
_THINNING = ((3600, 1), (86400, 3600), (30 * 86400, 86400))
_MONTH = 30 * 86400


@dataclass(frozen=True)
class Backups:
    file: Path
    folder: Path
    earlier: Sequence[Path]
    """The folders from when backups were kept by the file's path. They are read, and never thinned."""
    check: Callable[[Path], None] = campaign_file.check

    def all(self) -> list[tuple[datetime, Path]]:
        """Each with when it was made, the newest first."""
        found = [each for folder in dict.fromkeys((self.folder, *self.earlier)) for each in _dated(folder)]
        return sorted(found, key=lambda each: each[0], reverse=True)

    def newest_good(self) -> Path | None:
        for _, path in self.all():
            with suppress(FileTrouble):
                self.check(path)
                return path
        return None

    def is_due(self) -> bool:
        """Whether the file has changed since a backup that is no longer fresh."""
        try:
            # One dated ahead, as after the clock has been put back, mustn't stop all others until its day comes.
            now = time.time()
            times = (path.stat().st_mtime for _, path in _dated(self.folder))
            made = max((at for at in times if at <= now + EVERY), default=0.0)
            return self.file.stat().st_mtime > made and now - made >= EVERY
        except OSError:
            return False

    def take(self, copy_into: Callable[[Path], None] | None = None) -> Path:
        """Safe in any thread, and beside a program that is writing to the file.

        Where this program has the file open, `copy_into` is that connection's, so that its writes hold nothing up.
        """
        path = self.folder / f"{datetime.now():{_STAMP}}{self.file.suffix}"
        try:
            with plainly("back up", self.file), drafted(path, replace=True) as draft:
                if copy_into:
                    copy_into(draft)
                else:
                    copy_file(self.file, draft)
                self.check(draft)
        except FileTrouble as trouble:
            # The GM knows the original, and has never heard of the copy.
            raise Refused(f"Can't back up {self.file} to {self.folder}: {trouble.cause}.") from trouble
        if self.folder not in self.earlier:
            self.thin(time.time())
        return path

    def take_before_upgrade(self) -> None:
        """An upgrade that keeps failing leaves one backup, and not one for each try."""
        path = self.take()
        for _, older in _dated(self.folder)[:2]:
            with suppress(OSError):
                if older != path and filecmp.cmp(older, path, shallow=False):
                    path.unlink()

    def thin(self, now: float) -> None:
        periods = set()
        for made, path in _dated(self.folder)[_ALWAYS_KEPT:]:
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


def of_catalogue(home: Path, file: Path) -> Backups:
    earlier = [folder for folder in _named_after(home, file) if any(folder.glob("*.db"))]
    return Backups(file, home / FOLDER / "catalogue", earlier, catalogue.check)


def of_campaign(home: Path, file: Path, campaign_id: str) -> Backups:
    """A campaign's folder ends in its id, and keeps the name that it was first given."""
    root, file = home / FOLDER, file.absolute()
    folder = min(root.glob(f"*-{campaign_id}"), default=root / f"{file.stem[:40]}-{campaign_id}")
    return Backups(file, folder, [root / name for name in Whereabouts(home).of(campaign_id).earlier_backups])


def by_path(home: Path, file: Path) -> Backups:
    """Those of a campaign that has no id yet. A folder of its name from another path counts if it is surely its own."""
    file = file.absolute()
    folder = home / FOLDER / f"{file.stem[:40]}-{zlib.crc32(bytes(file)):08x}"
    beginning = campaign_file.beginning_of(file)

    def is_its_own(other: Path) -> bool:
        if not beginning:
            return file.parent == home / "campaigns"
        return any(campaign_file.beginning_of(path) == beginning for _, path in _dated(other))

    return Backups(file, folder, [folder, *filter(is_its_own, _named_after(home, file))])


def holds(home: Path, file: Path) -> bool:
    """Whether a file is one of the backups."""
    return Path(os.path.realpath(file)).is_relative_to(os.path.realpath(home / FOLDER))


def _named_after(home: Path, file: Path) -> list[Path]:
    pattern = re.compile(f"{re.escape(file.stem[:40])}-[0-9a-f]{{8}}", re.IGNORECASE)
    return sorted(folder for folder in (home / FOLDER).glob("*") if pattern.fullmatch(folder.name))


def _dated(folder: Path) -> list[tuple[datetime, Path]]:
    found = []
    with suppress(OSError):
        for path in folder.glob("[0-9]*"):
            with suppress(ValueError):
                found.append((datetime.strptime(path.stem, _STAMP), path))
    return sorted(found, reverse=True)
