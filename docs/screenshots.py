"""Regenerates the pictures in docs/images by playing the tour in the real window.

python -m docs.screenshots
"""

import os
import tempfile
from contextlib import closing
from pathlib import Path

from PySide6.QtGui import QImage, QPainter
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from gmscreen.gate.library import Library
from gmscreen.ui.app import open_window
from gmscreen.ui.window import Window
from tests.phones.browser import Browser
from tests.phones.handset import pumping

IMAGES = Path(__file__).parent / "images"
# Each picture, and the lines that lead up to it.
TOUR: dict[str, list[str]] = {
    "start": [],
    "dice": [":dismiss", "mia > j1"],
    "fight": [
        "=total 3", "next", "f1 > umi = 9 8 total 1", "next", "j1 > edge = 8 total 0", "next",
        "edge cast ember 1 j2 = total 2", "mia poisoned 3", "edge protect 2", "umi fury = 4", "j3 hide",
        "mia test = 4 5 3 3 4 5", "next",
    ],
    "shop": [":shop mia"],
    "prep": [":layout prep", "forecast cabin trials=500"],
    "binder": [":binder"],
    "explore": [":layout explore", ":theme light", "count torches 3 every=hour"],
}  # fmt: skip


def photograph_phones(window: Window) -> None:
    """Side by side: a turn, its dice, and the sheet in the other theme."""
    window.run(":theme dark")
    window.run(":phones on")
    while not (window.gate.scene.active and window.gate.scene.active.character):
        window.run("next")
    acting, shots = window.gate.scene.active, []
    assert acting and window.players.phones
    with tempfile.TemporaryDirectory() as folder, closing(Browser(folder, pumping, (360, 680))) as phone:
        phone.open(window.players.phones.address)
        phone.tap(acting.name)
        phone.shows("This is phone 1")
        for lines, label, words in (
            ([f":phones allow 1 {acting.tag}"], "", "Your turn"),
            ([], "Feral", "Roll for me"),
            ([":cancel", "next keep", ":theme light"], "My sheet", "GEAR"),
        ):
            for line in lines:
                window.run(line)
            if label:
                phone.tap(label)
            phone.shows(words)
            QTest.qWait(400)
            shots.append(QImage.fromData(phone.driver.get_screenshot_as_png()))
    row = QImage(3 * 380 - 20, 680, QImage.Format.Format_ARGB32)
    row.fill(0)
    with QPainter(row) as painter:
        for place, shot in enumerate(shots):
            painter.drawImage(380 * place, 0, shot)
    row.save(str(IMAGES / "phones.png"))


def main() -> None:
    QApplication.setStyle("Fusion")
    app = QApplication([])
    library = Library()
    window = open_window(library, None)
    window.gate.generator.seed(4)
    window.showNormal()
    window.resize(1366, 768)
    window.activateWindow()
    QTest.qWait(200)
    window.run(":reset-layout")
    for name, lines in TOUR.items():
        for line in lines:
            if not window.run(line):
                raise SystemExit(f"The tour's line “{line}” was refused.")
        QTest.qWait(900)
        while window.forecast.working.busy:
            QTest.qWait(50)
        window.grab().save(str(IMAGES / f"{name}.png"))
    window.run(":players-screen")
    QTest.qWait(200)
    if window.players.outside:
        window.players.outside.grab().save(str(IMAGES / "players.png"))
    photograph_phones(window)
    window.close()
    window.gate.file.close()
    library.close()
    app.quit()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:
        os.environ["GMSCREEN_HOME"] = home
        os.environ["GMSCREEN_LISTEN"] = "127.0.0.1"
        os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
        main()
