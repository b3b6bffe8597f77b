"""A page's Markdown as blocks."""

from collections.abc import Iterator, Sequence
from functools import cache
from itertools import groupby, zip_longest
from typing import TYPE_CHECKING

from gmscreen.game.names import quoted
from gmscreen.game.scene import Scene
from gmscreen.game.text import Line, Span, dim, plain, spans
from gmscreen.game.views import Action, Block, Card, Divider, Picture, Row, Subheading, TableRow, Text
from gmscreen.patterns import deferred
from gmscreen.presenters.binder.page_links import live

if TYPE_CHECKING:
    from markdown_it import MarkdownIt
    from markdown_it.token import Token

_FRONT_MATTER = deferred(r"---[ \t]*\n((?:[\w -]+:.*\n)(?:(?:[\w -]+:.*|[ \t#-].*|)\n)*?)---[ \t]*(?:\n|\Z)")
_BOX = deferred(r"\[([ xX/>-])\](?:\s+|$)")
_LISTED_BOX = deferred(r"^((?:[\s>]|[-*+]|\d+[.)])*\[)([ xX/>-])(?=\])")
_CALLOUT = deferred(r"\[!([\w-]+)\][+-]? *")
_SWITCH = deferred(r"(%%|<!--|-->|==(?=\S.*==)|(?<=\S)==|<br ?/?>|</?u>)")
_BLOCK_ID = deferred(r"(?:^|\s)\^[A-Za-z0-9-]+$")
_DICE = deferred(r"dice(?:-mod|[+-])?: *([^|]+).*")
_BOXES = {"x": "☑", "X": "☑", "-": "☒"}
_TONES = {
    **dict.fromkeys(("secret", "gm", "dm", "spoiler", "hidden"), "secret"),
    **dict.fromkeys(("danger", "warning", "caution", "attention", "error", "failure", "bug", "trap"), "bad"),
    **dict.fromkeys(("read-aloud", "readaloud", "read", "aloud", "boxed", "description"), "good"),
    **dict.fromkeys(("quote", "cite"), ""),
}
"""Of callouts. Any other kind has the party's blue."""
_LINE_END = deferred(r"(\r\n|\r|\n)")
_PICTURE = "picture:"
_TELLING_CELLS = 3
"""How many of a column's longest texts are measured."""
_MOST_REMEMBERED = 50
_remembered: dict[str, tuple[tuple[object, ...], list[Block]]] = {}
"""For each subject, what its blocks were made from, and the blocks."""


@cache
def _markdown() -> "MarkdownIt":
    from markdown_it import MarkdownIt

    return MarkdownIt("commonmark", {"html": False}).enable(["table", "strikethrough"])


def page(scene: Scene, text: str, subject: str = "", part: str = "secret") -> list[Block]:
    """With the subject and the part that the text begins, its tick boxes can be clicked."""
    text, facts = _LINE_END.sub("\n", text), list[Block]()
    if front := _FRONT_MATTER.match(text):
        facts, text = _facts(scene, front[1]), "\n" * front[0].count("\n") + text[front.end() :]
    reading = _Reading(scene, f"#{subject} {part}" if subject else "")
    return [*facts, *reading.blocks(iter(_markdown().parse(text)))]


def remembered(scene: Scene, text: str, subject: str) -> list[Block]:
    """As `page`, for a short text that is shown again at every step."""
    basis = scene.binder, scene.binder.edition, scene.catalogue.edition, scene.campaign.encounters, scene.campaign.cards
    if _remembered.get(subject, ((), []))[0] != (text, *basis):
        if len(_remembered) > _MOST_REMEMBERED:
            _remembered.clear()
        _remembered[subject] = (text, *basis), page(scene, text, subject)
    return _remembered[subject][1]


def ticked(text: str, number: int) -> str | None:
    """With the box on a line, counted from 1, ticked or cleared. Nothing if that line has none."""
    pieces, at = _LINE_END.split(text), 2 * (number - 1)
    if not (0 <= at < len(pieces) and (box := _LISTED_BOX.match(pieces[at]))):
        return None
    pieces[at] = f"{box[1]}{' ' if box[2] in _BOXES else 'x'}{pieces[at][box.end() :]}"
    return "".join(pieces)


def showing_picture(key: str) -> Action:
    return Action("Show the players", f"show picture={quoted(key)}")


def _facts(scene: Scene, front_matter: str) -> list[Block]:
    facts: list[tuple[str, list[str]]] = []
    for line in front_matter.splitlines():
        key, colon, value = line.partition(":")
        if colon and (line[0] not in " \t#-" or not facts):
            facts.append((key, [value.strip(" \"'")]))
        else:
            facts[-1][1].append(line.strip(" \t-\"'"))
    return [
        Row(spans(dim(key)), live(scene, ", ".join(filter(None, values)), "dim"), indent=7, small=True)
        for key, values in facts
    ]


