"""Runs long work between the window's events."""

from collections.abc import Callable, Iterator
from typing import Generic, TypeVar

from PySide6.QtCore import QObject

from gmscreen.gate.background import Background
from gmscreen.refusal import Refused
from gmscreen.ui.controls import widgets

T = TypeVar("T")
_SLICE = 0.003


class Working(Generic[T]):
    """One piece of work at a time: starting another cancels the last."""

    def __init__(
        self,
        parent: QObject,
        found: Callable[[T], object],
        refused: Callable[[str], object],
        ended: Callable[[], object] = lambda: None,
    ) -> None:
        """`ended` is called when the work comes to its end or is refused, but not when it is cancelled."""
        self._ended = ended
        self._found = found
        self._refused = refused
        self._work: Background[T] | None = None
        self._timer = widgets.delayed(parent, 0, self._advance)

    @property
    def busy(self) -> bool:
        return self._work is not None

    def start(self, work: Callable[[], Iterator[T]], after: int = 0) -> None:
        """`after` is in milliseconds, and lets the window paint first."""
        self.cancel()
        self._work = Background(work)
        self._timer.start(after)

    def call(self, work: Callable[[], T], at_once: bool = False) -> None:
        """For work with one result. What is known to be short is done `at_once`."""
        if at_once:
            self.cancel()
            self._found(work())
        else:
            self.start(lambda: iter([work()]))

    def cancel(self) -> None:
        work, self._work = self._work, None
        if work:
            work.cancel()

    def _advance(self) -> None:
        work, self._work = self._work, None
        if not work:
            return
        try:
            found = work.advance(_SLICE)
        except Refused as refusal:
            self._refused(str(refusal))
            self._ended()
            return
        if not work.done:
            self._work = work
            self._timer.start(0)
        if found is not None:
            self._found(found)
        if work.done:
            self._ended()
