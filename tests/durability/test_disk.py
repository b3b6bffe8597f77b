"""A disk that fails, a file that is spoilt, and a second copy of the program."""

import shutil
import sqlite3
from contextlib import closing, suppress

import pytest

from gmscreen.game.binder.pages import Page
from gmscreen.gate.library import Library, Unopenable
from gmscreen.refusal import Refused
from tests.conftest import secrets
from tests.durability.children import PROCESSES, in_child, limits_files
from tests.durability.files import WEATHER, WYRM, cut, delete, fill_disk, is_sound, protect, sql, wipe_table
from tests.durability.games import SHEETS, with_health

TROUBLES = {
    "the disk is full": lambda table: fill_disk(table.gate.file),
    "read-only": lambda table: protect(table.gate.file),
    "moved or deleted": lambda table: delete(table.gate.file),
    "or deleted": lambda table: delete(table.gate.file) or shutil.rmtree(table.path.parent),
}


@pytest.mark.parametrize("cause", TROUBLES)
def test_a_step_that_cannot_be_saved_is_refused_and_play_goes_on_elsewhere(table, tmp_path, cause):
    table.do("add 2 jelly", "start", "j1 -1", "j1 note Sticky")
    notes, told = secrets(table.gate.file.pages.all()), []
    table.gate.watchers.append(lambda: told.append(True))
    TROUBLES[cause](table)
    reason = table.refused("add 99 feral")
    assert cause in reason
    assert str(table.path) in reason
    with pytest.raises(Refused, match=cause):
        table.gate.write_pages([Page("campaign", "Test", secret="long " * 2000)])
    assert (told, secrets(table.gate.scene.binder)) == ([], notes)
    table.path = tmp_path / "stick" / "safe.gmscreen"
    assert table.library.save_elsewhere(table.gate, table.path) == []
    table.reopen()
    table.do("add 99 feral", "undo", "undo")
    assert (sorted(table.order), table["j1"]["damage"], secrets(table.gate.file.pages.all())) == (
        ["j1", "j2"],
        0,
        notes,
    )


@limits_files
@pytest.mark.parametrize("room", [1000, 9000, 20_000, 45_000, 70_000])
def test_writes_that_the_system_itself_refuses(table, room):
    table.do("add 2 jelly")

    def play(show, arm):
        gate = Library().open(table.path, asking=False)
        arm()
        with pytest.raises(Refused, match="Can't save"):
            gate.run("add 900 feral")
        assert gate.campaign == table.gate.campaign

    in_child(play, room=room)
    table.reopen()
    assert table.order == ["j1", "j2"]
    assert is_sound(table.path)


@limits_files
def test_a_copy_that_does_not_fit_leaves_nothing_behind(table, tmp_path):
    def save(show, arm):
        gate = Library().open(table.path)
        arm()
        with pytest.raises(Refused, match="stick"):
            Library().save_elsewhere(gate, tmp_path / "stick" / "safe.gmscreen")

    in_child(save, room=9000)
    assert list((tmp_path / "stick").iterdir()) == []


@pytest.mark.parametrize("spoil", [fill_disk, protect, delete])
def test_a_change_to_the_catalogue_that_cannot_be_saved_does_not_happen(library, spoil):
    catalogue = library.catalogue
    catalogue.change("Wyrm", [WYRM])
    spoil(catalogue)
    with pytest.raises(Refused, match=r"Can't save .*catalogue\.db"):
        catalogue.change("Long", [type(WYRM)("rule", "Long", text="word " * 99_000, id="mine/rule/long")], [WYRM.id])
    assert (catalogue.by_id(WYRM.id), catalogue.undo_label()) == (WYRM, "Wyrm")


def another_programs_unfinished_file(path):
    """A database whose last writes are still in its write-ahead log."""
    source = path.with_name("source")
    with closing(sqlite3.connect(source)) as db:
        db.executescript("PRAGMA journal_mode = WAL; CREATE TABLE recipes (name)")
        for suffix in ("", "-wal"):
            shutil.copy(f"{source}{suffix}", f"{path}{suffix}")


