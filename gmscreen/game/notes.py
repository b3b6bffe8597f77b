"""Whose notes are whose. A subject outlives neither its encounter nor its combatant, and is never given to another."""

from gmscreen.game import names
from gmscreen.game.entries import Entry
from gmscreen.game.scene import Scene
from gmscreen.game.state import Combatant, Encounter

CAMPAIGN = "campaign"
LONGEST = 200_000


def subject_of(c: Combatant) -> str:
    return f"combatant/{c.id}"


def subject_of_encounter(encounter: Encounter) -> str:
    return f"encounter/{encounter.id}"


def subjects(scene: Scene) -> dict[str, str]:
    """All that can have notes, and what each is called."""
    found = {CAMPAIGN: scene.campaign.name}
    found |= {subject_of_encounter(each): each.name for each in scene.campaign.encounters.values()}
    return found | {subject_of(c): c.name for c in scene.everyone}


def search(scene: Scene, text: str, nearly: bool = False) -> list[Entry]:
    """The notes in which each word begins a word, or `nearly` is one, as entries that give the first such line."""
    words, found = names.fold(text).split(), []
    for subject, title in subjects(scene).items() if scene.notes and words else ():
        if (note := scene.notes.get(subject)) and mentions(f"{title}\n{note}", words, nearly):
            lines = note.splitlines()
            line = next((line for line in lines if mentions(line, words[:1], nearly)), lines[0])
            found.append(Entry("note", title, text=line.strip("#-*> ")[:300], stats={"subject": subject}))
    return found


def mentions(text: str, words: list[str], nearly: bool = False) -> bool:
    folded = f" {names.fold(text)}"
    return all(f" {word}" in folded or (nearly and _is_slip(word, folded)) for word in words)


def _is_slip(word: str, folded: str) -> bool:
    from rapidfuzz.distance import OSA
    from rapidfuzz.process import extractOne

    return len(word) > 4 and extractOne(word, folded.split(), scorer=OSA.distance, score_cutoff=1) is not None
