"""Long work done in slices between the window's events.

The work has a thread for the sake of its stack alone. It runs only while the caller waits for it, so the two never
contend for the interpreter or for the caches that they share, and a key waits for one slice at most.
"""

import time
from collections.abc import Callable, Iterator
from threading import Semaphore, Thread
from typing import Generic, TypeVar

from gmscreen.long_work import timed_by

T = TypeVar("T")


class _Cancelled(BaseException):
    pass


class Background(Generic[T]):
    def __init__(self, work: Callable[[], Iterator[T]]) -> None:
        self.done = False
        self._latest: T | None = None
        self._failure: Exception | None = None
        self._cancelled = False
        self._go, self._back = Semaphore(0), Semaphore(0)
        self._slice_ends = self._idle = self._paused_at = 0.0
        Thread(target=self._run, args=(work,), daemon=True).start()

    def advance(self, seconds: float) -> T | None:
        """Let the work run for a moment. Returns anything new that it has found, and raises whatever it raised."""
        if not self.done:
            now = time.perf_counter()
            self._idle += now - self._paused_at
            self._slice_ends = now + seconds
            self._go.release()
            self._back.acquire()
            self._paused_at = time.perf_counter()
        found, failure, self._latest, self._failure = self._latest, self._failure, None, None
        if failure:
            raise failure
        return found

    def cancel(self) -> None:
        self._cancelled = True
        self.advance(0)

    def _run(self, work: Callable[[], Iterator[T]]) -> None:
        self._go.acquire()
        try:
            with timed_by(self._time_worked):
                for found in () if self._cancelled else work():
                    self._latest = found
        except _Cancelled:
            pass
        except Exception as failure:
            self._failure = failure
        finally:
            self.done = True
            self._back.release()

    def _time_worked(self) -> float:
        """The work's clock, which gives way when its slice is over and doesn't count the wait."""
        if time.perf_counter() > self._slice_ends:
            self._back.release()
            self._go.acquire()
        if self._cancelled:
            raise _Cancelled
        return time.perf_counter() - self._idle
