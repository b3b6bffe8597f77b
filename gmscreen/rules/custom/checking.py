"""Mistakes of meaning in a rule file: bad dice, gaps in bands, and names that a line could never reach."""

import re
from collections.abc import Collection, Iterable
from itertools import pairwise

from gmscreen.game import names, resting, sheets
from gmscreen.game.details import LARGEST
from gmscreen.game.roster import GROUPS
from gmscreen.game.state import MOST_NAME
from gmscreen.refusal import Refused
from gmscreen.rules.custom import formulas
from gmscreen.rules.custom.attack import MARGIN
from gmscreen.rules.custom.layout import Attack, Band, Box, Check, Formula, Game, Rest, Status
from gmscreen.rules.custom.reading import Mistake
from gmscreen.rules.custom.sheet import as_field

_KEY = re.compile("[a-z][a-z0-9_]{0,29}")
_OURS = (*GROUPS, "and", "ally", "hidden", "gm", "total", "plus", "target", MARGIN, "health")
# Sheets in most games have these two, and `mia damage=1d6` can't be mistaken for the command `mia damage 4`.
_ALSO_BOXES = ("damage", "initiative")
_MOST_SEGMENTS = 999


def check(game: Game, commands: Collection[str]) -> None:
    if not 0 < len(game.name.strip()) <= MOST_NAME:
        raise Mistake("name", f"a name has from 1 to {MOST_NAME} characters.")
    for key, box in game.fields.items():
        _key(f"fields.{key}", key, [word for word in commands if word not in _ALSO_BOXES])
        _box(f"fields.{key}", key, box)
    for key, meter in game.meters.items():
        _key(f"meters.{key}", key, commands, game.fields)
        _within(f"meters.{key}.most", meter.most, 1, _MOST_SEGMENTS)
        _within(f"meters.{key}.start", meter.start, 0, meter.most)
    boxes = [*(key for key, box in game.fields.items() if box.kind in ("number", "dice")), *game.meters]
    _formula("health.start", game.health.start, boxes)
    boxes.append("health")
    _formula("initiative.roll", game.initiative.roll, boxes)
    if game.initiative.each_round and game.initiative.roll == "":
        raise Mistake("initiative.roll", "this key is missing, so there is nothing to roll each round.")
    taken = [*game.fields, *game.meters, *game.checks]
    for name, status in game.statuses.items():
        _title(f"statuses.{name}", name)
        for word in map(names.fold, (name, *status.aliases)):
            _free(f"statuses.{name}", word, commands, taken)
            taken.append(word)
        _status(f"statuses.{name}", status, game)
    for name in game.cards:
        _title(f"cards.{name}", name)
    for key, each in game.checks.items():
        _key(f"checks.{key}", key, commands)
        _check(f"checks.{key}", each, game, boxes)
    if game.attack:
        _attack(game.attack, boxes)
    if game.rest:
        _rest(game.rest, game, boxes)


def _title(where: str, name: str) -> None:
    if not name[:1].isalpha() or len(name) > MOST_NAME:
        raise Mistake(where, f"a name begins with a letter, and has {MOST_NAME} characters at most.")


def _key(where: str, key: str, commands: Collection[str], taken: Collection[str] = ()) -> None:
    if not _KEY.fullmatch(key):
        raise Mistake(where, "a key is one word of small letters, digits and _. Its label can be anything.")
    _free(where, key, commands, taken)


def _free(where: str, word: str, commands: Collection[str], taken: Collection[str]) -> None:
    if word in commands:
        raise Mistake(where, f"“{word}” is already a command. Choose another word.")
    if word in _OURS or not formulas.is_name(word):
        raise Mistake(where, f"“{word}” already means something in a line. Choose another word.")
    if word in taken:
        raise Mistake(where, f"“{word}” already names something else in this file.")


def _within(where: str, number: int, least: int, most: int) -> None:
    if not least <= number <= most:
        raise Mistake(where, f"this must be from {least:,} to {most:,}.")


def _among(where: str, used: Iterable[str], known: Collection[str], what: str) -> None:
    for word in used:
        if word not in known:
            there = f" There are {names.listed([*known])}." if known else ""
            raise Mistake(where, f"“{word}” is no {what}.{names.did_you_mean(word, known) or there}")


