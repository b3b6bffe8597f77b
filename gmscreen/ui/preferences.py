"""What the window remembers between starts. Each change is written at once, so that a kill loses none."""

import os.path
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

import msgspec
from PySide6.QtCore import QByteArray, QSettings

from gmscreen.store.whereabouts import portable

_MOST_RECENT = 10


class Recent(NamedTuple):
    path: Path
    """Where it was when it was last opened here."""
    name: str
    id: str
    """Empty for one that was last opened before campaigns had ids."""


class Preferences:
    def __init__(self, home: Path) -> None:
        self._home = home
        self._settings = QSettings(str(home / "preferences.ini"), QSettings.Format.IniFormat)

    def text(self, key: str, default: str = "") -> str:
        value = self._settings.value(key)
        return value if isinstance(value, str) else default

    def number(self, key: str, default: int) -> int:
        value = str(self._settings.value(key))
        return int(value) if value.isdecimal() else default

    def data(self, key: str) -> QByteArray:
        value = self._settings.value(key)
        return value if isinstance(value, QByteArray) else QByteArray()

    def mapping(self, key: str) -> dict[str, str]:
        try:
            return msgspec.json.decode(self.text(key, "{}"), type=dict[str, str])
        except msgspec.DecodeError:
            return {}

    @property
    def folder(self) -> Path:
        """Where a file was last saved or chosen."""
        last = self.text("folder")
        return Path(last) if last and os.path.isdir(last) else Path.home()  # noqa: PTH112 (Path's own can raise)

    def chose(self, file: str | Path) -> None:
        self.keep({"folder": str(Path(file).parent)})

    def recent(self) -> list[Recent]:
        ids = self.mapping("recent-ids")
        return [Recent(self._home / key, name, ids.get(key, "")) for key, name in self.mapping("recent").items()]

    def opened(self, campaign: Recent, locate: Callable[[Path], Path]) -> None:
        """Put a campaign at the head of the recent ones, in place of its entry under any earlier path."""
        recent = self.recent()
        if recent[:1] == [campaign]:
            return
        others = (each for each in recent if each.id != campaign.id and each.path != campaign.path)
        kept = [campaign, *(each for each in others if each.id or locate(each.path) != campaign.path)]
        now = {portable(self._home, each.path): each for each in kept[:_MOST_RECENT]}
        names, ids = {key: each.name for key, each in now.items()}, {key: each.id for key, each in now.items()}
        self.keep({"recent": names, "recent-ids": ids})

    def keep(self, values: dict[str, str | int | QByteArray | dict[str, str]]) -> None:
        for key, value in values.items():
            kept = msgspec.json.encode(value).decode() if isinstance(value, dict) else value
            # Setting even the same value has the file written, and waited for.
            if self._settings.value(key) != kept:
                self._settings.setValue(key, kept)
        self._settings.sync()
