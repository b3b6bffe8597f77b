"""The main job, away from the checkout, in each of the forms that GM Screen is installed in."""

import json
import subprocess
import sys
import sysconfig
import venv
from contextlib import closing
from pathlib import Path

import pytest

from gmscreen import __version__
from gmscreen.gate.samples import SAMPLE
from gmscreen.ui.frame.dialogs import LIBRARIES
from tests.executable.desktop import Program, until

ROOT = Path(__file__).parents[2]


def pip(*words):
    subprocess.run([sys.executable, "-m", "pip", "--quiet", *words, "--no-deps"], check=True)


def install(source, folder):
    """Into a new environment, which borrows this one's packages but not its link to the checkout."""
    venv.create(folder, symlinks=True)
    pip("--python", folder / "bin" / "python", "install", source)
    (packages,) = folder.glob("lib/*/site-packages")
    assert (packages / "gmscreen" / "resources").is_dir()
    assert any(packages.glob("gmscreen-*.dist-info/licenses/resources/licences/Games.txt"))
    (packages / "borrowed.pth").write_text(sysconfig.get_path("purelib"))
    return folder / "bin" / "gmscreen"


@pytest.fixture(params=["executable", "wheel", "git"])
def installed(request, program, tmp_path):
    if request.param == "executable":
        yield program
        return
    source = f"git+{ROOT.as_uri()}"
    if request.param == "wheel":
        pip("wheel", "--wheel-dir", tmp_path, ROOT)
        (source,) = tmp_path.glob("*.whl")
    with closing(Program([install(source, tmp_path / "venv")], tmp_path / "installed")) as program:
        yield program


def test_the_main_job(installed, new_display):
    assert installed.run("--version").stdout == f"GM Screen {__version__}\n"
    assert installed.run("new", "evening", "--rules", "golden-age").returncode == 0
    done = installed.run("do", "evening", "--json", typed="add 2 jelly\nj2 -1\nstate\n")
    assert (done.returncode, done.stderr) == (0, "")
    state = json.loads(done.stdout.splitlines()[-1])["result"]
    assert {c["tag"]: c["damage"] for c in state["combatants"]} == {"j1": 0, "j2": 1}
    assert json.loads(installed.run("find", "jelly", "--json").stdout)[0]["name"] == "Jelly"
    display = new_display()
    assert installed.open(display) == f"{SAMPLE} — GM Screen"
    display.enter(":manual ten-minute tour")
    display.focus("^Manual")
    # Keys are taken in order, so the window closes only once the page has been drawn.
    display.xdotool("key", "Escape")
    until(lambda: not display.xdotool("search", "--onlyvisible", "--name", "^Manual", check=False), "it to close")
    assert not (installed.home / "errors.log").exists()


def test_the_executable_holds_its_notices(program, new_display):
    program.open(display := new_display())
    (unpacked,) = program.folder.glob("tmp/*/gmscreen/resources/licences/NOTICES.txt")
    text = unpacked.read_text("utf-8").lower()
    for words in ("GNU Lesser General Public License", "Python Software Foundation", "libxcb", "mdurl", *LIBRARIES):
        assert words.lower() in text
    for words in ("the GM Screen contributors", "TX 9-307-067", "Fedor Indutny", "jeepney", "yarl"):
        assert words.lower() in text
    display.enter(":about")
    display.focus("About GM Screen")
    display.xdotool("key", "Return")
    display.focus("Licence notices")
    assert not (program.home / "errors.log").exists()
