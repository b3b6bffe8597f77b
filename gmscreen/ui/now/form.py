"""A form under the command bar that fills in an action's line."""

from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QGridLayout, QHBoxLayout, QVBoxLayout, QWidget

from gmscreen.game.state import Combatant
from gmscreen.game.text import spans, strong
from gmscreen.game.views import Action, Buttons, Input
from gmscreen.ui.controls import widgets
from gmscreen.ui.controls.block_view import BlockView
from gmscreen.ui.controls.form_fields import Choices, blank_for
from gmscreen.ui.panel_host import PanelHost

_MOST_BUTTONS = 30
_MOST_BESIDE = 3


class Form(QWidget):
    """The likely values of the first blank are buttons, and a click on one sends the form."""

    def __init__(self, host: PanelHost, action: Action, close: Callable[[], None], width: int) -> None:
        super().__init__()
        self.host = host
        self.action = action
        self._close = close
        self._first = action.inputs[0]
        self._offered = self._choices(self._first)[:_MOST_BUTTONS] if self._first.quick else []
        self._many: list[str] = self._first.default.split() if self._first.kind == "many" else []
        self._pointing = self._first.kind in ("who", "many")
        self.blanks = [blank_for(blank, self._choices(blank)) for blank in action.inputs]
        self.buttons = BlockView(host, action.title or action.label, "window", snug=True)
        self.buttons.act = lambda action: self.choose(action.line[1:])
        self.buttons.tip = lambda spot: host.tip(spot._replace(action=Action("", self._line(spot.action.line[1:]))))
        self.ok = widgets.Button(host.look, "OK", self.send, primary=True)
        self.cancel = widgets.Button(host.look, "Cancel", close)
        self._arrange(width)
        self._offer()

    def _choices(self, blank: Input) -> Choices:
        if blank.kind not in ("who", "many"):
            return [(option, option) for option in blank.options]
        scene = self.host.gate.scene
        there = [c for c in scene.order if c.here and (not blank.options or c.tag in blank.options)]
        return [(c.name, c.tag) for c in sorted(there, key=lambda c: (scene.down(c), c.side != blank.side))]

    def _arrange(self, width: int) -> None:
        em = self.host.look.em
        column, top, grid = QVBoxLayout(self), QHBoxLayout(), QGridLayout()
        column.setContentsMargins(0, 0, 0, 0)
        column.setSpacing(2)
        column.addLayout(top)
        column.addLayout(grid)
        top.setSpacing(6)
        grid.setHorizontalSpacing(8)
        top.addWidget(self.buttons, 1)
        pairs = list(zip(self.action.inputs, self.blanks, strict=True))
        if self._offered and self._first.kind in ("who", "many", "choice") and len(self._offered) <= _MOST_BUTTONS - 1:
            pairs.pop(0)[1].widget.setParent(self)
            self.blanks[0].widget.hide()
            self.ok.setVisible(self._first.kind == "many")
        across = max(2, int(width / (15 * em)))
        grid.setContentsMargins(round(0.9 * em), 0, 0, 4 if len(pairs) > _MOST_BESIDE else 0)
        grid.setVerticalSpacing(2)
        for index, (blank, (widget, _)) in enumerate(pairs):
            name = widgets.label("" if blank.kind == "toggle" else blank.label, wrap=len(pairs) > _MOST_BESIDE)
            if len(pairs) > _MOST_BESIDE:
                grid.addWidget(name, index // across * 2, index % across, Qt.AlignmentFlag.AlignBottom)
                grid.addWidget(widget, index // across * 2 + 1, index % across)
                grid.setColumnStretch(index % across, 1)
            else:
                top.addWidget(name)
                top.addWidget(widget)
        top.addWidget(self.ok)
        top.addWidget(self.cancel)
        self.setFocusProxy(pairs[0][1].widget if pairs and pairs[0][0] is self._first else self.buttons)
        self.tab_order = [self.buttons, *(widget for _, (widget, _) in pairs), self.ok, self.cancel]

    def _offer(self) -> None:
        offered = tuple(Action(label, f"={value}", primary=value in self._many) for label, value in self._offered)
        self.buttons.show_blocks([Buttons(offered, spans(strong(self.action.title or self.action.label.rstrip("…"))))])

    def point_at(self, c: Combatant) -> bool:
        if self._pointing:
            self.choose(c.tag)
        return self._pointing

    def choose(self, value: str) -> None:
        if self._first.kind == "many":
            self._many = [tag for tag in self._many if tag != value] if value in self._many else [*self._many, value]
            self._offer()
        else:
            self.send(value)

    def _line(self, first: str) -> str:
        values = [blank.value() for blank in self.blanks]
        return self.action.filled([first or " ".join(self._many) or values[0], *values[1:]])

    def send(self, first: str = "") -> None:
        line = self._line(first)
        unchanged = line == self.action.line and all(blank.changed_only for blank in self.action.inputs)
        if unchanged or self.host.run(line):
            self._close()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self.send()
        else:
            super().keyPressEvent(event)
