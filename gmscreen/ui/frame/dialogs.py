"""The few windows that aren't part of play: About, the help, and the licence notices."""

from PySide6.QtCore import QSize, Qt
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
from gmscreen.ui.controls import widgets
from gmscreen.ui.controls.block_view import BlockView
from gmscreen.ui.panel_host import PanelHost

LIBRARIES = (
    "aiohttp", "chardet", "markdown-it-py", "msgspec", "platformdirs", "psutil", "pyjson5", "pypdfium2",
    "python-calamine", "PyYAML", "RapidFuzz", "segno", "sqlite-utils", "wakepy",
)  # fmt: skip
_NOTICES = Action("Licence notices", ":notices")
ABOUT: list[Block] = [
    Title("GM Screen", f"Version {__version__}"),
    Text(
        spans("An unofficial aid, neither made nor endorsed by the authors of its games. You need their books to play.")
    ),
    Text(spans("Its code is by the GM Screen contributors, under the MIT licence, which doesn't cover the games.")),
    Heading("The games"),
    Text(spans(strong("Golden Age"), " is by Ben Warren, who holds its copyright.")),
    Text(spans(strong("Age of Dark"), " is by Jacob Rex, under the ORC License (Library of Congress TX 9-307-067).")),
    Text(spans(strong("The Dark Age clerics"), " are from Divinities and Cults.")),
    Text(spans(strong("Dark Tidings"), " and ", strong("Forgotten Galaxies"), " belong to their authors.")),
    Text(spans(strong("Fifth edition"), " is from the SRD 5.1, by Wizards of the Coast LLC, under CC BY 4.0.")),
    Text(spans(strong("Cairn"), " is by Yochai Gal, under CC BY-SA 4.0.")),
    Text(spans(strong("Forged in the Dark"), " is from Blades in the Dark, by John Harper, under CC BY 3.0.")),
    Text(spans(dim("The catalogue gives their numbers, and describes them in its own words."))),
    Heading("Built with"),
    Text(spans(f"Qt and PySide6 (LGPL 3), Python, SQLite, {', '.join(LIBRARIES[:-1])} and {LIBRARIES[-1]}.")),
    Buttons((_NOTICES,)),
]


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
        from gmscreen.ui.frame.notices import notices_here

        super().__init__(parent)
        self.setWindowTitle(_NOTICES.label)
        self.text = QPlainTextEdit()
        self.text.setAccessibleName(_NOTICES.label)
        self.text.setReadOnly(True)
        self.text.setFont(host.look.font("code").font)
        self.text.setPlainText(notices_here(LIBRARIES))
        QVBoxLayout(self).addWidget(self.text)
        self.resize(round(host.look.font("code").width("=" * 90)), 40 * host.look.em)
