"""What Qt needs from a Linux desktop. Without it Qt aborts, so this is asked first, and imports no Qt."""

import ctypes
import os
import shutil
import sys
from collections.abc import Callable

from gmscreen.refusal import Refused

# Each library, and the Debian or Ubuntu package that has it.
FOR_QT = {
    "libEGL.so.1": "libegl1", "libGL.so.1": "libgl1", "libfontconfig.so.1": "libfontconfig1",
    "libdbus-1.so.3": "libdbus-1-3", "libglib-2.0.so.0": "libglib2.0-0", "libxkbcommon.so.0": "libxkbcommon0",
}  # fmt: skip
FOR_X = {
    "libX11-xcb.so.1": "libx11-xcb1", "libxcb-cursor.so.0": "libxcb-cursor0", "libxcb-icccm.so.4": "libxcb-icccm4",
    "libxcb-image.so.0": "libxcb-image0", "libxcb-keysyms.so.1": "libxcb-keysyms1",
    "libxcb-randr.so.0": "libxcb-randr0", "libxcb-render-util.so.0": "libxcb-render-util0",
    "libxcb-shape.so.0": "libxcb-shape0", "libxcb-sync.so.1": "libxcb-sync1", "libxcb-xfixes.so.0": "libxcb-xfixes0",
    "libxcb-xkb.so.1": "libxcb-xkb1", "libxkbcommon-x11.so.0": "libxkbcommon-x11-0",
}  # fmt: skip
# Programs that can show a sentence without Qt, each with what comes before it.
_MESSENGERS = (
    ("zenity", "--error", "--no-markup", "--title=GM Screen", "--text"),
    ("kdialog", "--title", "GM Screen", "--error"),
    ("xmessage", "-center"),
    ("notify-send", "GM Screen"),
)


def check_aloud() -> None:
    """As `check`. Started by a double-click there is no terminal, so the desktop is asked to say what is missing."""
    try:
        check()
    except Refused as refusal:
        has_desktop = os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY")
        messenger = next((each for each in _MESSENGERS if shutil.which(each[0])), None)
        if has_desktop and messenger and not (sys.stderr and sys.stderr.isatty()):
            import subprocess

            subprocess.run([*messenger, str(refusal)], check=False, capture_output=True)
        raise


def check(load: Callable[[str], object] = ctypes.CDLL) -> None:
    if not sys.platform.startswith("linux"):
        return
    platform = os.environ.get("QT_QPA_PLATFORM") or ("wayland" if os.environ.get("WAYLAND_DISPLAY") else "xcb")
    missing = []
    for library, package in (FOR_QT | FOR_X if platform == "xcb" else FOR_QT).items():
        try:
            load(library)
        except OSError:
            missing.append(package)
    if missing:
        raise Refused(f"The window needs system libraries that are missing: sudo apt install {' '.join(missing)}")
    display = {"xcb": "DISPLAY", "wayland": "WAYLAND_DISPLAY"}.get(platform)
    if display and not os.environ.get(display):
        raise Refused("There is no display to open the window on; gmscreen --help lists the terminal commands.")
