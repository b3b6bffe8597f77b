"""Named arrangements of the panels. Each remembers how the GM last left it."""

from collections.abc import Sequence

from PySide6.QtCore import QByteArray

from gmscreen.game import names
from gmscreen.game.joining import checked_name
from gmscreen.refusal import Refused
from gmscreen.ui.frame.docks import Arrangement, Docks
from gmscreen.ui.preferences import Preferences

FIGHT = "Fight"
BUILT_IN: dict[str, Arrangement] = {
    "Prep": (
        (0.33, ((1.0, ("encounters", "party", "initiative")),)),
        (0.33, ((1.0, ("catalogue", "stat-block")),)),
        (0.34, ((0.36, ("notes", "tables")), (0.64, ("forecast", "log", "rules")))),
    ),
    FIGHT: (
        (0.39, ((0.69, ("initiative", "party", "encounters")), (0.31, ("tracker",)))),
        (0.30, ((0.62, ("stat-block", "catalogue")), (0.38, ("statuses", "notes")))),
        (0.31, ((0.48, ("tests", "tables", "consequences")), (0.52, ("log", "rules", "forecast", "players")))),
    ),
    "Explore": (
        (0.36, ((1.0, ("notes", "encounters")),)),
        (0.32, ((0.55, ("party", "initiative", "stat-block")), (0.45, ("consequences", "tracker")))),
        (0.32, ((0.52, ("tables", "tests", "catalogue")), (0.48, ("log", "rules", "players")))),
    ),
}
MOST = 9


class Layouts:
    def __init__(self, docks: Docks, preferences: Preferences) -> None:
        self._docks = docks
        self._preferences = preferences
        self._saved = preferences.mapping("layouts")
        self.current = preferences.text("layout", FIGHT)
        self.current = self.current if self.current in self.names else FIGHT

    @property
    def names(self) -> Sequence[str]:
        return list({**BUILT_IN, **self._saved})

    def restore(self) -> None:
        state = self._saved.get(self.current, "")
        if not self._docks.restore(QByteArray.fromBase64(state.encode())):
            self.reset()

    def reset(self) -> None:
        self._docks.arrange(BUILT_IN.get(self.current, BUILT_IN[FIGHT]))

    def keep(self) -> None:
        self._saved[self.current] = bytes(self._docks.saveState().toBase64().data()).decode()
        self._preferences.keep({"layouts": self._saved, "layout": self.current})

    def switch(self, text: str) -> None:
        """To a layout by its name, or by its place in the menu."""
        by_place = text.isdecimal() and 1 <= int(text[:2]) <= len(self.names)
        name = self.names[int(text[:2]) - 1] if by_place else names.pick(text, self.names, "a layout")
        if name != self.current:
            self.keep()
            self.current = name
            self.restore()

    def save_as(self, name: str) -> None:
        name = checked_name(name)
        name = next((each for each in self.names if names.fold(each) == names.fold(name)), name)
        if name not in self.names and len(self.names) >= MOST:
            raise Refused(f"There is room for {MOST} layouts. Delete one first.")
        self.current = name
        self.keep()

    def delete(self) -> None:
        if (name := self.current) in BUILT_IN:
            raise Refused(f"{name} is built in, and can only be reset.")
        self.switch(FIGHT)
        del self._saved[name]
        self.keep()
