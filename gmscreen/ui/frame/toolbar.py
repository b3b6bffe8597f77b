"""The top of the window: the layouts, the command bar, and the buttons that are always there."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QEvent, QSize
from PySide6.QtWidgets import QWidget

from gmscreen.game import encounters
from gmscreen.ui.controls import widgets
from gmscreen.ui.frame.layouts import BINDER, BUILT_IN, EXPLORE, FIGHT, PREP
from gmscreen.ui.frame.menus import UNDO_KEY
from gmscreen.ui.now.console import Console
from gmscreen.ui.panel_host import PanelHost

_GAP = 5
_NEXT, _START = "Next turn ▸", "Start fight ▸"
_BINDER = "The campaign's people, places and handouts, and what happened last time"
_LAYOUTS = {
    FIGHT: "The panels for running a fight",
    EXPLORE: "The panels for play between fights",
    PREP: "The panels for preparing encounters",
}


class Toolbar(QWidget):
    """Its buttons' places depend only on the size of the window and of the text. The bar stands over Now."""

    def __init__(self, host: PanelHost, console: Console) -> None:
        super().__init__()
        self.host = host
        self._bar = console.bar
        self._over = 0, 0
        look = host.look
        self.layouts = {
            name: widgets.Button(look, name, partial(host.run, f":layout {name}"), tall=True) for name in _LAYOUTS
        }
        self.binder = widgets.Button(look, BINDER, partial(host.run, ":binder"), tall=True)
        self._turning = {**self.layouts, BINDER: self.binder}
        self.undo = widgets.Button(look, "↶ Undo", self._undo, tall=True)
        self.add = widgets.Button(look, "+ Add", self._offer_adding, tall=True)
        self.players = widgets.Button(look, "Players", self._offer_players, tall=True)
        self.next = widgets.Button(look, _NEXT, console.advance, primary=True, tall=True)
        for each in (*self._turning.values(), self._bar, self.undo, self.add, self.players, self.next):
            each.setParent(self)
        for button in self._turning.values():
            button.setCheckable(True)
        self.add.setToolTip(widgets.tip("A creature, a person from the binder, or a character\nOr type: add 3 jelly"))
        self.players.setToolTip(widgets.tip("What the players see, on a second monitor or on their phones"))
        self.restyle()

    def restyle(self) -> None:
        self.setFixedHeight(self.next.sizeHint().height())
        self._set_out()

    def stand_over(self, left: int, right: int) -> None:
        self._over = left, right
        self._set_out()

    def _set_out(self) -> None:
        em, font, height = self.host.look.em, self.host.look.font("strong"), self.height()
        roomy = self.width() >= 82 * em
        padding = (1.5 if roomy else 0.6) * em
        x = 0
        for name, button in self._turning.items():
            width = min(0.075 * self.width() - _GAP, 7.55 * em) if roomy else font.width(name) + padding
            button.setGeometry(x, 0, round(width), height)
            x += button.width() + _GAP
        widths = {each: round(font.width(each.text()) + padding) for each in (self.players, self.add, self.undo)}
        spare = min(0.28 * self.width() - _GAP, 29 * em) - sum(widths.values()) - 3 * _GAP
        end = self.width()
        for button, wide in {self.next: round(max(font.width(_START) + padding, spare)), **widths}.items():
            button.setGeometry(end - wide, 0, wide, height)
            end -= wide + _GAP
        left, right = max(x, self._over[0]), min(end, self._over[1])
        left, right = (left, right) if right - left >= 30 * em else (x, end)
        self._bar.setGeometry(left, 0, right - left, height)

    def sizeHint(self) -> QSize:
        return QSize(0, self.height())

    def resizeEvent(self, event: QEvent) -> None:
        self._set_out()

    def mark(self, layout: str, in_binder: bool) -> None:
        for name, button in self.layouts.items():
            button.setChecked(name == layout and not in_binder)
        self.binder.setChecked(in_binder)

    def name_keys(self, key_for: Callable[[str], str]) -> None:
        """Each layout's tooltip gives its key, since the keys are not in the order of the buttons."""
        for name, button in self.layouts.items():
            key = key_for(f":layout {BUILT_IN.index(name) + 1}")
            button.setToolTip(widgets.tip(f"{_LAYOUTS[name]}\n{key}".strip()))
        self.binder.setToolTip(widgets.tip(f"{_BINDER}\n{key_for(':binder')}".strip()))

    def refresh(self) -> None:
        gate = self.host.gate
        undoing = f"cancel “{gate.prompt.doing}”" if gate.prompt else gate.next_label(forward=False)
        ways = UNDO_KEY if gate.changes.next(gate.scene, forward=False) else f"{UNDO_KEY}, or: undo"
        self.undo.setEnabled(bool(undoing))
        self.undo.setToolTip(widgets.tip(f"Undo: {undoing}\n{ways}" if undoing else "Nothing to undo"))
        fights = gate.scene.rules.has_fights
        self.layouts[FIGHT].setText(FIGHT if fights else "Play")
        self.next.setText(_NEXT if gate.campaign.round else _START if fights else "New clock")
        line = "next" if gate.campaign.round else "start" if fights else "count alarm segments=6"
        self.next.setToolTip(widgets.tip(f"Space, or: {line}"))

    def _undo(self) -> None:
        if not self.host.held_key.is_repeating:
            self.host.run(":undo")

    def _offer_adding(self) -> None:
        from gmscreen.presenters.binder import people_to_add

        scene, name = self.host.gate.scene, self.host.preparing
        menu = people_to_add.add_menu(scene, encounters.named(scene, name) if name else None)
        widgets.pop_up(self, menu, self.add.mapToGlobal(self.add.rect().bottomLeft()), self.host.act)

    def _offer_players(self) -> None:
        at = self.players.mapToGlobal(self.players.rect().bottomLeft())
        widgets.pop_up(self, self.host.players_menu(), at, self.host.act)
