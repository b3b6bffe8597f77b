import os
import signal
import sqlite3
import sys
import traceback
import warnings

import pytest


def _die_at_call(count):
    """Be killed just before or after that many calls into SQLite or the file system."""

    def watch(frame, event, function):
        nonlocal count
        if event in ("c_call", "c_return") and (
            isinstance(getattr(function, "__self__", None), sqlite3.Connection) or function in (os.replace, os.unlink)
        ):
            count -= 1
            if count <= 0:
                os.kill(os.getpid(), signal.SIGKILL)

    sys.setprofile(watch)


def _limit_files(size, fatal):
    """Fail, or be killed, at the first write past that place in any file: in the middle of a commit, say."""
    import resource

    signal.signal(signal.SIGXFSZ, signal.SIG_DFL if fatal else signal.SIG_IGN)
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    resource.setrlimit(resource.RLIMIT_FSIZE, (size, resource.getrlimit(resource.RLIMIT_FSIZE)[1]))


@pytest.fixture
def in_child():
    """Runs `work(show, arm)` in a fork. Returns what it showed, and whether it was killed.

    Once the work calls `arm()`, the child dies at the `call` or the `byte` given, or has only that much `room`.
    """
    if not hasattr(os, "fork"):
        pytest.skip("needs fork")

    def run(work, call=None, byte=None, room=None):
        reading, writing = os.pipe()
        with warnings.catch_warnings():
            # Qt's threads may be there from other tests, and the child touches nothing of theirs.
            warnings.simplefilter("ignore", DeprecationWarning)
            child = os.fork()
        if not child:

            def show(text):
                os.write(writing, f"{text}\n".encode())

            try:
                work(show, lambda: _die_at_call(call) if call else _limit_files(byte or room, fatal=bool(byte)))
                os._exit(0)
            except BaseException:
                sys.setprofile(None)
                show(traceback.format_exc())
            finally:
                os._exit(1)
        os.close(writing)
        with os.fdopen(reading, encoding="utf-8") as pipe:
            shown = pipe.read().splitlines()
        status = os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])
        assert status in (0, -signal.SIGKILL, -signal.SIGXFSZ), "\n".join(shown)
        return shown, status != 0

    return run