SPOILERS = {
    "emptied": lambda path: cut(path, 0),
    "cut in its header": lambda path: cut(path, 50),
    "cut at a page": lambda path: cut(path, -4096),
    "cut by a byte": lambda path: cut(path, -1),
    "text": lambda path: path.write_text("Dear diary. " * 999),
    "foreign": lambda path: sql(path, "PRAGMA application_id = 7"),
    "newer": lambda path: sql(path, "PRAGMA user_version = 999"),
}
CAMPAIGN_SPOILERS = SPOILERS | {
    "foreign and unfinished": another_programs_unfinished_file,
    "its log wiped": lambda path: wipe_table(path, "steps"),
    "its history wiped": lambda path: wipe_table(path, "history"),
    "its state wiped": lambda path: wipe_table(path, "parts"),
    "its pages wiped": lambda path: wipe_table(path, "pages"),
    "its pages lost": lambda path: sql(path, "DROP TABLE pages"),
    "its pictures lost": lambda path: sql(path, "DROP TABLE pictures"),
    "its entries lost": lambda path: sql(path, "DROP TABLE entries"),
    "a column lost": lambda path: sql(path, "ALTER TABLE steps DROP COLUMN branch"),
    "its times garbled": lambda path: sql(path, "UPDATE steps SET at = 'x'"),
    "its log garbled": lambda path: sql(path, "UPDATE steps SET record = '{'"),
    "its state not text": lambda path: sql(path, "UPDATE parts SET value = CAST(x'22ff22' AS TEXT)"),
}


def refusal(path, opening):
    before = {each: each.read_bytes() for each in path.parent.glob(f"{path.name}*")}
    with pytest.raises(Unopenable) as caught:
        opening()
    assert {each: each.read_bytes() for each in path.parent.glob(f"{path.name}*")} == before
    assert str(path) in str(caught.value)
    assert "no such" not in str(caught.value)
    assert str(caught.value.backup) in str(caught.value)
    return caught.value


@pytest.mark.parametrize("kind", CAMPAIGN_SPOILERS)
def test_a_spoilt_campaign_is_refused_untouched_with_the_newest_good_backup(table, library, kind):
    table.do("add 3 jelly", "j1 -2")
    table.gate.file.close()
    good = library.backups(table.path).take()
    shutil.copy(good, good.with_stem("2001-01-01_00-00-00"))
    for path in (table.path, shutil.copy(good, good.with_stem("2099-01-01_00-00-00"))):
        CAMPAIGN_SPOILERS[kind](path)
    assert refusal(table.path, lambda: library.open(table.path)).backup == good
    table.path = library.restore(good)
    table.reopen()
    assert table["j1"]["damage"] == 2


def test_a_copy_of_a_damaged_campaign_or_backup_is_refused_by_the_originals_name(table, library):
    backup = library.backups(table.path).take()
    for path, copy in ((table.path, lambda: library.duplicate(table.gate)), (backup, lambda: library.restore(backup))):
        sql(path, "INSERT INTO pages VALUES ('page/1', '', '', '{')")
        with pytest.raises(Refused) as caught:
            copy()
        assert str(caught.value) == f"Can't copy {path}: it is damaged."


def test_a_campaign_of_an_unknown_game_is_refused_by_name(table, library):
    sql(table.path, "UPDATE parts SET value = '\"snap\"' WHERE key = 'rules'")
    with pytest.raises(Refused, match=f"Can't open .*{table.path.name}. There is no game called “snap”"):
        library.open(table.path)


@pytest.mark.parametrize("kind", SPOILERS)
def test_a_spoilt_catalogue_is_refused_untouched_with_the_newest_good_backup(library, kind):
    path = library.catalogue.path
    library.catalogue.change("Wyrm", [WYRM])
    library.close()
    good = library.backups(path).take()
    SPOILERS[kind](path)
    spoilt = path.read_bytes()
    with closing(Library()) as again:
        assert refusal(path, lambda: again.catalogue).backup == good
        again.replace_catalogue(good)
        assert again.catalogue.by_id(WYRM.id) == WYRM
    assert spoilt in [each.read_bytes() for each in library.home.glob("catalogue-*")]


@pytest.mark.parametrize("name", ["", "x" * 300])
def test_what_cannot_be_a_file_is_refused(library, tmp_path, name):
    with pytest.raises(Refused, match="Can't open"):
        library.open(tmp_path / name)


