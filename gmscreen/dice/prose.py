"""Finding the dice in running text, each with all of its sum and none of the sentence."""

import re
from typing import NamedTuple

from gmscreen.dice.notation import MINUSES, dice, reads_as_dice
from gmscreen.patterns import deferred
from gmscreen.refusal import Refused

_GAP = r"[^\S\r\n]{0,3}"
_CUTS = r"(?:k[hl]?\d{1,2}(?:d[hl]\d{1,2})?|d[hl]\d{1,2}(?:k[hl]?\d{1,2})?|dh\d{1,2}dl\d{1,2}|dl\d{1,2}dh\d{1,2})"
# "W6" alone may be a room on a map, and "2d6!!" an exclamation unless more of the roll follows.
_DIE = rf"(?:\d{{0,3}}[dD]|\d{{1,3}}[wW])(?:[1-9]\d{{0,3}}(?:!!(?=[-+]\d)|(?:(?:!!)?{_CUTS})?(?:\b|(?=x ?\d)))|%)"
_FIRST = deferred(rf"(?<![\w.])(?:(?P<choice>(?:max|min)\((?:[^()\n]|\([^()\n]{{1,40}}\)){{3,80}}\))|{_DIE})")
# A number that goes on as a decimal, a fraction or thousands is some other quantity.
_ADDED = deferred(
    rf"(?P<before>{_GAP})(?P<sign>[+＋{MINUSES}]|plus\b|minus\b)(?P<after>{_GAP})"
    rf"(?:(?P<die>{_DIE})|(?P<number>\d{{1,4}})(?:\b|(?=x ?\d))(?!\.\d|/\d\b|,000\b))"
)
_TIMES = deferred(rf"{_GAP}[x×*]{_GAP}({_DIE}|\d{{1,3}}(?:,\d{{3}}){{1,2}}|\d{{1,6}})\b(?!\.\d)")
_WORD = deferred(rf"{_GAP}[^\W\d]")
_AVERAGE = deferred(rf"{_GAP}\({_DIE}")
# What follows the first number of a list of results: "1: rats", "1-2 rats", "15+ hits", "1 rats, 2 bats".
_RESULT = deferred(r" ?[:=]| ?[-–] ?\d|\+(?! ?\d)| (?:to \d|or (?:more|less|higher|lower|better|under|\d))")
_SECOND_RESULT = deferred(r"[.)]? [^\d\n]{1,60}[,;.] 2\b(?![dD]\d)")
# What a signed number belongs to instead: "+4 to hit", "+1 arrows".
_TO_HIT = deferred(r" (?:to|on|vs|versus|against|bonus|penalty)\b", re.IGNORECASE)
_ENCHANTED = deferred(
    r" (?:magic|arrow|bolt|bullet|dart|dagger|\w*sword|\w*bow|\w*axe|mace|spear|javelin|weapon|shield|armou?r|ring)",
    re.IGNORECASE,
)
_KEEPING = deferred(r"\b(?:(higher|highest|best)|lower|lowest|worst) of $", re.IGNORECASE)
_POOL = deferred(r"(?:[2-9]|\d\d)d\d+")
_OTHER_DIE = deferred(r" and (1?d[1-9]\d{0,3})\b")
# Old-school saving throws, against death, wands and paralysis: "D12 W13 P14".
_SAVES = deferred(r"D\d\d?[,;/ ]{1,3}W ?\d\d?[,;/ ]{1,3}P ?\d")
_MOST_TERMS = 12


class Mention(NamedTuple):
    start: int
    end: int
    said: str
    notation: str
    """The same roll as one word of a line."""


def dice_in(prose: str) -> list[Mention]:
    mentions: list[Mention] = []
    place = 0
    while first := _FIRST.search(prose, place):
        if (first["choice"] and not _is_roll(first[0])) or _SAVES.match(prose, first.start()):
            place = first.start() + 1
        else:
            mentions.append(_whole(prose, first))
            place = mentions[-1].end
    return mentions


def _is_roll(text: str) -> bool:
    try:
        dice(text)
    except Refused:
        return False
    return reads_as_dice(text)


def _whole(prose: str, first: re.Match[str]) -> Mention:
    (start, end), notation = first.span(), "".join(first[0].split())
    if keeping := _KEEPING.search(prose, max(0, start - len("highest of ")), start):
        if other := _OTHER_DIE.match(prose, end):
            start, end, notation = (
                keeping.start(),
                other.end(),
                f"{'max' if keeping[1] else 'min'}({notation},{other[1]})",
            )
        elif _POOL.fullmatch(notation):
            start, notation = keeping.start(), f"{notation}k{'h' if keeping[1] else 'l'}1"
    for _ in range(_MOST_TERMS):
        bracketed = prose[start - 1 : start] == "(" and prose[end : end + 1] == ")" and end != first.end()
        if times := _TIMES.match(prose, end + bracketed):
            # Nobody who writes "1d4+1 x 10" means to multiply only the 1.
            notation = f"({notation})" if re.search("[-+]", notation) else notation
            start, end, notation = start - bracketed, times.end(), f"{notation}x{times[1].replace(',', '')}"
        elif (added := _ADDED.match(prose, end)) and _belongs(notation, added, prose):
            sign = "+" if added["sign"] in ("+", "＋", "plus") else "-"
            end, notation = added.end(), f"{notation}{sign}{added['die'] or added['number']}"
        else:
            break
    return Mention(start, end, prose[start:end], notation)


def _belongs(so_far: str, added: re.Match[str], prose: str) -> bool:
    """Whether this is more of the roll. A hyphen may as well be a dash, and a sign may belong to what follows."""
    sign, end = added["sign"], added.end()
    is_dash = sign in MINUSES and sign != "−"
    if not (added["before"] or added["after"]):
        # "1d4-1d6 days" is a range.
        return not (is_dash and added["die"] and _WORD.match(prose, end))
    if added["number"] and _AVERAGE.match(prose, end):
        return False
    if not added["after"] and (_ENCHANTED.match(prose, end) or (_TO_HIT.match(prose, end) and "d20" not in so_far)):
        return False
    if sign.isalpha() or (is_dash and added["die"]):
        return not _WORD.match(prose, end) or prose[end:].lstrip().startswith(("damage", "hit point"))
    if not is_dash:
        return True
    if _RESULT.match(prose, end) or (added["number"] == "1" and _SECOND_RESULT.match(prose, end)):
        return False
    return not _WORD.match(prose, end) or _can_exceed(so_far, int(added["number"]))


def _can_exceed(notation: str, number: int) -> bool:
    """In "2d6 - 30 feet" nothing would be left of the roll, so the 30 isn't taken from it."""
    try:
        most = dice(notation).bounds[1]
    except Refused:
        return False
    return most is None or most > number
