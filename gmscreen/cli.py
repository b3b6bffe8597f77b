"""The terminal commands: a thin front end on the same gate as the window's."""

import argparse
import glob
import json
import os
import re
import sys
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing
from pathlib import Path
from typing import Any, NoReturn

import msgspec

from gmscreen import __version__
from gmscreen.exchange.batches import CARDS, CREATURE, TABLE
from gmscreen.game.actions.model import USUAL, CombatAction
from gmscreen.game.card_text import summary
from gmscreen.game.entries import Entry
from gmscreen.game.names import counted, fold, listed
from gmscreen.game.state import MOST_NAME
from gmscreen.gate.library import Library
from gmscreen.refusal import Refused
from gmscreen.rules import GAMES

# The numbers that an entry of each kind always shows, as null where it has none.
_NUMBERS = {
    "creature": ("health",),
    "weapon": ("dice", "cost"),
    "item": ("cost",),
    "relic": ("cost",),
    "ability": ("cost",),
}
_IMPORTED_KINDS = (CREATURE, TABLE, *CARDS)


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise Refused(f"{self.prog}: {message} (see {self.prog} --help).")


def parser() -> argparse.ArgumentParser:
    top = _Parser(
        prog="gmscreen",
        usage="gmscreen [FILE] [--phones]\n       gmscreen COMMAND ...",
        description="With no command, opens the window on FILE, else on the last campaign, else on a sample. "
        "With --phones, it shares that campaign with the players' phones at once.",
    )
    top.add_argument("--version", action="version", version=f"GM Screen {__version__}")
    commands = top.add_subparsers(dest="command", metavar="COMMAND", prog="gmscreen", required=True)

    def command(name: str, run: object, about: str, as_json: bool = True) -> argparse.ArgumentParser:
        sub = commands.add_parser(name, help=about, description=about)
        sub.set_defaults(run=run)
        if as_json:
            sub.add_argument("--json", action="store_true", help="print JSON")
        return sub

    sub = command("new", _new, "make an empty campaign", as_json=False)
    sub.add_argument("file", type=Path)
    sub.add_argument("--rules", required=True, metavar="ID", help="the game, such as golden-age")
    sub = command("do", _do, "run lines, from standard input if none are given")
    sub.add_argument("file", type=Path)
    sub.add_argument("--seed", type=int, metavar="N", help="make the program's dice repeatable")
    sub.add_argument("lines", nargs="*", metavar="LINE")
    sub = command("find", _find, "search the catalogue, best first")
    sub.add_argument("text", nargs="+")
    sub = command("list", _list, "list the entries of one kind")
    sub.add_argument("kind")
    sub.add_argument("--rules", default="", metavar="ID", help="only this game's")
    sub.add_argument("--mine", action="store_true", help="only your own")
    sub = command("import", _import, "import creatures, tables, spells and the like, or notes, without asking")
    sub.add_argument("files", nargs="+", type=Path, metavar="FILE", help="a file, or a folder of them")
    sub.add_argument("--rules", default="", metavar="ID", help="the game that they are for")
    sub.add_argument("--kind", type=str.lower, choices=_IMPORTED_KINDS, help="what they are, if that is misjudged")
    sub.add_argument("--encoding", default="", metavar="NAME", help="how their text is saved, such as windows-1250")
    sub.add_argument("--into", type=Path, metavar="CAMPAIGN", help="make pages in its binder, from Markdown")
    sub = command("export", _export, "write your own entries as .json, .csv or .md, or a binder", as_json=False)
    sub.add_argument("file", type=Path)
    sub.add_argument("--from", type=Path, dest="campaign", metavar="CAMPAIGN", help="write its binder, as a folder")
    sub = command("shelve", _shelve, "put a PDF, Markdown or text book on the shelf, to be searched")
    sub.add_argument("file", type=Path)
    sub.add_argument("--rules", default="", metavar="ID", help="for this game only")
    return top


def main(argv: Sequence[str]) -> int:
    arguments, lines = parser().parse_known_args(_protected(argv))
    if lines and (arguments.command != "do" or any(line.startswith("-") for line in lines)):
        raise Refused(f"gmscreen: can't make sense of “{' '.join(lines)}” (see gmscreen --help).")
    arguments.lines = [*getattr(arguments, "lines", ()), *lines]
    library = Library()
    try:
        return int(arguments.run(library, arguments))
    finally:
        library.close()


def _protected(argv: Sequence[str]) -> list[str]:
    """A line such as `-3` begins as an option does; a space before it keeps it a line."""
    is_line = (argv[0] == "do" and word[:1] == "-" and word[1:2] != "-" and word != "-h" for word in argv)
    return [f" {word}" if line else word for word, line in zip(argv, is_line, strict=True)]


