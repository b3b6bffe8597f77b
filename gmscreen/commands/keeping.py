"""Notes, and counters for whatever else a GM tracks."""

from msgspec.structs import replace

from gmscreen.game import clock, encounters, joining, names, notes
from gmscreen.game.details import LARGEST, Details, is_number, read_number
from gmscreen.game.play import Play
from gmscreen.game.rule_set import Verb, Who
from gmscreen.game.state import Combatant, Counter
from gmscreen.game.text import dim, strong
from gmscreen.refusal import Refused

_EXAMPLE = "count torches 6 every=hour"


def note(play: Play, who: list[Combatant], details: Details) -> None:
    subject = notes.subject_of(play.one(who, "write about")) if who else notes.CAMPAIGN
    if details and details.words[0].key == "on":
        subject = notes.subject_of_encounter(encounters.named(play, details.words[0].text))
        details.raw = details.raw[details.words[1].start - details.words[0].start :] if len(details.words) > 1 else ""
    text, title = details.everything(), notes.subjects(play)[subject]
    whole = "\n".join(filter(None, (play.notes.get(subject, "").rstrip(), text)))
    play.shown, play.note, play.result = [], (subject, whole if text else ""), {"text": whole}
    play.say(
        dim("Added to the notes on " if text else "The notes on "),
        strong(title),
        ": ",
        text or whole or "none",
    )


def count(play: Play, who: list[Combatant], details: Details) -> None:
    gone, rising, every = details.flag("remove"), details.flag("up"), details.value("every")
    amount = details.words.pop().text if len(details.words) > 1 and is_number(details.words[-1].bare) else ""
    name = details.text()
    if not name:
        raise Refused(f"Name the counter, as in “{_EXAMPLE}”.")
    counters = play.campaign.counters
    found = names.best(
        name,
        ((each, (each.name,)) for each in counters.values()),
        names.WHOLE if amount[:1].isdigit() else names.LATER_WORD,
    )
    meant = play.resolve("counter", lambda: tuple(each.id for each in found))
    found = [counters[each] for each in meant if each in counters] or (found if meant else [])
    if len(found) > 1:
        raise names.ambiguous(name, [each.name for each in found])
    if not found and (gone or amount[:1] in ("-", "−", "–")):
        raise Refused(f"No counter is called “{name}”.{names.did_you_mean(name, (c.name for c in counters.values()))}")
    if gone:
        play.amend(counters={key: each for key, each in counters.items() if key != found[0].id})
        play.say(strong(found[0].name), " is no longer counted.")
        return
    counter = (
        found[0]
        if found
        else Counter(play.new_id("counter", names.fold(name)), joining.checked_name(name[0].upper() + name[1:]))
    )
    if amount:
        change = read_number(amount, "The count", -LARGEST)
        counter = replace(
            counter, value=max(0, min(LARGEST, change if amount[0].isdigit() else counter.value + change))
        )
    if every is not None:
        seconds = 0 if every.lower() in ("", "never") else clock.read_length(every)
        counter = replace(counter, every=seconds, step=1 if rising else -1)
    elif rising and not counter.every:
        raise Refused("Say how often it rises, as in “count alarm 0 up every=round”.")
    elif rising:
        counter = replace(counter, step=1)
    if every is not None or amount[:1].isdigit() or not (found and found[0].value):
        counter = replace(counter, since=play.campaign.clock)
    play.amend(counters={**counters, counter.id: counter})
    play.say(f"{counter.name}: ", strong(counter.value), dim(f", {pace(counter)}") if counter.every else "", ".")


def interval(counter: Counter) -> str:
    """How often it changes, in the largest unit that says it exactly."""
    unit = next(unit for unit in reversed(clock.UNITS) if not counter.every % clock.UNITS[unit])
    return names.counted(counter.every // clock.UNITS[unit], unit).replace(",", "").removeprefix("1 ")


def pace(counter: Counter) -> str:
    return f"one {'more' if counter.step > 0 else 'fewer'} every {interval(counter)}"


VERBS = (
    Verb(
        "note",
        note,
        "mia note Owes the barman",
        "Adds to the notes on someone, the campaign, or on=ENCOUNTER",
        Who.NAMED,
        aside=True,
    ),
    Verb(
        "count",
        count,
        _EXAMPLE,
        "Sets a counter, or with a sign changes it; “up” counts up, “remove” ends it",
        completes=("counter",),
    ),
)
