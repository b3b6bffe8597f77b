"""What is to be imported, as batches: files, folders of them, or pasted text."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from pathlib import Path

from gmscreen.exchange import converting, reading
from gmscreen.exchange.batches import CREATURE, PACK, TABLE, UNREAD, Batch
from gmscreen.exchange.limits import TooBig, strides
from gmscreen.exchange.reading import HOLDS_NOTHING, Unreadable
from gmscreen.exchange.vault.folder import NOTE_SUFFIXES, Folder, composed
from gmscreen.game.names import counted, listed
from gmscreen.refusal import Refused, cause_of

_OTHER_KIND = "it isn't a kind of file that is imported"
_SAMPLE = 24
_MOST_NAMED = 50
_LONGEST_STAT_LINE = 20_000


def read(paths: Sequence[Path], encoding: str = "") -> list[Batch]:
    """A file that can't be read doesn't stop the others. It is named, with its cause, by a batch of kind `UNREAD`."""
    batches: list[Batch] = []
    files: list[tuple[Path, str]] = []
    unread: dict[str, list[str]] = defaultdict(list)
    for path in paths:
        files += _files_in(path, unread) if path.is_dir() else [(path, composed(path.name))]
    named, failed = set(paths), set[str]()
    for ((path, name),) in strides(files, "Reading", 1):
        try:
            batches += reading.read_file(path, encoding, name)
        except Unreadable as trouble:
            unread[trouble.cause].append(name)
            failed |= {trouble.cause} if path in named and trouble.cause != HOLDS_NOTHING else set()
    if not batches:
        raise _nothing_in(paths, unread)
    return batches + [
        Batch(UNREAD, wanted=False, why_not=_left_out(names, cause), has_failed=cause in failed)
        for cause, names in unread.items()
    ]


def _files_in(path: Path, unread: dict[str, list[str]]) -> list[tuple[Path, str]]:
    try:
        folder = Folder(path)
    except (OSError, TooBig) as why:
        unread[cause_of(why) if isinstance(why, OSError) else str(why)].append(composed(path.resolve().name))
        return []
    others = {name: _OTHER_KIND for name in folder.files if not name.lower().endswith(reading.SUFFIXES)}
    for name, cause in (folder.unread | others).items():
        unread[cause].append(name)
    return [(Path(file.path), name) for name, file in folder.files.items() if name not in others]


def _left_out(names: Sequence[str], cause: str) -> str:
    if len(names) == 1:
        return f"{names[0]} is left out: {cause}."
    return f"{counted(len(names), 'file')} are left out ({listed(names, most=_MOST_NAMED)}). Of each, {cause}."


def _nothing_in(paths: Sequence[Path], unread: dict[str, list[str]]) -> Refused:
    names = listed([composed(path.resolve().name if path.is_dir() else path.name) for path in paths], most=3)
    if not unread:
        return Unreadable(names, "it is empty")
    if len(unread) == 1 and (HOLDS_NOTHING in unread or (len(paths) == 1 and [names] in unread.values())):
        return Unreadable(names, next(iter(unread)))
    said = [_left_out(files, cause) for cause, files in unread.items()]
    more = [f"There are {counted(len(said) - 3, 'more cause')}."] if len(said) > 4 else said[3:]
    return Refused(" ".join([f"Nothing can be imported from {names}.", *said[:3], *more]))


def is_note(path: Path) -> bool:
    return path.suffix.lower() in NOTE_SUFFIXES


def is_for_the_binder(path: Path) -> bool:
    """Whether a folder is mostly notes to be read, as against stat blocks and data. A few of its files are tried."""
    files = _files_in(path, defaultdict(list))
    notes = {file for file, _ in files if is_note(file)}
    tried = [file for file, _ in files[:: len(files) // _SAMPLE + 1]]
    for_the_catalogue = 0
    for (file,) in strides(tried, "Reading", 1):
        try:
            kinds = {batch.kind for batch in reading.read_file(file) if batch.wanted}
        except Unreadable:
            continue
        for_the_catalogue += bool(kinds - {TABLE} if file in notes else kinds)
    return not files or (bool(notes) and 2 * for_the_catalogue < len(tried))


def read_copied(text: str, html: str = "") -> list[Batch]:
    """The clipboard's HTML is read where it has a table whose cells the plain text has run together."""
    if "<table" in html.lower() and "\t" not in text and not _has_creatures(_or_nothing(text)):
        batches = _or_nothing(f"<html>{html}")
        if any(batch.wanted for batch in batches):
            return batches
    if not (batches := reading.read_text(text)):
        raise Refused("There is no stat block or table in the pasted text.")
    return batches


def is_stat_line(text: str) -> bool:
    return len(text) <= _LONGEST_STAT_LINE and _has_creatures(_or_nothing(text))


def _or_nothing(text: str) -> list[Batch]:
    try:
        return reading.read_text(text)
    except Refused:
        return []


def _has_creatures(batches: Iterable[Batch]) -> bool:
    return any(batch.kind == CREATURE and batch.wanted and batch.records for batch in batches)


def read_again(batches: Sequence[Batch], paths: Iterable[Path], encoding: str) -> list[Batch]:
    """With some files read in another encoding. What the GM has chosen stays, where a file has the same parts."""
    fresh: dict[Path | None, list[Batch]] = {}
    for path in paths:
        old = [batch for batch in batches if batch.path == path]
        new = fresh[path] = reading.read_file(path, encoding, old[0].file)
        for batch in new:
            batch.open_game = old[0].open_game
        for before, batch in zip(old, new, strict=True) if len(old) == len(new) else ():
            if batch.kind != before.kind:
                read_as([batch], before.kind)
            for column, same in zip(before.mapping, list(batch.mapping), strict=False):
                if column in before.chosen:
                    converting.read_column_as(batch, same, before.mapping[column])
            batch.rules, batch.wanted = before.rules, before.wanted
    again: list[Batch] = []
    for batch in batches:
        if batch.path in fresh:
            again += fresh[batch.path]
            fresh[batch.path] = []
        else:
            again.append(batch)
    return again


def can_be(batch: Batch, kind: str) -> bool:
    """A pack says what its entries are, and a table with no columns of its own can be nothing else."""
    return batch.kind not in (PACK, UNREAD) and (batch.tabular or batch.kind != TABLE or kind == TABLE)


def read_as(batches: Iterable[Batch], kind: str) -> None:
    """Take for this kind all that can be."""
    for batch in batches:
        if can_be(batch, kind) and (batch.kind != kind or batch.wanted):
            converting.read_as(batch, kind)


def insist_on(batches: Sequence[Batch], kind: str) -> None:
    """As `read_as`, for those who have no preview: what was in doubt is taken, and what can't be that kind is named."""
    read_as(batches, kind)
    for batch in batches:
        if batch.kind == kind:
            batch.wanted = batch.wanted or not any(other.wanted for other in batches if other.path == batch.path)
        elif batch.wanted:
            batch.warnings.append(f"a {batch.kind} can't be read as another kind, and comes in as it is.")


def choose_game(batches: Iterable[Batch], rules: str) -> None:
    for batch in batches:
        batch.rules = rules
