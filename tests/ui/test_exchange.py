import shutil
import subprocess

import pytest
from PySide6.QtCore import QMimeData, QPointF, Qt, QUrl
from PySide6.QtGui import QDropEvent
from PySide6.QtWidgets import QApplication

from gmscreen.gate import import_export
from gmscreen.ui.imports.importing import Importing


@pytest.fixture
def offered(gm, qtbot):
    """The import's window, once it has finished whatever it was doing."""

    def offered():
        dialog = gm.window.findChildren(Importing)[-1]
        qtbot.waitUntil(lambda: not dialog.working.busy)
        return dialog

    return offered


def own(gm):
    return import_export.own_entries(gm.window.library.catalogue)


def test_a_dropped_file_is_shown_corrected_and_imported(gm, offered, qtbot, tmp_path):
    (path := tmp_path / "b.csv").write_text("Name,Pluck,AC\n<b>Imp</b>,4,12\nOgre,30,11\n,1,1\n")
    dropped = QMimeData()
    dropped.setUrls([QUrl.fromLocalFile(path)])
    no_keys = Qt.KeyboardModifier.NoModifier
    gm.window.dropEvent(QDropEvent(QPointF(), Qt.DropAction.CopyAction, dropped, Qt.MouseButton.NoButton, no_keys))
    dialog = offered()
    assert (dialog.headline.text(), own(gm)) == ("Found 2 creatures to import.", [])
    assert "b.csv: row 4 is skipped: it has no name." in dialog.account.text()
    gm.press(dialog.part.columns_tab)
    dialog.part.columns.roles["Pluck"].setCurrentText("Health")
    gm.press(offered().go)
    qtbot.waitUntil(lambda: "Imported 2 creatures, with 2 things left out or guessed." in gm.reads("strip"))
    assert [(entry.name, entry.stats["health"]) for entry in own(gm)] == [("<b>Imp</b>", 4), ("Ogre", 30)]


def test_a_paste_is_named_and_rolled(gm, offered, qtbot):
    QApplication.clipboard().setText("d4\tResult\n1-3\tRain\n4\tFog")
    gm.window.run(":paste")
    qtbot.keyClicks(offered().part.name, "Skies")
    gm.press(offered().go)
    qtbot.waitUntil(lambda: bool(own(gm)))
    assert gm.gate.run("table skies = 4").result["rows"] == ["Fog"]


def test_a_part_can_be_left_out(gm, offered, tmp_path):
    (path := tmp_path / "n.md").write_text("# d2 One\n\n1. a\n2. b\n\n# d2 Two\n\n1. c\n2. d\n")
    gm.window.run(f":import {path}")
    offered().parts.tree.topLevelItem(0).setCheckState(0, Qt.CheckState.Unchecked)
    assert [entry.name for entry in offered().plan.new] == ["Two"]


def test_cancelling_midway_leaves_nothing(gm, offered, qtbot, tmp_path, monkeypatch):
    monkeypatch.setattr("gmscreen.ui.working._SLICE", 0)
    (path := tmp_path / "many.csv").write_text("Name,HP\n" + "".join(f"Rat {n},1\n" for n in range(1000)))
    gm.window.run(f":import {path}")
    dialog = offered()
    dialog.go.click()
    while dialog.bar.progress.done < 200:
        QApplication.processEvents()
    gm.gate.run("j1 -1")
    dialog.cancel.click()
    assert (own(gm), gm["j1"].damage) == ([], 1)
    assert "nothing was added" in gm.reads("strip")


def test_a_file_that_cannot_be_read_is_said_under_the_bar(gm, qtbot, tmp_path):
    gm.window.run(f":import {tmp_path / 'gone.csv'}")
    qtbot.waitUntil(lambda: "Can't import gone.csv" in gm.reads("strip"))


def test_exports(gm, qtbot, tmp_path):
    gm.window.run(f":export {tmp_path / 'pack.json'}")
    qtbot.waitUntil((tmp_path / "pack.json").exists)
    gm.window.run(f":export-log {tmp_path / 'log'}")
    qtbot.waitUntil((tmp_path / "log.md").exists)
    assert "Mia (mia) joins the party" in (tmp_path / "log.md").read_text("utf-8")


def test_a_pdf_has_every_row_once_as_real_text(gm, offered, qtbot, tmp_path):
    (path := tmp_path / "long.csv").write_text("d500,<i>Omens\n" + "".join(f"{n},sign{n}x\n" for n in range(1, 501)))
    gm.window.run(f":import {path}")
    gm.press(offered().go)
    qtbot.waitUntil(lambda: bool(own(gm)))
    gm.window.run(f":pdf {(pdf := tmp_path / 'out.pdf')}")
    qtbot.waitUntil(pdf.exists, timeout=30_000)
    assert pdf.read_bytes().startswith(b"%PDF")
    if shutil.which("pdftotext"):
        text = subprocess.run(["pdftotext", pdf, "-"], capture_output=True, text=True, check=True).stdout
        assert [text.count(word) for word in ("<i>omens", *(f"sign{n}x" for n in range(1, 501)))] == [1] * 501
        assert "Jelly" in text and "Feral" in text
