"""The panels, and the workspaces that stand in front of them or have been set aside."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QStackedWidget

from gmscreen.refusal import Refused
from gmscreen.ui.controls import finish
from gmscreen.ui.workspaces.workspace import Workspace


class WorkspaceStack(QStackedWidget):
    covering = Signal()
    """The first workspace is about to hide the panels."""
    opened = Signal()
    left = Signal()

    def __init__(self) -> None:
        super().__init__()
        self._set_aside: list[Workspace] = []
        self._is_offered = False

    @property
    def top(self) -> Workspace | None:
        return top if isinstance(top := self.currentWidget(), Workspace) else None

    @property
    def base(self) -> Workspace | None:
        """One that stands for a layout, under any others."""
        first = self.widget(1)
        return first if isinstance(first, Workspace) and first.is_layout else None

    @property
    def passing(self) -> Workspace | None:
        """The top one, if it is one that is opened and closed."""
        return top if (top := self.top) and not top.is_layout else None

    @property
    def title_set_aside(self) -> str:
        return self._set_aside[-1].title if self._set_aside and self._is_offered else ""

    def stop_offering_back(self) -> None:
        """The GM has gone on with the fight. What is set aside is kept all the same."""
        self._is_offered = False

    def open(self, workspace: Workspace) -> None:
        unsaved = [each for each in self._set_aside if not each.may_leave()]
        self._set_aside = [each for each in self._set_aside if each not in unsaved]
        self.drop_set_aside()
        self._set_aside = unsaved
        self._push(workspace)

    def stand_on(self, base: Workspace) -> None:
        """Show it in place of the panels, setting any others aside."""
        self._set_passing_aside()
        if not self.base:
            self._push(base)

    def _push(self, workspace: Workspace) -> None:
        if not self.top:
            self.covering.emit()
        # In this order, since a new parent has Qt apply a style sheet all over again.
        self.addWidget(workspace)
        finish.dress(workspace)
        self.setCurrentWidget(workspace)
        workspace.refresh()
        if not workspace.is_layout:
            workspace.setFocus()
        self.opened.emit()

    def close_top(self) -> None:
        if workspace := self.passing:
            workspace.deleteLater()
            self._leave(workspace)

    def close_all(self) -> None:
        while self.passing:
            self.close_top()
        self.set_aside()

    def _leave(self, workspace: Workspace) -> None:
        self.removeWidget(workspace)
        self.setCurrentIndex(self.count() - 1)
        self.left.emit()

    def finish_typing(self) -> None:
        """A box is stored when the focus leaves it, which a click on the toolbar doesn't bring about."""
        if self.top and (box := self.window().focusWidget()) and self.top.isAncestorOf(box):
            self.top.setFocus()
            box.clearFocus()

    def set_aside(self) -> None:
        """Go back to the panels, keeping what was half done, such as a basket, until another workspace opens."""
        self._set_passing_aside()
        if base := self.base:
            self._leave(base)

    def _set_passing_aside(self) -> None:
        self.finish_typing()
        while workspace := self.passing:
            self._set_aside.insert(0, workspace)
            self._is_offered = True
            self._leave(workspace)

    def bring_back(self) -> None:
        if not self._set_aside:
            raise Refused("There is nothing to go back to.")
        waiting, self._set_aside = self._set_aside, []
        for workspace in waiting:
            self.open(workspace)

    def show_unsaved(self) -> bool:
        """Bring forward any that holds work which isn't saved, and say whether there was one."""
        if not all(each.may_leave() for each in self._set_aside):
            self.bring_back()
        return any(isinstance(each := self.widget(n), Workspace) and not each.may_leave() for n in range(self.count()))

    def drop_set_aside(self) -> None:
        while self._set_aside:
            self._set_aside.pop().deleteLater()
