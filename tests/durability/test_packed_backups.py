"""Older backups are kept as their differences from newer ones."""

import os
import random
import shutil
import time
from contextlib import closing, suppress
from datetime import datetime
from functools import partial
from hashlib import md5

import pytest

from gmscreen.gate.editing import changes
from gmscreen.refusal import Refused
from gmscreen.store.backups import as_plain_file
from gmscreen.store.database import copy_file
from tests.durability import year
from tests.durability.children import ON_WINDOWS, deaths, in_child
from tests.durability.files import WEATHER, WYRM, cut, sql


@pytest.fixture
def later(monkeypatch):
    """Winds the clock on."""
    now = [datetime(2030, 6, 15, 12).timestamp()]
    monkeypatch.setattr(time, "time", lambda: now[0])
    return lambda seconds: now.insert(0, now[0] + seconds)


@pytest.fixture
def backups(table, later):
    """Five, a minute apart, in which the jelly has taken 1 to 5."""
    table.do("extra 1 Jelly health=99")
    backups = table.library.backups(table.path)
    for _ in range(5):
        table.do("j1 -1")
        backups.take()
        later(60)
    return backups


def damage_in(library, backup):
    gate = library.open(backup, asking=False)
    with closing(gate.file):
        (jelly,) = gate.campaign.combatants.values()
    gate.file.path.unlink()
    return jelly.damage


def readable(library, backups):
    found = []
    for _, path in backups.all():
        try:
            found.append(damage_in(library, path))
        except Refused as refusal:
            assert path.name in str(refusal) or "damaged" in str(refusal)
    return found


@pytest.mark.parametrize(("pictures", "picture_size", "words"), [(60, 30_000, 5), (200, 100, 60)])
def test_a_year_of_them_takes_three_times_the_campaign_at_most(table, library, pictures, picture_size, words):
    draw = random.Random(3)
    table.do("extra 1 Lurker health=999")
    year.fill(table.gate, (draw.randbytes(picture_size) for _ in range(pictures)), words=words)
    sessions = year.weekly_sessions(library, table.gate, picture_size, backups_each=2, edits_each=10)
    taken = {path.stem: md5(path.read_bytes()).digest() for path in sessions}
    backups = library.backups_of(table.gate.file)
    assert year.size_of(backups.folder) <= 3 * table.path.stat().st_size
    spares = sorted(path.name for path in backups.folder.glob("spares/*"))
    assert spares == sorted(path.name for path in backups.folder.glob("*.packed"))[-len(spares) :]
    # The last evening's two, five more days, and eleven or twelve months.
    assert 18 <= len(backups.all()) <= 20
    for _, path in backups.all():
        with as_plain_file(path) as plain:
            assert md5(plain.read_bytes()).digest() == taken[path.stem]


def test_the_newest_two_can_be_copied_and_the_rest_opened(library, backups, tmp_path):
    paths = [path for _, path in backups.all()]
    assert [path.suffix for path in paths] == [".gmscreen"] * 2 + [".packed"] * 3
    assert [damage_in(library, shutil.copy(path, tmp_path / "x") and tmp_path / "x") for path in paths[:2]] == [5, 4]
    assert readable(library, backups) == [5, 4, 3, 2, 1]
    # As it was listed before it was packed, and in a folder that has been carried off.
    assert damage_in(library, paths[-1].with_suffix(".gmscreen")) == 1
    assert damage_in(library, shutil.copytree(backups.folder, tmp_path / "stick") / paths[-1].name) == 1


def test_a_packed_one_alone_says_what_it_needs(library, backups, tmp_path):
    alone = tmp_path / backups.all()[-1][1].name
    shutil.copy(backups.all()[-1][1], alone)
    with pytest.raises(Refused, match=f"{alone.name}: it, or the rest of its folder, is damaged or missing"):
        library.open(alone)


@pytest.mark.parametrize("spoil", [lambda path: path.unlink(), lambda path: cut(path, 100)])
@pytest.mark.parametrize("which", range(3))
def test_no_one_of_the_newest_files_costs_the_older_backups(table, library, backups, spoil, which):
    spoil(sorted(backups.folder.glob("*.*"), reverse=True)[which])
    assert damage_in(library, backups.newest_good()) == (4 if which == 0 else 5)
    table.do("j1 -1")
    backups.take()
    assert readable(library, backups) == ([6, 4, 3, 2, 1] if which == 0 else [6, 5, 4, 3, 2, 1])


@pytest.mark.parametrize("where", ["", "spares"])
def test_damage_to_packed_files_or_to_their_spares_costs_nothing_and_is_mended(library, backups, later, where):
    for folder in (where, "" if where else "spares"):
        for path in (backups.folder / folder).glob("*.packed"):
            cut(path, 60)
        assert readable(library, backups)[-5:] == [5, 4, 3, 2, 1]
        backups.take()
        later(60)


