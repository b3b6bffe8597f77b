import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest

from gmscreen.refusal import Refused
from tests.durability.files import delete


def sql(path, script):
    with closing(sqlite3.connect(path)) as db:
        db.executescript(script)


def foreign(path):
    path.unlink()
    sql(path, "CREATE TABLE recipes (name)")


SPOILERS = {
    "text": (lambda path: path.write_text("Dear diary. " * 50), "isn't a GM Screen"),
    "empty": (lambda path: path.write_bytes(b""), "isn't a GM Screen"),
    "foreign": (foreign, "isn't a GM Screen"),
    "truncated": (lambda path: path.write_bytes(path.read_bytes()[:5000]), "damaged"),
    "newer": (lambda path: sql(path, "PRAGMA user_version = 999"), "newer"),
    "garbled": (lambda path: sql(path, "UPDATE parts SET value = '{'"), "damaged"),
}


@pytest.mark.parametrize("kind", SPOILERS)
def test_a_file_that_is_not_a_sound_campaign_is_refused_untouched(table, tmp_path, kind):
    spoil, reason = SPOILERS[kind]
    table.do("add 3 jelly")
    path = shutil.copy(table.path, tmp_path / "spoilt.gmscreen")
    spoil(path)
    before = path.read_bytes()
    with pytest.raises(Refused, match=reason):
        table.library.open(path)
    assert path.read_bytes() == before
    assert list(tmp_path.glob("spoilt*")) == [path]


def test_opening_a_missing_file_does_not_make_it(library, tmp_path):
    with pytest.raises(Refused, match="no campaign"):
        library.open(tmp_path / "missing")
    assert not (tmp_path / "missing").exists()


def test_a_new_campaign_never_replaces_a_file(table):
    before = table.path.read_bytes()
    with pytest.raises(Refused, match="already exists"):
        table.library.create("Other", "golden-age", table.path)
    assert table.path.read_bytes() == before


def test_a_copy_of_the_one_file_is_the_whole_campaign(table, tmp_path):
    before = table.do("add 3 jelly", "start", "j1 poisoned 3", "state").result
    name = "copy #% 竜" if sys.platform == "win32" else "copy ?#% 竜"
    table.path = shutil.copy(table.path, tmp_path / f"{name}.gmscreen")
    table.reopen()
    assert table.state == before


def test_a_step_that_cannot_be_saved_does_not_happen(table):
    table.do("add jelly")
    delete(table.gate.file)
    assert "moved or deleted" in table.refused("j1 -1")


def test_a_write_that_fails_half_way_leaves_nothing(table):
    table.do("add jelly")
    sql(table.path, "CREATE TRIGGER fail BEFORE INSERT ON steps BEGIN SELECT raise(ABORT, 'no room'); END")
    assert "Can't save" in table.refused("j1 -1")


@pytest.mark.parametrize("printed", [1, 25])
def test_a_killed_program_keeps_every_step_that_it_printed(table, printed):
    table.do("extra Wall health=9999")
    command = [sys.executable, "-m", "gmscreen", "do", table.path, "--json", *["w1 -1"] * 2000]
    with subprocess.Popen(command, stdout=subprocess.PIPE) as child:
        lines = [child.stdout.readline() for _ in range(printed)]
        child.kill()
        lines += child.stdout.readlines()
    assert all(lines)
    table.reopen()
    damage = table["w1"]["damage"]
    assert len(lines) <= damage <= len(lines) + 1
    table.do("undo")
    assert table["w1"]["damage"] == damage - 1


@pytest.mark.parametrize(
    ("name", "file"), [("Con", "con-2"), ("LPT1", "lpt1-2"), ("nul", "nul-2"), ("Conan", "conan"), ("Com 1", "com-1")]
)
def test_a_new_campaign_never_takes_a_name_that_windows_keeps(library, name, file):
    assert library.create(name, "golden-age").name == f"{file}.gmscreen"
