"""How one row of the initiative panel is drawn."""

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QColor

from gmscreen.game.text import Line, chip
from gmscreen.game.views import Action, Health
from gmscreen.presenters.initiative import InitiativeRow
from gmscreen.ui.controls.sketch import Sketch, Spot
from gmscreen.ui.look import Look

HEIGHT = 3.4
_MOST_PIPS = 12
INITIATIVE = Action("initiative")


def ground(look: Look, seat: InitiativeRow, selected: bool) -> QColor:
    return look["acting" if seat.acting else "selected" if selected else "panel"]


def sketched(look: Look, seat: InitiativeRow, selected: bool, width: int) -> Sketch:
    em, sketch = look.em, Sketch(look, width)
    sketch.height = height = round(HEIGHT * em)
    upper, lower = 0.34 * height, 0.72 * height
    ink = look["dim" if seat.out else "text"]
    stripe = look["empty" if seat.out else "accent_fill" if seat.acting else "party" if seat.party else "foes"]
    sketch.box(QRectF(0, 0, (0.45 if seat.acting else 0.28) * em, height), stripe)
    sketch.rule(0, width, height - 1, look["rule"])
    if selected:
        sketch.box(QRectF(0, 0, width, height), None, 0, look["party"])

    number = QRectF(0.45 * em, 0, 2.6 * em, height)
    sketch.centred(number, seat.initiative, look.font("number" if len(seat.initiative) < 3 else "strong"), ink)
    sketch.spots.append(Spot(number.adjusted(0.4 * em, 0.9 * em, -0.4 * em, -0.9 * em), INITIATIVE))
    code = look.font("code")
    tag = QRectF(number.right(), height / 2 - 0.7 * em, max(3.1 * em, code.width(seat.tag) + 0.5 * em), 1.4 * em)
    sketch.box(tag, look["well"], 0.3 * em)
    sketch.centred(tag, seat.tag, code, look["dim"])

    start = number.right() + 3.7 * em
    room = width - start - 0.5 * em
    health_width = min(11 * em, 0.36 * room)
    health_left = start + min(16 * em, 0.35 * room) + 0.4 * em
    left = tag.right() + 0.6 * em
    name, small = look.font("name"), look.font("small")
    text = f"▸ {seat.name}" if seat.acting else seat.name
    if name.width(text) > health_left - left - 0.3 * em:
        name = look.font("small-strong")
    text = name.shortened(text, health_left - left - 0.3 * em)
    sketch.text(left, upper if seat.subtitle else height / 2, text, name, ink)
    if seat.health.down:
        sketch.rule(left, left + name.width(text), upper if seat.subtitle else height / 2, ink)
    sketch.text(left, lower, small.fitted(seat.subtitle, health_left - left - 0.3 * em), small, look["dim"])

    draw_health(sketch, QRectF(health_left, upper - 0.45 * em, health_width, 0.9 * em), seat.health, seat.out)
    sketch.text(health_left, lower, small.fitted(seat.health.words, health_width), small, look["dim"])
    chips_left = health_left + health_width + 0.4 * em
    _chips(sketch, chips_left, width - chips_left - 0.3 * em, seat.chips)
    return sketch


def draw_health(sketch: Sketch, rect: QRectF, health: Health, out: bool) -> None:
    look = sketch.look
    if not health.most or health.left is None:
        return
    share = health.left / health.most
    fill = look["empty" if out else "health" if share > 0.5 else "wounded" if share > 0.25 else "dying"]
    if health.most > _MOST_PIPS:
        sketch.box(rect, None, 3, look["empty"])
        sketch.box(QRectF(rect.x(), rect.y(), rect.width() * share, rect.height()), fill, 3)
        return
    step = int(min(1.2 * look.em, (rect.width() + 2) / health.most))
    for index in range(health.most):
        pip = QRectF(round(rect.x()) + index * step, rect.y(), step - max(2, round(step / 5)), rect.height())
        full = index < health.left
        sketch.box(pip, fill if full else None, 2.5, None if full else look["empty"])
        if index >= health.most - health.crossed:
            middle, arm = pip.center(), min(pip.width(), pip.height()) / 4
            for slope in (QPointF(arm, arm), QPointF(arm, -arm)):
                sketch.line(middle - slope, middle + slope, look["meter"], 1.8)


def _chips(sketch: Sketch, left: float, room: float, chips: Line) -> None:
    """On one line where they fit, else on two, and then a count of the rest."""
    height, gap = sketch.height, 3
    two_lines = len(chips) > 1 and sum(sketch.token_width(span) + gap for span in chips) > room
    middles = [0.27 * height, 0.72 * height] if two_lines else [height / 2]
    x, line = 0.0, 0
    for index, span in enumerate(chips):
        rest = chip(f"+{len(chips) - index - 1}", "plain")
        width = min(room, sketch.token_width(span))
        if x and x + width > room and line + 1 < len(middles):
            x, line = 0, line + 1
        reserve = sketch.token_width(rest) + gap if len(chips) > index + 1 and line + 1 == len(middles) else 0
        if x and x + width + reserve > room:
            sketch.token(left + x, middles[line], chip(f"+{len(chips) - index}", "plain"), room - x)
            return
        sketch.token(left + x, middles[line], span, room - x - reserve)
        x += min(width, room - x - reserve) + gap
