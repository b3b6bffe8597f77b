"""The gate for folders of Markdown, which the window and the terminal share."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from weakref import WeakKeyDictionary

from msgspec.structs import replace

from gmscreen.exchange.batches import Bad
from gmscreen.exchange.limits import TooBig, paced, strides
from gmscreen.exchange.vault import changes, reading, recaps, writing
from gmscreen.exchange.vault.attachments import Attachments
from gmscreen.exchange.vault.changes import Arrival
from gmscreen.exchange.vault.folder import File, Folder, composed
from gmscreen.game.binder.changes import untouched_since
from gmscreen.game.binder.pages import Binder, Page
from gmscreen.game.names import counted, listed
from gmscreen.game.sessions import session_pages
from gmscreen.gate.gate import Gate
from gmscreen.long_work import checkpoint
from gmscreen.refusal import Refused, cause_of
from gmscreen.store import pictures

NEW, CHANGED, KNOWN = "new", "changed", "known"
_STRIDE = 100


@dataclass
class Plan:
    """What importing a folder would do."""

    name: str
    arrivals: list[Arrival]
    warnings: list[str]
    fates: dict[str, str] = field(default_factory=dict)
    """`NEW`, `CHANGED` or `KNOWN`, by subject."""
    pictures: dict[str, File] = field(default_factory=dict)
    """Those that the campaign lacks, by key."""

    @property
    def counts(self) -> Counter[str]:
        return Counter(self.fates.values())

    @property
    def added(self) -> dict[str, int]:
        """The pages that notes would make, those that stand for a folder without one, and the pictures."""
        folders = sum(not each.source and self.fates[each.page.subject] == NEW for each in self.arrivals)
        numbers = {"page": self.counts[NEW] - folders, "folder": folders, "picture": len(self.pictures)}
        return {what: number for what, number in numbers.items() if number or what == "page"}

    @property
    def summary(self) -> str:
        numbers = {"new page": (added := self.added).pop("page"), "changed page": self.counts[CHANGED], **added}
        return listed([counted(number, what) for what, number in numbers.items() if number]) or "nothing new"


Taken = list[tuple[Page | None, Page]]
"""Each page as it was before an import, and as that left it."""
latest: WeakKeyDictionary[Gate, Taken] = WeakKeyDictionary()
"""The last import into each open campaign."""


def plan(gate: Gate, paths: Sequence[Path]) -> Plan:
    """For one folder, or for some of the notes and folders in one."""
    name = listed([composed(path.resolve().name) for path in paths], most=3)
    attachments, binder = Attachments(pictures.key_of, pictures.MOST_BYTES), _snapshot(gate)
    try:
        folder = _folder(paths)
        found = reading.read(folder, binder, gate.file.id, attachments, gate.file.pictures.__contains__)
    except OSError as error:
        raise Refused(f"Can't import {name}: {cause_of(error)}.") from error
    except (TooBig, Bad) as why:
        raise Refused(f"Can't import {name}: {why}.") from why
    if not found.arrivals:
        raise Refused(" ".join([f"Can't import {name}: there is no note in Markdown to read.", *found.warnings[:1]]))
    made, used = Plan(name, found.arrivals, found.warnings), set[str]()
    for arrival in paced(found.arrivals, "Checking"):
        ours = binder.stored.get(arrival.page.subject)
        page, warning = changes.combined(ours, arrival)
        made.warnings += [f"{arrival.name} {warning}."] if warning else []
        is_known = ours and replace(page, origins=ours.origins) == ours
        made.fates[page.subject] = KNOWN if is_known else CHANGED if ours else NEW
        used |= page.pictures
    made.pictures = {
        key: file for key, file in attachments.files.items() if key in used and key not in gate.file.pictures
    }
    return made


def _folder(paths: Sequence[Path]) -> Folder:
    real = [path.resolve(strict=True) for path in paths]
    if len(real) == 1 and real[0].is_dir():
        return Folder(real[0])
    if len({path.parent for path in real}) > 1:
        raise Bad("they are in different folders, so import them one at a time")
    return Folder(real[0].parent, [path.name for path in real])


def _snapshot(gate: Gate) -> Binder:
    """The GM goes on writing while long work reads."""
    binder = Binder()
    binder.stored = dict(gate.scene.binder.stored)
    return binder


def carry_out(gate: Gate, planned: Plan, taken: Taken) -> None:
    """A few pages at a time, so that play goes on. `taken` grows as it goes, for `take_back`. No watcher is told."""
    for key, file in paced(list(planned.pictures.items()), "Adding pictures"):
        checkpoint()
        try:
            if gate.file.pictures.keep(file.read(pictures.MOST_BYTES)) != key:
                raise Bad("it has changed since it was read")
        except Bad as why:
            raise Refused(f"Can't import {file.name}: {why}.") from why
    stored = gate.scene.binder.stored
    for arrivals in strides(planned.arrivals, "Adding pages", _STRIDE):
        pairs = [(ours := stored.get(each.page.subject), changes.combined(ours, each)[0]) for each in arrivals]
        pairs = [(ours, page) for ours, page in pairs if page != ours]
        gate.pages.write(page for _, page in pairs)
        taken += pairs


def take_back(gate: Gate, taken: Taken) -> str:
    """Undo an import, but for the pages that have been written on or played with since, and say so."""
    binder = gate.scene.binder
    untouched = untouched_since(gate.scene, taken)
    gate.pages.remove([subject for subject, before in untouched.items() if not before])
    gate.write_pages(before for before in untouched.values() if before)
    kept = [binder.stored[page.subject].title for _, page in taken if page.subject not in untouched]
    taken.clear()
    but = f", but for what you have used or written on since: {listed(kept, most=4)}" if kept else ""
    return f"The import is taken back{but}."


def export(gate: Gate, folder: Path) -> str:
    """Write the binder, and say so."""
    binder, told = _snapshot(gate), recaps.of_sessions(gate.scene)
    for page in list(binder):
        if page.subject not in told and session_pages.is_unwritten(page):
            binder.drop(page.subject)
    if not any(binder):
        raise Refused("The binder has no pages to export yet.")
    try:
        written = writing.write(binder, told, gate.file.pictures.read, gate.file.id, gate.campaign.name, folder)
    except OSError as error:
        raise Refused(f"Can't export to {folder}: {cause_of(error)}.") from error
    except Refused as why:
        raise Refused(f"Can't export to {folder}: {str(why).removesuffix('.')}.") from why
    with_pictures = f" and {counted(written.pictures, 'picture')}" if written.pictures else ""
    return f"Exported {counted(written.pages, 'page')}{with_pictures} to {written.folder}, secrets and all."
