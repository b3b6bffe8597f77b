"""Running a stored step again, with the meaning and the dice that it had."""

import random
import re
from dataclasses import dataclass, replace

from gmscreen.commands.parse import Command, parse
from gmscreen.dice.replay import Replay
from gmscreen.dice.tape import Answer, Tape
from gmscreen.game import roster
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
    command, resolution = as_it_read(parse(then, record.line, record.who)), Resolution()
    resolution.earlier.values[RULE_FILE] = after.rules_text
    tape = OldDice(record.answers)
    command.perform(Play(then, tape, resolution))
    return Script(command, resolution.now, tape.answers, tape.keys)


def tape_for(script: Script, live: Tape | None = None, strict: bool = False) -> Replay:
    """With no `live` tape, nobody is asked anything."""
    return Replay(live or Tape(random.Random(0)), script.answers, strict=strict)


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
    tags = {name.lower(): now.tag for was, now in pairs if was.tag != now.tag for name in (was.name, was.tag)}
    names = "|".join(map(re.escape, sorted(tags, key=len, reverse=True)))
    if not tags:
        return line
    return re.sub(rf"(?<![\w\"])({names})(?![\w\"])", lambda m: tags.get(m[0].lower(), m[0]), line, flags=re.IGNORECASE)
