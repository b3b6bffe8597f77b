"""Where the shipped files and the GM's own files are."""

import os
from pathlib import Path

import platformdirs

_PACKAGE = Path(__file__).parent


def shipped(name: str) -> Path:
    """`db`, `docs`, `resources` or `LICENSE`: inside the package once installed or frozen, beside it in a checkout."""
    inside = _PACKAGE / name
    return inside if inside.exists() else _PACKAGE.parent / name


def phones_file(folder: Path, campaign_id: str) -> Path:
    """Where a campaign's code and seats are kept. It is no part of the campaign, which may be passed on."""
    return folder / "phones" / f"{campaign_id.encode().hex()[:80]}.json"


def home() -> Path:
    """The folder of the catalogue, the campaigns and the preferences."""
    return Path(os.environ.get("GMSCREEN_HOME") or platformdirs.user_data_dir("gmscreen", appauthor=False)).absolute()
