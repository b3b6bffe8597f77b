"""Reading a rule file's text, so that each mistake of form names its key."""

import tomllib
from typing import Any, Literal, TypeVar, get_args, get_origin

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from gmscreen.game.names import did_you_mean, listed
from gmscreen.rules.custom.layout import Attack, Band, Box, Card, Check, Game, Health, Initiative, Meter, Rest, Status

S = TypeVar("S", bound=Struct)
_SINGLE: dict[str, type[Struct]] = {"health": Health, "initiative": Initiative, "attack": Attack, "rest": Rest}
_NAMED: dict[str, type[Struct]] = {"fields": Box, "meters": Meter, "statuses": Status, "checks": Check, "cards": Card}
_IN_WORDS: dict[Any, str] = {
    int: "a whole number",
    int | None: "a whole number",
    str: "text in quotes",
    bool: "true or false",
    int | str: "a whole number, or dice in quotes",
    int | str | None: "a whole number, or text in quotes",
    tuple[str, ...]: 'a list such as ["one", "two"]',
    tuple[Any, ...]: 'a list such as [{ low = 10, outcome = "success" }]',
    dict[str, int]: "a table such as { might = 1 }",
    dict[str, str]: 'a table such as { name = "text" }',
    dict[str, int | tuple[str, ...]]: 'a table such as { dc = 10, stat = ["might", "wits"] }',
}
_BELOW_ALL = float("-inf")


class Mistake(Exception):
    def __init__(self, key: str, what: str) -> None:
        super().__init__(f"{key}: {what}" if key else what)


def read(text: str) -> Game:
    try:
        data = tomllib.loads(text)
    except (ValueError, RecursionError) as error:
        raise Mistake("", f"it isn't TOML: {error}.") from None
    parts: dict[str, Any] = {key: _part(data.pop(key), shape, key) for key, shape in _SINGLE.items() if key in data}
    for key, shape in _NAMED.items():
        members = _table(data.pop(key, {}), key)
        parts[key] = {name: _part(member, shape, f"{key}.{name}") for name, member in members.items()}
    parts["checks"] = {name: _banded(check, f"checks.{name}.bands") for name, check in parts["checks"].items()}
    return replace(_part(data, Game, ""), **parts)


def _banded(check: Check, where: str) -> Check:
    bands = [_part(band, Band, f"{where}[{number}]") for number, band in enumerate(check.bands, 1)]
    if not bands and check.against != "":
        bands = [Band("failure", high=-1), Band("success", low=0)]
    return replace(check, bands=tuple(sorted(bands, key=lambda band: _BELOW_ALL if band.low is None else band.low)))


def _table(value: object, where: str) -> dict[str, Any]:
    if not isinstance(value, dict):
        raise Mistake(where, "this must be a table of keys, and not one value or a list.")
    return value


def _part(value: object, shape: type[S], where: str) -> S:
    table, fields = _table(value, where), {field.name: field for field in msgspec.structs.fields(shape)}
    values = {}
    for key, given in table.items():
        path = f"{where}.{key}".lstrip(".")
        if key not in fields:
            raise Mistake(
                path, "there is no such key." + (did_you_mean(key, fields) or f" There are {listed([*fields])}.")
            )
        try:
            values[key] = msgspec.convert(given, fields[key].type)
        except msgspec.ValidationError:
            raise Mistake(path, f"this must be {_wanted(fields[key].type)}.") from None
    for field in fields.values():
        if field.required and field.name not in values:
            raise Mistake(f"{where}.{field.name}".lstrip("."), "this key is missing.")
    return shape(**values)


def _wanted(kind: Any) -> str:
    if get_origin(kind) is Literal:
        return listed([f'"{option}"' for option in get_args(kind) if option], "or")
    return _IN_WORDS[kind]
