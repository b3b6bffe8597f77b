import subprocess
import sys

from gmscreen.ui import unpacked

PROGRAM = """
import sys
from gmscreen.ui import unpacked
sys._MEIPASS = sys.argv[1]
unpacked.claim()
print("claimed", flush=True)
input()
"""


def test_only_a_killed_programs_folder_is_cleared_away(tmp_path):
    ours, anothers = tmp_path / "_MEI1", tmp_path / "_MEI2"
    for folder in (ours, anothers):
        folder.mkdir()
        (folder / "library").touch()
    pipes = dict.fromkeys(("stdin", "stdout"), subprocess.PIPE)
    with subprocess.Popen([sys.executable, "-c", PROGRAM, ours], text=True, **pipes) as program:
        assert program.stdout.readline() == "claimed\n"
        unpacked.clear_abandoned(tmp_path)
        assert (ours / "library").exists()
        program.kill()
    unpacked.clear_abandoned(tmp_path)
    assert list(tmp_path.iterdir()) == [anothers]
