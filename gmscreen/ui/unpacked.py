"""The one-file program unpacks itself into the temporary folder, and can't clear that away if it is killed."""

import shutil
import sys
from pathlib import Path
from threading import Thread

from PySide6.QtCore import QLockFile

_LOCK = "gmscreen.lock"
_held: list[QLockFile] = []


def claim() -> None:
    """Mark this program's folder as in use, and delete those whose programs are gone."""
    folder = Path(getattr(sys, "_MEIPASS", ""))
    if folder.name.startswith("_MEI"):
        _held.append(lock := QLockFile(str(folder / _LOCK)))
        lock.tryLock(0)
        Thread(target=clear_abandoned, args=(folder.parent,), daemon=True).start()


def clear_abandoned(temporary: Path) -> None:
    for path in temporary.glob(f"_MEI*/{_LOCK}"):
        lock = QLockFile(str(path))
        # A lock is given up only when its program has gone, however old it is.
        lock.setStaleLockTime(0)
        if lock.tryLock(0):
            lock.unlock()
            shutil.rmtree(path.parent, ignore_errors=True)
