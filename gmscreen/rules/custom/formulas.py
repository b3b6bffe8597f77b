"""Dice that name boxes of a sheet, such as `1d20 + attack` or `(might + skill)d6`."""

import re
from collections.abc import Callable
from functools import lru_cache

from gmscreen.dice.notation import Dice, dice, reads_as_dice
from gmscreen.rules.custom.layout import Formula

TARGET = "target."
_WORD = re.compile(r"(?<![\w)%!])(?:target\.)?(?!d%)[^\W\d]\w*")
_PLUS_NOTHING = re.compile(r"(?<=[\w)%!])[-+]0(?=$|[-+)])")


def is_name(word: str) -> bool:
    return not (reads_as_dice(word) or re.fullmatch(r"x\d*", word))


@lru_cache(maxsize=512)
def names_in(formula: Formula) -> tuple[str, ...]:
    return tuple(dict.fromkeys(filter(is_name, _WORD.findall(str(formula).lower()))))


def filled(formula: Formula, value_of: Callable[[str], Formula], modifier: int = 0) -> Dice:
    """The dice as one would write them down, with a number or dice in place of each name."""
    return _filled(formula, tuple(map(value_of, names_in(formula))), modifier)


@lru_cache(maxsize=1024)
def _filled(formula: Formula, values: tuple[Formula, ...], modifier: int) -> Dice:
    text, named = str(formula).lower(), dict(zip(names_in(formula), values, strict=True))

    def value(found: re.Match[str]) -> str:
        written = str(named.get(found[0], found[0]))
        added = text[: found.start()].rstrip()[-1:] in "+(" and text[found.end() :].lstrip()[:1] in "+-)"
        return written if added or re.fullmatch(r"-?\w+", written) else f"({written})"

    tight = _counted("".join(_WORD.sub(value, text).split()))
    tight = _PLUS_NOTHING.sub("", tight.replace("+-", "-").replace("--", "+").replace("++", "+"))
    return dice(f"{tight}{modifier:+}" if modifier else tight)


def _counted(text: str) -> str:
    """Work out each bracket that stands before a `d`, since notation wants a plain count there."""
    while end := re.search(r"\)d[\d%f]", text):
        depth = 0
        for start in range(end.start(), -1, -1):
            depth += (text[start] == ")") - (text[start] == "(")
            if not depth:
                break
        least, most = dice(text[start : end.start() + 1]).bounds
        if least != most:
            break
        text = f"{text[:start]}{max(0, least)}{text[end.start() + 1 :]}"
    return text


def fixed(roll: Dice) -> int | None:
    """The number, where there is nothing to roll."""
    least, most = roll.bounds
    return least if least == most else None
