"""Looking into files, and spoiling them."""

import sqlite3
import sys
from contextlib import closing

import pytest

from gmscreen.game.entries import Entry, TableRow, as_own

WYRM = as_own(Entry("creature", "Bog Wyrm", text="Smells of peat.", stats={"health": 7}))
WEATHER = as_own(
    Entry("table", "Marsh weather", rows=(TableRow(1, 3, "Fog"), TableRow(4, 6, "Sleet")), stats={"dice": "1d6"})
)


def sql(path, statement):
    with closing(sqlite3.connect(path, isolation_level=None)) as db:
        return db.execute(statement).fetchall()


def is_sound(path):
    return sql(path, "PRAGMA integrity_check") == [("ok",)]


def journal(path):
    return path.with_name(f"{path.name}-journal")


def cut(path, size):
    path.write_bytes(path.read_bytes()[:size])


def wipe_table(path, name):
    """Zero a table's first page, as a failing disk might."""
    ((page,),) = sql(path, f"SELECT rootpage FROM sqlite_master WHERE name = '{name}'")
    with path.open("r+b") as file:
        file.seek((page - 1) * 4096)
        file.write(bytes(4096))


def fill_disk(file):
    """Leave an open campaign or catalogue no room to grow."""
    file._db.execute("PRAGMA max_page_count = 1")


def delete(file):
    """Take an open campaign's or catalogue's file from under it."""
    if sys.platform == "win32":
        pytest.skip("Windows lets nobody delete a file that is open.")
    file.path.unlink()


def protect(file):
    """Have SQLite refuse every write, as it does in a read-only folder. Permissions wouldn't stop root."""
    file._db.execute("PRAGMA query_only = ON")


def unprotect(file):
    file._db.execute("PRAGMA query_only = OFF")


def flip(path, text):
    """Flip the top bit of the first letter of some stored text."""
    data = bytearray(path.read_bytes())
    data[data.index(text.encode())] ^= 0x80
    path.write_bytes(data)