class _Reading:
    """One pass over a text's tokens. A comment may run on from one block to the next."""

    def __init__(self, scene: Scene, place: str) -> None:
        self._scene, self._place = scene, place
        self._tone = ""
        self._comment_ends = ""
        self._depth = 0
        self._bullet = ""

    def blocks(self, tokens: Iterator["Token"]) -> Iterator[Block]:
        """Up to the end of the quotation that they are in."""
        opened = ""
        for token in tokens:
            match token.type:
                case "bullet_list_open" | "ordered_list_open" | "bullet_list_close" | "ordered_list_close":
                    self._depth += token.nesting
                case "list_item_open":
                    self._bullet = f"{token.info}." if token.info else "•"
                case "blockquote_open":
                    outer, self._tone = self._tone, ""
                    yield Card(tuple(self.blocks(tokens)), tone=self._tone)
                    self._tone = outer
                case "blockquote_close":
                    return
                case "table_open":
                    yield from self._table(tokens, token.map[0] + 1 if token.map else 0)
                case "fence" | "code_block":
                    yield Text((Span(token.content.rstrip(), "code"),))
                case "hr":
                    yield Divider()
                case "inline" if opened[:1] == "h":
                    yield Subheading(self._line(token.children or ()), int(opened[1]))
                case "inline":
                    yield from self._paragraph(token)
            opened = token.tag

    def _paragraph(self, token: "Token") -> Iterator[Block]:
        children, label = list(token.children or ()), spans(dim(self._bullet))
        if self._bullet and children and (box := _BOX.match(token.content)) and _BOX.match(children[0].content):
            children[0].content = children[0].content[box.end() :]
            line = f":tick {self._place} {token.map[0] + 1}" if self._place and token.map else ""
            label = (Span(_BOXES.get(box[1], "☐"), "tick", line),)
        elif token.level > 1 and children and (callout := _CALLOUT.match(children[0].content)):
            children[0].content = children[0].content[callout.end() :]
            self._tone = _TONES.get(callout[1].lower(), "party")
            end = next((at for at, child in enumerate(children) if child.type == "softbreak"), len(children))
            yield Subheading(self._line(children[:end]) or spans(callout[1].capitalize()), 3)
            children = children[end + 1 :]
        self._bullet = ""
        for are_pictures, run in groupby(children, _is_picture):
            if are_pictures:
                yield from map(_picture, run)
            elif (words := _trimmed(self._line(list(run)))) or plain(label):
                before = spans(dim("    " * (self._depth - 1)), label) if self._depth else ()
                yield Row(before, words, indent=0.4 + 1.3 * self._depth if self._depth else 0)
                label = ()

    def _table(self, tokens: Iterator["Token"], number: int) -> Iterator[TableRow]:
        """`number` is that of its first line."""
        rows: list[list[Line]] = []
        alignments: list[str] = []
        for token in tokens:
            if token.type == "table_close":
                break
            if token.type == "tr_open":
                rows.append([])
            elif token.type == "th_open":
                alignments.append(str(token.attrs.get("style", "left")).removeprefix("text-align:"))
            elif token.type == "inline":
                rows[-1].append(self._line(token.children or ()))
        if self._place and len(rows) > 1 and len(rows[0]) > 1:
            line = f"roll-rows {self._place} {number}"
            rows[0][0] = tuple(Span(s.text, s.style, line) if s.line.startswith("roll ") else s for s in rows[0][0])
        columns = tuple(
            tuple(sorted(map(plain, cells), key=len)[-_TELLING_CELLS:]) for cells in zip(*rows, strict=True)
        )
        for index, cells in enumerate(rows):
            if index or any(cells):
                yield TableRow(tuple(cells), columns, tuple(alignments), is_head=not index)

    def _line(self, children: Sequence["Token"]) -> Line:
        made: list[Span] = []
        styles: set[str] = set()
        for child, following in zip_longest(children, children[1:]):
            if child.tag in ("strong", "em", "s"):
                (styles.add if child.nesting > 0 else styles.discard)(child.tag)
            elif child.type in ("softbreak", "hardbreak"):
                made.append(Span("\n"))
            elif child.type == "code_inline" and (dice := _DICE.fullmatch(child.content)):
                made += live(self._scene, dice[1].strip())
            elif child.type == "code_inline":
                made.append(Span(child.content, "code"))
            elif _is_picture(child):
                made.append(Span(f"Show {child.content or 'the picture'}", "link", _picture(child).actions[0].line))
            elif child.type == "image":
                made.append(dim(f"{child.content or child.attrs['src']} (a picture that isn't in the campaign)"))
            else:
                ends_line = not following or following.type == "softbreak"
                made += self._words(_BLOCK_ID.sub("", child.content) if ends_line else child.content, styles)
        return tuple(made)

    def _words(self, text: str, styles: set[str]) -> Iterator[Span]:
        for index, piece in enumerate(_SWITCH.split(text)):
            switch = piece if index % 2 else ""
            if switch and switch == self._comment_ends:
                self._comment_ends = ""
            elif switch in ("%%", "<!--") and not self._comment_ends:
                self._comment_ends = "%%" if switch == "%%" else "-->"
            elif switch == "==" and ("marked" in styles or text.count("==") > 1):
                styles ^= {"marked"}
            elif switch in ("<u>", "</u>"):
                (styles.add if switch == "<u>" else styles.discard)("u")
            elif switch.startswith("<br"):
                yield Span("\n")
            elif piece:
                yield from live(self._scene, piece, "remark" if self._comment_ends else _style(styles))


def _style(styles: set[str]) -> str:
    if "s" in styles:
        return "struck"
    if styles == {"u"}:
        return "underlined"
    return "marked" if "marked" in styles else "-".join(each for each in ("strong", "em") if each in styles)


def _trimmed(line: Line) -> Line:
    """Without the line breaks at its ends."""
    filled = [at for at, span in enumerate(line) if span.text.strip()]
    return line[filled[0] : filled[-1] + 1] if filled else ()


def _is_picture(token: "Token") -> bool:
    return token.type == "image" and str(token.attrs["src"]).startswith(_PICTURE)


def _picture(token: "Token") -> Picture:
    key = str(token.attrs["src"]).removeprefix(_PICTURE)
    return Picture(key, token.content, (showing_picture(key),))
