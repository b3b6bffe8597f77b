"""A child is killed at a seeded call into SQLite or a seeded byte of a write, so always at the same point."""

import random
import shutil
from contextlib import closing
from dataclasses import replace

import pytest

from gmscreen.gate import import_export, import_sources
from gmscreen.gate.library import Library
from gmscreen.paths import shipped
from gmscreen.store import campaign_file, database
from tests.durability.children import ON_WINDOWS, deaths, in_child, limits_files
from tests.durability.files import WYRM, is_sound, journal, sql
from tests.durability.games import WITH_HEALTH, cast

EVENING = ["start", "mia > t1", "next", "t2 poisoned 3", "add 30 jelly", "undo", "redo", "test 18", "next", "foes -1"]


def play_the_evening(show, arm, path, first):
    gate = Library().open(path, asking=False, seed=1)
    for index, line in enumerate(EVENING):
        if index == first:
            arm()
        gate.run(line)
        show(line)


def test_100_kills_in_mid_play_lose_no_step_that_was_shown(new_table, library, tmp_path):
    chance, evenings, torn, reached = random.Random(1), [], 0, set()
    for game in WITH_HEALTH:
        table = new_table(game)
        table.do(*cast(game))
        start = table.path.read_bytes()
        table.reopen()
        states = [table.gate.campaign, *(table.do(line) and table.gate.campaign for line in EVENING)]
        evenings.append((start, states, table.path.stat().st_size))
    for number in range(1, 40, 2) if ON_WINDOWS else range(100):
        start, states, size = chance.choice(evenings)
        path = tmp_path / f"{number}.gmscreen"
        path.write_bytes(start)
        first = 0 if number % 2 else chance.randrange(5)
        death = {"call": chance.randint(1, 170)} if number % 2 else {"byte": chance.randrange(1, size)}
        shown, killed = in_child(play_the_evening, path, first, **death)
        assert killed, death
        torn += journal(path).exists()
        reached.add(len(shown))
        gate = library.open(path, asking=False)
        with closing(gate.file):
            # The step in hand may have been saved and not yet shown.
            assert gate.campaign in states[len(shown) : len(shown) + 2], death
            assert is_sound(path)
            before = gate.campaign
            gate.run("edge -1")
            gate.run("undo")
            assert gate.file.load() == before
    assert torn >= (3 if ON_WINDOWS else 50)
    assert len(reached) >= (5 if ON_WINDOWS else 8)


def back_up(show, arm, backups):
    arm()
    backups.take()


def test_a_kill_during_a_backup_leaves_only_whole_backups(table):
    table.do("add 200 jelly")
    backups, before = table.library.backups(table.path), table.path.read_bytes()

    finished = set()
    for death in deaths(range(1, 70, 3), range(1, len(before), 9001)):
        in_child(back_up, backups, **death)
        finished.add(bool(backups.all()))
        for _, path in backups.all():
            with closing(campaign_file.CampaignFile(path)) as file:
                assert is_sound(path)
                assert file.load() == table.gate.campaign
            path.unlink()
    assert finished == {False, True}
    assert table.path.read_bytes() == before
    assert backups.take() == backups.newest_good()


def import_from(show, arm, source):
    catalogue, batches = Library().catalogue, import_sources.read([source])
    plan = import_export.plan(catalogue, batches)
    arm()
    import_export.carry_out(catalogue, plan)
    show("imported")


