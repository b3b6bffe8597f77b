"""Each import contract holds, and is seen to break on an import planted in a copy of the package."""

import re
import shutil
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
PLANTS = {
    "Imports run downwards": ("dice/planted.py", "import gmscreen.game.state"),
    "Rule sets stand apart, above the Dark Age tests": (
        "rules/dark_age/planted.py",
        "import gmscreen.rules.golden_age",
    ),
    "Only the window imports Qt": ("gate/planted.py", "import PySide6"),
    "Only the store imports SQLite": ("gate/planted.py", "import sqlite3"),
    "The window never asks which game is being played": ("ui/planted.py", "import gmscreen.rules.golden_age"),
}


@pytest.fixture(scope="module")
def copy(tmp_path_factory):
    folder = tmp_path_factory.mktemp("layers")
    shutil.copytree(ROOT / "gmscreen", folder / "gmscreen", ignore=shutil.ignore_patterns("__pycache__"))
    shutil.copy(ROOT / "pyproject.toml", folder)
    return folder


def broken_in(folder):
    lint = "import sys; from importlinter.cli import lint_imports; sys.exit(lint_imports(no_cache=True))"
    done = subprocess.run([sys.executable, "-X", "utf8", "-c", lint], cwd=folder, capture_output=True, encoding="utf-8")
    verdicts = dict(re.findall(r"^(.+) (KEPT|BROKEN)\b", done.stdout, re.MULTILINE))
    assert verdicts.keys() == PLANTS.keys(), done.stdout + done.stderr
    assert bool(done.returncode) == ("BROKEN" in verdicts.values())
    return [name for name, verdict in verdicts.items() if verdict == "BROKEN"]


def test_every_contract_has_a_plant_and_is_kept_without_it(copy):
    contracts = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["tool"]["importlinter"]["contracts"]
    assert [contract["name"] for contract in contracts] == list(PLANTS)
    assert broken_in(copy) == []


@pytest.mark.parametrize("contract", PLANTS)
def test_a_planted_import_breaks_its_contract_and_no_other(copy, contract):
    file, text = PLANTS[contract]
    (planted := copy / "gmscreen" / file).write_text(text)
    try:
        assert broken_in(copy) == [contract]
    finally:
        planted.unlink()
