"""Fixing the past: correct one step, and play the later ones again with their recorded dice."""

import random
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

from msgspec.structs import replace

from gmscreen.commands.parse import Command, parse
from gmscreen.dice.replay import Replay
from gmscreen.dice.tape import Answer, Tape, read_typed
from gmscreen.game import clock, names
from gmscreen.game.details import Details, Word, is_number, read_number, split
from gmscreen.game.play import ANYWAY, Play
from gmscreen.game.roster import Roster
from gmscreen.game.scene import Scene
from gmscreen.game.state import Campaign, Combatant
from gmscreen.game.text import Line, Span, dim, spans, strong
from gmscreen.gate.step_records import label_of, record_of
from gmscreen.refusal import Refused
from gmscreen.store.campaign_file import CampaignFile, Record, Step

MOST_BACK = 200
_EXAMPLE = "fix 3 = total 2"
_DROPPED = Span("No longer applies: ", "warn")
_NOBODY = 0
_ROLL = re.compile("roll([0-9]{1,4})")


@dataclass
class Correction:
    scene: Scene
    label: str
    old: Scene
    """The game as it went before, kept in step. It says whom a recorded id meant, since a fix may shift ids."""
    steps: list[Step] = field(default_factory=list)
    """The log as it now reads, from the first entry that was played again."""
    notes: list[Line] = field(default_factory=list)


@dataclass(frozen=True)
class _Wanted:
    line: str
    target: str
    answers: dict[str, Answer]
    typed: Sequence[int | Answer]


def rolls_of(record: Record) -> list[str]:
    return [key for key, answer in record.answers.items() if answer.choice is None]


def correct(file: CampaignFile, scene: Scene, command: Command, live: Tape) -> tuple[Correction, Record]:
    """The corrected game, and the record of the correction itself."""
    timeline = file.recent(MOST_BACK)
    wrong, wanted = asked(timeline, command)
    start = next(index for index, step in enumerate(timeline) if step.base == wrong.base)
    if timeline[start].id != wrong.base:
        raise Refused(f"A fix reaches back {MOST_BACK} entries at most.")
    then = scene.at(file.before(scene.campaign, wrong.base))
    done = Correction(then, f"Fix: {wrong.label}", then)
    for step in timeline[start:]:
        if step is wrong:
            corrected = _play_corrected(done, _as_now(done, step), wanted, live)
        elif step.record.line:
            _play_again(done, _as_now(done, step), live)
    changes = list(_changes(scene, done.scene)) or [spans(dim("Nobody stands differently now."))]
    log = (spans(strong("Fixed: "), wrong.label, "."), *corrected, *changes, *done.notes)
    return done, Record(
        "", log, replayed=tuple(replace(step, base=wrong.base) for step in done.steps), since=wrong.base
    )


def asked(timeline: list[Step], command: Command) -> tuple[Step, _Wanted]:
    """The step that a `fix` line is about, and what should have happened."""
    details = Details(command.words, command.raw)
    wrong = chosen(timeline, details)
    return wrong, _wanted(wrong, command, details)


def chosen(timeline: list[Step], details: Details) -> Step:
    """By its number in the file, by how far back it is, or else the last that has dice."""
    steps, word = [step for step in timeline if step.record.line], details.words[0].bare if details else ""
    if word[:1] == "#" and word[1:].isdecimal():
        found = [step for step in steps if str(step.id) == word[1:]]
    elif word.isdecimal():
        back = read_number(word, "How far back", 1, MOST_BACK)
        found = steps[-back:][:1] if back <= len(steps) else []
    else:
        word, found = "", [step for step in steps if rolls_of(step.record)][-1:] or steps[-1:]
    if not found:
        raise Refused(f"The last {MOST_BACK} entries of the log have no such step.")
    details.words = details.words[bool(word) :]
    return found[0]


