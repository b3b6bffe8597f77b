import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QLabel, QMenu

from gmscreen.ui.app import open_window
from gmscreen.ui.controls.block_view import BlockView
from gmscreen.ui.controls.widgets import Button
from gmscreen.ui.frame import mac
from tests.ui.now_hands import NOW, NowHands

# The tests press the same keys on every system.
mac.IS_HERE = False


class Hands(NowHands):
    """Drives the real widgets as a GM would, and counts the keys and clicks that it takes."""

    def __init__(self, window):
        self.window = window
        self.inputs = 0

    @property
    def gate(self):
        return self.window.gate

    def __getitem__(self, tag):
        return next(c for c in self.gate.scene.everyone if c.tag == tag)

    @property
    def order(self):
        return [c.tag for c in self.gate.scene.order]

    @property
    def active(self):
        return self.gate.scene.active and self.gate.scene.active.tag

    def given(self, *lines):
        """Set the scene, without counting."""
        for line in lines:
            self.gate.run(line)
            while self.gate.prompt:
                self.gate.answer("")
        QApplication.processEvents()

    def dock(self, key):
        return self.window.docks.docks[key]

    def page(self, key):
        if key in NOW:
            return self.now_view()
        return next(page for page in self.dock(key).panel.findChildren(BlockView) if page.isVisible())

    def reads(self, key):
        """The real text of a panel's page, or of all that is in Now."""
        if key not in NOW:
            return self.page(key).text()
        parts = [*self._front.findChildren(BlockView), *self._front.findChildren(QLabel)]
        return "\n".join(part.text() for part in parts if part.isVisible() and part.text())

    def key(self, key, modifier=Qt.KeyboardModifier.NoModifier):
        self.inputs += 1
        QTest.keyClick(QApplication.focusWidget() or self.window, key, modifier)
        QApplication.processEvents()

    def type(self, text):
        for letter in text:
            self.key(letter)

    def enter(self, text=""):
        self.type(text)
        self.key(Qt.Key.Key_Return)

    def press(self, widget, at=None, modifier=Qt.KeyboardModifier.NoModifier, twice=False):
        self.inputs += 1
        at = at or widget.rect().center()
        QTest.mouseClick(widget, Qt.MouseButton.LeftButton, modifier, at)
        if twice:
            QTest.mouseDClick(widget, Qt.MouseButton.LeftButton, modifier, at)
        QApplication.processEvents()

    def spot(self, key, label, nth=0):
        spots = [spot for spot in self.page(key).spots() if label in (spot.action.label, spot.action.line)]
        assert spots, f"no {label!r} among {[spot.action.label for spot in self.page(key).spots()]}"
        return spots[nth]

    def click(self, key, label, nth=0):
        """Click what bears a label, or runs a line, in a panel or in Now."""
        if key in NOW:
            self.click_now(label, nth)
            return
        page = self.page(key)
        beside = (each for each in self.dock(key).panel.findChildren(Button) if not page.isAncestorOf(each))
        if found := [each for each in beside if each.isVisible() and label in (each.text(), each.accessibleName())]:
            self.press(found[nth])
            return
        page.reveal(self.spot(key, label, nth).rect)
        at = self.spot(key, label, nth).rect.center().toPoint()
        if button := page.viewport().childAt(at):
            self.press(button)
        else:
            self.press(page.viewport(), at)

    def click_header(self, key, label):
        header = self.dock(key).header
        tabs = [header.tabs.tabText(index) for index in range(header.tabs.count())]
        if label in tabs:
            self.press(header.tabs, header.tabs.tabRect(tabs.index(label)).center())
        else:
            self.press({"Panel menu": header.more, header.note.text(): header.note}[label])

    def click_row(self, tag, modifier=Qt.KeyboardModifier.NoModifier, x=150, twice=False):
        order = self.dock("initiative").panel.order
        middle = order.visualRect(order.names.index(self.order.index(tag))).center().y()
        self.press(order.viewport(), QPoint(x, middle), modifier, twice)

    def choose(self, *labels):
        """Click through the open menu."""
        menu = next(w for w in QApplication.topLevelWidgets() if isinstance(w, QMenu) and w.isVisible())
        top = menu
        for label in labels[:-1]:
            menu = next(each for each in menu.findChildren(QMenu) if each.title() == label)
        items = {action.text().split("\t")[0]: action for action in menu.actions()}
        assert labels[-1] in items, f"no {labels[-1]!r} among {list(items)}"
        self.inputs += len(labels)
        top.hide()
        items[labels[-1]].trigger()
        top.close()
        QApplication.processEvents()


@pytest.fixture
def start(qtbot, library):
    """Opens the window as the program does: on a new campaign of a game, else on the last one or the sample."""
    windows = []

    def open_one(game=None, rollers="program"):
        QApplication.setStyle("Fusion")
        settings = {"pools": "half"} if game == "golden-age" else None
        window = open_window(library, game and library.create("Test", game, None, rollers, settings))
        window.gate.generator.seed(1)
        windows.append(window)
        qtbot.addWidget(window)
        window.showNormal()
        window.resize(1366, 768)
        window.activateWindow()
        qtbot.waitUntil(window.isActiveWindow)
        return Hands(window)

    yield open_one
    for window in windows:
        window.gate.file.close()


@pytest.fixture
def gm(start):
    """A fight in which the program rolls, in the order Mia, Feral, Jelly 1, Jelly 2."""
    gm = start("golden-age")
    gm.given("pc Mia physical=4 mental=5 weapon=gladius", "add 2 jelly 1 feral", "start = 10 5 1 4")
    return gm
