"""Finding out what a step from format 1 meant, of which only the typed line and the dice were kept."""

import random
from collections.abc import Hashable, Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import TypeVar

from gmscreen.commands.parse import Command, parse
from gmscreen.dice.replay import Replay
from gmscreen.dice.tape import YES, Answer, Question, Request, Tape
from gmscreen.dice.why import OBJECTION
from gmscreen.game import names, resting, statuses
from gmscreen.game.answers import Found
from gmscreen.game.card_names import CardNames
from gmscreen.game.details import is_number, split
from gmscreen.game.entries import Catalogue, Entry
from gmscreen.game.scene import Scene
from gmscreen.game.state import Campaign
from gmscreen.game.status_words import as_played
from gmscreen.game.text import plain
from gmscreen.refusal import Refused
from gmscreen.store.steps import Record

T = TypeVar("T", bound=Hashable)
_UNASKED = {"bystanders": "foe", "purse": "replace"}
"""What format 1 did where there is now a question."""


def as_it_read(then: Scene, after: Campaign, record: Record) -> Command:
    with suppress(Refused):
        if (command := parse(then, record.line, record.who)).verb.name != resting.WORD:
            return _unsigned(command)
    return _unsigned(parse(then, _spelt_out(after, record), record.who))


def _spelt_out(after: Campaign, record: Record) -> str:
    """Format 1 took any beginning for a status, as “rest” for Restrained, and only its log says which."""
    line, told = record.line, "".join(map(plain, record.log[:1]))
    for name in (card.name for card in after.cards.values() if card.kind in statuses.KINDS):
        for word in reversed(split(line)) if f": {name}" in told else ():
            if word.bare and names.as_key(name).startswith(word.bare):
                return f"{line[: word.start]}{name.lower()}{line[word.start + len(word.text) :]}"
    return line


def _unsigned(command: Command) -> Command:
    """In format 1 a number set an initiative, damage or a status's count even if it had a sign."""
    words = command.words
    if command.verb.name == "init":
        words = tuple(word._replace(key="to") if is_number(word.bare) else word for word in words)
    elif command.verb.name in ("damage", "status"):
        words = tuple(word._replace(text=word.text.lstrip("+")) if is_number(word.bare) else word for word in words)
    return replace(command, words=words)


class OldDice(Replay):
    """Format 1 knew a roll by its roller's tag and its words, and the words may have changed since."""

    def __init__(self, recorded: Mapping[str, Answer]) -> None:
        super().__init__(Tape(random.Random(0)), recorded)
        self.keys: dict[str, str] = {}
        """The key that each old one is now."""

    def _recorded(self, key: str, request: Request[T]) -> str:
        tag = request.roller.tag
        theirs = [old for old in self._waiting(rolls=True) if old.startswith(f"{tag}: ")]
        old = next((old for old in theirs if old.partition(" #")[0] == f"{tag}: {request.why.text}"), "")
        old = old or next(iter(theirs), "")
        self.keys[old] = key
        return old

    def _judged(self, key: str, question: Question) -> str:
        unasked = _UNASKED.get(question.why.key.partition("/")[0], question.default)
        choice = YES if OBJECTION in question.why.tags else unasked
        values = {words: value for value, words in question.options.items()}
        waiting = sorted(self._waiting(rolls=False), key=lambda old: old.partition(" #")[0] != question.why.text)
        for old in () if OBJECTION in question.why.tags else waiting:
            words = self._given[old].choice or ""
            if words in values or (not values and old.partition(" #")[0] == question.why.text):
                self._used.add(old)
                choice = values.get(words, words)
                break
        self.answers[key] = Answer(choice=choice)
        return choice

    def _waiting(self, rolls: bool) -> list[str]:
        return [
            old for old, answer in self._given.items() if old not in self._used and (answer.choice is None) == rolls
        ]


class OldCatalogue:
    """The catalogue with each entry that the campaign copied as it was copied, and those ahead of any namesake."""

    def __init__(self, catalogue: Catalogue, before: Campaign, after: Campaign) -> None:
        arrivals = (c.card for c in after.combatants.values() if c.id not in before.combatants)
        used = [
            after.cards[key] for key in (*after.cards.keys() - before.cards.keys(), *arrivals) if key in after.cards
        ]
        self._copies = {entry.id: entry for entry in (*after.cards.values(), *used) if entry.id}
        self._used = {entry.name: entry for entry in used}
        self._game = after.rules
        self._catalogue = catalogue
        self.edition = catalogue.edition

    def _as_copied(self, entries: Iterable[Entry]) -> list[Entry]:
        found = {entry.id: self._copies.get(entry.id, entry) for entry in entries}
        return [entry for entry in found.values() if self._is_meant(entry)]

    def _is_meant(self, entry: Entry) -> bool:
        """Another game's status was copied as a plain one, which has no id."""
        used = self._used.get(entry.name, entry)
        return used.id == entry.id or used == as_played(entry, self._game)

    @property
    def has_own(self) -> bool:
        return self._catalogue.has_own

    def own_names(self, kind: str, game: str) -> CardNames:
        return self._catalogue.own_names(kind, game)

    def own_with(self, kind: str, stat: str, beginning: str, limit: int) -> Sequence[Entry]:
        return self._as_copied(self._catalogue.own_with(kind, stat, beginning, limit))

    def of_kind(self, kind: str, rules: str) -> Sequence[Entry]:
        return self._as_copied(self._catalogue.of_kind(kind, rules))

    def card(self, rules: str, kind: str, name: str) -> Entry | None:
        entry = self._catalogue.card(rules, kind, name)
        return entry and self._copies.get(entry.id, entry)

    def by_id(self, entry_id: str) -> Entry | None:
        return self._copies.get(entry_id) or self._catalogue.by_id(entry_id)

    def named(self, text: str, kinds: Sequence[str] = (), whole: bool = False) -> Sequence[Entry]:
        copies = (entry for entry in self._copies.values() if not kinds or entry.kind in kinds)
        return self._as_copied((*self._catalogue.named(text, kinds, whole), *copies))

    def begins_a_name(self, folded: str) -> bool:
        return self._catalogue.begins_a_name(folded)

    def begun(self, text: str, first: str, limit: int, kinds: Sequence[str] = ()) -> Sequence[Entry]:
        return self._as_copied(self._catalogue.begun(text, first, limit, kinds))

    def search(self, text: str, first: str = "", limit: int = 50) -> Sequence[Entry]:
        return self._as_copied(self._catalogue.search(text, first, limit))

    def ask(self, text: str, game: str, besides: Sequence[Entry] = ()) -> Found:
        return self._catalogue.ask(text, game, besides)


def tags_since(campaign: Campaign, first_id: int) -> dict[str, str]:
    """The tags of those who joined from an id on, each with the name of their kind."""
    newer = (c for c in campaign.combatants.values() if c.id >= first_id)
    return {c.tag: series.name for c in newer if (series := campaign.tags.get(c.numbered[0]))}
