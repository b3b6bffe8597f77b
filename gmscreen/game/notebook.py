"""The text of every note, with what each is about."""

from collections import Counter
from typing import NamedTuple


class Note(NamedTuple):
    title: str
    """What its subject was last called, for when that has left the campaign."""
    text: str


class Notebook(dict[str, str]):
    """Each note's text by its subject."""

    def __init__(self) -> None:
        super().__init__()
        self.titles: dict[str, str] = {}

    def note(self, subject: str) -> Note:
        return Note(self.titles.get(subject, ""), self.get(subject, ""))

    def put(self, subject: str, note: Note) -> None:
        self.titles[subject], self[subject] = note


def merged(before: str, ours: str, theirs: str) -> str:
    """One text from two that were made from the same: ours, and then each line that they have added or changed."""
    if theirs in (before, ours):
        return ours
    if ours == before:
        return theirs
    known, added = Counter(map(str.rstrip, before.splitlines())), []
    for line in theirs.splitlines():
        known[line.rstrip()] -= 1
        if known[line.rstrip()] < 0:
            added.append(line)
    return "\n".join([ours, *added] if ours else added)
