"""The top of the window: the command bar, its buttons, and beneath them the preview, a prompt or a form."""

from collections.abc import Sequence

from PySide6.QtCore import QObject, Qt, Signal
from PySide6.QtWidgets import QHBoxLayout, QVBoxLayout, QWidget

from gmscreen.commands import odds
from gmscreen.commands.complete import MOST, Completion, complete
from gmscreen.commands.odds import Odds
from gmscreen.game.moments import Notice
from gmscreen.game.state import Combatant
from gmscreen.game.text import Line, dim, joined, spans
from gmscreen.game.views import Action, Block, Chart, Text
from gmscreen.gate import waiting
from gmscreen.gate.gate import Outcome
from gmscreen.gate.preview import Preview, of_search, preview
from gmscreen.presenters import cards, log
from gmscreen.ui.controls.block_view import BlockView
from gmscreen.ui.frame.menus import ITEMS
from gmscreen.ui.now.bar import Bar
from gmscreen.ui.now.form import Form
from gmscreen.ui.panel_host import PanelHost
from gmscreen.ui.working import Working

# Long enough for the key to be painted first, and for a quick typist not to start work that is then thrown away.
_ODDS_AFTER = 30
_JUDGEMENT = "The answer; Enter alone takes the marked one"
_DICE = "The number called, or = and the faces; Enter alone rolls"


