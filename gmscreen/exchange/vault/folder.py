"""The files in a folder. Only what is listed here is ever read, and the listing never leaves the folder."""

import os
import posixpath
import unicodedata
from collections import deque
from collections.abc import Collection, Iterable
from pathlib import Path
from typing import NamedTuple

from gmscreen.exchange.batches import Bad
from gmscreen.exchange.limits import MOST_DEPTH, TooBig, too_deep
from gmscreen.long_work import checkpoint
from gmscreen.refusal import cause_of

MOST_FILES = 100_000
NOTE_SUFFIXES = (".md", ".markdown")
PASSED_OVER = frozenset(
    ("node_modules", "__macosx", "$recycle.bin", "system volume information", "thumbs.db", "desktop.ini")
)
"""Besides all that begins with a dot."""


class File(NamedTuple):
    name: str
    """Its path within the folder, with forward slashes and composed accents."""
    path: str
    size: int

    @property
    def folder(self) -> str:
        return posixpath.dirname(self.name)

    @property
    def stem(self) -> str:
        return posixpath.splitext(posixpath.basename(self.name))[0]

    @property
    def is_note(self) -> bool:
        return self.name.lower().endswith(NOTE_SUFFIXES)

    def read(self, most: int) -> bytes:
        if self.size > most:
            raise Bad(f"it is larger than {most // 10**6} MB")
        try:
            return Path(self.path).read_bytes()
        except OSError as error:
            raise Bad(cause_of(error)) from error


def composed(name: str) -> str:
    """macOS spells an accent apart from its letter, and elsewhere a name may hold bytes that are not text."""
    return unicodedata.normalize("NFC", name.encode(errors="replace").decode())


def caseless(name: str) -> str:
    return composed(name).casefold()


class Folder:
    def __init__(self, root: Path, only: Collection[str] = ()) -> None:
        """With `only`, the names of some things in it, the rest is just glanced at for the pictures that those use."""
        self.root, self._only = root.resolve(), {composed(name) for name in only}
        self.files: dict[str, File] = {}
        """By name, the shallowest first."""
        self.unread: dict[str, str] = {}
        """Why each other thing can't be read."""
        self._seen = 0
        self.is_logseq = os.path.lexists(self.root / "logseq" / "config.edn")
        """Then its `logseq` folder has the settings, and old versions of the notes."""
        waiting = deque(self._list("", str(self.root)))
        while waiting:
            name, path = waiting.popleft()
            try:
                inner = self._list(f"{name}/", path)
                waiting += inner if self.is_chosen(name) else ()
            except OSError as error:
                self.unread[name] = cause_of(error)

    def is_chosen(self, name: str) -> bool:
        return not self._only or name.partition("/")[0] in self._only

    def _list(self, prefix: str, path: str) -> list[tuple[str, str]]:
        """Note the files in one folder, and return the folders."""
        if prefix.count("/") > MOST_DEPTH:
            raise too_deep()
        files, folders = [], []
        with os.scandir(path) as entries:
            for entry in entries:
                checkpoint()
                self._seen += 1
                if self._seen > MOST_FILES:
                    raise TooBig(f"it holds more than {MOST_FILES:,} files, which is the most for one folder")
                name = prefix + composed(entry.name)
                is_settings = self.is_logseq and name == "logseq"
                if is_settings or entry.name.startswith(".") or entry.name.lower() in PASSED_OVER:
                    continue
                # A Windows junction isn't a symbolic link, but leads elsewhere as one does.
                if entry.is_symlink() or (entry.is_dir() and os.path.realpath(entry.path) != entry.path):
                    self.unread[name] = "it is a link to somewhere else, and those aren't followed"
                elif entry.is_dir():
                    folders.append((name, entry.path))
                elif entry.is_file():
                    files.append(File(name, entry.path, entry.stat().st_size))
                else:
                    self.unread[name] = "it isn't an ordinary file"
        for file in sorted(files):
            if self.files.setdefault(file.name, file) is not file:
                self.unread[file.name] = "a second file has that name, with its accents spelt another way"
        return sorted(folders)


class Finder:
    """Which file a link means: by its path from the note or from the top, or else by as much of its end as is given."""

    def __init__(self, files: Iterable[File]) -> None:
        self._exact: dict[str, File] = {}
        self._whole: dict[str, File] = {}
        self._ending: dict[str, list[File]] = {}
        for file in files:
            checkpoint()
            for name in (file.name, posixpath.splitext(file.name)[0]) if file.is_note else (file.name,):
                self._exact.setdefault(name, file)
                self._whole.setdefault(name.casefold(), file)
                parts = name.casefold().split("/")
                for start in range(1, len(parts)):
                    self._ending.setdefault("/".join(parts[start:]), []).append(file)

    def find(self, target: str, folder: str) -> list[File]:
        """The likeliest first. There is more than one only where it is a guess."""
        target = composed(target.strip()).replace("\\", "/")
        beside, from_top = posixpath.normpath(posixpath.join(folder, target)), posixpath.normpath(target).lstrip("/")
        for name in (beside, from_top):
            if file := self._exact.get(name) or self._whole.get(name.casefold()):
                return [file]
        return self._ending.get(from_top.casefold(), [])[:2]