def _new(library: Library, arguments: argparse.Namespace) -> int:
    name = _as_text(arguments.file.stem)[:MOST_NAME].strip()
    library.create(name or "Campaign", arguments.rules, arguments.file)
    return 0


def _do(library: Library, arguments: argparse.Namespace) -> int:
    gate = library.open(arguments.file, asking=False, seed=arguments.seed)
    refused = False
    if library.is_backup(arguments.file):
        print(f"A backup is left as it is, so these lines are run on a copy, {gate.file.path}.", file=sys.stderr)
    with closing(gate.file):
        for line in filter(str.strip, arguments.lines or _piped_lines()):
            try:
                outcome = gate.run(line.strip().removeprefix("\ufeff"))
                reply = {"ok": True, "text": outcome.text, "result": outcome.result}
            except Refused as refusal:
                reply, refused = {"ok": False, "text": _as_text(str(refusal)), "result": {}}, True
            stream = sys.stdout if reply["ok"] or arguments.json else sys.stderr
            print(_json(reply) if arguments.json else reply["text"], file=stream, flush=True)
        library.tidy(gate.file)
        try:
            library.back_up(gate.file)
        except Refused as failure:
            print(failure, file=sys.stderr)
    return refused


def _piped_lines() -> Iterator[str]:
    """In UTF-8, or else in the code page in which Windows' own shells write to a pipe."""
    for line in sys.stdin.buffer if sys.stdin else ():
        try:
            yield line.decode()
        except UnicodeDecodeError:
            yield line.decode(_shells_encoding(), errors="replace")


def _shells_encoding() -> str:
    if sys.platform == "win32":
        import ctypes

        return f"cp{ctypes.windll.kernel32.GetConsoleOutputCP() or ctypes.windll.kernel32.GetACP()}"
    return "utf-8"


def _find(library: Library, arguments: argparse.Namespace) -> int:
    catalogue, text = library.catalogue, " ".join(arguments.text)
    every = catalogue.search(text)
    named = [entry for entry in every if fold(text) in map(fold, entry.names)]
    answers = (answer.entry for answer in catalogue.ask(text, "").answers)
    found = list({entry.id: entry for entry in (*named, *answers, *every)}.values())
    if not found and not arguments.json:
        raise Refused(f"Nothing is found for “{' '.join(arguments.text)}”.")
    return _print(library, found, arguments.json)


def _list(library: Library, arguments: argparse.Namespace) -> int:
    catalogue, kind = library.catalogue, arguments.kind.lower()
    if kind not in catalogue.kinds():
        raise Refused(f"There is no kind “{arguments.kind}”. There are {listed(catalogue.kinds(), most=40)}.")
    rules = arguments.rules and library.rules(arguments.rules).id
    return _print(library, map(catalogue.by_number, catalogue.listing(kind, rules, arguments.mine)), arguments.json)


def _import(library: Library, arguments: argparse.Namespace) -> int:
    from gmscreen.exchange import decoding
    from gmscreen.gate import import_export, import_sources

    arguments.files = [path for given in arguments.files for path in _matching(given)]
    if arguments.into and (arguments.rules or arguments.kind or arguments.encoding):
        raise Refused("--into makes pages of notes, and doesn't go with --rules, --kind or --encoding.")
    if arguments.into:
        return _import_notes(library, arguments)
    rules = arguments.rules and library.rules(arguments.rules).id
    batches = import_sources.read(arguments.files, arguments.encoding and decoding.checked(arguments.encoding))
    import_sources.choose_game(batches, rules)
    if arguments.kind:
        import_sources.insist_on(batches, arguments.kind)
    plan = import_export.plan(library.catalogue, batches)
    plan.warnings = import_export.terminal_warnings(plan, batches)
    if not any(plan.found):
        why = plan.warnings[0] if plan.warnings else f"no creature, table or card is found in {batches[0].file}."
        more = f" (and {counted(len(plan.warnings) - 1, 'more warning')})." if len(plan.warnings) > 1 else "."
        raise Refused(f"Nothing is imported: {why.removesuffix('.')}{more}")
    import_export.carry_out(library.catalogue, plan)
    if arguments.json:
        print(_json({"added": plan.counts, "warnings": plan.warnings, "already": plan.known}))
    else:
        for warning in plan.warnings:
            print(warning, file=sys.stderr)
        print(f"Imported {plan.summary}." + (f" Already in the catalogue: {plan.known:,}." if plan.known else ""))
    failures = [batch.why_not for batch in batches if batch.has_failed]
    if failures and arguments.json:
        print(*failures, file=sys.stderr)
    return bool(failures)


