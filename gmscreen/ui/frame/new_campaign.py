"""The few questions of a new campaign, each with what its answers do."""

from contextlib import suppress
from typing import cast

from PySide6.QtCore import Qt
from PySide6.QtWidgets import (
    QButtonGroup,
    QDialog,
    QGridLayout,
    QHBoxLayout,
    QLabel,
    QLineEdit,
    QRadioButton,
    QScrollArea,
    QVBoxLayout,
    QWidget,
)

from gmscreen.game import sheets
from gmscreen.game.state import MOST_NAME, Rollers
from gmscreen.ui.controls import widgets
from gmscreen.ui.controls.form_fields import Blank, blank_for
from gmscreen.ui.frame.screens import screen_of
from gmscreen.ui.panel_host import PanelHost

_MOST_MISTAKES = 4
_ROLLERS = {
    "players": ("The players roll real dice", "You click the number that they call. The program rolls for the foes."),
    "program": ("The program rolls everything", "Nobody needs dice, and nothing is asked."),
    "table": ("Everyone rolls real dice, and so do I", "You click every result. The program only keeps track."),
}


class NewCampaign(QDialog):
    def __init__(self, parent: QWidget, host: PanelHost) -> None:
        super().__init__(parent)
        self._host = host
        self.house: dict[str, Blank] = {}
        self.setWindowTitle("New campaign")
        host.library.reread_rule_files()
        self.name = QLineEdit("My campaign")
        self.name.setAccessibleName("Name")
        self.name.setMaxLength(MOST_NAME)
        self.name.selectAll()
        self.make = widgets.Button(host.look, "Start the campaign", self.accept, primary=True, tall=True)
        self.name.textChanged.connect(lambda text: self.make.setEnabled(bool(text.strip())))
        self.make.setDefault(True)
        left, self._right = QVBoxLayout(), QVBoxLayout()
        left.addWidget(self._question("What is it called?"))
        left.addWidget(self.name)
        games = {game: (name, screen_of(game).about) for game, name in host.library.games.items()}
        self.games = self._answers(left, "Which game do you play?", games)
        self.about_rule_files = self._about_rule_files()
        left.addWidget(self.about_rule_files)
        self.rollers = self._answers(self._right, "Who rolls the dice?", _ROLLERS)
        self._house = QWidget()
        self._right.addWidget(self._house)
        self._lay_out(left, self._right)
        for button in self.games.values():
            button.toggled.connect(self._list_house_rules)
        self.games.get(host.gate.scene.rules.id, next(iter(self.games.values()))).setChecked(True)
        self._list_house_rules()
        self.name.setFocus()

    def _lay_out(self, *columns: QVBoxLayout) -> None:
        look, page, scroll = self._host.look, QWidget(), QScrollArea()
        across = QHBoxLayout(page)
        across.setSpacing(2 * look.em)
        for column in columns:
            column.setSpacing(2)
            column.addStretch(1)
            across.addLayout(column, 1)
        scroll.setWidget(page)
        scroll.setWidgetResizable(True)
        scroll.setFrameShape(QScrollArea.Shape.NoFrame)
        scroll.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        foot = QHBoxLayout()
        later = "All but the game can be changed later, with the other house rules, in Campaign ▸ Settings."
        foot.addWidget(self._quiet(later), 1)
        foot.addWidget(widgets.Button(look, "Cancel", self.reject, tall=True))
        foot.addWidget(self.make)
        whole = QVBoxLayout(self)
        whole.addWidget(scroll, 1)
        whole.addLayout(foot)
        room = self.screen().availableGeometry()
        self.resize(min(80 * look.em, room.width() - 40), min(45 * look.em, room.height() - 60))

    def _question(self, text: str) -> QLabel:
        made = widgets.label(text, wrap=True)
        made.setFont(self._host.look.font("name").font)
        made.setContentsMargins(0, round(0.7 * self._host.look.em), 0, 4)
        return made

    def _quiet(self, text: str, indent: int = 0) -> QLabel:
        made = widgets.label(text, wrap=True)
        made.setFont(self._host.look.font("small").font)
        made.setContentsMargins(indent, 0, 0, 6)
        widgets.tint(made, self._host.look["dim"])
        return made

    def _answers(self, column: QVBoxLayout, asks: str, answers: dict[str, tuple[str, str]]) -> dict[str, QRadioButton]:
        column.addWidget(self._question(asks))
        group, made = QButtonGroup(self), {}
        for key, (label, does) in answers.items():
            made[key] = button = QRadioButton(widgets.menu_text(label))
            button.setAccessibleDescription(does)
            button.setChecked(not group.buttons())
            group.addButton(button)
            column.addWidget(button)
            column.addWidget(self._quiet(does, indent=21))
        return made

    def _about_rule_files(self) -> QLabel:
        """Where another game's file goes, or what is wrong with those that are there."""
        library = self._host.library
        with suppress(OSError):
            library.rule_files.mkdir(exist_ok=True)
        mistakes = library.own_rules.mistakes[:_MOST_MISTAKES]
        made = self._quiet("\n".join(mistakes) or f"Any other game can be a rule file in {library.rule_files}")
        made.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        widgets.tint(made, self._host.look["warn" if mistakes else "dim"])
        return made

    def _list_house_rules(self) -> None:
        """Only those that matter from the first evening."""
        if not any(button.isChecked() for button in self.games.values()):
            return
        old, self._house, self.house = self._house, QWidget(), {}
        grid = QGridLayout(self._house)
        grid.setContentsMargins(0, 0, 0, 0)
        grid.setVerticalSpacing(2)
        grid.setColumnStretch(0, 1)
        asked = screen_of(self.game).asks
        fields = [field for field in self._host.library.rules(self.game).settings if field.key in asked]
        if fields:
            grid.addWidget(self._question("How does your table play it?"), 0, 0, 1, 2)
        for place, field in enumerate(fields, 1):
            blank = sheets.as_input(self._host.gate.scene, field)
            self.house[field.key] = made = blank_for(blank, list(zip(blank.labels, blank.options, strict=True)))
            made.widget.setMinimumWidth(9 * self._host.look.em)
            grid.addWidget(widgets.label(field.label, wrap=True), 2 * place, 0)
            grid.addWidget(made.widget, 2 * place, 1)
            grid.addWidget(self._quiet(field.about), 2 * place + 1, 0, 1, 2)
        self._right.replaceWidget(old, self._house)
        old.hide()
        old.deleteLater()

    def focusNextPrevChild(self, forward: bool) -> bool:
        return widgets.tab_through([self], forward)

    @property
    def game(self) -> str:
        return next(game for game, button in self.games.items() if button.isChecked())

    @property
    def who_rolls(self) -> Rollers:
        return cast(Rollers, next(key for key, button in self.rollers.items() if button.isChecked()))

    def house_rules(self) -> dict[str, int | str]:
        values = {key: blank.value() for key, blank in self.house.items()}
        return {key: int(text) if text.isdigit() else text for key, text in values.items() if text}