class Console(QObject):
    changed = Signal()
    """Now shows something else."""

    def __init__(self, host: PanelHost) -> None:
        super().__init__()
        self.host = host
        self.form: Form | None = None
        self.preview: Preview | None = None
        self._notice: Sequence[Line] = ()
        self._whole = False
        self._chances: Line = ()
        look = host.look
        self.bar = Bar(look)
        self.strip = BlockView(host, "What Enter will do", "window", snug=True)
        self.now = QWidget()
        self._stack = QVBoxLayout(self.now)
        self._stack.setContentsMargins(0, 0, 0, 0)
        self._stack.setSpacing(0)
        self.chart = BlockView(host, "The odds as bars", "window", snug=True)
        self.chart.hide()
        self.odds: Working[Odds] = Working(self, self._add_odds, lambda reason: None)
        across = QHBoxLayout()
        across.addWidget(self.strip, 1, Qt.AlignmentFlag.AlignVCenter)
        across.addWidget(self.chart, 0, Qt.AlignmentFlag.AlignVCenter)
        self._stack.addLayout(across)
        self.bar.textChanged.connect(self._typed)
        self.bar.returnPressed.connect(self._enter)
        self.bar.spaced.connect(self._space)
        self.bar.stepped.connect(self._step)

    def refresh(self) -> None:
        gate = self.host.gate
        self.bar.setPlaceholderText("" if not gate.prompt else _JUDGEMENT if gate.prompt.question else _DICE)
        # One line of buttons always has its room, so that most prompts and forms move nothing.
        self.now.setFixedHeight(15 * self.host.look.em)
        if gate.prompt or (self.form and self.form.action.line.startswith("=")):
            self.close_form()
        self._look_ahead()

    def _typed(self) -> None:
        if self.bar.text():
            self.close_form()
            self._notice = ()
        self._look_ahead()

    def _look_ahead(self) -> None:
        gate, text = self.host.gate, self.bar.text()
        if text[:1] == ":":
            lines = [line for line in ITEMS if line.startswith(text) and line != text]
            self.bar.offer([Completion(line, line) for line in lines[:MOST]])
            self._expect(Preview(spans(item.label), text) if (item := ITEMS.get(text.strip())) else None)
            return
        is_line = bool(text.strip()) and not gate.prompt
        self.bar.offer(complete(gate.scene, text, gate.selection) if is_line else ())
        self._expect(preview(gate, text) if is_line else None)

    def _expect(self, ahead: Preview | None) -> None:
        scene, was = self.host.gate.scene, self.preview
        self.preview, self._chances = ahead, ()
        self.bar.searching = bool(ahead and ahead.found[1:])
        if (ahead and ahead.found) or (was and was.found):
            self.host.glimpse(cards.found(scene, ahead.found, ahead.index) if ahead and ahead.found else ())
        self.chart.hide()
        self.odds.cancel()
        if ahead and (command := ahead.command):
            self.odds.start(lambda: iter([odds.chances(scene, command)]), after=_ODDS_AFTER)
        self._show()

    def _step(self, step: int) -> None:
        if self.preview and (found := self.preview.found):
            self._expect(of_search(found, (self.preview.index + step) % len(found)))

    def _add_odds(self, chances: Odds) -> None:
        if self.preview and self.preview.command and None not in chances:
            self._chances = spans(dim("  ·  "), odds.headline(self.preview.command, chances))
            self.chart.setFixedWidth(20 * self.host.look.em)
            self.chart.setVisible(len(chances) > 1)
            self.chart.show_blocks([Chart(odds.bars(chances), small=True)])
            self._show()

    @property
    def is_needed(self) -> bool:
        """Whether Now holds something that must be seen even where it has no place of its own."""
        return bool(self.form or self.host.gate.prompt or (self._whole and self._notice) or self.bar.text())

    def report(self, outcome: Outcome) -> None:
        self.tell([joined(outcome.log[:8], " ")] if outcome.log else ())

    def welcome(self, notice: Notice | None) -> None:
        """Show this in Now until the next step, ahead of the turn."""
        self.tell(notice.lines if notice else ())

    def tell(self, lines: Sequence[Line], whole: bool = False) -> None:
        """Say something until the GM types again. Unless `whole`, it is cut to one line, as the log has the rest."""
        self._notice, self._whole = lines, whole
        self._show()

    def _show(self) -> None:
        prompt = self.host.gate.prompt
        lines = self._notice or ([self.preview.text + self._chances] if self.preview else [])
        blocks: list[Block] = [*(log.asking(prompt) if prompt else ()), *map(Text, lines)]
        self.strip.most_rows = 4 if prompt or (self._notice and self._whole) else 1
        self.strip.setVisible(bool(blocks) and not (self.form and not self._whole))
        self.strip.show_blocks(blocks)
        self.changed.emit()

    def _enter(self) -> None:
        if self.host.held_key.is_repeating:
            # It would answer each prompt that its line opens.
            return
        text = self.bar.text()
        answering = self.host.gate.prompt is not None and text[:1] != ":"
        line = f"={text}" if answering else (self.preview and self.preview.line) or text.strip()
        if line and self.host.run(line):
            self.bar.accept_line(remember=not answering)

    def _space(self) -> None:
        if not (self.host.gate.prompt or self.host.held_key.is_repeating):
            self.advance()

    def advance(self) -> None:
        self.host.run("next" if self.host.gate.campaign.round else "start")

    def open_form(self, action: Action) -> None:
        if self.host.gate.prompt and not action.line.startswith("="):
            self.host.explain(waiting.refusal(self.host.gate.prompt))
            return
        self.close_form()
        form = self.form = Form(self.host, action, lambda: self.close_form(form), self.now.width())
        self._stack.insertWidget(0, form)
        form.show()
        self.tell(())
        form.activateWindow()
        form.setFocus(Qt.FocusReason.TabFocusReason)

    def close_form(self, only: Form | None = None) -> None:
        if (form := self.form) and only in (None, form):
            self.form = None
            self.bar.setFocus()
            form.hide()
            form.deleteLater()
            self._show()

    def point_at(self, c: Combatant) -> bool:
        return self.form is not None and self.form.point_at(c)

    def escape(self) -> None:
        """Back out of one thing: a form, a prompt, what is typed, or the selection."""
        gate = self.host.gate
        self._notice = ()
        if self.form:
            self.close_form()
        elif gate.prompt:
            gate.cancel()
        elif self.bar.hasFocus() and not self.bar.text():
            gate.select(())
        self.bar.accept_line(remember=False)
        self.bar.setFocus()
        self._show()
