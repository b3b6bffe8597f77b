"""A list of named texts that grows and shrinks: further stats, sections, or the lines of a card."""

from collections.abc import Sequence
from typing import NamedTuple

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QGridLayout, QLineEdit, QPlainTextEdit, QVBoxLayout, QWidget

from gmscreen.ui.controls import widgets
from gmscreen.ui.editors import controls
from gmscreen.ui.look import Look


class Pair(NamedTuple):
    holder: QWidget
    name: QLineEdit
    text: QLineEdit | QPlainTextEdit
    remove: widgets.Button


class Pairs(QWidget):
    reshaped = Signal()

    def __init__(self, look: Look, noun: str, hints: tuple[str, str], changed: controls.Changed, long: bool) -> None:
        super().__init__()
        self._look, self._noun, self._hints, self._changed, self._long = look, noun, hints, changed, long
        self.pairs: list[Pair] = []
        self.add = controls.button(look, f"+ Add a {noun}", self._add_blank)
        self._column = QVBoxLayout(self)
        self._column.setContentsMargins(0, 0, 0, 0)
        self._column.setSpacing(4)
        self._column.addWidget(self.add, 0, Qt.AlignmentFlag.AlignLeft)

    def fill(self, pairs: Sequence[tuple[str, str]]) -> None:
        for pair in [*self.pairs]:
            self._drop(pair)
        for name, text in pairs:
            self._append(name, text)

    def texts(self) -> list[tuple[str, str]]:
        return [
            (name.text(), text.text() if isinstance(text, QLineEdit) else text.toPlainText())
            for _, name, text, _ in self.pairs
        ]

    def chain(self) -> list[QWidget]:
        return [*(widget for pair in self.pairs for widget in pair[1:]), self.add]

    def _append(self, name: str, text: str) -> Pair:
        look, noun, holder = self._look, self._noun, QWidget()
        long = self._long or "\n" in text
        pair = Pair(
            holder,
            controls.line(f"Name of the {noun}", name, self._changed, self._hints[0]),
            controls.prose(look, f"Text of the {noun}", text, self._changed, 3)
            if long
            else controls.line(f"Text of the {noun}", text, self._changed),
            controls.button(look, "Remove", lambda: self._remove(pair), f"Remove the {noun}"),
        )
        pair.text.setPlaceholderText(self._hints[1])
        grid = QGridLayout(holder)
        grid.setContentsMargins(0, 0, 0, 0)
        grid.setSpacing(4)
        grid.addWidget(pair.name, 0, 0, 1, 2 if long else 1)
        grid.addWidget(pair.text, *((1, 0, 1, 3) if long else (0, 1, 1, 1)))
        grid.addWidget(pair.remove, 0, 2)
        grid.setColumnStretch(0, 1)
        grid.setColumnStretch(1, 2)
        self._column.insertWidget(len(self.pairs), holder)
        holder.show()
        self.pairs.append(pair)
        return pair

    def _add_blank(self) -> None:
        self._append("", "").name.setFocus()
        self.reshaped.emit()

    def _drop(self, pair: Pair) -> None:
        self.pairs.remove(pair)
        self._column.removeWidget(pair.holder)
        pair.holder.hide()
        pair.holder.deleteLater()

    def _remove(self, pair: Pair) -> None:
        self.add.setFocus()
        self._drop(pair)
        self.reshaped.emit()
        self._changed()
