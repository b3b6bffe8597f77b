"""The manual's window: a search and a list of pages, beside the page."""

from typing import TYPE_CHECKING

from PySide6.QtCore import QEvent, QSize, Qt, QUrl
from PySide6.QtGui import QDesktopServices, QKeyEvent, QKeySequence, QMouseEvent
from PySide6.QtWidgets import QDialog, QGridLayout, QHBoxLayout, QLineEdit, QListWidget, QListWidgetItem

from gmscreen.paths import shipped
from gmscreen.ui.controls import finish, widgets
from gmscreen.ui.frame import dialogs
from gmscreen.ui.manual.page_view import WEB, PageView
from gmscreen.ui.manual.pages import CONTENTS, Manual, words_of
from gmscreen.ui.manual.rows import SET_IN, Rows

if TYPE_CHECKING:
    from gmscreen.ui.window import Window

_ADDRESS = Qt.ItemDataRole.UserRole
_BACK, _FIND = QKeySequence.StandardKey.Back, QKeySequence.StandardKey.Find


def show(window: "Window", words: str) -> None:
    """There is one reader. Any words after the line are searched for."""
    readers: list[Reader] = list(window.findChildren(Reader))
    reader = next((each for each in readers if each.isVisible()), None)
    if not reader:
        dialogs.show(reader := Reader(window, Manual(shipped("docs"))))
        reader.follow(CONTENTS)
    reader.setWindowState(reader.windowState() & ~Qt.WindowState.WindowMinimized)
    reader.raise_()
    reader.activateWindow()
    if words:
        reader.search.setText(words)
        reader.step(1)


class Reader(QDialog):
    def __init__(self, window: "Window", manual: Manual) -> None:
        super().__init__(window)
        self._look, self._manual, self._edition = window.look, manual, window.look.edition
        self.name = ""
        """Of the page that is open."""
        self._earlier: list[tuple[str, int]] = []
        self.search, self.list, self.page = QLineEdit(), QListWidget(), PageView(window.look, manual)
        self.back = widgets.Button(window.look, "◂ Back", self.go_back)
        self.keys = widgets.Button(window.look, "Keys and lines", lambda: window.run(":help"))
        self.setWindowTitle("Manual")
        self.search.setPlaceholderText("Search the manual")
        self.search.setAccessibleName("Search the manual")
        self.search.setClearButtonEnabled(True)
        self.list.setAccessibleName("Pages")
        self.list.setItemDelegate(Rows(window.look, self.list))
        self.list.setResizeMode(QListWidget.ResizeMode.Adjust)
        self.list.setWordWrap(True)
        self.list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self._lay_out()
        self.resize((QSize(80, 56) * window.look.em).boundedTo(window.size() * 0.92))
        self.search.textChanged.connect(self._fill_list)
        self.search.returnPressed.connect(lambda: self.step(1))
        self.list.currentItemChanged.connect(self._chosen)
        self.list.itemClicked.connect(self._chosen)
        self.page.anchorClicked.connect(lambda url: self.follow(url.toString()))
        self._fill_list()
        self.search.setFocus()

    def _lay_out(self) -> None:
        finish.dress(self)
        buttons, grid = QHBoxLayout(), QGridLayout(self)
        buttons.addWidget(self.back)
        buttons.addStretch()
        buttons.addWidget(self.keys)
        buttons.addWidget(widgets.Button(self._look, "Close", self.close))
        grid.addWidget(self.search, 0, 0)
        grid.addLayout(buttons, 0, 1)
        grid.addWidget(self.list, 1, 0)
        grid.addWidget(self.page, 1, 1)
        grid.setColumnStretch(0, 1)
        grid.setColumnStretch(1, 3)

    def _fill_list(self) -> None:
        """The pages, or what the search has found."""
        if words := words_of(query := self.search.text()):
            rows = [(f"{each.title}\n{each.excerpt}", each.address, False) for each in self._manual.search(query)]
        else:
            rows = [(page.title, page.name, set_in) for page, set_in in self._manual.outline()]
        self.list.blockSignals(True)
        self.list.clear()
        self.list.blockSignals(False)
        for text, address, set_in in rows:
            item = QListWidgetItem(text, self.list)
            item.setData(_ADDRESS, address)
            item.setData(SET_IN, set_in)
        if not rows:
            QListWidgetItem("No page has all of those words. Try fewer.", self.list).setFlags(Qt.ItemFlag.NoItemFlags)
        self.page.mark(words)
        self._mark_in_list()

    def _mark_in_list(self) -> None:
        if not words_of(self.search.text()):
            names = [self.list.item(row).data(_ADDRESS) for row in range(self.list.count())]
            self.list.blockSignals(True)
            self.list.setCurrentRow(names.index(self.name) if self.name in names else -1)
            self.list.blockSignals(False)

    def _chosen(self, item: QListWidgetItem | None) -> None:
        if item and item.data(_ADDRESS):
            self.follow(item.data(_ADDRESS))

    def step(self, by: int) -> None:
        self.list.setCurrentRow(max(0, min(self.list.count() - 1, self.list.currentRow() + by)))

    def follow(self, address: str) -> None:
        if address.startswith(WEB):
            QDesktopServices.openUrl(QUrl(address))
            return
        name, _, anchor = address.partition("#")
        here = self.name, self.page.place
        if name and name != self.name:
            self._open(name)
        self.page.go_to(place := self.page.place_of(anchor))
        self.page.mark(words_of(self.search.text()), seen_from=place)
        if here[0] and here != (self.name, self.page.place):
            self._earlier.append(here)
        self.back.setEnabled(bool(self._earlier))

    def go_back(self) -> None:
        if self._earlier:
            self._return_to(*self._earlier.pop())
        self.back.setEnabled(bool(self._earlier))

    def _return_to(self, name: str, place: int) -> None:
        self._open(name)
        self.page.go_to(place)
        self.page.mark(words_of(self.search.text()))

    def _open(self, name: str) -> None:
        if page := self._manual.page(name):
            self.name = name
            self.page.show_page(page)
            self._mark_in_list()

    def event(self, event: QEvent) -> bool:
        # The main window's keys work in every window, and it has its own use for these two.
        is_own = isinstance(event, QKeyEvent) and (event.matches(_BACK) or event.matches(_FIND))
        if is_own and event.type() == QEvent.Type.ShortcutOverride:
            event.accept()
            return True
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.matches(_BACK):
            self.go_back()
        elif event.matches(_FIND):
            self.search.setFocus()
            self.search.selectAll()
        elif event.key() in (Qt.Key.Key_Up, Qt.Key.Key_Down) and self.search.hasFocus():
            self.step(1 if event.key() == Qt.Key.Key_Down else -1)
        else:
            super().keyPressEvent(event)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.BackButton:
            self.go_back()

    def paintEvent(self, event: QEvent) -> None:
        if self._edition != self._look.edition:
            self._edition = self._look.edition
            self._return_to(self.name, self.page.place)
            self.list.doItemsLayout()
