"""States that must read back, and steps that no longer do."""

import sqlite3
from contextlib import closing

import pytest

from gmscreen.refusal import Refused


@pytest.mark.parametrize("lines", [["mia -5"], ["mia -6", "mia +1"], ["mia fury 10", "mia -9"]])
def test_a_badly_wounded_character_can_be_read_back(table, lines):
    before = table.do("pc Mia", *lines, "state").result
    table.reopen()
    assert table.state == before


@pytest.mark.parametrize("column", ["swap", "record"])
def test_undo_refuses_a_damaged_step(table, column):
    table.do("add jelly")
    with closing(sqlite3.connect(table.path)) as db:
        db.executescript(f"UPDATE steps SET {column} = '{{'")
    assert "damaged" in table.refused("undo")


def test_a_damaged_log_is_refused(table):
    table.do("add jelly")
    with closing(sqlite3.connect(table.path)) as db:
        db.executescript("UPDATE steps SET record = '{'")
    with pytest.raises(Refused, match="damaged"):
        table.gate.file.recent(5)
