"""Fixing the past: correct one step, and play the later ones again with their recorded dice."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from msgspec.structs import replace

from gmscreen.commands.parse import Command, parse
from gmscreen.dice.replay import Replay
from gmscreen.dice.tape import Answer, Tape, read_typed
from gmscreen.game import names
from gmscreen.game.details import Details, is_number, read_number, split
from gmscreen.game.play import ANYWAY, Play
from gmscreen.game.roster import Roster
from gmscreen.game.scene import Scene
from gmscreen.game.state import Combatant
from gmscreen.game.text import Line, Span, dim, spans, strong
from gmscreen.refusal import Refused
from gmscreen.screen.records import label_of, record_of
from gmscreen.store.campaign_file import CampaignFile, Record, Step

MOST_BACK = 200
_EXAMPLE = "fix 3 = total 2"
_ROLL = re.compile("roll([0-9]{1,4})")


@dataclass
class Correction:
    scene: Scene
    label: str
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
    timeline, details = file.recent(MOST_BACK), Details(command.words, command.raw)
    wrong = chosen(timeline, details)
    wanted = _wanted(wrong, command, details)
    start = next(index for index, step in enumerate(timeline) if step.base == wrong.base)
    if timeline[start].id != wrong.base:
        raise Refused(f"A fix reaches back {MOST_BACK} entries at most.")
    done = Correction(scene.at(file.before(scene.campaign, wrong.base)), f"Fix: {wrong.label}")
    for step in timeline[start:]:
        if step is wrong:
            corrected = _play_corrected(done, step, wanted, live)
        elif step.record.line:
            _play_again(done, step, live)
    changes = list(_changes(scene, done.scene)) or [spans(dim("Nothing stands differently now."))]
    log = (spans(strong("Fixed: "), wrong.label, "."), *corrected, *changes, *done.notes)
    return done, Record(
        "", log, replayed=tuple(replace(step, base=wrong.base) for step in done.steps), since=wrong.base
    )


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


def _retargeted(scene: Scene, line: str, target: Combatant) -> str:
    """The line with its last name changed."""
    spaced = re.sub(r">(?=[^\W\d])", " > ", line)
    roster, words = Roster(scene), split(spaced)
    index, found = 0, None
    while index < len(words):
        named = (
            None if words[index].bare in scene.verbs or is_number(words[index].bare) else roster.exact(words[index:])
        )
        found = (index, index + named) if named else found
        index += named or 1
    if not found:
        return f"{target.tag} {line}"
    after = spaced[words[found[1]].start :] if words[found[1] :] else ""
    return " ".join(f"{spaced[: words[found[0]].start]}{target.tag} {after}".split())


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
    line = wanted.line
    if wanted.target:
        line = _retargeted(done.scene, line, Roster(done.scene).one(wanted.target))
    command = parse(done.scene, line, step.record.who)
    tape = Replay(live, step.record.answers, wanted.answers, command.typed or wanted.typed)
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
            _perform(done, step, command, Replay(live, record.answers, broken_rule=ANYWAY))
    except Refused as reason:
        done.notes.append(spans(Span("No longer applies: ", "warn"), step.label, dim(f". {reason}")))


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
        play = _perform(done, step, command, Replay(live, step.record.answers))
        if acting is None or not play.active or not to_come():
            return
        done.notes.append(
            spans(play.active, " now has a turn that wasn't played", dim(f", in round {play.campaign.round}."))
        )


def _changes(before: Scene, after: Scene) -> Iterator[Line]:
    for combatant_id in sorted({*before.campaign.combatants, *after.campaign.combatants}):
        old, new = before.find(combatant_id), after.find(combatant_id)
        if not old or not new:
            yield spans(strong((old or after[combatant_id]).name), " is no longer there." if old else " is there now.")
        elif old != new:
            was, now = _readings(before, old), _readings(after, new)
            keys = [key for key in {**was, **now} if was.get(key) != now.get(key)]
            told = "; ".join(f"{key} {was.get(key, 'none')} → {now.get(key, 'none')}".strip() for key in keys)
            yield from [spans(new, f": {told}.")] if told else []
    if after.active and after.campaign.active != before.campaign.active:
        yield spans("The turn is now ", after.active, "'s.")


def _readings(scene: Scene, c: Combatant) -> dict[str, object]:
    readings: dict[str, object] = {"damage": c.damage, "initiative": c.initiative or "none"}
    readings[""] = "down" if scene.down(c) else "standing" if c.here else c.presence
    readings |= {key.capitalize(): value for key, value in c.meters.items()}
    return readings | {key.capitalize(): c.word(key) for key in c.sheet} | {e.name: e.left or "on" for e in c.effects}
