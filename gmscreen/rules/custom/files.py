"""Where rule files are: those that ship, and the GM's, which come first."""

from pathlib import Path

from gmscreen.game.names import as_key
from gmscreen.paths import home, shipped
from gmscreen.refusal import Refused, cause_of

_LARGEST = 500_000


def folder() -> Path:
    return home() / "rules"


def found() -> dict[str, Path]:
    """Each by its game's id, which is the file's name."""
    paths = (path for place in (shipped("resources") / "rules", folder()) for path in sorted(place.glob("[!.]*.toml")))
    return {as_key(path.stem.encode(errors="replace").decode()).replace(" ", "-"): path for path in paths}


def text_of(path: Path) -> str:
    try:
        if path.stat().st_size > _LARGEST:
            raise Refused(f"{path} is too large to be a rule file.")
        return path.read_text("utf-8-sig")
    except OSError as error:
        raise Refused(f"Can't read {path}: {cause_of(error)}.") from error
    except UnicodeDecodeError as error:
        raise Refused(f"Can't read {path}: save it as UTF-8 text.") from error
