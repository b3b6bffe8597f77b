import io
import json
import os
import subprocess
import sys

import pytest

from gmscreen import cli
from gmscreen.refusal import Refused


@pytest.fixture
def run(library, capsys):
    """Runs a command in this process, and gives its exit code and the JSON on each line."""

    def run(*argv):
        code = cli.main([str(word) for word in argv])
        return code, [json.loads(line) for line in capsys.readouterr().out.splitlines()]

    return run


@pytest.fixture
def file(run, tmp_path):
    path = tmp_path / "night.gmscreen"
    assert run("new", path, "--rules", "golden-age") == (0, [])
    return path


def program(*argv, options=()):
    command = [sys.executable, *options, "-m", "gmscreen", *argv]
    return subprocess.run(command, capture_output=True, encoding="utf-8", stdin=subprocess.DEVNULL, check=False)


def test_do_prints_one_object_a_line(run, file):
    code, (added, rolled, state) = run("do", file, "--json", "pc Mia fury=1", "2d6 = 3 4", "state")
    assert code == 0
    assert added.keys() == {"ok", "text", "result"}
    assert (rolled["ok"], rolled["result"]) == (True, {"total": 7})
    assert state["result"].keys() >= {"round", "active", "combatants", "consequences"}
    mia = {"tag": "mia", "name": "Mia", "damage": 0, "down": False, "statuses": {}, "meters": {"fury": 1}}
    assert state["result"]["combatants"][0].items() >= mia.items()


def test_do_goes_on_after_a_refusal_and_exits_1(run, file):
    code, replies = run("do", file, "--json", "j1 -1", "poisoned", "add jelly")
    assert (code, [reply["ok"] for reply in replies]) == (1, [False, False, True])
    assert "j1" in replies[0]["text"]


def test_do_reads_standard_input(run, file, monkeypatch):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO("\ufeffadd jelly\r\n\n  \nj1 -1".encode())))
    code, replies = run("do", file, "--json")
    assert (code, len(replies)) == (0, 2)


def test_lines_may_begin_with_a_minus_and_stand_either_side_of_an_option(run, file):
    code, replies = run("do", file, "pc Mia", "select mia", "--json", "-2", "hasten", "-hasten", "state")
    (mia,) = replies[-1]["result"]["combatants"]
    assert (code, mia["damage"], mia["statuses"]) == (0, 2, {})


def test_a_seed_repeats_the_dice(run, file):
    first, again, other = (run("do", file, "--json", "--seed", seed, "20d20") for seed in (0, 0, 1))
    assert first == again != other


def test_find_gives_entries_with_their_numbers(run):
    code, ([jelly, *_],) = run("find", "jelly", "--json")
    assert code == 0
    assert jelly.items() >= {"name": "Jelly", "kind": "creature", "health": 4, "speed": 4}.items()
    assert "Jelly" in jelly["aliases"]
    assert run("find", "qqqqqq", "--json") == (0, [[]])


@pytest.mark.parametrize(
    ("kind", "keys"),
    [
        ("creature", {"health", "attack", "defence", "speed", "element"}),
        ("weapon", {"dice", "cost"}),
        ("item", {"cost"}),
        ("relic", {"cost"}),
        ("ability", {"cost"}),
        *((kind, set()) for kind in ("status", "spell", "calling", "race", "path", "persona", "rule")),
    ],
)
def test_every_entry_of_a_kind_has_its_fields(run, kind, keys):
    _, (entries,) = run("list", kind, "--rules", "golden-age", "--json")
    assert entries
    assert all(entry.keys() >= {"name", "kind", "aliases", *keys} for entry in entries)


def test_tables_have_dice_and_rows(run):
    _, (tables,) = run("list", "table", "--json")
    assert tables
    assert all("dice" in table and table["rows"] for table in tables)
    assert all(row.keys() >= {"low", "high", "text"} for table in tables for row in table["rows"])


def test_a_number_that_is_not_printed_is_null(run):
    _, (creatures,) = run("list", "creature", "--rules", "age-of-dark", "--json")
    assert [creature["health"] for creature in creatures] == [None] * 13


def test_at_first_nothing_is_the_gms_own(run):
    assert run("list", "creature", "--mine", "--json") == (0, [[]])


@pytest.mark.parametrize(
    ("words", "reason"),
    [
        ("new FILE --rules golden-age", "already exists"),
        ("new FILE2 --rules chess", "golden-age"),
        ("new FILE2", "--rules"),
        ("do FILE2 state", "no campaign"),
        ("do FILE --seed x state", "--seed"),
        ("do FILE --loud state", "--loud"),
        ("list cheese", "creature"),
        ("list creature --rules chess", "chess"),
        ("find qqqqqq", "Nothing"),
    ],
)
def test_a_mistake_is_refused_in_one_line(run, file, words, reason):
    with pytest.raises(Refused, match=reason) as refusal:
        run(*(word.replace("FILE", str(file)) for word in words.split()))
    assert "\n" not in str(refusal.value)
    assert list(file.parent.glob("*night*")) == [file]


@pytest.mark.skipif(sys.platform != "linux", reason="Other systems allow only text in a file's name.")
def test_a_file_name_need_not_be_text(run, tmp_path):
    path = tmp_path / "caf\udce9.gmscreen"
    assert run("new", path, "--rules", "golden-age")[0] == run("do", path, "--json", "pc Mia")[0] == 0


def test_an_error_is_one_sentence_on_standard_error(library, tmp_path):
    done = program("do", tmp_path / "missing", "state")
    assert (done.returncode, done.stdout) == (1, "")
    assert done.stderr == f"Can't open {tmp_path / 'missing'}: there is no campaign there.\n"


def test_the_terminal_commands_import_no_qt(file):
    done = program("do", file, "pc 竜", "start", options=["-X", "importtime"])
    assert done.returncode == 0
    assert "竜" in done.stdout
    assert "gmscreen.gate.gate" in done.stderr
    assert "PySide6" not in done.stderr


def test_import_finds_the_files_that_a_pattern_names(run, tmp_path):
    (folder := tmp_path / "packs [new]").mkdir()
    for name in ("Newt.csv", "Toad.csv", "Frog.tsv"):
        (folder / name).write_text(f"name,hp\n{name[:4]},3\n")
    assert run("import", folder / "*.csv", "--json")[0] == 0
    _, (mine,) = run("list", "creature", "--mine", "--json")
    assert [each["name"] for each in mine] == ["Newt", "Toad"]
    with pytest.raises(Refused, match=r"No file matches .*\?\.ods"):
        run("import", folder / "?.ods")


@pytest.mark.skipif(sys.platform != "win32", reason="Only Windows' shells use a code page.")
def test_a_name_survives_a_pipe_from_the_command_prompt(file):
    line = f'echo pc Zoë| "{sys.executable}" -m gmscreen do "{file}" --json'
    done = subprocess.run(line, shell=True, capture_output=True, stdin=subprocess.DEVNULL, check=True)
    assert "Zoë" in json.loads(done.stdout.decode("ascii"))["text"]


@pytest.mark.parametrize("words", ["list persona", "list creature --json"])
def test_a_closed_pipe_ends_the_program_without_a_word(library, words):
    buffered = os.environ | {"PYTHONUNBUFFERED": ""}
    reading, writing = os.pipe()
    os.close(reading)
    with os.fdopen(writing, "wb") as pipe:
        command = [sys.executable, "-m", "gmscreen", *words.split()]
        done = subprocess.run(command, stdin=subprocess.DEVNULL, stdout=pipe, stderr=subprocess.PIPE, env=buffered)
    assert (done.returncode, done.stderr) == (1, b"")
