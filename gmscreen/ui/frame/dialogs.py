"""The few windows that aren't part of play: About, the help, and the licence notices."""

import json
import re
import sys
import sysconfig
from collections.abc import Iterable
from contextlib import suppress
from importlib import metadata
from pathlib import Path

from PySide6.QtCore import QSize, Qt, qVersion
from PySide6.QtWidgets import (
    QDialog,
    QHBoxLayout,
    QPlainTextEdit,
    QVBoxLayout,
    QWidget,
)

from gmscreen import __version__
from gmscreen.game.text import dim, spans, strong
from gmscreen.game.views import Action, Block, Buttons, Heading, Text, Title
from gmscreen.paths import shipped
from gmscreen.ui.controls import widgets
from gmscreen.ui.controls.block_view import BlockView
from gmscreen.ui.panel_host import PanelHost

LIBRARIES = (
    "aiohttp", "chardet", "markdown-it-py", "msgspec", "platformdirs", "psutil", "pyjson5", "pypdfium2",
    "python-calamine", "PyYAML", "RapidFuzz", "segno", "sqlite-utils",
)  # fmt: skip
_NOTICES = Action("Licence notices", ":notices")
_LICENCE_FILE = re.compile(r"\.dist-info/(licen[cs]e|copying|notice|authors)", re.IGNORECASE)
ABOUT: list[Block] = [
    Title("GM Screen", f"Version {__version__}"),
    Text(
        spans("An unofficial aid, neither made nor endorsed by the authors of its games. You need their books to play.")
    ),
    Heading("The games"),
    Text(spans(strong("Golden Age"), " is by Ben Warren, who holds its copyright.")),
    Text(spans(strong("Age of Dark"), " is by Jacob Rex, under the ORC License.")),
    Text(spans(strong("The Dark Age clerics"), " are from Divinities and Cults.")),
    Text(spans(strong("Dark Tidings"), " and ", strong("Forgotten Galaxies"), " belong to their authors.")),
    Text(spans(dim("The catalogue gives their numbers, and describes them in its own words."))),
    Heading("Built with"),
    Text(spans(f"Qt and PySide6 (LGPL 3), Python, SQLite, {', '.join(LIBRARIES[:-1])} and {LIBRARIES[-1]}.")),
    Buttons((_NOTICES,)),
]


def notice(title: str, *texts: str) -> str:
    return "\n".join(("=" * 78, title, "=" * 78, "", *(f"{text.rstrip()}\n" for text in texts), ""))


def notices(packages: Iterable[str]) -> str:
    """Those of Qt, whose wheels hold none, and those that Python and these packages were installed with."""
    folder = shipped("resources") / "licences"
    qt, *texts = ((folder / f"{name}.txt").read_text("utf-8") for name in ("Qt", "LGPL-3", "GPL-3"))
    parts = [notice("Qt and PySide6", qt.format(version=qVersion()), *texts)]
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


def _notices_here() -> str:
    """An executable has no metadata to read, so build.spec leaves it the notices of all that it holds."""
    built = shipped("resources") / "licences" / "NOTICES.txt"
    return built.read_text("utf-8") if built.exists() else notices(LIBRARIES)


def show(dialog: QDialog, modal: bool = False) -> None:
    dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    dialog.setModal(modal)
    dialog.show()


class Reading(QDialog):
    """A page in a window of its own, which play goes on beside."""

    def __init__(self, parent: QWidget, host: PanelHost, title: str, blocks: list[Block], ems: tuple[int, int]) -> None:
        super().__init__(parent)
        self.setWindowTitle(title)
        self.page = BlockView(host, title)
        self.page.act = lambda action: show(Notices(self, host)) if action == _NOTICES else host.act(action)
        self.page.tip = lambda spot: "" if spot.action == _NOTICES else host.tip(spot)
        self.page.show_blocks(blocks)
        self.page.mark_first()
        column = QVBoxLayout(self)
        column.setContentsMargins(0, 0, 0, 0)
        column.addWidget(self.page)
        self.done_reading = widgets.Button(host.look, "Close", self.close)
        foot = QHBoxLayout()
        foot.setContentsMargins(8, 0, 8, 8)
        foot.addStretch()
        foot.addWidget(self.done_reading)
        column.addLayout(foot)
        self.page.setFocus()
        self.resize((QSize(*ems) * host.look.em).boundedTo(parent.size() * 0.92))


class Notices(QDialog):
    def __init__(self, parent: QWidget, host: PanelHost) -> None:
        super().__init__(parent)
        self.setWindowTitle(_NOTICES.label)
        self.text = QPlainTextEdit()
        self.text.setAccessibleName(_NOTICES.label)
        self.text.setReadOnly(True)
        self.text.setFont(host.look.font("code").font)
        self.text.setPlainText(_notices_here())
        QVBoxLayout(self).addWidget(self.text)
        self.resize(round(host.look.font("code").width("=" * 90)), 40 * host.look.em)
