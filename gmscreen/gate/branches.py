"""Undone steps that a new step has set aside: `redo branches` lists them, and `redo branch 2` brings some back."""

from collections.abc import Sequence

from gmscreen.commands.parse import Command
from gmscreen.game import names
from gmscreen.game.details import Details
from gmscreen.game.text import Line, dim, spans, strong
from gmscreen.game.views import Action, Block, Card, Row, Text, Title
from gmscreen.refusal import Refused
from gmscreen.store.campaign_file import CampaignFile
from gmscreen.store.history import Branch

LIST = "redo branches"
_MOST_LISTED = 200
_MOST_STEPS = 8
_NONE = "No undone steps have been set aside."


class SetAside(Refused):
    """Redo has nothing to take, but there are branches."""


def nothing_to_redo(file: CampaignFile) -> Refused:
    if not file.branches():
        return Refused("There is nothing to redo.")
    return SetAside(f"There is nothing to redo, but “{LIST}” lists the undone steps that were set aside.")


def asked(file: CampaignFile, command: Command) -> Branch | None:
    """The branch that a line names, by default the latest; or None if it asks for the list."""
    details = Details(command.words, command.raw)
    word = details.flag("branch", "branches")
    number = details.number("A branch's number", 1) if word == "branch" else None
    details.finish("redo branch 2")
    if not (found := file.branches()):
        raise Refused(_NONE)
    if word == "branches":
        return None
    if branch := next((each for each in found if number in (None, each.number)), None):
        return branch
    raise Refused(f"There is no branch {number}. “{LIST}” lists them.")


def preview(file: CampaignFile, command: Command) -> Line:
    if branch := asked(file, command):
        return spans(dim("Brings back, in place of the steps since: "), summary(branch))
    return spans("Lists the undone steps that were set aside")


def summary(branch: Branch) -> str:
    count, last = len(branch.labels), branch.labels[-1]
    return f"{names.counted(count, 'step')}, ending with “{last}”" if count > 1 else f"“{last}”"


def bringing_back(branch: Branch, label: str) -> Action:
    return Action(label, f"redo branch {branch.number}")


def told(found: Sequence[Branch]) -> tuple[Line, ...]:
    return tuple(spans(strong(f"Branch {each.number}: "), summary(each), ".") for each in found)


def page(found: Sequence[Branch]) -> list[Block]:
    about = "Bringing some back sets aside the steps that took their place, so those can be had again too."
    return [Title("Undone steps"), Text((dim(about),)), *map(_card, found[:_MOST_LISTED])]


def _card(branch: Branch) -> Card:
    head = Row((), spans(strong(f"Branch {branch.number}")), actions=(bringing_back(branch, "Bring back"),))
    lines = [spans(label) for label in branch.labels[-_MOST_STEPS:]]
    if (more := len(branch.labels) - _MOST_STEPS) > 0:
        lines.insert(0, spans(dim(f"{names.counted(more, 'earlier step')}, and then:")))
    return Card((head, *(Text(line, small=True) for line in lines)), inset=False)