def hit_60_times(path, together):
    gate, done = Library().open(path, asking=False), 0
    together.wait()
    while done < 60:
        with suppress(Refused):
            gate.run("w1 w2 -1")
            done += 1


def play_beside_another(show, arm, path):
    together = PROCESSES.Barrier(2, timeout=120)
    other = PROCESSES.Process(target=hit_60_times, args=(path, together))
    other.start()
    hit_60_times(path, together)
    other.join()
    assert other.exitcode == 0


def test_two_programs_playing_at_once_lose_no_step(table):
    table.do("extra 2 Wall health=999")
    in_child(play_beside_another, table.path)
    assert [table[tag]["damage"] for tag in ("w1", "w2")] == [120, 120]
    assert is_sound(table.path)


@with_health
def test_a_campaign_copied_alone_while_open_is_whole_in_an_empty_home(new_table, library, game, tmp_path, monkeypatch):
    library.catalogue.change("Mine", [WYRM, WEATHER])
    table = new_table(game)
    picture = table.gate.file.pictures.keep(b"a map")
    table.do(f"pc Mia {SHEETS[game][0]}", "prepare Bog: 2 bog wyrm", "add bog wyrm")
    table.do("pin marsh weather", "mia note Owes the barman")
    table.do(f"show picture={picture}", "start", "b1 poisoned 3", "b1 -2", "undo")
    state, notes, log = table.state, secrets(table.gate.file.pages.all()), table.gate.log
    copy = shutil.copy(table.path, tmp_path / "copy.gmscreen")
    monkeypatch.setenv("GMSCREEN_HOME", str(tmp_path / "another machine"))
    with closing(Library()) as elsewhere:
        table.library, table.path = elsewhere, copy
        table.reopen()
        file = table.gate.file
        assert (table.state, secrets(file.pages.all()), table.gate.log, file.pictures.read(picture)) == (
            state,
            notes,
            log,
            b"a map",
        )
        assert table.do("? bog wyrm").shown == WYRM
        assert table.do("redo", "table marsh weather = 5").result["rows"] == ["Sleet"]
        table.do("reinforce bog")
        assert [table[tag]["health"] for tag in ("b1", "b2", "b3")] == [7, 7, 7]


@limits_files
def test_a_disk_with_room_for_the_state_alone_is_too_small(table, tmp_path):
    table.gate.file.pictures.keep(bytes(900_000))

    def save(show, arm):
        library = Library()
        gate = library.open(table.path)
        arm()
        with pytest.raises(Refused, match=r"Can't write .*safe\.gmscreen: the disk"):
            library.save_elsewhere(gate, tmp_path / "stick" / "safe.gmscreen")

    in_child(save, room=400_000)
    assert list((tmp_path / "stick").iterdir()) == []


@pytest.mark.parametrize(
    ("spoil", "lacking"),
    [
        (lambda path: sql(path, "UPDATE pages SET secret = CAST(x'ff' AS TEXT)"), []),
        (lambda path: sql(path, "UPDATE steps SET swap = '{' WHERE id = 1"), ["the log", "undo and redo"]),
        (lambda path: wipe_table(path, "pictures"), ["1 picture"]),
    ],
)
def test_a_copy_of_a_damaged_original_has_all_that_reads_and_names_the_rest(table, tmp_path, spoil, lacking):
    table.do("add jelly", "j1 note Sticky", "j1 -1", "pc Mia", "undo")
    picture, campaign = table.gate.file.pictures.keep(b"a map"), table.gate.campaign
    spoil(table.path)
    table.gate.file._db.execute("PRAGMA shrink_memory")
    table.path = tmp_path / "safe.gmscreen"
    assert table.library.save_elsewhere(table.gate, table.path) == lacking
    table.reopen()
    file = table.gate.file
    assert (file.load(), table.do("j1 note").result["text"], file.is_whole()) == (campaign, "Sticky", True)
    assert (not table.gate.log, not file.pictures.read(picture)) == ("the log" in lacking, "1 picture" in lacking)
    assert file.first_free_id() > campaign.next_id


def test_commits_are_synced_as_far_as_sqlite_can(table, library):
    for file in (table.gate.file, library.catalogue):
        settings = [file._db.execute(f"PRAGMA {name}").fetchone()[0] for name in ("synchronous", "fullfsync")]
        assert settings == [3, 1]
