"""A rule file's sheets: their boxes, how they are first filled, and the values that dice take from them."""

from collections.abc import Mapping
from contextlib import suppress

from msgspec.structs import replace

from gmscreen.dice.why import AMOUNT, Why
from gmscreen.game import sheets
from gmscreen.game.details import LARGEST
from gmscreen.game.play import Play
from gmscreen.game.rule_set import Field
from gmscreen.game.scene import Scene
from gmscreen.game.state import Combatant, Value
from gmscreen.game.text import Part, signed, strong, with_dice
from gmscreen.refusal import Refused
from gmscreen.rules.custom import formulas
from gmscreen.rules.custom.layout import Box, Formula, Game

GENERIC = "generic"
"""The game of imported creatures, whose numbers any game in a file may use."""


def as_field(key: str, box: Box) -> Field:
    label = box.label or sheets.label_of(key)
    return Field(key, label, box.kind, box.default, box.least, box.most, box.options, basic=True, about=box.about)


def fields_of(game: Game, character: bool) -> tuple[Field, ...]:
    wanted = ("", "characters" if character else "creatures")
    meters = (
        Field(key, meter.label or sheets.label_of(key), default=meter.start, most=meter.most, meter=True)
        for key, meter in game.meters.items()
    )
    return (
        Field("health", game.health.label, least=1, basic=True),
        *(as_field(key, box) for key, box in game.fields.items() if box.only in wanted),
        *(meters if character else ()),
    )


def needed_to_fight(game: Game, character: bool) -> tuple[str, ...]:
    """Health, and each box with no default that an attack reads from either side."""
    used = (game.attack.roll, game.attack.against, game.attack.damage) if game.attack else ()
    named = {name.removeprefix(formulas.TARGET) for formula in used for name in formulas.names_in(formula)}
    return tuple(f.key for f in fields_of(game, character) if f.key in ("health", *named) and f.default is None)


def settle(play: Play, c: Combatant) -> None:
    """Make a sheet fit the rules: what its entry has, then the defaults, and nothing that a box can't hold."""
    c, entry = play[c], play.entry_of(c)
    stats = entry.stats if entry and entry.rules in (GENERIC, play.rules.id) else {}
    printed = {sheets.key_of(key): value for key, value in stats.items() if key != "health"}
    sheet, meters = dict(c.sheet), {}
    for field in play.rules.fields(c):
        if field.meter:
            meters[field.key] = min(field.most, c.meters.get(field.key, int(str(field.default))))
        elif (value := _first_fit(field, sheet.pop(field.key, None), printed.get(field.key), field.default)) != "":
            sheet[field.key] = value
    play.put(replace(c, sheet=sheet, meters=meters))


def _first_fit(field: Field, *values: object) -> Value:
    for value in values:
        with suppress(Refused):
            if isinstance(value, int | str):
                return sheets.read_value(field, str(value))
    return ""


def give_health(play: Play, c: Combatant, start: Formula) -> None:
    """As soon as the sheet has all that the starting health is worked out from."""
    c, named = play[c], formulas.names_in(start)
    missing = [field for field in play.rules.fields(c) if field.key in named and field.key not in c.sheet | c.meters]
    if start == "" or "health" in c.sheet or missing:
        return
    roll = formulas.filled(start, lambda key: value(play, c, key))
    rolled = play.roll(c, Why("health", "health", (AMOUNT,), "rolls starting health: the total?"), roll, plain=True)
    c = play.write(c, "health", max(1, min(rolled.value, LARGEST)))
    thrown: Part = [with_dice(roll.text), " ", rolled, " gives "] if formulas.fixed(roll) is None else ""
    play.say(c, f": {sheets.field_for(play, c, 'health').label} ", thrown, f"{c.number('health')}.")


def move_meters(play: Play, c: Combatant, changes: Mapping[str, int]) -> None:
    for field in play.rules.fields(c):
        if change := changes.get(field.key):
            level = max(0, min(field.most, play[c].meters.get(field.key, 0) + change))
            play.say(play.set_meter(c, field.key, level), f": {field.label} {signed(change)}, now ", strong(level), ".")


def changed_by(scene: Scene, c: Combatant, key: str) -> int:
    """What their statuses add to a box."""
    changes = (scene.campaign.cards[effect.card].stats.get("changes") for effect in c.effects)
    return sum(each[key] for each in changes if isinstance(each, dict) and isinstance(each.get(key), int))


def as_it_stands(scene: Scene, c: Combatant, key: str) -> Formula:
    written, change = c.sheet[key], changed_by(scene, c, key)
    if isinstance(written, int):
        return written + change
    return c.word(key) + (f"{change:+}" if change else "")


def value(play: Play, c: Combatant | None, key: str) -> Formula:
    """What a name in dice stands for. A box that is only on the other kind of sheet counts as nothing."""
    if c is None:
        raise Refused(f"That roll needs a sheet's {key}. Name or select someone first.")
    c = play[c]
    field = next((field for field in play.rules.fields(c) if field.key == key), None)
    if field is None or field.meter:
        return c.meters.get(key, 0)
    if key not in c.sheet:
        c = sheets.known(play, c, key) if field.default is None else play.write(c, key, field.default)
        # An entry may hold something under this key that no box can, and then only this spares a second asking.
        for other in play.everyone:
            if c.card and other.card == c.card and key not in other.sheet:
                play.write(other, key, c.sheet[key])
    return as_it_stands(play, c, key)
