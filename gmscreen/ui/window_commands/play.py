"""Forms, the prompt, the selection, and the players' screen."""

from typing import TYPE_CHECKING

from PySide6.QtWidgets import QApplication

from gmscreen.game import encounters
from gmscreen.game.details import Details
from gmscreen.game.text import dim
from gmscreen.gate.fixing.request import chosen
from gmscreen.presenters import actions, log

if TYPE_CHECKING:
    from gmscreen.ui.window import Window


def character(window: "Window", _: str) -> None:
    window.run(":new-character")


def creature(window: "Window", _: str) -> None:
    window.run(f":choose creature {window.preparing}".strip())


def preparing(window: "Window", name: str) -> None:
    window.encounters.chosen_id = encounters.named(window.gate.scene, name).id
    window.refresh()


def extra(window: "Window", _: str) -> None:
    window.act(actions.add_extra(window.gate.scene))


def dice(window: "Window", _: str) -> None:
    window.act(actions.roll_dice())


def wait(window: "Window", _: str) -> None:
    window.act(actions.wait())


def fix(window: "Window", _: str) -> None:
    window.act(log.fixing(chosen(window.gate.log, Details(()))))


def cancel(window: "Window", _: str) -> None:
    window.console.escape()


def go_to_bar(window: "Window", _: str) -> None:
    if not QApplication.mouseButtons():
        window.activateWindow()
    window.console.bar.setFocus()


def select_step(window: "Window", step: str) -> None:
    gate = window.gate
    if order := [c.id for c in gate.scene.order]:
        start = gate.selection[-1] if gate.selection else gate.campaign.active
        place = order.index(start) + (-1 if step == "-1" else 1) if start in order else 0
        gate.select((order[place % len(order)],))


def earlier(window: "Window", _: str) -> None:
    window.gate.show_earlier()


def stop_forecast(window: "Window", _: str) -> None:
    window.forecast.stop()


def players_screen(window: "Window", _: str) -> None:
    window.players.toggle()
    _follow_players(window)


def blank(window: "Window", _: str) -> None:
    window.players.blanked = not window.players.blanked
    _follow_players(window)


def _follow_players(window: "Window") -> None:
    """Now may still be saying that their screen is closed or blanked."""
    window.refresh()
    if window.players.is_watched and not (window.players.blanked or window.saving.failed):
        window.console.tell([window.players.caution() or (dim("The players' screen is on."),)])
