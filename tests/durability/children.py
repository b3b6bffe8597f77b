"""Work done in another process, which is killed at a chosen point."""

import multiprocessing
import os
import signal
import sqlite3
import sys
import traceback
import warnings

import pytest

ON_WINDOWS = sys.platform == "win32"
PROCESSES = multiprocessing.get_context("spawn" if ON_WINDOWS else "fork")
limits_files = pytest.mark.skipif(ON_WINDOWS, reason="Windows can't limit the size of a process's files.")
_KILL = 9


def deaths(calls, places=()):
    """At each call and each byte. Windows can't kill at a byte, and is slow to start a child, so it gets fewer."""
    if ON_WINDOWS:
        return [{"call": n} for n in dict.fromkeys((*calls[::4], calls[-1]))]
    return [*({"call": n} for n in calls), *({"byte": n} for n in places)]


def in_child(work, *arguments, call=None, byte=None, room=None):
    """Runs `work(show, arm, *arguments)`. Returns what it showed, and whether it was killed.

    Once the work calls `arm()`, the child dies at the `call` or the `byte` given, or has only that much `room`.
    For Windows, the work must be a module's own function, and its arguments fit to be pickled.
    """
    reading, writing = PROCESSES.Pipe(duplex=False)
    child, shown = PROCESSES.Process(target=_work, args=(writing, work, arguments, call, byte, room)), []
    with writing, warnings.catch_warnings():
        # Qt's threads may be there from other tests, and the child touches nothing of theirs.
        warnings.simplefilter("ignore", DeprecationWarning)
        child.start()
    with reading, pytest.raises(EOFError):
        while True:
            shown.append(reading.recv())
    child.join()
    assert child.exitcode in ((0, _KILL) if ON_WINDOWS else (0, -_KILL, -signal.SIGXFSZ)), "\n".join(shown)
    return shown, child.exitcode != 0


def _work(pipe, work, arguments, call, byte, room):
    try:
        work(pipe.send, lambda: _die_at_call(call) if call else _limit_files(byte or room, bool(byte)), *arguments)
        os._exit(0)
    except BaseException:
        sys.setprofile(None)
        pipe.send(traceback.format_exc())
    finally:
        os._exit(1)


def _die_at_call(count):
    """Be killed just before or after that many calls into SQLite or the file system."""

    def watch(frame, event, function):
        nonlocal count
        if event in ("c_call", "c_return") and (
            isinstance(getattr(function, "__self__", None), sqlite3.Connection) or function in (os.replace, os.unlink)
        ):
            count -= 1
            if count <= 0:
                os.kill(os.getpid(), _KILL)

    sys.setprofile(watch)


def _limit_files(size, fatal):
    """Fail, or be killed, at the first write past that place in any file: in the middle of a commit, say."""
    import resource

    signal.signal(signal.SIGXFSZ, signal.SIG_DFL if fatal else signal.SIG_IGN)
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    resource.setrlimit(resource.RLIMIT_FSIZE, (size, resource.getrlimit(resource.RLIMIT_FSIZE)[1]))
