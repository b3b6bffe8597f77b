"""A place that can be clicked."""

from typing import NamedTuple

from PySide6.QtCore import QRectF

from gmscreen.game.views import Action


class Spot(NamedTuple):
    rect: QRectF
    action: Action
    link: bool = False
    """Whether hovering explains the thing, as for a link, rather than naming the line, as for a button."""

    def lowered(self, by: float) -> "Spot":
        return Spot(self.rect.translated(0, by), self.action, self.link)
