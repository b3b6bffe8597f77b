"""The few windows that aren't part of play: a new campaign, and About."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import (
    QComboBox,
    QDialog,
    QDialogButtonBox,
    QFormLayout,
    QGroupBox,
    QLabel,
    QLineEdit,
    QVBoxLayout,
    QWidget,
)

from gmscreen import __version__
from gmscreen.commands.campaign import ROLLERS
from gmscreen.game import sheets
from gmscreen.game.state import MOST_NAME
from gmscreen.game.text import dim, spans, strong
from gmscreen.game.views import Block, Heading, Text, Title
from gmscreen.ui import widgets
from gmscreen.ui.blanks import Blank, blank_for
from gmscreen.ui.desk import Desk
from gmscreen.ui.page import Page

_MOST_MISTAKES = 4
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
    Text(spans("Qt and PySide6 (LGPL 3), SQLite, sqlite-utils, msgspec, RapidFuzz, markdown-it-py and platformdirs.")),
]


def show(dialog: QDialog, modal: bool = False) -> None:
    dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    dialog.setModal(modal)
    dialog.show()


class Reading(QDialog):
    """A page in a window of its own, which play goes on beside."""

    def __init__(self, parent: QWidget, desk: Desk, title: str, blocks: list[Block], ems: tuple[int, int]) -> None:
        super().__init__(parent)
        self.setWindowTitle(title)
        self.page = Page(desk, title)
        self.page.show_blocks(blocks)
        column = QVBoxLayout(self)
        column.setContentsMargins(0, 0, 0, 0)
        column.addWidget(self.page)
        self.resize(ems[0] * desk.look.em, min(ems[1] * desk.look.em, parent.height()))


class NewCampaign(QDialog):
    def __init__(self, parent: QWidget, desk: Desk) -> None:
        super().__init__(parent)
        self._desk = desk
        self.house: dict[str, Blank] = {}
        self.setWindowTitle("New campaign")
        self.name = QLineEdit("My campaign")
        self.name.setMaxLength(MOST_NAME)
        self.name.selectAll()
        desk.library.look_at_shelf()
        self.game, self.rollers, self._group = QComboBox(), QComboBox(), QGroupBox("House rules")
        for box, options in ((self.game, desk.library.games), (self.rollers, ROLLERS)):
            for value, label in options.items():
                box.addItem(label, value)
        self._house_form = QFormLayout(self._group)
        self.buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Cancel)
        create = self.buttons.addButton("Create", QDialogButtonBox.ButtonRole.AcceptRole)
        self.buttons.accepted.connect(self.accept)
        self.buttons.rejected.connect(self.reject)
        form = QFormLayout(self)
        form.addRow("&Name", self.name)
        form.addRow("&Game", self.game)
        self.shelf = self._about_rule_files()
        form.addRow(self.shelf)
        form.addRow("&Who rolls", self.rollers)
        form.addRow(self._group)
        form.addRow(self.buttons)
        create.setDefault(True)
        self.name.textChanged.connect(lambda text: create.setEnabled(bool(text.strip())))
        self.game.currentIndexChanged.connect(self._list_house_rules)
        self.setMinimumWidth(44 * desk.look.em)
        self._list_house_rules()

    def _about_rule_files(self) -> QLabel:
        """Where another game's file goes, or what is wrong with those that are there."""
        library, look = self._desk.library, self._desk.look
        mistakes = library.shelf.mistakes[:_MOST_MISTAKES]
        made = widgets.label("\n".join(mistakes) or f"Any other game can be a rule file in {library.rule_files}", True)
        made.setFont(look.font("small").font)
        made.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        widgets.tint(made, look["warn" if mistakes else "dim"])
        return made

    def _list_house_rules(self) -> None:
        while self._house_form.rowCount():
            self._house_form.removeRow(0)
        self.house = {}
        for field in self._desk.library.rules(self.game.currentData()).settings:
            blank = sheets.as_input(self._desk.gate.scene, field)
            self.house[field.key] = made = blank_for(blank, [(option, option) for option in blank.options])
            self._house_form.addRow(field.label, made.widget)
            about = widgets.label(field.about, wrap=True)
            about.setFont(self._desk.look.font("small").font)
            self._house_form.addRow(about)
        self._group.setVisible(bool(self.house))
        self.adjustSize()

    def house_rules(self) -> dict[str, int | str]:
        values = {key: blank.value() for key, blank in self.house.items()}
        return {key: int(text) if text.isdigit() else text for key, text in values.items() if text}
