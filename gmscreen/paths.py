"""Where the shipped files and the GM's own files are."""

import os
from pathlib import Path

import platformdirs

_PACKAGE = Path(__file__).parent


def shipped(folder: str) -> Path:
    """`db` or `resources`: inside the package once installed or frozen, beside it in a checkout."""
    inside = _PACKAGE / folder
    return inside if inside.is_dir() else _PACKAGE.parent / folder


def home() -> Path:
    """The folder of the catalogue, the campaigns and the preferences."""
    return Path(os.environ.get("GMSCREEN_HOME") or platformdirs.user_data_dir("gmscreen", appauthor=False)).absolute()
