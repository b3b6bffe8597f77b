"""`pyinstaller build.spec` makes dist/gmscreen, one file that runs with no Python installed.

Such a file unpacks itself at every start, and that is most of the wait. So it holds only what is used, uncompressed.
"""

import shutil
import sys
from fnmatch import fnmatch
from pathlib import Path

from PyInstaller.building.api import EXE, PYZ
from PyInstaller.building.build_main import Analysis
from PyInstaller.depend.bindepend import get_imports

ROOT = Path(SPECPATH)  # noqa: F821 (PyInstaller defines it)
LINUX = sys.platform.startswith("linux")

Entry = tuple[str, str, str]
"""A file's name in the bundle, its source and its kind."""

# Optional imports of the standard library and of dependencies, which GM Screen never reaches.
UNUSED_MODULES = [
    "PySide6.QtDBus", "PySide6.QtNetwork", "PySide6.QtOpenGL",
    "_hashlib", "_ssl", "ssl", "asyncio", "multiprocessing", "readline", "tkinter", "unittest", "pydoc", "doctest",
    "numpy", "pandas", "pip", "setuptools", "pkg_resources", "pytest", "rich", "tzdata",
]  # fmt: skip

QT_PLUGINS = [
    "platforms/*qxcb.*", "platforms/*qwayland.*", "platforms/*qwayland-generic.*", "platforms/*qwindows.*",
    "platforms/*qcocoa.*", "platforms/*qoffscreen.*",
    "wayland-shell-integration/*xdg-shell.*", "wayland-decoration-client/*bradient.*",
    "platforminputcontexts/*compose*", "platforminputcontexts/*ibus*",
    "platformthemes/*xdgdesktopportal*",
    "iconengines/*svg*", "imageformats/*svg*",
]  # fmt: skip

# Every Linux desktop has these, and its own copies are the ones that suit its fonts, drivers and settings.
DESKTOP_LIBRARIES = [
    "libX11.*", "libX11-xcb.*", "libdbus-1.*", "libfontconfig.*", "libfreetype.*", "libglib-2.0.*", "libgthread-2.0.*",
    "libgcc_s.*", "libstdc++.*", "libz.*",
]  # fmt: skip


def matches(name: str, patterns: list[str]) -> bool:
    return any(fnmatch(name, pattern) for pattern in patterns)


def own_modules() -> list[str]:
    """All of them, since the rule sets are imported by name."""
    files = sorted(path.relative_to(ROOT).with_suffix("") for path in (ROOT / "gmscreen").rglob("*.py"))
    return [".".join(file.parts).removesuffix(".__init__") for file in files if file.name != "__main__"]


def qt_plugin(name: str) -> str:
    return Path(name).as_posix().partition("/plugins/")[2]


def is_unused(name: str) -> bool:
    if plugin := qt_plugin(name):
        return not matches(plugin, QT_PLUGINS)
    return matches(Path(name).as_posix(), ["PySide6/*translations/*", "*opengl32sw.dll"])


def with_libraries(binaries: list[Entry]) -> set[str]:
    """The file names of these, and of all that Linux loads along with them."""
    libraries = {library for _, source, _ in binaries for library, _ in get_imports(source)}
    return {Path(name).name for name in (*libraries, *(name for name, _, _ in binaries))}


def needed_on_linux(binaries: list[Entry]) -> list[Entry]:
    """Python, its extensions and the Qt plugins, with whichever of their libraries the desktop may lack."""
    loaded = [entry for entry in binaries if entry[2] == "EXTENSION" or qt_plugin(entry[0]) or "libpython" in entry[0]]
    desktop = [entry for entry in binaries if matches(entry[0], DESKTOP_LIBRARIES)]
    needed = with_libraries(loaded) - with_libraries(desktop)
    return [entry for entry in binaries if Path(entry[0]).name in needed]


found = Analysis(
    [str(ROOT / "gmscreen" / "__main__.py")],
    pathex=[str(ROOT)],
    datas=[(str(ROOT / folder), f"gmscreen/{folder}") for folder in ("db", "resources")],
    hiddenimports=own_modules(),
    excludes=UNUSED_MODULES,
)
binaries = [entry for entry in found.binaries if not is_unused(entry[0])]
scripts = found.scripts
if LINUX:
    binaries = needed_on_linux(binaries)
    # This hook imports Qt at once: in terminal commands too, and before a missing library can be named.
    # On Linux, Qt finds its plugins without it.
    scripts = [entry for entry in scripts if entry[0] != "pyi_rth_pyside6"]
kept = {Path(name) for name, _, _ in binaries}
dropped = {Path(name) for name, _, _ in found.binaries} - kept
datas = [
    (name, source, kind)
    for name, source, kind in found.datas
    if not is_unused(name) and not (kind == "SYMLINK" and Path(source) in dropped)
]

EXE(
    PYZ(found.pure),
    scripts,
    binaries,
    datas,
    name="gmscreen",
    cdict={},  # Compress nothing.
    upx=False,
    strip=LINUX and bool(shutil.which("strip")),
    # The terminal commands need a console. On Windows, one that opened only for the window is put away.
    console=True,
    hide_console="hide-early" if sys.platform == "win32" else None,
)
