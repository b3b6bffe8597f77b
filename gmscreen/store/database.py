"""Opening one of our SQLite files safely, and saying plainly what went wrong with it."""

import errno
import os
import re
import sqlite3
import sys
import time
from collections.abc import Callable, Iterator, Mapping
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass, field
from pathlib import Path

import msgspec

from gmscreen.paths import shipped
from gmscreen.refusal import Refused, cause_of

PATIENCE = 3
"""How many seconds to wait for another program to let go of a file."""
_BRIEF_WAIT = 100
"""In milliseconds."""
_MOST_RESTARTS = 3
_SHRINKABLE = "PRAGMA auto_vacuum = INCREMENTAL"
PACKED = ".packed"
"""The suffix of a backup that is kept as its differences from another."""
PLAIN = (".gmscreen", ".db")
"""Those of a backup that is a whole file. Anything else beside one, such as a zip of it, is the GM's own."""
SPARES = "spares"
"""The folder with second copies of the packed files, so that older backups outlast the loss of the first."""
DAMAGED = "it is damaged"
_CAUSES = {
    "SQLITE_FULL": "the disk is full",
    "SQLITE_READONLY_DBMOVED": "it has been moved or deleted",
    "SQLITE_READONLY": "it or its folder is read-only",
    "SQLITE_CANTOPEN": "it or its folder is missing or read-only",
    "SQLITE_BUSY": "another program has it locked",
    "SQLITE_IOERR": "the disk reported an error",
    "SQLITE_CORRUPT": DAMAGED,
    "SQLITE_NOTADB": "it isn't a GM Screen file",
}


class FileTrouble(Refused):
    """A file could not be read or written."""

    def __init__(self, doing: str, path: Path, cause: str) -> None:
        super().__init__(f"Can't {doing} {path}: {cause}.")
        self.path = path
        self.cause = cause


@dataclass(frozen=True)
class Format:
    name: str
    application_id: int
    version: int
    """How many of `db/schema/<name>-<n>.sql` there are."""
    upgrades: Mapping[int, Callable[[sqlite3.Connection], None]] = field(default_factory=dict)
    """What brings the contents up to each format, once its script has run."""
    shrinks: bool = False
    """Whether the file can give back its free space, a little at a time."""

    def version_of(self, db: sqlite3.Connection, path: Path) -> int:
        """The format of a file that this program can read."""
        owner, version = (db.execute(f"PRAGMA {name}").fetchone()[0] for name in ("application_id", "user_version"))
        if owner != self.application_id:
            raise FileTrouble("open", path, f"it isn't a GM Screen {self.name}")
        if version > self.version:
            raise FileTrouble("open", path, f"a newer GM Screen made it (format {version})")
        return int(version)

    def migrate(self, db: sqlite3.Connection) -> None:
        """Apply the formats that a file lacks, within the caller's transaction."""
        # Importing it takes an eighth of the start, and a file that is up to date has no need of it.
        from sqlite_utils import Database, Migrations

        migrations = Migrations(self.name)
        for number in range(1, self.version + 1):
            script = (shipped("db") / "schema" / f"{self.name}-{number}.sql").read_text("utf-8")

            def step(wrapped: Database, script: str = script, number: int = number) -> None:
                wrapped.executescript(script)
                if upgrade := self.upgrades.get(number):
                    upgrade(db)
                db.execute(f"PRAGMA user_version = {number}")
                db.execute(f"PRAGMA application_id = {self.application_id}")

            migrations(name=str(number))(step)
        migrations.apply(Database(db, execute_plugins=False))


@contextmanager
def plainly(doing: str, path: Path) -> Iterator[None]:
    """Turn a failure of the file into a refusal that names it and the cause."""
    try:
        yield
    except sqlite3.DatabaseError as error:
        # Text that isn't UTF-8 and a lost table or column are damage too, but have no code that says so.
        is_damage = re.search("UTF-8|^no such (table|column):", str(error))
        code = "SQLITE_CORRUPT" if is_damage else getattr(error, "sqlite_errorname", "")
        cause = next((cause for name, cause in _CAUSES.items() if code.startswith(name)), str(error))
        raise FileTrouble(doing, path, cause) from error
    except (msgspec.DecodeError, UnicodeDecodeError) as error:
        raise FileTrouble(doing, path, DAMAGED) from error
    except OSError as error:
        raise FileTrouble(doing, path, cause_of(error)) from error


