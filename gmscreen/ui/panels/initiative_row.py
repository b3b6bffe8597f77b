"""How one row of the initiative panel is drawn."""

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPainter, QPen, QPixmap

from gmscreen.game.text import Line, Span, chip
from gmscreen.game.views import Health
from gmscreen.presenters.initiative import InitiativeRow
from gmscreen.ui.controls import painting
from gmscreen.ui.look import Font, Look

# In ems.
HEIGHT = 2.85
FACE = 1.95
NUMBER_ENDS = 2.5
_MOST_PIPS = 12
_CHIP_GAP = 3


def paint(painter: QPainter, look: Look, rect: QRectF, row: InitiativeRow, face: QPixmap, selected: bool) -> None:
    em, height = look.em, rect.height()
    painter.fillRect(rect, look["acting" if row.acting else "selected" if selected else "panel"])
    painter.fillRect(QRectF(0, height - 1, rect.width(), 1), look["rule"])
    stripe = look["empty" if row.out else "accent_fill" if row.acting else "party" if row.party else "foes"]
    painter.fillRect(QRectF(0, 0, round(0.28 * em), height - 1), stripe)
    if selected:
        painting.box(painter, rect, None, 0, look["party"])

    ink, number = look["dim" if row.out else "text"], look.font("name" if len(row.initiative) < 3 else "heading")
    column = QRectF(0.3 * em, 0, (NUMBER_ENDS - 0.4) * em, height)
    painting.words(painter, column, row.initiative, number, ink, painting.CENTRE)
    painter.setOpacity(0.5 if row.out else 1)
    painter.drawPixmap(round(NUMBER_ENDS * em), round((height - FACE * em) / 2), face)
    painter.setOpacity(1)

    name, health, chips = _columns(look, rect)
    font, lines = _name_lines(look, f"▸ {row.name}" if row.acting else row.name, name.width())
    quiet, beneath = look.font("hint"), 1.15 * em
    for index, text in enumerate(lines):
        line = name.translated(0, index * beneath)
        painting.words(painter, line, text, font, ink)
        if row.health.down:
            painter.fillRect(QRectF(line.x(), round(line.center().y()), font.width(text), 1), ink)
    if len(lines) == 1:
        painting.words(painter, name.translated(0, beneath), row.caption, quiet, look["dim"])

    draw_health(painter, look, health.adjusted(0, 0.25 * em, 0, -0.25 * em), row.health, row.out)
    said = health.translated(0, beneath if row.health.most else beneath / 2)
    said.setRight(said.right() if row.chips else chips.right())
    # A name on two lines leaves its tag to stand with the health.
    words = row.health.words if len(lines) == 1 else f"{row.caption} · {row.health.words}"
    painting.words(painter, said, words, quiet, look["dim"])
    for place, span in chip_places(look, rect, row.chips):
        painting.token(painter, look, place, span)


def _name_lines(look: Look, name: str, room: float) -> tuple[Font, list[str]]:
    """A long name is set smaller, and a longer one on two lines."""
    for font in (look.font("strong"), look.font("small-strong")):
        if font.width(name) <= room:
            return font, [name]
    words = name.split()
    breaks = [count for count in range(1, len(words)) if font.width(" ".join(words[:count])) <= room]
    if not breaks or words[: breaks[-1]] == ["▸"]:
        return font, [font.shortened(name, room)]
    return font, [" ".join(words[: breaks[-1]]), font.shortened(" ".join(words[breaks[-1] :]), room)]


def _columns(look: Look, rect: QRectF) -> tuple[QRectF, QRectF, QRectF]:
    """The name's line, the health's, and the room for chips. They are the same in every row."""
    em = look.em
    left = (NUMBER_ENDS + FACE + 0.5) * em
    room = rect.width() - left - 0.2 * em
    name = QRectF(left, 0.2 * em, min(15 * em, 0.36 * room), 1.3 * em)
    health = QRectF(name.right() + 0.3 * em, name.y(), min(11 * em, 0.32 * room), name.height())
    return name, health, rect.adjusted(health.right() + 0.3 * em, 0, -0.2 * em, -1)


def draw_health(painter: QPainter, look: Look, rect: QRectF, health: Health, out: bool) -> None:
    if not health.most or health.left is None:
        return
    share = health.left / health.most
    fill = look["empty" if out else "health" if share > 0.5 else "wounded" if share > 0.25 else "dying"]
    if health.most > _MOST_PIPS:
        painting.box(painter, rect, None, 3, look["empty"])
        painting.box(painter, QRectF(rect.x(), rect.y(), rect.width() * share, rect.height()), fill, 3)
        return
    step = int(min(1.2 * rect.height(), (rect.width() + 2) / health.most))
    for index in range(health.most):
        pip = QRectF(round(rect.x()) + index * step, rect.y(), step - max(2, round(step / 6)), rect.height())
        full = index < health.left
        painting.box(painter, pip, fill if full else None, rect.height() / 5, None if full else look["empty"])
        if index >= health.most - health.crossed:
            middle, arm = pip.center(), min(pip.width(), pip.height()) / 4
            painter.setPen(QPen(look["meter"], 1.8))
            for slope in (QPointF(arm, arm), QPointF(arm, -arm)):
                painter.drawLine(middle - slope, middle + slope)


def chip_places(look: Look, row: QRectF, chips: Line) -> list[tuple[QRectF, Span]]:
    """On one line where they fit, else on two, and then a count of the rest."""
    room = _columns(look, row)[2]
    placed: list[tuple[QRectF, Span]] = []
    two_lines = len(chips) > 1 and sum(painting.token_width(look, span) + _CHIP_GAP for span in chips) > room.width()
    height = room.height() / 2 - 2 if two_lines else painting.TOKEN_HEIGHT * look.em
    x, y = room.x(), 1.5 if two_lines else (room.height() - height) / 2
    last_line = not two_lines
    for index, span in enumerate(chips):
        width = painting.token_width(look, span)
        if x > room.x() and x + width > room.right() and not last_line:
            x, y, last_line = room.x(), y + height + 1.5, True
        rest = chip(f"+{len(chips) - index - 1}", "plain")
        reserve = painting.token_width(look, rest) + _CHIP_GAP if last_line and index + 1 < len(chips) else 0
        if x > room.x() and x + width + reserve > room.right():
            rest = chip(f"+{len(chips) - index}", "plain")
            return [*placed, (QRectF(x, y, painting.token_width(look, rest), height), rest)]
        placed.append((QRectF(x, y, min(width, room.right() - x - reserve), height), span))
        x = placed[-1][0].right() + _CHIP_GAP
    return placed
