"""The licence notices: GM Screen's own, the games', and those of all that it is built with."""

import json
import re
import sys
import sysconfig
from collections.abc import Iterable
from contextlib import suppress
from importlib import metadata
from pathlib import Path

from PySide6.QtCore import qVersion

from gmscreen import __version__
from gmscreen.paths import shipped

_LICENCE_FILE = re.compile(r"\.dist-info/(licen[cs]e|copying|notice|authors)", re.IGNORECASE)


def notice(title: str, *texts: str) -> str:
    return "\n".join(("=" * 78, title, "=" * 78, "", *(f"{text.rstrip()}\n" for text in texts), ""))


def notices(packages: Iterable[str]) -> str:
    """Qt's wheels hold none, so its are kept here. Python and these packages were installed with theirs."""
    folder = shipped("resources") / "licences"
    qt, *texts = ((folder / f"{name}.txt").read_text("utf-8") for name in ("Qt", "LGPL-3", "GPL-3"))
    parts = [
        notice(f"GM Screen {__version__}", shipped("LICENSE").read_text("utf-8")),
        notice("The games", (folder / "Games.txt").read_text("utf-8")),
        notice("Qt and PySide6", qt.format(version=qVersion()), *texts),
    ]
    parts += [notice(f"{file.stem}, in Qt", file.read_text("utf-8")) for file in sorted(folder.glob("in-qt/*.txt"))]
    parts.append(notice(f"Python {sys.version.split()[0]}", _python_licence()))
    parts.append(notice("SQLite", "SQLite is in the public domain."))
    for name in sorted(packages, key=str.lower):
        with suppress(metadata.PackageNotFoundError):
            parts.append(_package_notice(metadata.distribution(name)))
    return "".join(parts)


def _python_licence() -> str:
    places = (
        Path(sysconfig.get_path("stdlib"), "LICENSE.txt"),
        Path(sys.base_prefix, "LICENSE.txt"),
        Path(f"/usr/share/doc/python{sysconfig.get_python_version()}/copyright"),
    )
    texts = (place.read_text("utf-8", "replace") for place in places if place.is_file())
    return next(texts, "Under the Python Software Foundation License: https://docs.python.org/3/license.html")


def _package_notice(package: metadata.Distribution) -> str:
    files = [Path(str(file.locate())) for file in package.files or ()]
    texts = [file.read_text("utf-8", "replace") for file in files if _LICENCE_FILE.search(file.as_posix())]
    texts = texts or package.metadata.get_all("License-Expression") or package.metadata.get_all("License") or []
    for bill in (file for file in files if file.name.endswith(".cyclonedx.json")):
        texts.append("Compiled into it:")
        for part in json.loads(bill.read_bytes()).get("components", ()):
            terms = (each.get("expression") or each["license"].get("id", "") for each in part.get("licenses", ()))
            said = (f"{part['name']} {part.get('version', '')}", *terms, part.get("author"))
            texts[-1] += f"\n  {', '.join(filter(None, said))}"
    return notice(f"{package.name} {package.version}", *texts)


def notices_here(libraries: Iterable[str]) -> str:
    """An executable has no metadata to read, so build.spec leaves it the notices of all that it holds."""
    built = shipped("resources") / "licences" / "NOTICES.txt"
    return built.read_text("utf-8") if built.exists() else notices(_with_their_needs(libraries))


def _with_their_needs(names: Iterable[str]) -> set[str]:
    """These packages, and the installed ones that they bring with them."""
    found, waiting = set(), list(names)
    while waiting:
        with suppress(metadata.PackageNotFoundError):
            if (package := metadata.distribution(waiting.pop())).name not in found:
                found.add(package.name)
                waiting += [re.split(r"[^\w.-]", each)[0] for each in package.requires or () if "extra ==" not in each]
    return found