def _matching(path: Path) -> list[Path]:
    """Windows' shells leave `*` and `?` to the program, and give no meaning to `[`."""
    if os.path.lexists(path) or not {"*", "?"} & set(str(path)):
        return [path]
    if not (found := sorted(glob.glob(str(path).replace("[", "[[]")))):  # noqa: PTH207 (it may be absolute)
        raise Refused(f"No file matches {path}.")
    return list(map(Path, found))


def _import_notes(library: Library, arguments: argparse.Namespace) -> int:
    from gmscreen.gate import markdown_folders as folders

    if library.is_backup(arguments.into):
        raise Refused(f"{arguments.into} is a backup, which is left as it is. Restore it first.")
    gate, taken = library.open(arguments.into, asking=False), folders.Taken()
    with closing(gate.file):
        plan = folders.plan(gate, arguments.files)
        try:
            folders.carry_out(gate, plan, taken)
        except (Refused, KeyboardInterrupt):
            folders.take_back(gate, taken)
            raise
    changed, known = plan.counts[folders.CHANGED], plan.counts[folders.KNOWN]
    if arguments.json:
        print(_json({"added": plan.added, "changed": changed, "warnings": plan.warnings, "already": known}))
        return 0
    for warning in plan.warnings:
        print(warning, file=sys.stderr)
    print(f"Imported {plan.summary}." + (f" Already in the binder: {known:,}." if known else ""))
    return 0


def _export(library: Library, arguments: argparse.Namespace) -> int:
    from gmscreen.gate import import_export, markdown_folders

    if arguments.campaign:
        gate = library.open(arguments.campaign, asking=False)
        with closing(gate.file):
            print(_as_text(markdown_folders.export(gate, arguments.file)))
    else:
        print(import_export.export(library.catalogue, arguments.file))
    return 0


def _shelve(library: Library, arguments: argparse.Namespace) -> int:
    from gmscreen.gate import shelving

    rules = arguments.rules and library.rules(arguments.rules).id
    book, passages, warnings = shelving.shelve(library.catalogue.shelf, arguments.file, rules)
    if arguments.json:
        print(_json({"book": book.title, "passages": passages, "warnings": warnings}))
        return 0
    for warning in warnings:
        print(warning, file=sys.stderr)
    print(
        f"Shelved {book.title} for {library.games[rules] if rules else 'every game'}: {counted(passages, 'passage')}."
    )
    return 0


def _print(library: Library, entries: Iterable[Entry], as_json: bool) -> int:
    if as_json:
        print(_json([_plain(library, entry) for entry in entries]))
    else:
        for entry in entries:
            about = summary(entry).replace("\n", " ")
            # The library's names take every rule file to be read, which those that ship don't need.
            game = GAMES.get(entry.rules) or library.games.get(entry.rules, "yours")
            print(f"{entry.name} ({entry.kind}, {game}): {about}")
    return 0


def _plain(library: Library, entry: Entry) -> dict[str, Any]:
    """An entry with its numbers beside its name."""
    blanks = [*_NUMBERS.get(entry.kind, ())]
    if entry.kind == "creature" and entry.rules in library.games:
        blanks += [field.key for field in library.rules(entry.rules).creature_fields]
    parts = msgspec.structs.asdict(entry) | {
        "aliases": list(dict.fromkeys(entry.names)),
        "rows": [msgspec.structs.asdict(row) for row in entry.rows],
        "actions": [_plain_action(action) for action in entry.actions],
    }
    del parts["stats"]
    return {"name": entry.name, "kind": entry.kind, **dict.fromkeys(blanks), **entry.stats, **parts}


def _plain_action(action: CombatAction) -> dict[str, Any]:
    """`attack` is only ever a number, and `damage` is the dice of a hit, or else of a failed save."""
    fields: dict[str, Any] = msgspec.to_builtins(action)
    if action.attack == USUAL:
        fields["usual_attack"] = bool(fields.pop("attack"))
    if action.damage:
        fields["damage_parts"] = fields["damage"]
    if parts := action.damage or action.all_damage:
        fields["damage"] = "+".join(part.dice for part in parts)
    return fields


def _as_text(text: str) -> str:
    """A file's name may hold bytes that are not text."""
    return text.encode(errors="replace").decode()


def _json(value: object) -> str:
    """PowerShell reads a pipe in an old code page, so on Windows all that isn't ASCII is escaped."""
    text = msgspec.json.encode(value).decode()
    if sys.platform == "win32":
        return re.sub(r"[^\x00-\x7f]+", lambda found: json.dumps(found[0])[1:-1], text)
    return text