@pytest.mark.parametrize(("deleted", "left"), [([2], [5, 4, 2, 1]), ([1, 2, 3], [5, 1]), ([0, 2, 3], [4, 1])])
def test_backups_deleted_by_hand_cost_no_other(table, library, backups, deleted, left):
    names = [path.stem for _, path in backups.all()]
    for place in deleted:
        for path in backups.folder.glob(f"{names[place]}.*"):
            path.unlink()
    assert readable(library, backups) == left
    table.do("j1 -1")
    backups.take()
    assert len(list(backups.folder.glob("spares/*"))) == len(left)
    shutil.rmtree(backups.folder / "spares")
    assert readable(library, backups) == [6, *left]


def test_the_gms_zip_of_a_backup_is_no_backup_and_is_left_alone(table, library, backups, later):
    zips = [path.with_suffix(".zip") for _, path in backups.all()]
    for path in zips:
        path.write_bytes(b"PK")
    for _ in range(2):
        table.do("j1 -1")
        backups.take()
        later(60)
    assert readable(library, backups) == [7, 6, 5, 4, 3, 2, 1]
    backups.thin(time.time() + 90 * 86400)
    assert all(path.exists() for path in zips)


def test_the_loss_of_a_packed_one_and_its_spare_is_reported_once_and_costs_none_newer(library, backups, later):
    for path in backups.folder.glob(f"**/{backups.all()[3][1].name}"):
        path.write_bytes(path.read_bytes()[:-1] + b"?")
    with pytest.raises(Refused, match="is backed up, but 2 older backups can't be read any more"):
        backups.take()
    later(60)
    backups.take()
    assert readable(library, backups) == [5, 5, 5, 4, 3]
    assert len(list(backups.folder.glob("unreadable-*"))) == 2


@pytest.mark.parametrize("back", [180, 150, 86400])
def test_a_clock_that_was_put_back_costs_none(table, library, backups, later, back):
    later(-back)
    for _ in range(2):
        table.do("j1 -1")
        assert backups.take().exists()
        later(7)
    assert {7, 6, 5} <= set(readable(library, backups))
    assert len(readable(library, backups)) == len(backups.all())


def test_a_slow_one_that_another_program_overtakes_costs_none(table, library, backups, later):
    def back_up(times):
        for _ in range(times):
            table.do("j1 -1")
            backups.take()
            later(1)

    def slowly(draft):
        table.gate.file.copy_into(draft)
        os.utime(draft, (time.time(), time.time()))
        back_up(3)

    backups.take(slowly)
    later(1)
    back_up(3)
    assert readable(library, backups) == [11, 10, 9, 5, 8, 7, 6, 5, 4, 3, 2, 1]


def back_up_and_thin(show, arm, backups, now):
    time.time = lambda: now
    with backups._added(partial(copy_file, backups.file)) as newest:
        arm()
        with suppress(Refused):
            backups.thin(now, newest)


def test_a_kill_or_a_full_disk_while_they_are_packed_and_thinned_costs_none(table, library, backups, later):
    later(3600)
    table.do("j1 -1")
    before = shutil.copytree(backups.folder, library.home / "before")
    for death in (*deaths(range(1, 70, 3), [80]), *([] if ON_WINDOWS else [{"room": 80}])):
        in_child(back_up_and_thin, backups, time.time(), **death)
        found = readable(library, backups)
        assert (found[:4], len(found)) == ([6, 5, 4, 3], len(backups.all())), death
        backups.take()
        assert readable(library, backups) == [6, 5, 4, 3], death
        shutil.rmtree(backups.folder)
        shutil.copytree(before, backups.folder)


def test_the_catalogues_are_packed_and_restored(library, later):
    catalogue, backups = library.catalogue, library.backups(library.catalogue_path)
    catalogue.change("Wyrm", [WYRM])
    for _ in range(3):
        backups.take()
        catalogue.change("Weather", [WEATHER])
        later(60)
    oldest = backups.all()[-1][1]
    assert (oldest.suffix, changes.restore(catalogue, oldest, "Restore")) == (".packed", (0, 1))
    library.replace_catalogue(oldest)
    assert sql(library.catalogue_path, "SELECT name FROM entries WHERE mine") == [("Bog Wyrm",)]


def test_the_last_in_an_earlier_format_stays_a_plain_file(library, later):
    library.catalogue.change("Wyrm", [WYRM])
    backups = library.backups(library.catalogue_path)
    sql(earlier := backups.take(), "PRAGMA user_version = 1")
    before = earlier.read_bytes()
    for _ in range(6):
        later(3600)
        backups.take()
    backups.thin(time.time() + 90 * 86400)
    assert (earlier.read_bytes(), len(backups.all())) == (before, 5)