def _box(where: str, key: str, box: Box) -> None:
    _within(f"{where}.least", box.least, -LARGEST, LARGEST)
    _within(f"{where}.most", box.most, box.least, LARGEST)
    if (box.kind == "choice") != bool(box.options):
        raise Mistake(f"{where}.options", 'options and kind = "choice" go together.')
    if box.kind == "number" and isinstance(box.default, str):
        raise Mistake(f"{where}.default", 'this must be a whole number, unless the field has kind = "dice" or "text".')
    if box.default is not None:
        try:
            sheets.read_value(as_field(key, box), str(box.default))
        except Refused as refusal:
            raise Mistake(f"{where}.default", str(refusal)) from None


def _formula(where: str, formula: Formula, known: Collection[str], needed: bool = False) -> None:
    if formula == "" and not needed:
        return
    _among(where, formulas.names_in(formula), known, "number or dice that can be named here")
    try:
        # Unlike numbers, so that no difference of two names comes to zero by chance.
        formulas.filled(formula, lambda name: 7 + formulas.names_in(formula).index(name))
    except Refused as refusal:
        raise Mistake(where, str(refusal)) from None


def _status(where: str, status: Status, game: Game) -> None:
    if status.turns is not None:
        _within(f"{where}.turns", status.turns, 1, 9999)
    for key, amount in (("damage", status.damage), ("healing", status.healing)):
        if isinstance(amount, int):
            _within(f"{where}.{key}", amount, 0, 999)
        _formula(f"{where}.{key}", amount, ())
    numbers = [key for key, box in game.fields.items() if box.kind in ("number", "dice")]
    _among(f"{where}.changes", status.changes, numbers, "field that holds a number or dice")
    for key, change in status.changes.items():
        _within(f"{where}.changes.{key}", change, -999, 999)


def _rolls(where: str, rule: Check | Attack, known: Collection[str]) -> None:
    _formula(f"{where}.roll", rule.roll, known, needed=isinstance(rule, Check) or bool(rule.ways or rule.against))
    _formula(f"{where}.against", rule.against, known)
    for way, formula in rule.ways.items():
        _key(f"{where}.ways.{way}", way, ())
        _formula(f"{where}.ways.{way}", formula, known, needed=True)
    if rule.against == "" and (rule.under or (isinstance(rule, Attack) and rule.roll != "")):
        raise Mistake(f"{where}.against", "this key is missing, so the roll has nothing to be compared with.")


def _check(where: str, rule: Check, game: Game, boxes: Collection[str]) -> None:
    for key, asked in rule.asks.items():
        _key(f"{where}.asks.{key}", key, (), boxes)
        if isinstance(asked, int):
            _within(f"{where}.asks.{key}", asked, -LARGEST, LARGEST)
        else:
            _among(f"{where}.asks.{key}", asked or ("",), boxes, "number or dice on the sheet")
    _rolls(where, rule, [*boxes, *rule.asks])
    for band in rule.bands:
        _among(f"{where}.bands", band.meters, game.meters, "meter")
    _bands(f"{where}.bands", rule.bands)


def _bands(where: str, bands: tuple[Band, ...]) -> None:
    for band in bands:
        if not band.outcome.strip():
            raise Mistake(where, "an outcome is empty.")
        if band.low is not None and band.high is not None and band.low > band.high:
            raise Mistake(where, f"“{band.outcome}” has its low above its high.")
    for lower, upper in pairwise(bands):
        if lower.high is None or upper.low is None or upper.low <= lower.high:
            raise Mistake(where, f"“{lower.outcome}” and “{upper.outcome}” overlap.")
        if upper.low > lower.high + 1:
            gap = " to ".join(map(str, dict.fromkeys((lower.high + 1, upper.low - 1))))
            raise Mistake(where, f"no band has {gap}, between “{lower.outcome}” and “{upper.outcome}”.")


def _rest(rest: Rest, game: Game, boxes: Collection[str]) -> None:
    _within("rest.hours", rest.hours, 1, 999)
    if rest.healing not in resting.SHARES:
        _formula("rest.healing", rest.healing, boxes, needed=True)
    _among("rest.meters", rest.meters, game.meters, "meter")
    _among("rest.lifts", map(names.fold, rest.lifts), [names.fold(name) for name in game.statuses], "status")


def _attack(attack: Attack, boxes: Collection[str]) -> None:
    known = [*boxes, *(formulas.TARGET + key for key in boxes)]
    _rolls("attack", attack, known)
    _formula("attack.damage", attack.damage, [*known, MARGIN], needed=True)
