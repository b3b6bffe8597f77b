"""Where each campaign was last seen, by its id, and the search for one that has moved."""

import os
import string
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path, PureWindowsPath

import msgspec
from msgspec import Struct

from gmscreen.store.campaign_file import SUFFIX, id_of
from gmscreen.store.database import drafted


class Sighting(Struct, frozen=True):
    path: str = ""
    """As `portable` writes it."""
    earlier_backups: tuple[str, ...] = ()
    """The names of the folders that hold its backups from before it had an id."""


def portable(home: Path, path: Path) -> str:
    """A path that still holds when the data folder has moved, if the file moves with it. `home / it` reads it."""
    path = Path(os.path.normpath(path.absolute()))
    return path.relative_to(home).as_posix() if path.is_relative_to(home) else str(path)


def is_same(one: Path, other: Path) -> bool:
    try:
        return one.samefile(other)
    except OSError:
        return False


class Whereabouts:
    def __init__(self, home: Path) -> None:
        self._home = home
        self._folder = home / "whereabouts"

    def of(self, campaign_id: str) -> Sighting:
        try:
            return msgspec.json.decode((self._folder / f"{campaign_id}.json").read_bytes(), type=Sighting)
        except (OSError, ValueError, msgspec.DecodeError):
            return Sighting()

    def seen(self, campaign_id: str, path: Path, earlier_backups: tuple[str, ...] = ()) -> None:
        """This only helps to find things, so a campaign opens even where it can't be written."""
        known = self.of(campaign_id)
        now = Sighting(portable(self._home, path), earlier_backups or known.earlier_backups)
        if now != known:
            with suppress(OSError, UnicodeError), drafted(self._folder / f"{campaign_id}.json", replace=True) as draft:
                draft.write_bytes(msgspec.json.encode(now))

    def id_at(self, path: Path) -> str:
        """The id of the campaign that was last seen at a path, for a file that can't say."""
        wanted = portable(self._home, path).casefold()
        with suppress(OSError):
            for file in sorted(self._folder.glob("*.json"), key=lambda each: each.stat().st_mtime, reverse=True):
                if self.of(file.stem).path.casefold() == wanted:
                    return file.stem
        return ""

    def is_copy(self, campaign_id: str, path: Path) -> bool:
        """Whether the campaign of this id is still where it was last seen, and that is another file."""
        last = self.of(campaign_id).path
        return bool(last) and not is_same(self._home / last, path) and id_of(self._home / last) == campaign_id

    def find(self, path: Path, campaign_id: str) -> Path | None:
        """Where a campaign that was at a path is now. One with no id yet is known by its file's name."""
        places, name = self._places(path, campaign_id), PureWindowsPath(path).name.casefold()
        if campaign_id:
            return next((place for place in places if id_of(place) == campaign_id), None)
        return next((place for place in places if place.name.casefold() == name and os.path.lexists(place)), None)

    def _places(self, path: Path, campaign_id: str) -> Iterator[Path]:
        if campaign_id and (last := self.of(campaign_id).path):
            yield self._home / last
        for folder in (path.parent, self._home / "campaigns"):
            with suppress(OSError):
                yield from sorted(each for each in folder.iterdir() if each.suffix.lower() in (SUFFIX, path.suffix))
        # The disk may have another letter, or be mounted elsewhere, with or without the data folder on it.
        parts = PureWindowsPath(path).parts[1:]
        drives = [Path(f"{letter}:/") for letter in string.ascii_uppercase[2:]] if path.drive else []
        for start in range(max(1, len(parts) - (not campaign_id))):
            yield from (root.joinpath(*parts[start:]) for root in (self._home, *self._home.parents))
        yield from (drive.joinpath(*parts) for drive in drives)
