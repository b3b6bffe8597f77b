"""Notes by line, and with them the counters: all that a GM keeps beside the game."""

from gmscreen.commands import counters
from gmscreen.game import encounters, names, notes
from gmscreen.game.details import Details
from gmscreen.game.play import Play
from gmscreen.game.rule_set import Verb, Who
from gmscreen.game.state import Combatant
from gmscreen.game.text import dim, strong


def note(play: Play, who: list[Combatant], details: Details) -> None:
    subject = notes.subject_of(play.one(who, "write about")) if who else notes.CAMPAIGN
    if details and details.words[0].key == "on":
        subject = _subject_called(play, details.words[0].text)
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


def _subject_called(play: Play, text: str) -> str:
    """An encounter, or a note whose subject is absent; failing those, someone who is here."""
    titles, here = notes.subjects(play), notes.present(play)
    if text[:1] == "#" and text[1:] in titles:
        return text[1:]
    prepared = set(map(notes.subject_of_encounter, play.campaign.encounters.values()))
    first = ((subject, (title,)) for subject, title in titles.items() if subject in prepared or subject not in here)
    found = names.best(text, first) or names.best(text, ((subject, (title,)) for subject, title in here.items()))
    if not found or text[:1] == "#" or prepared.intersection(found):
        return notes.subject_of_encounter(encounters.named(play, text))
    if len(found) > 1:
        openings = {each: notes.opening_of(play.notes.get(each, "")) or "no note" for each in found}
        raise names.ambiguous(text, [f"#{each} ({titles[each]}: {opening})" for each, opening in openings.items()])
    return found[0]


VERBS = (
    Verb(
        "note",
        note,
        "mia note Owes the barman",
        "Adds to the notes on someone, the campaign, or on=NAME: an encounter, or anyone who has gone",
        Who.NAMED,
        aside=True,
    ),
    *counters.VERBS,
)
