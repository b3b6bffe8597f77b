"""The foot of the window: the campaign and its clock, the pinned tables, and whether all is saved."""

from PySide6.QtWidgets import QHBoxLayout, QWidget

from gmscreen.commands import looking
from gmscreen.game import clock
from gmscreen.game.names import quoted
from gmscreen.game.scene import Scene
from gmscreen.game.text import Line, Part, Span, chip, dim, joined
from gmscreen.game.views import Text
from gmscreen.ui.controls.block_view import BlockView
from gmscreen.ui.panel_host import PanelHost


class Footer(QWidget):
    def __init__(self, host: PanelHost) -> None:
        super().__init__()
        self._host = host
        self._news: tuple[Line, Scene] | None = None
        self.left, self.right = (
            BlockView(host, "The campaign", "window", snug=True),
            BlockView(host, "Saving", "window", snug=True),
        )
        self.left.most_rows = self.right.most_rows = 1
        row = QHBoxLayout(self)
        row.setContentsMargins(0, 0, 0, 0)
        row.setSpacing(0)
        row.addWidget(self.left, 1)
        row.addWidget(self.right)

    def tell(self, news: Line) -> None:
        """In place of the campaign's name, until the next step."""
        self._news = (news, self._host.gate.scene) if news else None

    def refresh(self, players: str, phones: Line, set_aside: str, saved: bool) -> None:
        """`set_aside` is the title of a workspace that can be gone back to."""
        scene, em = self._host.gate.scene, self._host.look.em
        tables = [entry for entry in looking.pinned(scene) if entry.kind == "table"]
        parts: list[Part] = [
            dim(f"{scene.campaign.name[:40]} · {scene.rules.name}"),
            *([Span(running.name, "dim", ":previously")] if (running := self._host.gate.chronicle.running) else []),
            Span(clock.reading(scene.campaign.clock), "dim", ":consequences"),
            *([Span(players, "accent", ":players")] if players else []),
            joined([chip(f"Roll {entry.name}", "plain", f"table {quoted(entry.id)}") for entry in tables], " "),
            *([Span(f"Back to “{set_aside[:40]}”", "link", ":back")] if set_aside else []),
        ]
        if self._news and self._news[1] is scene:
            parts[0] = [span if span.style else Span(span.text, "accent") for span in self._news[0]]
        self.setFixedHeight(round(1.8 * em))
        self.right.setFixedWidth(round((7 if saved else 17) * em))
        self.left.show_blocks([Text(joined([phones, *parts] if phones else parts, "      "), small=True)])
        unsaved = Span("Not saved. ", "warn"), Span("Save elsewhere…", "link", ":save-as")
        self.right.show_blocks([Text((Span("● Saved", "good"),) if saved else unsaved, small=True)])
