"""The builder's left column: each step, with a tick and what was chosen."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QFrame, QPushButton, QScrollArea, QVBoxLayout, QWidget

from gmscreen.game.creation import Step
from gmscreen.ui.controls import painting, widgets
from gmscreen.ui.look import Look

_HEIGHT, _MARK = 2.75, 2.5


def scrolling(look: Look, inside: QWidget) -> QScrollArea:
    """On a pane's own ground, with a bar that is always there so that nothing shifts."""
    area = QScrollArea()
    area.setFrameShape(QFrame.Shape.NoFrame)
    area.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    area.setVerticalScrollBar(widgets.ScrollBar(look))
    area.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)
    area.setWidgetResizable(True)
    area.setWidget(inside)
    area.viewport().setAutoFillBackground(False)
    inside.setAutoFillBackground(False)
    return area


class StepButton(QPushButton):
    def __init__(self, look: Look, go_to: Callable[[str], object]) -> None:
        super().__init__()
        self._look = look
        self.mark = self.summary = ""
        self.current = False
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setAttribute(Qt.WidgetAttribute.WA_Hover)
        self.setAutoDefault(True)
        self.clicked.connect(lambda: go_to(self.accessibleName()))

    def show_step(self, step: Step, current: bool) -> None:
        self.mark, state = ("", "") if not step.done else ("!", "Needs a look") if step.faults else ("✓", "Done")
        self.summary = step.summary or ("Optional" if step.optional and not step.done else "")
        self.current = current
        self.setAccessibleName(step.name)
        self.setAccessibleDescription(". ".join(filter(None, (state, self.summary))))
        self.setToolTip(widgets.tip("\n".join(filter(None, (step.summary, *step.faults)))))
        self.setFixedHeight(self.sizeHint().height())
        self.update()

    def sizeHint(self) -> QSize:
        return QSize(0, round(_HEIGHT * self._look.em))

    minimumSizeHint = sizeHint

    def paintEvent(self, event: QPaintEvent) -> None:
        look, em, rect = self._look, self._look.em, QRectF(self.rect())
        strong, small, name = look.font("strong"), look.font("small"), self.accessibleName()
        ground = "selected" if self.current else "header" if self.underMouse() and self.isEnabled() else "panel"
        words = rect.adjusted(_MARK * em, 0, -0.5 * em, 0)
        room, first = words.width() - strong.width(name) - 0.6 * em, self.summary.partition(", ")[0]
        beside = small.width(f"{first}, …" if first != self.summary else first) <= room or not self.summary
        summary, below = small.fitted(self.summary, room if beside else words.width()), QRectF(words)
        if beside:
            below.setLeft(words.right() - small.width(summary) - 1)
        else:
            words.setBottom(0.62 * rect.height())
            below.setTop(0.48 * rect.height())
        with QPainter(self) as painter:
            painting.box(painter, rect, look[ground], 0, look["text"] if self.hasFocus() else None)
            painter.fillRect(0, self.height() - 1, self.width(), 1, look["rule"])
            if self.current:
                painter.fillRect(0, 0, 3, self.height(), look["accent_fill"])
            ink = look["warn" if self.mark == "!" else "health"]
            painting.words(painter, QRectF(0, 0, _MARK * em, rect.height()), self.mark, strong, ink, painting.CENTRE)
            painting.words(painter, words, name, strong, look["text" if self.isEnabled() else "dim"])
            painting.words(painter, below, summary, small, look["dim"])


class StepList(QWidget):
    def __init__(self, look: Look, go_to: Callable[[str], object]) -> None:
        super().__init__()
        self._look, self._go_to = look, go_to
        self._buttons: list[StepButton] = []
        self._column = QVBoxLayout(self)
        self._column.setContentsMargins(0, 0, 0, 0)
        self._column.setSpacing(0)
        self._column.addStretch()
        self.setAccessibleName("Steps")

    def show_steps(self, steps: Sequence[Step], current: str, reachable: bool) -> None:
        while len(self._buttons) < len(steps):
            self._buttons.append(StepButton(self._look, self._go_to))
            self._column.insertWidget(len(self._buttons) - 1, self._buttons[-1])
        for place, button in enumerate(self._buttons):
            button.setVisible(place < len(steps))
        for button, step in zip(self._buttons, steps, strict=False):
            button.show_step(step, step.name == current)
            button.setEnabled(reachable or button.current)

    @property
    def current(self) -> StepButton | None:
        return next((button for button in self._buttons if button.current), None)
