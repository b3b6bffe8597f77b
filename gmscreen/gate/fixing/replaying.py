"""Running a stored step again, with the meaning and the dice that it had."""

import random
import re
from dataclasses import dataclass, replace

from gmscreen.commands.parse import Command
from gmscreen.dice.replay import Replay
from gmscreen.dice.tape import Answer, Tape
from gmscreen.game import roster
from gmscreen.game.entries import Entry
from gmscreen.game.play import Play
from gmscreen.game.resolution import Resolution, Resolved
from gmscreen.game.scene import Scene
from gmscreen.game.state import Campaign
from gmscreen.gate.fixing.format_1 import OldCatalogue, OldDice, as_it_read
from gmscreen.refusal import Refused
from gmscreen.rules import RULE_FILE
from gmscreen.store.campaign_file import CampaignFile
from gmscreen.store.steps import Record


@dataclass(frozen=True)
class Script:
    """All that it takes to run a step again."""

    command: Command
    resolved: Resolved
    answers: dict[str, Answer]
    rolls: dict[str, str]
    """The key that each of its record's rolls has in `answers`."""


def script_of(file: CampaignFile, before: Scene, after: Campaign, record: Record) -> Script:
    """`after` is the game once the step had run, or else any later one."""
    if not record.verb:
        return _worked_out(before, after, record)
    if not (verb := before.verbs.get(record.verb)):
        raise Refused(f"These rules have no “{record.verb}”.")
    command = Command(verb, record.who, record.words, record.raw, (), record.line, record.groups)
    entries = {question: tuple(map(file.entry, digests)) for question, digests in record.entries.items()}
    return Script(command, Resolved(record.values, entries, list(record.made)), record.answers, {})


def _worked_out(before: Scene, after: Campaign, record: Record) -> Script:
    """A step from format 1 is run once in the game as it was then, to see what it meant."""
    catalogue = OldCatalogue(before.catalogue, before.campaign, after)
    then = Scene(before.campaign, before.rules, before.world, catalogue, before.verbs)
    command, resolution = as_it_read(then, after, record), Resolution()
    resolution.earlier.values[RULE_FILE] = after.rules_text
    tape = OldDice(record.answers)
    command.perform(Play(then, tape, resolution))
    return Script(command, resolution.now, tape.answers, tape.keys)


def tape_for(script: Script, live: Tape | None = None, strict: bool = False) -> Replay:
    """With no `live` tape, nobody is asked anything."""
    return Replay(live or Tape(random.Random(0)), script.answers, strict=strict)


def renamed_cards(was: Play, play: Play, before: Campaign) -> list[tuple[Entry, Entry]]:
    """What a step made up under one name, and its correction under another."""
    old, new = (
        [card for key, card in one.cards.items() if not card.id and key not in before.cards and key not in other.cards]
        for one, other in ((was.campaign, play.campaign), (play.campaign, was.campaign))
    )
    return [(first, second) for first, second in zip(old, new, strict=False) if first.kind == second.kind]


def with_card(script: Script, old: Entry, new: Entry) -> Script:
    """A step that meant something made up keeps to it under its corrected name."""

    def is_it(entry: Entry) -> bool:
        return not entry.id and (entry.kind, entry.name) == (old.kind, old.name)

    found, command = script.resolved.entries, script.command
    if not any(is_it(each) for entries in found.values() for each in entries):
        return script
    entries = {question: tuple(new if is_it(each) else each for each in found[question]) for question in found}
    command = replace(command, text=_reworded(command.text, {old.name.lower(): new.name.lower()}))
    return replace(script, command=command, resolved=replace(script.resolved, entries=entries))


def carried_over(command: Command, resolved: Resolved, old: Scene, new: Scene) -> Command:
    """A command of the old game in the corrected one. It keeps to its combatants, and a group is whoever is in it."""
    who = list(command.who)
    for group, absent in command.groups:
        then, now = ([c.id for c in roster.members(scene, group, absent)] for scene in (old, new))
        if then != now:
            who = [*(each for each in who if each not in then and each not in now), *now]
    if command.who and not (who := [each for each in who if new.find(each)]):
        raise Refused("They aren't there.")
    named = [
        ids[0] for key, ids in resolved.values.items() if key.startswith(roster.WHO) and isinstance(ids, tuple) and ids
    ]
    return replace(command, who=tuple(who), text=_renamed(command.text, [*who, *named], old, new))


def _renamed(line: str, ids: list[int], old: Scene, new: Scene) -> str:
    """The line as it would now be typed."""
    pairs = [(was, now) for each in ids if (was := old.find(each)) and (now := new.find(each))]
    other = [(was, now) for was, now in pairs if was.tag != now.tag or not now.name.startswith(was.name)]
    return _reworded(line, {name.lower(): now.tag for was, now in other for name in (was.name, was.tag)})


def _reworded(line: str, words: dict[str, str]) -> str:
    if not words:
        return line
    old = "|".join(map(re.escape, sorted(words, key=len, reverse=True)))
    return re.sub(rf"(?<![\w\"])({old})(?![\w\"])", lambda m: words.get(m[0].lower(), m[0]), line, flags=re.IGNORECASE)
