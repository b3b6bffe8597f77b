"""One combatant's sheet: who they are, their boxes in groups, and all that they can do."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFrame, QGridLayout, QHBoxLayout, QLabel, QScrollArea, QSizePolicy, QVBoxLayout, QWidget

from gmscreen.game import sheets
from gmscreen.game.names import quoted
from gmscreen.game.rule_set import Field
from gmscreen.game.state import Combatant
from gmscreen.game.text import dim
from gmscreen.game.views import Text
from gmscreen.presenters import combat_actions, sheet
from gmscreen.refusal import Refused
from gmscreen.ui.controls import widgets
from gmscreen.ui.controls.block_view import BlockView
from gmscreen.ui.panel_host import PanelHost
from gmscreen.ui.preferences import Preferences
from gmscreen.ui.workspaces.builder_boxes import quiet
from gmscreen.ui.workspaces.chooser_pane import GAP, Pane
from gmscreen.ui.workspaces.number_grid import GridRow, NumberGrid
from gmscreen.ui.workspaces.number_grid_order import GridOrder
from gmscreen.ui.workspaces.sheet_boxes import Box, ChoiceBox, CountBox, LineBox, ProseBox, Words, box_for
from gmscreen.ui.workspaces.sheet_entries import EntryPicker
from gmscreen.ui.workspaces.sheet_portrait import PortraitBox

_COLUMNS, _FEW_COLUMNS = 4, 2
_HELP = "Each change is saved. A faint number is what counts until you give another."
_NOTHING_YET = Text((dim("Fill in their numbers, and what they can roll appears here with its dice."),))


class _Binding(NamedTuple):
    read: Callable[[Combatant], Words]
    line: Callable[[Combatant, Words], str]


def _some(text: object) -> Words:
    return (str(text),) if str(text) else ()


class SheetPage(QWidget):
    def __init__(self, host: PanelHost, c: Combatant, preferences: Preferences, narrow: bool = False) -> None:
        super().__init__()
        self._narrow = narrow
        self.host, self.who, self._gate = host, c.id, host.gate
        self._bindings: dict[Box, _Binding] = {}
        self._by_key: dict[str, Box] = {}
        self._stand_ins: Mapping[str, str] = {}
        self._waiting: Box | GridRow | None = None
        """The one whose line has stopped at a question."""
        self._sending = False
        self._order = GridOrder(preferences, host.gate.file.id)
        self.grid: NumberGrid | None = None
        self.deeds = BlockView(host, "What they can do")
        self.deeds_pane = Pane(host.look)
        self.deeds_pane.column.addWidget(self.deeds, 1)
        self.write_actions = widgets.Button(host.look, "Add or change actions…", self._write_actions)
        self.deeds_pane.add_row(self.write_actions)
        row = QHBoxLayout(self)
        row.setContentsMargins(0, 0, 0, 0)
        row.setSpacing(GAP)
        two_grids = len(sheet.layout(self._gate.scene).numbers(self._gate.scene, c)) > 1
        shares = (22, 46, 32) if narrow else (19, 57, 24) if two_grids else (19, 50, 31)
        for pane, share in zip((self._about(c), self._boxes(c), self.deeds_pane), shares, strict=True):
            pane.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
            row.addWidget(pane, share)

    # Building

    def _scrolling(self, title: str) -> tuple[Pane, QVBoxLayout]:
        look, pane, area, inside = self.host.look, Pane(self.host.look, title), QScrollArea(), QWidget()
        area.setFrameShape(QFrame.Shape.NoFrame)
        area.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        area.setAccessibleName(title)
        area.setVerticalScrollBar(widgets.ScrollBar(look))
        area.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)
        area.setWidgetResizable(True)
        area.setWidget(inside)
        inside.setAutoFillBackground(False)
        area.viewport().setAutoFillBackground(False)
        pane.column.addWidget(area)
        column = QVBoxLayout(inside)
        column.setContentsMargins(12, 10, 2, 10)
        column.setSpacing(8)
        return pane, column

    def _bind(self, box: Box, read: Callable[[Combatant], Words], line: Callable[[Combatant, Words], str]) -> Box:
        self._bindings[box] = _Binding(read, line)
        box.done.connect(partial(self._send, box))
        return box

    def _about(self, c: Combatant) -> Pane:
        look, (pane, column) = self.host.look, self._scrolling("Character" if c.character else "Creature")
        self.portrait = PortraitBox(self.host, round((4.5 if self._narrow else 7.4) * look.em))
        self.portrait.chosen.connect(lambda key: self.host.run(f"{c.tag} about portrait={quoted(key)}"))
        name = LineBox(look, "Name")
        name.edit.setFont(look.font("number").font)
        column.addWidget(self.portrait)
        column.addWidget(self._bind(name, lambda c: (c.name,), lambda c, to: f"{c.tag} rename {quoted(''.join(to))}"))
        described: dict[str, Box] = {"player": LineBox(look, "Played by")} if c.character else {}
        described["look"] = ProseBox(look, "Look", False, "What anyone would see of them", lines=5)
        for key, box in described.items():
            column.addWidget(self._bind(box, partial(_told, key), partial(_telling, key)))
        self.health = CountBox(look, f"{self._gate.scene.rules.health_label(c)} left", 0, 999_999)
        if self._gate.scene.rules.counts_health(c):
            column.addWidget(self._bind(self.health, self._health_left, self._setting_health))
        self.condition = widgets.label("", wrap=True)
        self.condition.setAlignment(Qt.AlignmentFlag.AlignTop)
        self.condition.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self.condition.setMinimumHeight(4 * look.em)
        column.addWidget(self.condition, 1)
        return pane

    def _health_left(self, c: Combatant) -> Words:
        left = self._gate.scene.health(c).left
        return () if left is None else (str(left),)

    def _setting_health(self, c: Combatant, words: Words) -> str:
        """While the most is unknown, what is typed here is that."""
        most, left = self._gate.scene.health(c).most, "".join(words)
        if not left.isdigit():
            raise Refused(f"{self.health.label} must be a whole number, from 0 up.")
        return f"{c.tag} damage {max(0, most - int(left))}" if most else f"{c.tag} sheet health={left}"

    def _boxes(self, c: Combatant) -> Pane:
        look, scene, (pane, column) = self.host.look, self._gate.scene, self._scrolling("Sheet")
        self.help = quiet(look, _HELP)
        self.help.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.help.setFixedHeight(round(2 * look.font("small").height))
        pane.add_row(self.help)
        if numbers := sheet.layout(scene).numbers(scene, c):
            self.grid = NumberGrid(look, self._order.arranged(numbers), across=2 if self._narrow else 3)
            self.grid.row_done.connect(self._send_row)
            self.grid.asked.connect(self.host.act)
            column.addWidget(self.grid)
            column.addSpacing(4)
        grid, place, across = QGridLayout(), 0, _FEW_COLUMNS if self._narrow else _COLUMNS
        grid.setHorizontalSpacing(look.em)
        grid.setVerticalSpacing(6)
        own = sheet.layout(scene).own_options(scene, c)
        for title, fields in sheet.groups(scene, c).items():
            cells: list[tuple[QWidget, int]] = [(self._heading(title, first=not place), across)]
            for field in fields:
                box = ChoiceBox(look, field) if field.key in own else box_for(look, field, partial(self._choose, field))
                self._by_key[field.key] = self._bind(box, partial(self._held, field), partial(_writing, field))
                box.pointed_at.connect(lambda about: self.help.setText(about or _HELP))
                cells.append((box, min(across, box.wide)))
            for cell, wide in cells:
                cell.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
                place += -place % across if place % across + wide > across else 0
                grid.addWidget(cell, place // across, place % across, 1, wide)
                place += wide
        for index in range(across):
            grid.setColumnStretch(index, 1)
        column.addLayout(grid)
        column.addStretch()
        return pane

    def _held(self, field: Field, c: Combatant) -> Words:
        if field.key in self._stand_ins:
            return ()
        return c.words(field.key) if field.many else _some(sheets.shown(c, field))

    def _heading(self, title: str, first: bool) -> QLabel:
        made = widgets.label(title.upper())
        made.setContentsMargins(0, 0 if first else 8, 0, 0)
        made.setFont(self.host.look.font("heading").font)
        widgets.tint(made, self.host.look["accent"])
        return made

    # Changing

    @property
    def _subject(self) -> Combatant | None:
        """Nobody once they have gone, or another campaign has been opened."""
        return self._gate.scene.find(self.who) if self.host.gate is self._gate else None

    def _run(self, line: Callable[[], str]) -> bool:
        self._sending = True
        try:
            return self.host.run(line())
        except Refused as refusal:
            self.host.explain(refusal)
            return False
        finally:
            self._sending = False

    def _send(self, box: Box) -> bool:
        c, words = self._subject, box.words()
        if not c or self._sending or self._waiting is box:
            return True
        if words == box.stored:
            box.mark(None)
        elif not self._run(partial(self._bindings[box].line, c, words)):
            box.mark(words)
            return False
        else:
            self._waiting = box
            self.refresh()
        return True

    def _send_row(self, row: GridRow) -> bool:
        c, grid = self._subject, self.grid
        if not (c and grid) or self._sending or self._waiting is row:
            return True

        def line() -> str:
            grid.check()
            return row.line(c.tag)

        row.mark(refused=not self._run(line))
        if not row.refused:
            self._waiting = row
            self.refresh()
        return not row.refused

    def save(self) -> bool:
        """Send what is still being typed, since a click on a button takes no focus. False if any is refused."""
        boxes = [self._send(box) for box in self._bindings if box.unsent]
        rows = [self._send_row(row) for row in (self.grid.rows if self.grid else ()) if row.unsent]
        return all((*boxes, *rows))

    def _choose(self, field: Field) -> None:
        if self.save():
            self.host.open_workspace(EntryPicker(self.host, self.who, field))

    def _write_actions(self) -> None:
        if self.save() and (c := self._subject):
            self.host.run(f":actions {c.tag}")

    def refresh(self) -> None:
        if not (c := self._subject) or self._sending:
            return
        scene, settled = self._gate.scene, None
        if not self._gate.prompt:
            settled, self._waiting = self._waiting, None
        self._stand_ins, own = sheet.stand_ins(scene, c), sheet.layout(scene).own_options(scene, c)
        for key, box in self._by_key.items():
            box.stand_in(self._stand_ins.get(key, ""))
            if key in own and isinstance(box, ChoiceBox):
                box.offer(own[key])
        for box, binding in self._bindings.items():
            box.follow(binding.read(c), anyway=box is settled)
        if self.grid:
            self.grid.show_numbers(sheet.layout(scene).numbers(scene, c))
            self._order.keep(self.grid)
            if isinstance(settled, GridRow):
                settled.revert()
        self.portrait.show_portrait(c.portrait, c.name, c.side == "party")
        self.condition.setText(sheet.condition(scene, c))
        self.deeds_pane.set_title(f"What {c.name} can do")
        deeds = sheet.blocks_of(sheet.with_attack(scene, c), in_full=True)
        blocks = [*combat_actions.strip(scene, c), *deeds, *combat_actions.in_full(scene, c)]
        self.deeds.show_blocks(blocks or [_NOTHING_YET])


def _told(key: str, c: Combatant) -> Words:
    return _some(getattr(c, key))


def _telling(key: str, c: Combatant, words: Words) -> str:
    return f"{c.tag} about {key}={quoted(''.join(words))}"


def _writing(field: Field, c: Combatant, words: Words) -> str:
    return sheet.writing(c, field, words)
