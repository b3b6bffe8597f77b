"""Opening one of our SQLite files safely, and saying plainly what went wrong with it."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass
from pathlib import Path

import msgspec
from sqlite_utils import Database, Migrations

from gmscreen.paths import shipped
from gmscreen.refusal import Refused

_CAUSES = {
    "SQLITE_FULL": "the disk is full",
    "SQLITE_READONLY_DBMOVED": "it has been moved or deleted",
    "SQLITE_READONLY": "it or its folder is read-only",
    "SQLITE_CANTOPEN": "it or its folder is missing or read-only",
    "SQLITE_BUSY": "another program has it locked",
    "SQLITE_IOERR": "the disk reported an error",
    "SQLITE_CORRUPT": "it is damaged",
    "SQLITE_NOTADB": "it isn't a GM Screen file",
}


class FileTrouble(Refused):
    """A file could not be read or written."""

    def __init__(self, doing: str, path: Path, cause: str) -> None:
        super().__init__(f"Can't {doing} {path}: {cause}.")
        self.path = path


@dataclass(frozen=True)
class Format:
    name: str
    application_id: int
    version: int
    """How many of `db/schema/<name>-<n>.sql` there are."""

    def migrations(self) -> Migrations:
        migrations = Migrations(self.name)
        for number in range(1, self.version + 1):
            script = (shipped("db") / "schema" / f"{self.name}-{number}.sql").read_text("utf-8")

            def migrate(db: Database, script: str = script, number: int = number) -> None:
                db.executescript(script)
                db.execute(f"PRAGMA user_version = {number}")
                db.execute(f"PRAGMA application_id = {self.application_id}")

            migrations(name=str(number))(migrate)
        return migrations


@contextmanager
def plainly(doing: str, path: Path) -> Iterator[None]:
    """Turn a failure of the file into a refusal that names it and the cause."""
    try:
        yield
    except sqlite3.DatabaseError as error:
        code = getattr(error, "sqlite_errorname", "")
        cause = next((cause for name, cause in _CAUSES.items() if code.startswith(name)), str(error))
        raise FileTrouble(doing, path, cause) from error
    except msgspec.DecodeError as error:
        raise FileTrouble(doing, path, "it is damaged") from error
    except OSError as error:
        raise FileTrouble(doing, path, (error.strerror or str(error)).lower()) from error


@contextmanager
def writing(db: Database) -> Iterator[None]:
    """A transaction that holds the write lock from its start, so that what it reads stays true."""
    db.execute("BEGIN IMMEDIATE")
    try:
        yield
        db.commit()
    except BaseException:
        db.rollback()
        raise


def connect(path: Path, form: Format, create: bool) -> Database:
    """Open a file, bringing an older format up to date. A foreign or newer file is refused untouched."""
    with plainly("open", path):
        uri = f"{path.absolute().as_uri()}?mode={'rwc' if create else 'rw'}"
        db = Database(sqlite3.connect(uri, uri=True, timeout=3, check_same_thread=False), execute_plugins=False)
        try:
            # The rollback journal, unlike a write-ahead log, leaves one whole file and notices that it was removed.
            db.executescript("PRAGMA synchronous = FULL; PRAGMA foreign_keys = ON;")
            owner, version, tables = db.execute(
                "SELECT *, (SELECT count(*) FROM sqlite_master) FROM pragma_application_id, pragma_user_version"
            ).fetchone()
            if owner != form.application_id and (tables or not create):
                raise FileTrouble("open", path, f"it isn't a GM Screen {form.name}")
            if version > form.version:
                raise FileTrouble("open", path, f"a newer GM Screen made it (format {version})")
            if version < form.version:
                with writing(db):
                    form.migrations().apply(db)
        except BaseException:
            db.close()
            raise
        return db


def copy(source: sqlite3.Connection, path: Path) -> None:
    """Write a copy under another name, check it, and only then move it into place."""
    draft = path.with_name(f".{path.name}.new")
    with plainly("write", path):
        path.parent.mkdir(parents=True, exist_ok=True)
        draft.unlink(missing_ok=True)
        try:
            with closing(sqlite3.connect(draft)) as target:
                # A few pages at a time, so that a step never waits long for its turn at the file.
                source.backup(target, pages=256)
                if target.execute("PRAGMA quick_check").fetchone()[0] != "ok":
                    raise FileTrouble("write", path, "what was copied is damaged")
            draft.replace(path)
        finally:
            draft.unlink(missing_ok=True)