def _wanted(step: Step, command: Command, details: Details) -> _Wanted:
    rolls, answers = rolls_of(step.record), {}
    own = [word for word in details.words if word.key in ("line", "instead") or _ROLL.fullmatch(word.key)]
    loose = details.words[: details.words.index(own[0])] if own else details.words
    line = command.text[loose[0].start : own[0].start if own else None].strip() if loose else ""
    details.words = details.words[len(loose) :]
    line, target = details.value("line") or line, details.value("instead") or ""
    for key, text in details.pairs():
        if not (numbered := _ROLL.fullmatch(key)) or not 1 <= int(numbered[1]) <= len(rolls):
            raise Refused(f"That step has {names.counted(len(rolls), 'roll')}, and no “{key}”.")
        typed = read_typed(f"total {text}" if is_number(text) else text.replace("=", " "))
        faces = tuple(each for each in typed if isinstance(each, int))
        answers[rolls[int(numbered[1]) - 1]] = typed[0] if isinstance(typed[0], Answer) else Answer(faces=faces)
    if not (line or target or answers or command.typed):
        raise Refused(f"Say what should have happened, as in “{_EXAMPLE}” or “fix 3 j1 > edge”.")
    return _Wanted(line or step.record.line, target, answers, command.typed)


def _retargeted(scene: Scene, command: Command, target: Combatant) -> Command:
    """The same command with another target: the last one that it names, else whoever it was done to."""
    line = re.sub(r">(?=[^\W\d])", "> ", re.sub(r"(?<=\w)>(?=\s*[^\W\d])", " >", command.text))
    words = split(line)
    what = len(words) - len(split(command.raw))
    # A name is the tag or the whole of it, if there is such a one, since a beginning may be any other word.
    found = _last_name(scene, words[what:], exactly=True)
    found = found or (_last_name(scene, words[what:], exactly=False) if command.verb.name == ">" else None)
    if found:
        after = line[words[what + found[1]].start :] if len(words) > what + found[1] else ""
        return parse(scene, f"{line[: words[what + found[0]].start]}{target.tag} {after}".strip(), command.who)
    if command.verb.name == ">":
        acting = scene.active
        attackers = [acting.id] if acting and acting.id not in command.who else command.who
        return parse(scene, f"> {target.tag} {command.raw}".strip(), attackers)
    for first in range(len(words)):
        with suppress(Refused):
            aimed = parse(scene, line[words[first].start :], [target.id])
            if aimed.verb is command.verb and aimed.who == (target.id,):
                return aimed
    raise Refused(f"“{command.text}” is aimed at nobody. Correct its whole line instead.")


def _last_name(scene: Scene, words: list[Word], exactly: bool) -> tuple[int, int] | None:
    roster, index, found = Roster(scene), 0, None
    while index < len(words):
        length = 0
        if not is_number(words[index].bare) and not words[index].key:
            with suppress(Refused):
                length = roster.exact(words[index:]) if exactly else (roster.first(words[index:]) or ((), 0))[1]
        found = (index, index + length) if length else found
        index += length or 1
    return found


def _is_dropped(step: Step) -> bool:
    return bool(step.record.log) and step.record.log[0][:1] == (_DROPPED,)


def _as_now(done: Correction, step: Step) -> Step:
    """A step with the ids that its combatants have now. The old game is moved on past it."""
    before, record = done.old, step.record
    if not _is_dropped(step):
        play = Play(before, _tape(before, Tape(random.Random(0)), record))
        with suppress(Refused):
            parse(before, record.line, record.who).perform(play)
            done.old = before.at(play.campaign)
    ids = {c.tag: c.id for c in done.scene.everyone}

    def now(old_id: int) -> int:
        return ids.get(c.tag, _NOBODY) if (c := before.find(old_id)) else old_id

    round_, acting = record.turn
    return replace(step, record=replace(record, who=tuple(map(now, record.who)), turn=(round_, acting and now(acting))))


def _tape(scene: Scene, live: Tape, record: Record, **more: Any) -> Replay:
    return Replay(live, record.answers, tracking=scene.campaign.rollers == "table", **more)


def _perform(done: Correction, step: Step, command: Command, tape: Replay) -> Play:
    if command.verb.aside:
        raise Refused(f"“{command.verb.name}” can't stand in the log.")
    play = Play(done.scene, tape)
    command.perform(play)
    done.scene = done.scene.at(play.campaign)
    done.steps.append(Step(step.id, label_of(play), record_of(play, command), step.base))
    done.notes += [spans(dim(f"{each}, and its dice were fitted to that.")) for each in tape.refitted]
    return play


