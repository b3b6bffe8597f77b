"""The log, with a search, two filters and a way to copy it."""

import math
from collections.abc import Callable, Mapping
from functools import partial
from typing import TypeVar

from msgspec.structs import replace
from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QApplication, QHBoxLayout, QLineEdit

from gmscreen.game.views import Action
from gmscreen.presenters import log
from gmscreen.presenters.log_search import KINDS, Filter, Sifted, WholeLog
from gmscreen.ui.controls import finish, widgets
from gmscreen.ui.panel_host import PanelHost
from gmscreen.ui.panels.panel import BlockPanel
from gmscreen.ui.working import Working

T = TypeVar("T")
_MOST_OFFERED = 30
_TYPING_PAUSE = 120
_LEAST_ENTRY = 2.2
"""Its height, in ems."""
_ANYONE, _ANY_KIND = "Everyone", "All kinds"


class Log(BlockPanel):
    def __init__(self, host: PanelHost) -> None:
        super().__init__(host, "log", "Log", lambda gate: self._pages(gate, self._sifted)[: self._most])
        self._pages = log.Pages()
        self._filter = Filter()
        self._sifted: Sifted | None = None
        self._sifting: Working[Sifted] = Working(self, self._show, host.warn)
        self._copying: Working[str] = Working(self, self._copied, host.warn)
        self._gate: object = None
        self._newest = self._edition = 0
        self._most: int | None = None
        self._write_the_rest = widgets.delayed(self, finish.AFTER_PAINTING, self._write_all)

    def _build(self) -> None:
        look = self.host.look
        self.search = QLineEdit()
        self.search.setPlaceholderText("Search")
        self.search.setAccessibleName("Search the log")
        self.search.setClearButtonEnabled(True)
        finish.dress(self.search)
        pause = widgets.delayed(self, _TYPING_PAUSE, lambda: self._narrow(text=self.search.text().strip()))
        self.search.textChanged.connect(lambda: pause.start())
        self.who = widgets.Button(look, "", self._offer_who, small=True)
        self.kind = widgets.Button(look, "", self._offer_kinds, small=True)
        self.copy = widgets.Button(look, "Copy", self._copy, small=True)
        self.who.setToolTip("Show only what happened to one combatant")
        self.kind.setToolTip("Show only blows, rolls, statuses or the rest")
        self.copy.setToolTip("Copy the whole log, or all that the search and the filters find")
        row = QHBoxLayout()
        row.setContentsMargins(8, 4, 8, 2)
        row.setSpacing(4)
        row.addWidget(self.search, 1)
        for button in (self.who, self.kind, self.copy):
            row.addWidget(button)
        self.column.insertLayout(0, row)

    def refresh(self) -> None:
        gate, look = self.host.gate, self.host.look
        if self._gate is None:
            self._build()
        if gate is not self._gate:
            self._gate, self._pages, self._filter, self._whole = gate, log.Pages(), Filter(), WholeLog(gate)
            self._copying.cancel()
            self.search.clear()
            self._label(self.who, _ANYONE, False)
            self._label(self.kind, _ANY_KIND, False)
        if look.edition != self._edition:
            if self._edition and not self.page.verticalScrollBar().value():
                # A new look means writing every entry again. Those out of sight wait until the window is painted.
                self._most = math.ceil(self.page.height() / (_LEAST_ENTRY * look.em))
                self._write_the_rest.start()
            self._edition = look.edition
            self.search.setFont(look.font("small").font)
            for widget in (self.search, self.who, self.kind, self.copy):
                widget.setFixedHeight(round(1.75 * look.em))
            # Whatever they come to say, they keep their size.
            for button in (self.who, self.kind):
                button.setFixedWidth(round(6.2 * look.em))
        if self._filter == Filter():
            self._sifting.cancel()
            self._show(None)
        else:
            self._work_out(self._sifting, self._whole.sift)

    def _work_out(self, working: Working[T], work: Callable[[Filter], T]) -> None:
        working.call(partial(work, self._filter), at_once=self._whole.is_short)

    def _show(self, sifted: Sifted | None) -> None:
        gate, self._sifted = self.host.gate, sifted
        super().refresh()
        self.page.highlight(sifted.matches if sifted and sifted.sought else None)
        if gate.log and gate.log[-1].id != self._newest:
            self._newest = gate.log[-1].id
            self.to_top()

    def rest(self) -> None:
        self._sifting.cancel()

    def _write_all(self) -> None:
        self._most = None
        if self.isVisible():
            self.refresh()

    def _narrow(self, **changes: str | int | None) -> None:
        self._filter = replace(self._filter, **changes)
        self.refresh()
        self.to_top()

    def _offer_who(self) -> None:
        cast = list(log.cast(self.host.gate).items())[:_MOST_OFFERED]
        choices = {"": _ANYONE} | {str(key): name for key, name in cast}
        self._offer(self.who, choices, lambda key: self._narrow(who=int(key) if key else None))

    def _offer_kinds(self) -> None:
        self._offer(self.kind, {"": _ANY_KIND} | KINDS, lambda key: self._narrow(kind=key))

    def _offer(self, button: widgets.Button, choices: Mapping[str, str], take: Callable[[str], None]) -> None:
        def chosen(action: Action) -> None:
            self._label(button, action.label, action.line != "=")
            take(action.line[1:])

        menu = [Action(label, f"={key}") for key, label in choices.items()]
        widgets.pop_up(self, menu, button.mapToGlobal(button.rect().bottomLeft()), chosen)

    def _label(self, button: widgets.Button, text: str, narrowing: bool) -> None:
        button.setText(f"{text} ▾")
        button.set_primary(narrowing)

    def _copy(self) -> None:
        self._work_out(self._copying, self._whole.text)

    def _copied(self, text: str) -> None:
        if text:
            QApplication.clipboard().setText(text)
        what = "The log" if self._filter == Filter() else "What the log shows"
        self.host.warn(f"{what} is copied, oldest first." if text else "There is nothing to copy.", plainly=True)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape and self.search.text():
            self.search.clear()
        else:
            super().keyPressEvent(event)
