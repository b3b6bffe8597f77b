"""Tags: the short names that lines use. None changes or returns during a fight."""

import re
from collections.abc import Callable, Iterator
from itertools import count

from gmscreen.dice.notation import reads_as_dice
from gmscreen.game import statuses
from gmscreen.game.names import fold
from gmscreen.game.play import Play
from gmscreen.game.roster import GROUPS
from gmscreen.game.state import Series


def for_character(play: Play, name: str) -> str:
    """Their first name, numbered if that is taken or reads as a command."""
    stem = re.sub(r"\W", "", fold(name.split()[0]))[:12]
    if not stem[:1].isalpha() or reads_as_dice(f"{stem}1"):
        stem = f"pc{stem}"
    series = _series(play)
    taken = _taken(play, series)
    reserved = _reads_as_command(play, stem)
    last = series[stem].last if stem in series else 0
    tags = ((number, stem if number == 1 and not reserved else f"{stem}{number}") for number in count(last + 1))
    number, tag = next(pair for pair in tags if not taken(pair[1]))
    play.amend(tags={**series, stem: Series(series[stem].name if stem in series else "", number)})
    return tag


def for_creatures(play: Play, name: str, how_many: int) -> list[tuple[str, int]]:
    """Tags and numbers: the initial, with more letters where that would read as another's tag or as dice."""
    series = _series(play)
    taken = _taken(play, series)
    own = (stem for stem, held in series.items() if held.name == name)
    free = (stem for stem in _stems(name) if stem not in series and not reads_as_dice(f"{stem}1"))
    stem = next(own, None) or next(free)
    numbers = (n for n in count(series[stem].last + 1 if stem in series else 1) if not taken(f"{stem}{n}"))
    given = [next(numbers) for _ in range(how_many)]
    play.amend(tags={**series, stem: Series(name, given[-1], series[stem].unseen if stem in series else ())})
    return [(f"{stem}{number}", number) for number in given]


def _stems(name: str) -> Iterator[str]:
    """Ever longer beginnings; then, for names that begin alike, the initials; then made-up letters."""
    words = [word for word in ("".join(filter(str.isalpha, word)) for word in fold(name).split()) if word] or ["x"]
    yield from (words[0][:length] for length in (1, 2))
    yield "".join(word[0] for word in words)[:4]
    yield from (words[0][:length] for length in (3, 4))
    for number in count():
        yield words[0][:2] + "".join(chr(ord("a") + int(digit)) for digit in str(number))


def _series(play: Play) -> dict[str, Series]:
    """Between fights, letters that nobody bears any more are free again."""
    if play.campaign.round or play.campaign.parked:
        return play.campaign.tags
    in_use = {stem for c in play.everyone for stem in (c.tag, c.tag.rstrip("0123456789"))}
    return {stem: held for stem, held in play.campaign.tags.items() if stem in in_use}


def _taken(play: Play, series: dict[str, Series]) -> Callable[[str], bool]:
    """Whether a tag is borne or has been. A name with a digit in it can spell a tag of another series."""
    borne = {c.tag for c in play.everyone}

    def taken(tag: str) -> bool:
        readings = ((tag[:cut], tag[cut:]) for cut in range(len(tag.rstrip("0123456789")), len(tag)))
        numbered = any(stem in series and 0 < int(number) <= series[stem].last for stem, number in readings)
        return tag in borne or numbered or tag in series

    return taken


def _reads_as_command(play: Play, word: str) -> bool:
    fields = (*play.rules.character_fields, *play.rules.creature_fields)
    return (
        word in play.verbs
        or word in (*GROUPS, "gm", "and", "total")
        or any(field.key == word for field in fields)
        or bool(play.matches(word, statuses.KINDS, worst=0))
    )