def _play_corrected(done: Correction, step: Step, wanted: _Wanted, live: Tape) -> list[Line]:
    command = parse(done.scene, wanted.line, step.record.who)
    if wanted.target:
        command = _retargeted(done.scene, command, Roster(done.scene).one(wanted.target)).with_dice(command.typed)
    tape = _tape(done.scene, live, step.record, corrected=wanted.answers, typed=command.typed or wanted.typed)
    return _perform(done, step, command, tape).log


def _play_again(done: Correction, step: Step, live: Tape) -> None:
    record = step.record
    try:
        if not all(map(done.scene.find, record.who)):
            raise Refused("They aren't there.")
        command = parse(done.scene, record.line, record.who)
        if command.verb.name == "next":
            _pass_turns(done, step, command, live)
        else:
            _perform(done, step, command, _tape(done.scene, live, record, broken_rule=ANYWAY))
        done.notes += [spans(strong("Applies again: "), step.label, ".")] if _is_dropped(step) else []
    except Refused as reason:
        note = spans(_DROPPED, step.label, dim(f". {reason}"))
        done.notes += [] if _is_dropped(step) else [note]
        if _NOBODY not in record.who:
            # It keeps its place in the log, so that a later fix can bring it back.
            done.steps.append(replace(step, record=replace(record, log=(note,))))


def _pass_turns(done: Correction, step: Step, command: Command, live: Tape) -> None:
    """Pass the turn to whoever had it the first time, whoever has since fallen or stood up."""
    round_, acting = step.record.turn

    def to_come() -> bool:
        scene, c = done.scene, done.scene.find(acting)
        waiting = c and scene.standing(c) and not c.acted and c.id != scene.campaign.active
        return scene.campaign.round < round_ or (scene.campaign.round == round_ and bool(waiting))

    if acting is not None and not to_come():
        if done.scene.campaign.active == acting:
            return
        raise Refused("They no longer have that turn.")
    for _ in range(len(done.scene.campaign.combatants) + 1):
        play = _perform(done, step, command, _tape(done.scene, live, step.record))
        if acting is None or not play.active or not to_come():
            return
        done.notes.append(
            spans(play.active, " now has a turn that wasn't played", dim(f", in round {play.campaign.round}."))
        )


def _changes(before: Scene, after: Scene) -> Iterator[Line]:
    old, new = ({c.tag: c for c in scene.everyone} for scene in (before, after))
    for tag, c in (old | new).items():
        if tag not in old or tag not in new:
            yield spans(strong(c.name), " is no longer there." if tag in old else " is there now.")
        elif old[tag] != c and (told := _differences(_readings(before, old[tag]), _readings(after, c))):
            yield spans(c, f": {told}.")
    if told := _differences(_standing(before.campaign), _standing(after.campaign)):
        yield spans(f"{told[0].upper()}{told[1:]}.")
    if before.campaign.consequences != after.campaign.consequences:
        yield spans("The ", Span("consequences", "link", ":consequences"), " are different now.")
    if after.active and after.active.tag != (before.active and before.active.tag):
        yield spans("The turn is now ", after.active, "'s.")


def _differences(was: dict[str, object], now: dict[str, object]) -> str:
    keys = [key for key in was | now if was.get(key) != now.get(key)]
    return "; ".join(f"{key} {was.get(key, 'none')} → {now.get(key, 'none')}".strip() for key in keys)


def _standing(campaign: Campaign) -> dict[str, object]:
    counters: dict[str, object] = {each.name: each.value for each in campaign.counters.values()}
    return {"round": campaign.round or "none", "the time": clock.reading(campaign.clock)} | counters


def _readings(scene: Scene, c: Combatant) -> dict[str, object]:
    readings: dict[str, object] = {"damage": c.damage, "initiative": c.initiative or "none"}
    readings |= {"name": c.name, "side": c.side, "hidden": "yes" if c.hidden else "no"}
    readings[""] = "down" if scene.down(c) else "standing" if c.here else c.presence
    readings |= {key.capitalize(): value for key, value in c.meters.items()}
    return readings | {key.capitalize(): c.word(key) for key in c.sheet} | {e.name: e.left or "on" for e in c.effects}