@contextmanager
def naming(doing: str, path: Path) -> Iterator[None]:
    """As `plainly`, where the work is done on a draft that the GM has never heard of."""
    try:
        with plainly(doing, path):
            yield
    except FileTrouble as trouble:
        raise FileTrouble(doing, path, trouble.cause) from trouble


@contextmanager
def writing(db: sqlite3.Connection) -> Iterator[None]:
    """A transaction that holds the write lock from its start, so that what it reads stays true."""
    db.execute("BEGIN IMMEDIATE")
    try:
        yield
        db.commit()
    except BaseException:
        db.rollback()
        raise


@contextmanager
def waiting(db: sqlite3.Connection, patiently: bool) -> Iterator[None]:
    """For a file that is locked: as long as usual, or only as long as a key can."""
    db.execute(f"PRAGMA busy_timeout = {PATIENCE * 1000 if patiently else _BRIEF_WAIT}")
    try:
        yield
    finally:
        db.execute(f"PRAGMA busy_timeout = {PATIENCE * 1000}")


@contextmanager
def reading(db: sqlite3.Connection) -> Iterator[None]:
    """All that is read within it is of one moment."""
    db.execute("BEGIN")
    try:
        yield
    finally:
        db.rollback()


@contextmanager
def drafted(path: Path, replace: bool) -> Iterator[Path]:
    """A name to make a file under. It is moved into place once whole, so that a half-made one is never seen."""
    with draft_in(path.parent) as draft:
        yield draft
        if not replace and path.exists():
            raise FileExistsError(errno.EEXIST, "it already exists")
        put_in_place(draft, path)


@contextmanager
def draft_in(folder: Path) -> Iterator[Path]:
    """A hidden name. Whatever is left under it is deleted."""
    draft = folder / f".{os.urandom(6).hex()}.new"
    folder.mkdir(parents=True, exist_ok=True)
    try:
        yield draft
    finally:
        for each in (draft, _journal(draft)):
            each.unlink(missing_ok=True)


def put_in_place(draft: Path, path: Path) -> None:
    # Left by a kill of an earlier file of this name, it would be rolled back into the new one.
    _journal(path).unlink(missing_ok=True)
    _sync(draft, os.O_RDWR)
    draft.replace(path)
    # Windows and some file systems can't sync a folder.
    with suppress(OSError):
        _sync(path.parent, os.O_RDONLY)


def _sync(path: Path, mode: int) -> None:
    handle = os.open(path, mode)
    try:
        os.fsync(handle)
        if sys.platform == "darwin":
            import fcntl

            # There an ordinary sync stops at the drive's own cache.
            with suppress(OSError):
                fcntl.fcntl(handle, fcntl.F_FULLFSYNC)
    finally:
        os.close(handle)


def _journal(path: Path) -> Path:
    return path.with_name(f"{path.name}-journal")


def raw(path: Path, how: str) -> sqlite3.Connection:
    """A bare connection, with `how` as SQLite's URI parameters."""
    # SQLite wants a Windows share's server in the path, and not as the URI's host.
    uri = re.sub("^file://(?!/)", "file:////", path.absolute().as_uri())
    return sqlite3.connect(f"{uri}?{how}", uri=True, timeout=PATIENCE, check_same_thread=False)


@contextmanager
def made(path: Path, form: Format) -> Iterator[sqlite3.Connection]:
    """A new file to fill, which appears under its name only once that is done."""
    with drafted(path, replace=False) as draft, closing(raw(draft, "mode=rwc")) as db:
        if form.shrinks:
            db.execute(_SHRINKABLE)
        with writing(db):
            form.migrate(db)
            yield db


