"""A sheet for a player to use at the table, on one page where it can be."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import QBuffer
from PySide6.QtGui import QPainter, QPdfWriter

from gmscreen.game.scene import Scene
from gmscreen.game.state import Combatant
from gmscreen.presenters.sheet_on_paper import Handout, handout
from gmscreen.ui.paper.character_parts import Part, Typesetter, placed, rule, stacked
from gmscreen.ui.paper.pdf import POINT, contents, pdf_writer

_SIZES = (9.5, 8.7, 8.0, 7.3)
"""Of the type, in points. The largest that fits one page is used."""
_PORTRAIT, _GUTTER, _LINE, _FOOT = 96 * POINT, 16 * POINT, 20 * POINT, 16 * POINT
_LEAST_NOTES = 4 * _LINE
_SHORT_LIST = 120 * POINT
_FACTS_ACROSS, _SCORES_ACROSS = 4, 7
Page = list[tuple[Part, float, float]]


def printed(scene: Scene, who: Sequence[Combatant], picture: Callable[[str], bytes]) -> tuple[bytes, int]:
    """The PDF, and how many pages it has. Each sheet begins a new one."""
    file, count = QBuffer(), 0
    writer = pdf_writer(file, who[0].name if len(who) == 1 else scene.campaign.name)
    with QPainter(writer) as painter:
        for c in who:
            for page in _fitted(writer, handout(scene, c), picture(c.portrait) if c.portrait else b""):
                if count:
                    writer.newPage()
                placed(page).draw(painter)
                count += 1
    return contents(file), count


def _fitted(writer: QPdfWriter, sheet: Handout, picture: bytes) -> list[Page]:
    for size in _SIZES:
        if len(pages := _pages(writer, Typesetter(writer, size), sheet, picture)) == 1:
            return pages
    return _pages(writer, Typesetter(writer, _SIZES[1]), sheet, picture)


def _head(setter: Typesetter, sheet: Handout, picture: bytes, width: float) -> Part:
    c, room = sheet.c, width - _PORTRAIT - _GUTTER
    parts = [setter.words(c.name, room, 2.4, bold=True)]
    parts += [stacked([setter.words(c.look, room, grey=True)], 0.5 * setter.em)] if c.look else []
    facts, each = [("Played by", c.player), *sheet.facts], room / _FACTS_ACROSS
    for first in range(0, len(facts), _FACTS_ACROSS):
        row = enumerate(facts[first : first + _FACTS_ACROSS])
        made = [(setter.fact(label, value, each - setter.em), index * each) for index, (label, value) in row]
        tallest = max(part.height for part, _ in made)
        parts.append(placed([(part, x, tallest - part.height) for part, x in made]))
    return placed([(setter.portrait(picture, _PORTRAIT), 0, 0), (stacked(parts), _PORTRAIT + _GUTTER, 0)], setter.em)


def _across(setter: Typesetter, sheet: Handout, picture: bytes, width: float) -> list[Part]:
    """What takes the whole width of the page."""
    parts = [_head(setter, sheet, picture, width), *(setter.track(track, width) for track in sheet.tracks)]
    for group in sheet.scores:
        rows = -(-len(group.deeds) // _SCORES_ACROSS)
        across = -(-len(group.deeds) // rows)
        each = (width + 0.5 * setter.em) / max(across, 4)
        made = [setter.scores(group.deeds[i : i + across], each) for i in range(0, len(group.deeds), across)]
        parts += [stacked([setter.heading(group.title, width, group.how), made[0]]), *made[1:]]
    return parts


def _listed(setter: Typesetter, sheet: Handout, width: float) -> list[Part]:
    """What goes in two columns. A heading stays with what follows it, and a short list stays whole."""
    parts = []
    for group in sheet.lists:
        first, *rest = (setter.deed(deed, width) for deed in group.deeds)
        whole = [stacked([setter.heading(group.title, width, group.how), first]), *rest]
        parts += [stacked(whole)] if _height(whole) < _SHORT_LIST else whole
    return parts


def _pages(writer: QPdfWriter, setter: Typesetter, sheet: Handout, picture: bytes) -> list[Page]:
    width, height = float(writer.width()), writer.height() - _FOOT
    pages: list[Page] = [[]]
    top = 0.0
    for part in _across(setter, sheet, picture, width):
        if top and top + part.height > height:
            pages, top = [*pages, []], 0
        pages[-1].append((part, 0, top))
        top += part.height
    column = (width - _GUTTER) / 2
    left = _listed(setter, sheet, column)
    while left:
        # Two even columns if all the rest fits; else two full ones.
        cuts = range(1, len(left) + 1)
        cut = min(cuts, key=lambda at: max(_height(left[:at]), _height(left[at:])))
        sides, rest = [left[:cut], left[cut:]], list[Part]()
        if top + max(map(_height, sides)) > height:
            first = _fitting(left, height - top, at_least=0 if top else 1)
            second = first + _fitting(left[first:], height - top)
            sides, rest = [left[:first], left[first:second]], left[second:]
        pages[-1] += [(stacked(side), index * (column + _GUTTER), top) for index, side in enumerate(sides)]
        top, left = top + max(map(_height, sides)), rest
        if left:
            pages, top = [*pages, []], 0
    if top + _LEAST_NOTES > height:
        pages, top = [*pages, []], 0
    notes = setter.heading("Notes", width)
    lines = range(1, int((height - top - notes.height) / _LINE) + 1)
    pages[-1] += [(notes, 0, top), *((rule(width), 0, top + notes.height + line * _LINE) for line in lines)]
    for page in pages:
        page.append((setter.words(f"{sheet.c.name} · {sheet.campaign}", width, 0.8, grey=True), 0, height + _FOOT / 3))
    return pages


def _height(parts: Sequence[Part]) -> float:
    return sum(part.height for part in parts)


def _fitting(parts: Sequence[Part], room: float, at_least: int = 0) -> int:
    """How many of the first fit."""
    return max(at_least, sum(_height(parts[: count + 1]) <= room for count in range(len(parts))))
