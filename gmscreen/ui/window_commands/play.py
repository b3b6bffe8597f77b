"""Forms, the prompt, the selection, and the players' screen."""

from typing import TYPE_CHECKING

from PySide6.QtCore import QBuffer, QSize, Qt
from PySide6.QtGui import QImageReader
from PySide6.QtWidgets import QApplication, QFileDialog

from gmscreen.game.details import Details
from gmscreen.gate.fixing.request import chosen
from gmscreen.presenters import actions, log
from gmscreen.refusal import Refused
from gmscreen.ui.window_commands.paths import typed_path

if TYPE_CHECKING:
    from gmscreen.ui.window import Window

_LARGEST_PICTURE = QSize(2560, 1600)


def do_character(window: "Window", _: str) -> None:
    window.act(actions.add_character(window.gate.scene))


def do_extra(window: "Window", _: str) -> None:
    window.act(actions.add_extra(window.gate.scene))


def do_dice(window: "Window", _: str) -> None:
    window.act(actions.roll_dice())


def do_wait(window: "Window", _: str) -> None:
    window.act(actions.wait())


def do_fix(window: "Window", _: str) -> None:
    window.act(log.fixing(chosen(window.gate.log, Details(()))))


def do_cancel(window: "Window", _: str) -> None:
    window.console.escape()


def do_bar(window: "Window", _: str) -> None:
    if not QApplication.mouseButtons():
        window.activateWindow()
    window.console.bar.setFocus()


def do_select_step(window: "Window", step: str) -> None:
    gate = window.gate
    if order := [c.id for c in gate.scene.order]:
        start = gate.selection[-1] if gate.selection else gate.campaign.active
        place = order.index(start) + (-1 if step == "-1" else 1) if start in order else 0
        gate.select((order[place % len(order)],))


def do_earlier(window: "Window", _: str) -> None:
    window.gate.show_earlier()


def do_stop_forecast(window: "Window", _: str) -> None:
    window.forecast.stop()


def do_edit_note(window: "Window", _: str) -> None:
    window.docks.bring_up("notes")
    window.notes.toggle_editing()


def do_players_screen(window: "Window", _: str) -> None:
    window.players.toggle()
    window.refresh()


def do_blank(window: "Window", _: str) -> None:
    window.players.blanked = not window.players.blanked
    window.refresh()


def do_picture(window: "Window", path: str) -> None:
    """The campaign keeps its own copy, no larger than a screen can use."""
    kinds = f"Pictures ({' '.join(f'*.{kind.toStdString()}' for kind in QImageReader.supportedImageFormats())})"
    if not (path := path or QFileDialog.getOpenFileName(window, "Show a picture", "", kinds)[0]):
        return
    reader, stored = QImageReader(str(file := typed_path(path))), QBuffer()
    reader.setAutoTransform(True)
    if _LARGEST_PICTURE.boundedTo(reader.size()) != reader.size():
        reader.setScaledSize(reader.size().scaled(_LARGEST_PICTURE, Qt.AspectRatioMode.KeepAspectRatio))
    if (image := reader.read()).isNull():
        raise Refused(f"Can't read {file.name} as a picture: {reader.errorString().lower()}.")
    image.save(stored, "PNG" if image.hasAlphaChannel() else "JPG", 90)  # type: ignore[call-overload,unused-ignore]
    window.run(f"show picture={window.gate.file.keep_picture(bytes(stored.data().data()))}")
