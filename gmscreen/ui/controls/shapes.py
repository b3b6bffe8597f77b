"""How each of the shapes in `game.views` is drawn."""

import math

from msgspec.structs import replace
from PySide6.QtCore import QPointF, QRectF

from gmscreen.game.views import Action, Block, Buttons, Card, Chart, Heading, Meter, Row, Text, Tiles, Title, Wheel
from gmscreen.ui.controls.sketch import Sketch, Spot
from gmscreen.ui.look import Look


def sketched(look: Look, block: Block, width: int, most_rows: int = 400) -> Sketch:
    sketch = Sketch(look, width)
    margin = round(0.9 * look.em)
    sketch.height = round(_Shapes(sketch, margin, width - 2 * margin, most_rows).draw(block, 0))
    return sketch


class _Shapes:
    """Each method draws its shape from `top` down, between the margins, and returns its height."""

    def __init__(self, sketch: Sketch, left: float, room: float, most_rows: int = 400) -> None:
        self.sketch = sketch
        self.look = sketch.look
        self.em = sketch.look.em
        self.left = left
        self.room = max(room, 3 * self.em)
        self.right = left + self.room
        self.most_rows = most_rows

    def draw(self, block: Block, top: float) -> float:
        return float(getattr(self, type(block).__name__.lower())(block, top))

    def title(self, block: Title, top: float) -> float:
        font, small, em = self.look.font("title"), self.look.font("small"), self.em
        font = font if font.width(block.text) <= self.room else self.look.font("number")
        self.sketch.text(self.left, top + 1.45 * em, font.fitted(block.text, self.room), font, self.look["text"])
        self.sketch.text(self.left, top + 3.1 * em, small.fitted(block.subtitle, self.room), small, self.look["dim"])
        return (3.9 if block.subtitle else 2.8) * em

    def heading(self, block: Heading, top: float) -> float:
        font = self.look.font("heading")
        text = font.fitted(block.text.upper(), self.room)
        self.sketch.text(self.left, top + 1.3 * self.em, text, font, self.look["dim"])
        return 1.9 * self.em

    def text(self, block: Text, top: float) -> float:
        self.sketch.large = block.large
        gap = 0 if block.small else 0.12 * self.em
        return 2 * gap + self.sketch.flow(self.left, top + gap, self.room, block.line, block.small, self.most_rows)

    def tiles(self, block: Tiles, top: float) -> float:
        em, look, sketch = self.em, self.look, self.sketch
        gap, height = 0.4 * em, 3.8 * em
        widest = max(4.2 * em, *(look.font("small").width(tile.label) + 0.2 * em for tile in block.tiles))
        rows = math.ceil(len(block.tiles) / max(1, int((self.room + gap) / (widest + gap))))
        across = math.ceil(len(block.tiles) / rows)
        width = (self.room + gap) / across - gap
        for index, tile in enumerate(block.tiles):
            x, y = self.left + index % across * (width + gap), top + gap + index // across * (height + gap)
            rect = QRectF(x, y, width, height)
            sketch.box(rect, look["well"], 0.45 * em)
            font = look.font("tile" if look.font("tile").width(tile.value) < width - gap else "strong")
            ink = look["accent" if tile.action else "text"]
            sketch.centred(QRectF(x, y + 0.3 * em, width, 2 * em), tile.value, font, ink)
            sketch.centred(QRectF(x, y + 2.35 * em, width, 1.2 * em), tile.label, look.font("small"), look["dim"])
            if tile.action:
                half = min(font.width(tile.value), width) / 2
                sketch.rule(rect.center().x() - half, rect.center().x() + half, y + 2.15 * em, ink, dotted=True)
                sketch.spots.append(
                    Spot(
                        rect,
                        replace(tile.action, label=tile.label),
                        link=not tile.action.inputs and not tile.action.menu,
                    )
                )
        return rows * (height + gap) + gap

    def _trailing(self, actions: tuple[Action, ...], middle: float, compact: bool) -> float:
        """Buttons against the right margin. Returns where they begin."""
        widths = [self.sketch.button_width(action, compact) for action in actions]
        start = x = self.right - sum(widths) - 0.3 * self.em * (len(actions) - 1)
        height = (1.6 if compact else 1.95) * self.em
        for action, width in zip(actions, widths, strict=True):
            self.sketch.button(QRectF(x, middle - height / 2, width, height), action, compact)
            x += width + 0.3 * self.em
        return start - 0.5 * self.em if actions else self.right

    def row(self, block: Row, top: float) -> float:
        sketch, em, first = self.sketch, self.em, len(self.sketch.strokes)
        compact = not any(action.primary for action in block.actions)
        line = sketch.line_height(block.text, block.small)
        pad = 0.2 * em if compact else (2.5 * em - line) / 2
        indent = min(block.indent * em, self.room * 0.45)
        needed = sum(sketch.button_width(action, compact) + 0.3 * em for action in block.actions)
        beneath = needed and self.room - indent - needed < 7 * em
        right = self.right if beneath else self._trailing(block.actions, top + pad + line / 2, compact)
        if block.note:
            font = self.look.font("body")
            right -= font.width(block.note)
            sketch.text(right, top + pad + line / 2, block.note, font, self.look["dim"])
            right -= 0.5 * em
        drop = (line - sketch.line_height(block.label, block.small)) / 2
        label = (
            sketch.flow(self.left, top + pad + drop, indent - 0.3 * em, block.label, block.small) if block.label else 0
        )
        height = 2 * pad + max(
            label, sketch.flow(self.left + indent, top + pad, right - self.left - indent, block.text, block.small)
        )
        if beneath:
            height += self.buttons(Buttons(block.actions), top + height)
        whole = QRectF(self.left - 0.9 * em, top, self.room + 1.8 * em, height)
        if block.marked:
            sketch.box(QRectF(whole.x(), top, 0.25 * em, height), self.look["accent_fill"], under=first)
            sketch.box(whole, self.look["acting"], under=first)
        if block.click:
            sketch.spots.append(Spot(whole, block.click))
        return height

    def meter(self, block: Meter, top: float) -> float:
        sketch, em, look = self.sketch, self.em, self.look
        middle, indent = top + 1.25 * em, min(6 * em, self.room * 0.25)
        right = self._trailing(block.actions, middle, True) - 2 * em
        sketch.flow(self.left, middle - sketch.line_height(()) / 2, indent - 0.3 * em, block.label, most_rows=1)
        sketch.centred(QRectF(right, middle - em, 2 * em, 2 * em), str(block.value), look.font("strong"), look["text"])
        step = (right - self.left - indent) / max(1, block.most)
        for index in range(block.most):
            rect = QRectF(self.left + indent + index * step, middle - 0.45 * em, step - 3, 0.9 * em)
            sketch.box(rect, look["meter" if index < block.value else "button"], 0.2 * em)
            if block.set_line:
                # A click on the last filled segment empties it, so that the mouse can reach zero.
                value = index if index + 1 == block.value else index + 1
                sketch.spots.append(Spot(rect.adjusted(0, -3, 0, 3), Action(str(value), f"{block.set_line} {value}")))
        return 2.15 * em

    def buttons(self, block: Buttons, top: float) -> float:
        sketch, em = self.sketch, self.em
        gap, height = 0.3 * em, 1.95 * em
        x, y = self.left, top + gap / 2
        if block.lead:
            wanted = max(sketch.line_width(block.lead) + 0.7 * em, min(block.indent * em, self.room / 2))
            drop = (height - sketch.line_height(block.lead)) / 2
            lead = sketch.flow(x, y + drop, self.room, block.lead)
            x, y = (x + wanted, y) if wanted < self.room else (x, y + lead + 2 * drop)
        for action in block.actions:
            width = min(self.room, sketch.button_width(action))
            if x > self.left and x + width > self.right + 0.5:
                x, y = self.left, y + height + gap
            sketch.button(QRectF(x, y, width, height), action)
            x += width + gap
        return y + height + gap / 2 - top

    def card(self, block: Card, top: float) -> float:
        sketch, em, first = self.sketch, self.em, len(self.sketch.strokes)
        inset = 0.7 * em if block.inset else 0
        y, right, small = (
            top + (0.8 if block.inset else 0.3) * em,
            self.right - inset + 0.4 * em,
            self.look.font("small"),
        )
        links = max((small.width(action.label) + 0.4 * em for action in block.actions), default=0)
        for index, action in enumerate(block.actions):
            place = QRectF(right - links, y + (0.2 + 1.3 * index) * em, links, 1.3 * em)
            sketch.centred(place, action.label, small, self.look["dim"])
            sketch.spots.append(Spot(place, action))
        inner = _Shapes(
            sketch, self.left + inset, min(right - links - 0.3 * em, self.right - inset) - self.left - inset
        )
        least = y + (0.2 + 1.3 * len(block.actions)) * em
        for each in block.blocks:
            y += inner.draw(each, y)
        y = max(y, least)
        if not block.inset:
            sketch.rule(0, sketch.width, y + 0.3 * em - 1, self.look["rule"])
            return y + 0.3 * em - top
        well = QRectF(self.left, top + 0.35 * em, self.room, y + 0.1 * em - top)
        sketch.box(well, self.look["well"], 0.45 * em, under=first)
        return y + 0.8 * em - top

    def wheel(self, block: Wheel, top: float) -> float:
        sketch, em, look = self.sketch, self.em, self.look
        node = 2.2 * em
        radius = max(2.6 * node, min(7.2 * em, self.room / 2 - node))
        centre = QPointF(self.left + self.room / 2, top + radius + node + 0.4 * em)
        turns = (2 * math.pi * index / len(block.names) for index in range(len(block.names)))
        places = [centre + QPointF(math.sin(turn), -math.cos(turn)) * radius for turn in turns]
        for name, here, beaten in zip(block.names, places, [*places[1:], places[0]], strict=True):
            angle = math.atan2(beaten.y() - here.y(), beaten.x() - here.x())
            along = QPointF(math.cos(angle), math.sin(angle))
            tip, across = beaten - along * (node + 2), QPointF(-along.y(), along.x()) * 0.3 * em
            for start in (here + along * node, tip - along * 0.5 * em + across, tip - along * 0.5 * em - across):
                sketch.line(start, tip, look["accent"], 2)
            disc = QRectF(here.x() - node, here.y() - node, 2 * node, 2 * node)
            sketch.box(disc, look["button"], node)
            sketch.centred(disc, name, look.font("small"), look["text"])
        middle = QRectF(centre.x() - radius + node, centre.y() - em, 2 * (radius - node), 2 * em)
        sketch.centred(middle, "Each beats the next", look.font("small"), look["dim"])
        return 2 * (radius + node) + 0.4 * em

    def chart(self, block: Chart, top: float) -> float:
        sketch, em, look, font = self.sketch, self.em, self.look, self.look.font("small")
        if block.small:
            return self._small_chart(block, top)
        step = min(4.5 * em, self.room / len(block.bars))
        tallest, floor = max(chance for _, chance in block.bars) or 1, top + 5.4 * em
        every = math.ceil((max(font.width(label) for label, _ in block.bars) + 0.4 * em) / step)
        for index, (label, chance) in enumerate(block.bars):
            x, height = self.left + index * step, max(1, 4 * em * chance / tallest)
            sketch.box(QRectF(x + 1, floor - height, max(1, step - 2), height), look["accent_fill"], 2)
            if index % every == 0:
                sketch.text(x + step / 2 - font.width(label) / 2, floor + 0.8 * em, label, font, look["dim"])
            share = f"{chance:.0%}"
            if font.width(f"{tallest:.0%}") < step + 2 and chance >= 0.005:
                sketch.centred(QRectF(x - 2, floor - height - 1.2 * em, step + 4, 1.2 * em), share, font, look["text"])
        return 7.1 * em

    def _small_chart(self, block: Chart, top: float) -> float:
        sketch, em, look, font = self.sketch, self.em, self.look, self.look.font("small")
        first, last = (font.fitted(block.bars[end][0], 4.5 * em) for end in (0, -1))
        step = min(1.1 * em, (self.room - font.width(first) - font.width(last) - em) / len(block.bars))
        tallest, floor = max(chance for _, chance in block.bars) or 1, top + 1.9 * em
        left = self.right - font.width(last) - 0.3 * em - step * len(block.bars)
        sketch.text(left - font.width(first) - 0.3 * em, floor - 0.5 * em, first, font, look["dim"])
        sketch.text(self.right - font.width(last), floor - 0.5 * em, last, font, look["dim"])
        for index, (_, chance) in enumerate(block.bars):
            height = max(1, 1.6 * em * chance / tallest)
            sketch.box(QRectF(left + index * step, floor - height, max(1, step - 1.5), height), look["accent_fill"], 1)
        return 2.1 * em