def connect(
    path: Path, form: Format, create: bool, before_upgrade: Callable[[], None] = lambda: None
) -> sqlite3.Connection:
    """Open a file, bringing an older format up to date. A foreign, newer or cut file is refused untouched."""
    with plainly("open", path):
        if create and not path.exists():
            # Another copy of the program may get there first.
            with suppress(FileExistsError), made(path, form):
                pass
        # An ordinary connection would finish another program's interrupted writes, so look without touching first.
        with suppress(sqlite3.DatabaseError), closing(raw(path, "mode=ro&immutable=1")) as glance:
            form.version_of(glance, path)
        db = raw(path, "mode=rw")
        try:
            # The rollback journal, unlike a write-ahead log, leaves one whole file and notices that it was removed.
            # A commit is the journal's removal, which only EXTRA syncs; and macOS needs fullfsync to reach the disk.
            db.executescript("PRAGMA synchronous = EXTRA; PRAGMA fullfsync = ON; PRAGMA foreign_keys = ON;")
            version = form.version_of(db, path)
            check_length(db, path)
            if version < form.version:
                before_upgrade()
                upgrade(db, path, form)
                if form.shrinks:
                    # Without the room to be rewritten, it still uses its free space again.
                    with suppress(sqlite3.OperationalError):
                        db.executescript(f"{_SHRINKABLE}; VACUUM;")
        except BaseException:
            db.close()
            raise
        return db


def upgrade(db: sqlite3.Connection, path: Path, form: Format) -> None:
    try:
        with reading_contents(path), writing(db):
            form.migrate(db)
    except FileTrouble as trouble:
        cause = f"an earlier GM Screen made it, and it can't be brought up to date because {trouble.cause}"
        raise FileTrouble("open", path, trouble.cause if trouble.cause == DAMAGED else cause) from trouble


@contextmanager
def reading_contents(path: Path) -> Iterator[None]:
    """As `plainly`, where what is stored is taken apart, and may not have the shape that it was given."""
    with plainly("read", path):
        try:
            yield
        except (LookupError, ValueError, TypeError, AttributeError) as error:
            raise FileTrouble("read", path, DAMAGED) from error


def check_length(db: sqlite3.Connection, path: Path) -> None:
    """SQLite notices missing pages, but fills out a last page that was cut short with zeros."""
    if path.stat().st_size % db.execute("PRAGMA page_size").fetchone()[0]:
        raise FileTrouble("open", path, DAMAGED)


def check_pages(db: sqlite3.Connection, path: Path) -> None:
    if db.execute("PRAGMA integrity_check(1)").fetchone()[0] != "ok":
        raise FileTrouble("read", path, DAMAGED)


class _KeepsRestarting(Exception):
    pass


def copy_pages(source: sqlite3.Connection, draft: Path, is_wanted: Callable[[], bool] = lambda: True) -> None:
    """Copy a database a few pages at a time, so that a step never waits long for its turn at the file.

    What is written through `source` meanwhile is carried over. Any other write makes SQLite start again.
    """
    copied = restarts = 0
    last_moved = time.monotonic()

    def watch(status: int, remaining: int, total: int) -> None:
        nonlocal copied, restarts, last_moved
        if not is_wanted():
            raise FileTrouble("write", draft, "the original was closed")
        if status in (sqlite3.SQLITE_BUSY, sqlite3.SQLITE_LOCKED):
            # Python would try again for ever.
            if time.monotonic() - last_moved >= PATIENCE:
                raise FileTrouble("write", draft, "another program has the original locked")
        elif remaining:
            restarts += total - remaining <= copied
            copied, last_moved = total - remaining, time.monotonic()
            if restarts > _MOST_RESTARTS:
                raise _KeepsRestarting
            # Lets a thread that is waiting for the connection have it.
            time.sleep(0.001)

    with closing(raw(draft, "mode=rwc")) as target:
        # A draft is synced as it is moved into place, when that no longer holds up the source.
        target.execute("PRAGMA synchronous = OFF")
        try:
            source.backup(target, pages=256, progress=watch, sleep=0.01)
        except _KeepsRestarting:
            source.backup(target, progress=watch, sleep=0.01)


def copy_file(path: Path, draft: Path) -> None:
    """Copy a file that isn't open here, as it is."""
    with closing(raw(path, "mode=rw")) as source:
        copy_pages(source, draft)
