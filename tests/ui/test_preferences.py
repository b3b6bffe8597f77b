"""What the window remembers between starts."""

import os

from gmscreen.ui.preferences import Preferences


def test_the_file_is_written_only_when_something_differs(qapp, tmp_path):
    preferences = Preferences(tmp_path)
    preferences.keep({"theme": "light"})
    (file,) = (each for each in tmp_path.iterdir() if "light" in each.read_text())
    with file.open() as first:
        preferences.keep({"theme": "light"})
        assert os.path.samestat(os.fstat(first.fileno()), file.stat())
    preferences.keep({"theme": "dark"})
    assert "theme=dark" in file.read_text()
