"""One page of the manual, drawn. It can name no resource but the manual's own pictures."""

import re
from collections.abc import Sequence
from string import Template

from markdown_it import MarkdownIt
from markdown_it.token import Token
from PySide6.QtCore import QPoint, QRegularExpression, Qt, QUrl
from PySide6.QtGui import QImage, QKeyEvent, QKeySequence, QResizeEvent, QTextCharFormat, QTextCursor, QTextDocument
from PySide6.QtWidgets import QFrame, QTextBrowser, QTextEdit

from gmscreen.ui.controls import widgets
from gmscreen.ui.look import Look
from gmscreen.ui.manual.pages import Anchors, Manual, Page

WEB = ("https://", "http://")
_STYLE = Template("""
a { color: $accent; }
h1, h2, h3, h4 { margin-top: 20px; margin-bottom: 6px; }
h1 { font-family: Georgia, serif; font-weight: 400; color: $accent; margin-top: 0; }
p, li { margin-top: 5px; margin-bottom: 5px; }
code, pre { font-family: "$fixed"; font-size: ${small}px; background-color: $button; }
pre { white-space: pre-wrap; }
table { border-collapse: collapse; margin-top: 8px; margin-bottom: 8px; }
th, td { border: 1px solid $edge; padding: 5px; }
th { background-color: $header; }
""")


def as_html(manual: Manual, page: Page) -> str:
    """A link to what the manual doesn't hold is left as its words, and so is such a picture."""
    reader, anchors = MarkdownIt("js-default"), Anchors()
    tokens = reader.parse(page.markdown)
    for before, token in zip([None, *tokens], tokens, strict=False):
        if token.type == "table_open":
            token.attrSet("width", "99%")
        elif token.type == "th_open":
            token.attrSet("align", "left")
        elif token.type == "fence":
            token.content = token.content.rstrip()
        elif token.children:
            _keep_to(manual, token.children)
            if before and before.type == "heading_open":
                name = Token("html_inline", "", 0, content=f'<a name="{anchors.next(token.content)}"></a>')
                token.children.insert(0, name)
    return str(reader.renderer.render(tokens, reader.options, {})).rstrip()


def _keep_to(manual: Manual, tokens: list[Token]) -> None:
    leads_nowhere = False
    for token in tokens:
        if token.type == "link_open":
            address = str(token.attrs["href"])
            leads_nowhere = not (address.startswith(("#", *WEB)) or manual.page(address.partition("#")[0]))
            if address.startswith(WEB):
                token.attrSet("title", f"Opens {address} in your browser")
        if token.type in ("link_open", "link_close"):
            token.hidden = leads_nowhere
        elif token.type == "image" and not manual.picture(str(token.attrs["src"])):
            token.type = "text"


class PageView(QTextBrowser):
    def __init__(self, look: Look, manual: Manual) -> None:
        super().__init__()
        self._look, self._manual = look, manual
        self._pictures: set[str] = set()
        self._fitting = widgets.delayed(self, 60, self._fit_pictures)
        self.setAccessibleName("The page")
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setOpenLinks(False)
        # A bar that came and went would change the pictures' width, and so whether it was needed.
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)

    def show_page(self, page: Page) -> None:
        look, document, code = self._look, self.document(), self._look.font("code").font
        colours = {name: colour.name() for name, colour in look.colours.items()}
        self.setStyleSheet(f"QTextBrowser {{ background: {colours['panel']}; color: {colours['text']}; }}")
        document.setDefaultStyleSheet(_STYLE.substitute(colours, fixed=code.family(), small=code.pixelSize()))
        document.setDefaultFont(look.font("body").font)
        document.setDocumentMargin(1.2 * look.em)
        html = as_html(self._manual, page)
        self._pictures = set(re.findall(r'<img src="([^"]*)"', html))
        self.setExtraSelections([])
        self._load_pictures()
        self.setHtml(html)

    @property
    def place(self) -> int:
        """The position in the text of what is at the top, which holds at any width."""
        return self.cursorForPosition(QPoint(0, 0)).position() if self.verticalScrollBar().value() else 0

    def go_to(self, place: int) -> None:
        cursor, bar = QTextCursor(self.document()), self.verticalScrollBar()
        cursor.setPosition(min(place, self.document().characterCount() - 1))
        self.setTextCursor(cursor)
        bar.setValue(bar.value() + self.cursorRect(cursor).top() if place else 0)

    def place_of(self, anchor: str) -> int:
        block = self.document().begin()
        while anchor and block.isValid():
            if any(anchor in part.format.anchorNames() for part in block.textFormats()):  # type: ignore[attr-defined,unused-ignore]
                return block.position()
            block = block.next()
        return 0

    def mark(self, words: Sequence[str], seen_from: int | None = None) -> None:
        """Light these words up, and bring into view the first of them after a place."""
        lit, marks = QTextCharFormat(), []
        lit.setBackground(self._look["accent_fill"])
        lit.setForeground(self._look["on_accent"])
        pattern = QRegularExpression(rf"(*UCP)(?i)(?<!\w)({'|'.join(map(QRegularExpression.escape, words))})")
        cursor = QTextCursor(self.document())
        while words and not (cursor := self.document().find(pattern, cursor)).isNull():
            marks.append(mark := QTextEdit.ExtraSelection())
            mark.cursor, mark.format = cursor, lit  # type: ignore[attr-defined,unused-ignore]
            if seen_from is not None and cursor.position() > seen_from:
                seen_from, bar = None, self.verticalScrollBar()
                if (bottom := self.cursorRect(cursor).bottom()) > self.viewport().height():
                    bar.setValue(bar.value() + bottom - self.viewport().height() // 3)
        self.setExtraSelections(marks)

    def loadResource(self, kind: int, name: QUrl | str) -> QImage:
        """Never nothing, or Qt would go and read the name as a file."""
        file = self._manual.picture(QUrl(name).toString())
        image, ratio = QImage(str(file)) if file else QImage(), self.devicePixelRatioF()
        room = max(1, self.viewport().width() - 2 * round(self.document().documentMargin()) - 2)
        if not image.isNull():
            width = round(min(image.width(), room) * ratio)
            image = image.scaledToWidth(width, Qt.TransformationMode.SmoothTransformation)
            image.setDevicePixelRatio(ratio)
        return image

    def _load_pictures(self) -> None:
        kind = QTextDocument.ResourceType.ImageResource.value
        for name in self._pictures:
            self.document().addResource(kind, QUrl(name), self.loadResource(kind, name))

    def _fit_pictures(self) -> None:
        if self._pictures:
            place = self.place
            self._load_pictures()
            self.document().markContentsDirty(0, self.document().characterCount())
            self.go_to(place)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Qt's own history is empty, so Back is left to the reader."""
        if event.matches(QKeySequence.StandardKey.Back):
            event.ignore()
        else:
            super().keyPressEvent(event)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._fitting.start()