def test_a_kill_during_an_import_leaves_all_of_it_or_none(library, tmp_path):
    path, source, found = library.catalogue.path, tmp_path / "horde.csv", set()
    source.write_text("name,hp,ac\n" + "".join(f"Zombie {n},9,8\n" for n in range(120)))
    library.catalogue.change("Wyrm", [WYRM])
    library.close()
    start = path.read_bytes()

    import_sources.read([source])
    calls, places = [*range(1, 60, 4), 9999], range(1, len(start) + 60_000, len(start) // 10)
    for death in deaths(calls, places):
        path.write_bytes(start)
        shown, _ = in_child(import_from, source, **death)
        with closing(Library()) as again:
            catalogue = again.catalogue
            added = len(catalogue.listing(mine=True)) - 1
            assert added in ((120,) if shown else (0, 120)), death
            assert len(catalogue.find("zombie", limit=999, rules="generic")) == added
            assert catalogue.undo_label() == ("Import from horde.csv" if added else "Wyrm")
        assert is_sound(path)
        found.add(added)
    assert found == {0, 120}


def become_a_later_program(monkeypatch, shipped_in, version):
    monkeypatch.setattr(database, "shipped", lambda folder: shipped_in)
    monkeypatch.setattr(campaign_file, "FORMAT", replace(campaign_file.FORMAT, version=version))


def migrate(show, arm, path, version):
    become_a_later_program(pytest.MonkeyPatch(), path.parent, version)
    arm()
    campaign_file.CampaignFile(path)


def test_a_kill_during_a_migration_leaves_the_old_format_or_the_new(table, monkeypatch, tmp_path):
    table.do("add 3 jelly", "start", *["next"] * 30)
    version, path, found = campaign_file.FORMAT.version + 1, tmp_path / "old.gmscreen", set()
    shutil.copytree(shipped("db") / "schema", tmp_path / "schema")
    script = "ALTER TABLE steps ADD COLUMN said; UPDATE steps SET said = record; CREATE TABLE maps (name);"
    (tmp_path / "schema" / f"campaign-{version}.sql").write_text(script)
    become_a_later_program(monkeypatch, tmp_path, version)
    size = table.path.stat().st_size
    for death in deaths(range(1, 120, 3), range(1, size + 8192, 4096)):
        shutil.copy(table.path, path)
        in_child(migrate, path, version, **death)
        # What an older program would find is looked at in a copy, so that the next start meets the journal itself.
        seen = shutil.copy(path, tmp_path / "seen")
        if journal(path).exists():
            shutil.copy(journal(path), journal(seen))
        is_new = sql(seen, "PRAGMA user_version") == [(version,)]
        assert len(sql(seen, "SELECT 1 FROM sqlite_master WHERE name = 'maps' OR sql LIKE '%said%'")) == 2 * is_new
        found.add(is_new)
        with closing(campaign_file.CampaignFile(path)) as file:
            assert (file.load(), file.recent(60)) == (table.gate.campaign, table.gate.log)
        assert is_sound(path)
        assert sql(path, "SELECT count(*) FROM steps WHERE said = record") == [(32,)]
    assert found == {False, True}


def first_start(show, arm):
    arm()
    Library().create("First", "golden-age")
    Library().catalogue  # noqa: B018


def test_a_kill_during_the_first_start_does_not_spoil_the_second(library, tmp_path, monkeypatch):
    for number, death in enumerate(deaths([9, 90, 170], [9000, 200_000])):
        monkeypatch.setenv("GMSCREEN_HOME", str(tmp_path / str(number)))
        assert in_child(first_start, **death)[1]
        with closing(Library()) as second:
            assert second.catalogue.listing() == library.catalogue.listing()
            for path in second.campaigns.glob("*.gmscreen"):
                second.open(path).file.close()


@limits_files
@pytest.mark.parametrize("how", ["new", "saved over"])
def test_the_journal_of_a_killed_campaign_never_spoils_another_of_its_name(new_table, library, how):
    first, second = new_table(), new_table("dark-age")
    second.do("pc Mia")
    first.gate.file.close()

    def play(show, arm):
        gate = Library().open(first.path, asking=False)
        arm()
        gate.run("add 500 jelly")

    in_child(play, byte=first.path.stat().st_size + 20_000)
    assert journal(first.path).exists()
    if how == "new":
        first.path.unlink()
        library.create("Second", "dark-age", first.path)
    else:
        library.save_elsewhere(second.gate, first.path)
    first.reopen()
    assert (first.gate.campaign.rules, first.order) == ("dark-age", [] if how == "new" else ["mia"])
    assert is_sound(first.path)
