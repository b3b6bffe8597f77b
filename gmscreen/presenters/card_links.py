"""Which names in a stat block mean a spell, an item or a condition that has a card."""

import re
from collections.abc import Iterator
from functools import cache, lru_cache
from typing import NamedTuple

import msgspec

from gmscreen.game.card_names import CardNames, Mention
from gmscreen.game.entries import is_to_read
from gmscreen.game.scene import Scene
from gmscreen.paths import shipped
from gmscreen.patterns import deferred

_NEAR = 40
_NEVER = "(?!)"
_MARKS = r"[*_†‡]{0,3}"
_ASIDE = r"(?: ?\([^()]{0,80}\))?"
_AND = "(?:or|and|ou|et|oder|und|o|y|e)"
_BETWEEN = deferred(rf"{_MARKS}{_ASIDE}(?:,| {_AND}|, {_AND}) {_MARKS}")
_OPENS_AN_ITEM = deferred(rf"(?:^|[:,;(•]|\b{_AND}|\bwith|\ban?|\d) ?{_MARKS} ?$")
_CLOSES_AN_ITEM = deferred(rf"{_MARKS} ?(?:$|[,;.()\n]|{_AND}\b|[x×]\d|\d/)")


class _Cues(NamedTuple):
    heads: re.Pattern[str]
    before: re.Pattern[str]
    after: re.Pattern[str]
    alone: bool


@cache
def _cues(kind: str) -> _Cues:
    said = msgspec.toml.decode((shipped("resources") / "mappings" / "card_links.toml").read_bytes())[kind]
    patterns = said["heads"], rf"{said.get('before', _NEVER)} {_MARKS}$", rf"{_MARKS} {said.get('after', _NEVER)}"
    heads, before, after = (re.compile(each, re.IGNORECASE) for each in patterns)
    return _Cues(heads, before, after, said.get("alone", False))


def links(scene: Scene, prose: str, under: str = "") -> list[Mention]:
    """In order, with no overlaps. `under` is the label or the heading that the prose stands under."""
    if not scene.catalogue.has_own:
        return []
    known = scene.memo.get(_finders)
    if not known or known[0] != scene.catalogue.edition:
        known = scene.memo[_finders] = scene.catalogue.edition, _finders(scene)
    return _links(known[1], prose, under)


def _finders(scene: Scene) -> tuple[tuple[str, CardNames], ...]:
    game = scene.rules.id
    finders = [(kind, scene.catalogue.own_names(kind, game)) for kind in ("spell", "item", "status")]
    if scene.campaign.rules_text or finders[-1][1]:
        # A condition that the game plays comes before an imported one of its name.
        played = (entry for entry in scene.catalogue.of_kind("status", game) if not is_to_read(entry))
        finders.insert(2, ("status", _names(tuple((entry.id, entry.name) for entry in played))))
    return tuple(each for each in finders if each[1])


@lru_cache(maxsize=8)
def _names(named: tuple[tuple[str, str], ...]) -> CardNames:
    return CardNames(named)


@lru_cache(maxsize=1024)
def _links(finders: tuple[tuple[str, CardNames], ...], prose: str, under: str) -> list[Mention]:
    found = [each for kind, names in finders for each in _meant(_cues(kind), names, prose, under)]
    kept: list[Mention] = []
    for each in sorted(found, key=lambda each: (each.start, -each.end)):
        if not kept or each.start >= kept[-1].end:
            kept.append(each)
    return kept


def _meant(cues: _Cues, names: CardNames, prose: str, under: str) -> Iterator[Mention]:
    runs: list[list[Mention]] = []
    for each in names.mentions(prose):
        if runs and _BETWEEN.fullmatch(prose, runs[-1][-1].end, each.start):
            runs[-1].append(each)
        else:
            runs.append([each])
    for run in runs:
        start, end = run[0].start, run[-1].end
        is_cued = cues.before.search(prose, max(0, start - _NEAR), start) or cues.after.match(prose, end)
        yield from (
            each for each in run if is_cued or (cues.alone and each.words > 1) or _listed(cues, prose, each, under)
        )


def _listed(cues: _Cues, prose: str, name: Mention, under: str) -> bool:
    """Whether it is a whole item of a list of such things."""
    line = prose[prose.rfind("\n", 0, name.start) + 1 : name.start]
    if not (_OPENS_AN_ITEM.search(line, max(0, len(line) - _NEAR)) and _CLOSES_AN_ITEM.match(prose, name.end)):
        return False
    lead, colon, items = line.rpartition(":")
    # A list is one sentence, and a sentence that only mentions a list is longer between its commas.
    pieces = re.split("[,;]", re.sub(r"\([^()]*\)", "", items))
    if ". " in pieces[-1] or any(len(piece.split()) > 5 for piece in pieces):
        return False
    return bool(cues.heads.search(lead[-_NEAR:] if colon else under))
