"""What the window remembers between starts. Each change is written at once, so that a kill loses none."""

from pathlib import Path

import msgspec
from PySide6.QtCore import QByteArray, QSettings

_MOST_RECENT = 10


class Preferences:
    def __init__(self, home: Path) -> None:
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

    def opened(self, path: Path, name: str) -> None:
        """Put a campaign at the head of the recent ones."""
        recent = self.mapping("recent")
        others = [pair for pair in recent.items() if pair[0] != str(path)][: _MOST_RECENT - 1]
        if (now := [(str(path), name), *others]) != list(recent.items()):
            self.keep({"recent": dict(now)})

    def keep(self, values: dict[str, str | int | QByteArray | dict[str, str]]) -> None:
        for key, value in values.items():
            self._settings.setValue(key, msgspec.json.encode(value).decode() if isinstance(value, dict) else value)
        self._settings.sync()
