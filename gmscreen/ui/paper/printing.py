"""Choosing what goes into a PDF, and making it a card at a time."""

from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

from msgspec.structs import replace
from PySide6.QtWidgets import QCheckBox, QDialog, QDialogButtonBox, QFileDialog, QProgressBar, QVBoxLayout, QWidget

from gmscreen.commands import looking
from gmscreen.exchange import writing
from gmscreen.game.entries import Entry
from gmscreen.game.names import counted
from gmscreen.game.scene import Scene
from gmscreen.game.state import Combatant
from gmscreen.game.text import spans, strong
from gmscreen.game.views import Block, Row, Title
from gmscreen.presenters import cards, stat_block
from gmscreen.refusal import Refused
from gmscreen.ui.controls import widgets
from gmscreen.ui.panel_host import PanelHost
from gmscreen.ui.paper.pdf import Sheets

_MOST_UNASKED = 100
Printed = Entry | Combatant | int
"""A number is an entry's in the catalogue, which is read only if it is printed."""


def _groups(host: PanelHost) -> list[tuple[str, Sequence[Printed], bool]]:
    """What can be printed, and whether it is unless the GM says otherwise."""
    scene, catalogue = host.gate.scene, host.library.catalogue
    present = {e.id: e for c in scene.everyone if not c.character and (e := scene.entry_of(c))}
    creatures, tables = (catalogue.listing(kind, mine=True) for kind in ("creature", "table"))
    return [
        ("The creatures in this fight", list(present.values()), True),
        ("The party", list(scene.characters), False),
        ("Your own creatures", creatures, len(creatures) <= _MOST_UNASKED),
        ("Your own tables", tables, len(tables) <= _MOST_UNASKED),
        ("The pinned cards", looking.pinned(scene), True),
        ("All of this game's creatures", catalogue.listing("creature", scene.rules.id), False),
        ("All of this game's tables", catalogue.listing("table", scene.rules.id), False),
    ]


def _card(scene: Scene, entry: Entry) -> list[Block]:
    """Unlike the screen's, it has every row."""
    dice = writing.printed_dice(entry) if entry.rows else ""
    title = Title(entry.name, " · ".join(filter(None, (entry.kind.capitalize(), cards.game_of(entry), dice))))
    rows = (Row(spans(row.span), spans(strong(f"{row.label}. ") if row.label else "", row.text)) for row in entry.rows)
    return [title, *cards.body(scene, replace(entry, rows=(), stats={}) if entry.rows else entry), *rows]


class Printing(QDialog):
    def __init__(self, parent: QWidget, host: PanelHost, suggested: Path) -> None:
        super().__init__(parent)
        self._host, self._suggested = host, suggested
        self._step: Callable[[], object] = lambda: None
        self._sheets: Sheets | None = None
        self._timer = widgets.delayed(self, 0, self._advance)
        self.setWindowTitle("Make a PDF to print")
        column = QVBoxLayout(self)
        column.addWidget(widgets.label("What goes in it?"))
        self.choices: list[tuple[QCheckBox, Sequence[Printed]]] = []
        for words, things, usual in _groups(host):
            box = QCheckBox(f"{words} ({len(things):,})")
            box.setChecked(usual and bool(things))
            box.setEnabled(bool(things))
            column.addWidget(box)
            self.choices.append((box, things))
        self.bar, buttons = QProgressBar(), QDialogButtonBox()
        self.bar.setAccessibleName("Progress")
        self.bar.hide()
        self.go = buttons.addButton("Save the PDF…", QDialogButtonBox.ButtonRole.AcceptRole)
        buttons.addButton("Cancel", QDialogButtonBox.ButtonRole.RejectRole)
        buttons.accepted.connect(self._choose_file)
        buttons.rejected.connect(self.reject)
        column.addWidget(self.bar)
        column.addWidget(buttons)
        self.go.setDefault(True)
        for box, _ in self.choices:
            box.toggled.connect(self._enable)
        self._enable()

    def _enable(self) -> None:
        self.go.setEnabled(not self._sheets and any(box.isChecked() for box, _ in self.choices))

    def _choose_file(self) -> None:
        if path := QFileDialog.getSaveFileName(self, "Save the PDF", str(self._suggested), "PDF (*.pdf)")[0]:
            self.make(Path(path if Path(path).suffix else f"{path}.pdf"))

    def make(self, path: Path) -> None:
        things = [thing for box, things in self.choices if box.isChecked() for thing in things]
        sheets = self._sheets = Sheets(self._host.gate.campaign.name)
        drawing = sheets.add(self._cards(things))

        def step() -> None:
            if next(drawing, "finished") is None:
                self._timer.start()
                return
            writing.save(sheets.finish(), path)
            self._host.warn(f"Saved {counted(sheets.pages, 'page')} as {path}.", plainly=True)
            self.accept()

        self._step = step
        self.bar.setRange(0, len(things))
        self.bar.show()
        self._enable()
        self._timer.start()

    def _cards(self, things: Sequence[Printed]) -> Iterator[list[Block]]:
        scene, catalogue, seen = self._host.gate.scene, self._host.library.catalogue, set[str]()
        edition = catalogue.edition
        for done, thing in enumerate(things):
            self.bar.setValue(done)
            if catalogue.edition != edition:
                raise Refused("The catalogue was changed while the PDF was being made. Make it again.")
            if isinstance(thing, Combatant):
                yield [stat_block.title(scene, [thing]), *stat_block.body(scene, [thing])]
            elif (entry := catalogue.by_number(thing) if isinstance(thing, int) else thing).id not in seen:
                seen.add(entry.id)
                yield _card(scene, entry)

    def _advance(self) -> None:
        try:
            self._step()
        except Refused as refusal:
            self._host.warn(str(refusal))
            self.reject()

    def done(self, result: int) -> None:
        self._timer.stop()
        if self._sheets:
            self._sheets.finish()
        super().done(result)
