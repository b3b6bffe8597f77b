"""Rebinding keys. A key runs a line, so any line can have one."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import (
    QDialog,
    QDialogButtonBox,
    QFormLayout,
    QKeySequenceEdit,
    QLineEdit,
    QScrollArea,
    QVBoxLayout,
    QWidget,
)

from gmscreen.ui.controls import widgets
from gmscreen.ui.frame import mac
from gmscreen.ui.frame.menus import MENUS, PLACED, Menus

_SPARE_ROWS = 4
_FOR_TYPING = (
    "Space",
    "Return",
    "Enter",
    "Esc",
    "Tab",
    "Backspace",
    "Del",
    "Home",
    "End",
    "Left",
    "Right",
    "Up",
    "Down",
)


class KeysDialog(QDialog):
    def __init__(self, parent: QWidget, menus: Menus) -> None:
        super().__init__(parent)
        self.setWindowTitle("Keys")
        self._menus = menus
        self.edits: dict[str, QKeySequenceEdit] = {}
        self.own: list[tuple[QLineEdit, QKeySequenceEdit]] = []
        self.problem = widgets.label("", wrap=True)
        rows, scroll = QWidget(), QScrollArea()
        form = QFormLayout(rows)
        for line in [*(line for line in menus.bound if line not in PLACED), *[""] * _SPARE_ROWS]:
            text = QLineEdit(line)
            text.setPlaceholderText("Any line, such as party rest")
            text.setAccessibleName("A line of your own")
            self.own.append((text, self._key_edit(menus.bound.get(line, ""), "Its key")))
            form.addRow(*self.own[-1])
        for line, item in PLACED.items():
            self.edits[line] = self._key_edit(menus.bound.get(line, _usual(line)), item.label)
            form.addRow(item.label.rstrip("…"), self.edits[line])
        scroll.setWidget(rows)
        scroll.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        scroll.setWidgetResizable(True)
        kinds = QDialogButtonBox.StandardButton
        buttons = QDialogButtonBox(kinds.Ok | kinds.Cancel | kinds.RestoreDefaults)
        buttons.accepted.connect(self.accept)
        buttons.rejected.connect(self.reject)
        buttons.button(kinds.RestoreDefaults).clicked.connect(self._restore)
        column = QVBoxLayout(self)
        for widget in (scroll, self.problem, buttons):
            column.addWidget(widget)
        self.setTabOrder([*self.edits.values()][-1], buttons.button(kinds.RestoreDefaults))
        self.resize(560, min(640, parent.height()))

    def _key_edit(self, key: str, name: str) -> QKeySequenceEdit:
        edit = QKeySequenceEdit(QKeySequence(key))
        edit.setMaximumSequenceLength(1)
        edit.setClearButtonEnabled(True)
        edit.setAccessibleName(name)
        return edit

    def _restore(self) -> None:
        for line, edit in self.edits.items():
            edit.setKeySequence(QKeySequence(_usual(line)))

    def accept(self) -> None:
        pairs = [*self.edits.items(), *((text.text().strip(), edit) for text, edit in self.own if text.text().strip())]
        keys = {line: edit.keySequence().toString() for line, edit in pairs}
        taken = [key for key in keys.values() if key]
        titles = {QKeySequence.mnemonic(title).toString(): title.replace("&", "") for title in MENUS}
        if twice := next((key for key in taken if taken.count(key) > 1), ""):
            self.problem.setText(f"{twice} is given to two things.")
        elif typing := next((key for key in taken if _is_for_typing(key)), ""):
            to_add = "Command" if mac.IS_HERE else "Ctrl or Alt"
            self.problem.setText(f"{typing} is needed for typing. Add {to_add}, or use a function key.")
        elif opens := next((key for key in taken if key in titles), ""):
            self.problem.setText(f"{opens} opens the {titles[opens]} menu.")
        else:
            usual = {line: QKeySequence(_usual(line)).toString() for line in PLACED}
            self._menus.rebind({line: key for line, key in keys.items() if key != usual.get(line, "")})
            super().accept()


def _usual(line: str) -> str:
    return next(iter(mac.suited(PLACED[line].keys)), "")


def _is_for_typing(key: str) -> bool:
    bare = key.removeprefix("Shift+")
    with_option = key.removeprefix("Alt+").removeprefix("Shift+")
    return len(with_option if mac.IS_HERE else bare) == 1 or bare in _FOR_TYPING
