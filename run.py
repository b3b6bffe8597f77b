"""Sets up .venv if need be, and then runs GM Screen, its tests or its build.

python3 run.py [ARGUMENT ...]        opens the window, or runs a terminal command
python3 run.py test [ARGUMENT ...]   runs pytest
python3 run.py build [ARGUMENT ...]  makes dist/gmscreen with PyInstaller
"""

# Older Pythons must be able to read this file, so that they can be told they are too old.
import hashlib
import os
import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
OLDEST = (3, 11)

# Run inside .venv, where the package and its list of Qt's libraries can be imported.
CHECK_LIBRARIES = """
from gmscreen.refusal import Refused
from gmscreen.ui import system
try:
    system.check()
except Refused as refusal:
    raise SystemExit(str(refusal))
"""


def make_venv() -> None:
    made = subprocess.run([sys.executable, "-m", "venv", "--clear", VENV], capture_output=True, text=True)
    if made.returncode:
        shutil.rmtree(VENV, ignore_errors=True)
        said = (made.stdout + made.stderr).strip()
        if "ensurepip" in said:
            sys.exit("This Python can't make virtual environments yet: sudo apt install python3-venv")
        sys.exit(f"Can't make {VENV}: {' '.join(said.split())}")


def set_up(dev: bool) -> None:
    """Install the project, unless this pyproject.toml has been installed from this folder already."""
    wanted = hashlib.sha256(os.fsencode(ROOT) + (ROOT / "pyproject.toml").read_bytes()).hexdigest()
    plain, full = VENV / "installed", VENV / "installed-dev"
    stamps = [full] if dev else [plain, full]
    if PYTHON.exists() and any(stamp.exists() and stamp.read_text() == wanted for stamp in stamps):
        return
    print(f"Setting up {VENV}, which takes a minute or so.", file=sys.stderr, flush=True)
    if not PYTHON.exists() or subprocess.run([PYTHON, "-m", "pip", "--version"], capture_output=True).returncode:
        make_venv()
    install = ["install", "--quiet", "--disable-pip-version-check", "--editable", ".[dev]" if dev else "."]
    if subprocess.call([PYTHON, "-m", "pip", *install], cwd=ROOT, stdout=sys.stderr):
        sys.exit("The packages that GM Screen needs couldn't be installed; pip's reason is above.")
    stamps[0].write_text(wanted)


def main(arguments: "list[str]") -> int:
    if sys.version_info < OLDEST:
        sys.exit(f"GM Screen needs Python {OLDEST[0]}.{OLDEST[1]} or newer, and this is {sys.version.split()[0]}.")
    task = arguments[0] if arguments else ""
    set_up(dev=task in ("test", "build"))
    if task not in ("test", "build"):
        return subprocess.call([PYTHON, "-m", "gmscreen", *arguments])
    if subprocess.call([PYTHON, "-c", CHECK_LIBRARIES], cwd=ROOT, env={**os.environ, "QT_QPA_PLATFORM": "offscreen"}):
        return 1
    tool = ["pytest", "-n", "auto"] if task == "test" else ["PyInstaller", "--noconfirm", "build.spec"]
    return subprocess.call([PYTHON, "-m", *tool, *arguments[1:]], cwd=ROOT)


if __name__ == "__main__":
    try:
        sys.exit(main(sys.argv[1:]))
    except KeyboardInterrupt:
        sys.exit(130)
