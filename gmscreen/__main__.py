"""Chooses between the window and the terminal commands, and imports only the one it needs."""

import errno
import gc
import io
import os
import sys
from pathlib import Path

from gmscreen.refusal import Refused

COMMANDS = ("new", "do", "find", "list", "import", "export", "shelve")
PHONES = "--phones"
# Windows calls writing to a closed pipe an invalid argument.
_CLOSED_PIPE = (errno.EPIPE, errno.EINVAL) if sys.platform == "win32" else (errno.EPIPE,)


def main() -> int:
    # Nearly all that is made while starting lives for good, so collecting then would only cost time.
    gc.disable()
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")
    try:
        try:
            return _run(sys.argv[1:])
        finally:
            # Left to Python's own ending, a closed pipe would be reported as a fault.
            if sys.stdout:
                sys.stdout.flush()
    except Refused as refusal:
        print(refusal, file=sys.stderr)
        return 1
    except OSError as error:
        if error.filename or error.errno not in _CLOSED_PIPE:
            raise
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 1
    except KeyboardInterrupt:
        return 130


def _run(argv: list[str]) -> int:
    words = [word for word in argv if word != PHONES]
    if words and (words[0] in COMMANDS or words[0].startswith("-") or len(words) > 1):
        from gmscreen import cli

        gc.freeze()
        gc.enable()
        return cli.main(argv)
    if words and words[0].isalpha() and not os.path.lexists(words[0]):
        raise Refused(f"“{words[0]}” is neither a command nor a campaign's file (see gmscreen --help).")
    # The engine comes first, since PySide6 inspects every module that is imported after it.
    import gmscreen.gate.library  # noqa: F401
    from gmscreen.ui import system

    system.check_aloud()
    from gmscreen.ui import app

    return app.main(Path(words[0]) if words else None, phones=PHONES in argv)


if __name__ == "__main__":
    sys.exit(main())
