"""Keeping notes in step with the file, and holding on to those that it won't take yet."""

from gmscreen.game.notebook import Note, Notebook, merged
from gmscreen.store.campaign_file import CampaignFile


class NoteKeeper:
    def __init__(self, file: CampaignFile) -> None:
        self._file = file
        self.book = Notebook()
        """As the GM sees them, saved or not."""
        self.unsaved: dict[str, str] = {}
        """The notes that the file doesn't have yet, each with the text that it does have."""
        self.reread()

    def reread(self) -> None:
        """Take in what another program has written, and lose nothing that was typed here."""
        texts, titles = self._file.notes(), self._file.note_titles()
        for subject, stored in texts.items():
            text = stored
            if subject in self.unsaved:
                text = merged(self.unsaved[subject], self.book[subject], stored)
                self.unsaved[subject] = stored
            self.book.put(subject, Note(titles.get(subject, ""), text))

    def write(self, subject: str, note: Note, wait: bool = True) -> None:
        """Store a note, or refuse and change nothing."""
        stored = self.unsaved.get(subject, self.book.get(subject, ""))
        self.book.put(subject, self._file.write_note(subject, note, stored, wait))
        self.unsaved.pop(subject, None)

    def hold(self, subject: str, note: Note) -> None:
        """Change a note, for `save` to store."""
        self.unsaved.setdefault(subject, self.book.get(subject, ""))
        self.book.put(subject, note)

    def save(self, wait: bool = False) -> None:
        for subject in list(self.unsaved):
            self.write(subject, self.book.note(subject), wait)

    def discard(self) -> None:
        """Give up what isn't saved."""
        self.book.update(self.unsaved)
        self.unsaved.clear()
