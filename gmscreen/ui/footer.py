"""The foot of the window: the campaign and its clock, the pinned tables, and whether all is saved."""

from PySide6.QtWidgets import QHBoxLayout, QWidget

from gmscreen.commands import looking
from gmscreen.game import clock
from gmscreen.game.names import quoted
from gmscreen.game.text import Part, Span, chip, dim, joined
from gmscreen.game.views import Text
from gmscreen.ui.desk import Desk
from gmscreen.ui.page import Page


class Footer(QWidget):
    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self._desk = desk
        self.left, self.right = (
            Page(desk, "The campaign", "window", snug=True),
            Page(desk, "Saving", "window", snug=True),
        )
        self.left.most_rows = self.right.most_rows = 1
        row = QHBoxLayout(self)
        row.setContentsMargins(0, 0, 0, 0)
        row.setSpacing(0)
        row.addWidget(self.left, 1)
        row.addWidget(self.right)

    def refresh(self, players: str, saved: bool) -> None:
        scene, em = self._desk.gate.scene, self._desk.look.em
        tables = [entry for entry in looking.pinned(scene) if entry.kind == "table"]
        parts: list[Part] = [
            dim(f"{scene.campaign.name[:40]} · {scene.rules.name}"),
            Span(clock.reading(scene.campaign.clock), "dim", ":consequences"),
            *([Span(players, "accent", ":players")] if players else []),
            joined([chip(f"Roll {entry.name}", "plain", f"table {quoted(entry.id)}") for entry in tables], " "),
        ]
        self.setFixedHeight(round(1.8 * em))
        self.right.setFixedWidth(round((7 if saved else 17) * em))
        self.left.show_blocks([Text(joined(parts, "      "), small=True)])
        unsaved = Span("Not saved. ", "warn"), Span("Save elsewhere…", "link", ":save-as")
        self.right.show_blocks([Text((Span("● Saved", "good"),) if saved else unsaved, small=True)])
