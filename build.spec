"""`pyinstaller build.spec` makes dist/gmscreen, one file that runs with no Python installed, and dist/NOTICES.txt.

Such a file unpacks itself at every start, and that is most of the wait. So it holds only what is used, uncompressed.
"""

import re
import shutil
import subprocess
import sys
from fnmatch import fnmatch
from functools import partial
from importlib import metadata
from pathlib import Path

from PyInstaller.building.api import COLLECT, EXE, PYZ
from PyInstaller.building.build_main import Analysis
from PyInstaller.building.osx import BUNDLE
from PyInstaller.depend.bindepend import get_imports
from PySide6.QtCore import QSize
from PySide6.QtGui import QImageReader

ROOT = Path(SPECPATH)  # noqa: F821 (PyInstaller defines it)
WORK, DIST = Path(workpath), Path(DISTPATH)  # noqa: F821
LINUX, WINDOWS = sys.platform.startswith("linux"), sys.platform == "win32"
ICON_FORMAT = {"win32": "ico", "darwin": "icns"}.get(sys.platform)

sys.path.insert(0, str(ROOT))
from gmscreen import __version__  # noqa: E402
from gmscreen.ui.frame.notices import notice, notices  # noqa: E402

Entry = tuple[str, str, str]
"""A file's name in the bundle, its source and its kind."""

# Optional imports of the standard library and of dependencies, which GM Screen never reaches.
UNUSED_MODULES = [
    "PySide6.QtDBus", "PySide6.QtNetwork", "PySide6.QtOpenGL",
    "_hashlib", "_ssl", "ssl", "multiprocessing", "readline", "tkinter", "unittest", "pydoc", "doctest",
    "numpy", "pandas", "PIL", "pip", "setuptools", "pkg_resources", "pytest", "rich", "tzdata",
]  # fmt: skip

QT_PLUGINS = [
    "platforms/*qxcb.*", "platforms/*qwayland.*", "platforms/*qwayland-generic.*", "platforms/*qwindows.*",
    "platforms/*qcocoa.*", "platforms/*qoffscreen.*",
    "wayland-shell-integration/*xdg-shell.*", "wayland-decoration-client/*bradient.*",
    "platforminputcontexts/*compose*", "platforminputcontexts/*ibus*",
    "platformthemes/*xdgdesktopportal*",
    "iconengines/*svg*", "imageformats/*svg*", "imageformats/*qjpeg.*", "imageformats/*qgif.*",
    "imageformats/*qwebp.*",
]  # fmt: skip

# Every Linux desktop has these, and its own copies are the ones that suit its fonts, drivers and settings.
DESKTOP_LIBRARIES = [
    "libX11.*", "libX11-xcb.*", "libdbus-1.*", "libfontconfig.*", "libfreetype.*", "libglib-2.0.*", "libgthread-2.0.*",
    "libgcc_s.*", "libstdc++.*", "libz.*",
]  # fmt: skip

MANIFEST = """<?xml version="1.0" encoding="UTF-8" standalone="yes"?>
<assembly xmlns="urn:schemas-microsoft-com:asm.v1" manifestVersion="1.0">
  <compatibility xmlns="urn:schemas-microsoft-com:compatibility.v1">
    <application><supportedOS Id="{8e0f7a12-bfb3-4fe8-b9a5-48fd50a15a9a}"/></application>
  </compatibility>
  <application xmlns="urn:schemas-microsoft-com:asm.v3">
    <windowsSettings>
      <longPathAware xmlns="http://schemas.microsoft.com/SMI/2016/WindowsSettings">true</longPathAware>
      <consoleAllocationPolicy
        xmlns="http://schemas.microsoft.com/SMI/2024/WindowsSettings">detached</consoleAllocationPolicy>
    </windowsSettings>
  </application>
</assembly>
"""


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
    """Python, its extensions, the Qt plugins and pdfium, with whichever of their libraries the desktop may lack."""
    by_name = ["*libpython*", "*libpdfium*"]
    loaded = [
        entry for entry in binaries if entry[2] == "EXTENSION" or qt_plugin(entry[0]) or matches(entry[0], by_name)
    ]
    desktop = [entry for entry in binaries if matches(entry[0], DESKTOP_LIBRARIES)]
    needed = with_libraries(loaded) - with_libraries(desktop)
    return [entry for entry in binaries if Path(entry[0]).name in needed]


def icon(kind: str) -> str:
    """The SVG, drawn at the largest size that the format takes."""
    reader, side = QImageReader(str(ROOT / "resources" / "icons" / "gmscreen.svg")), 256 if kind == "ico" else 1024
    reader.setScaledSize(QSize(side, side))
    if not reader.read().save(path := str(WORK / f"gmscreen.{kind}")):
        raise SystemExit(f"Qt couldn't write {path}.")
    return path


def packages_of(entries: list[Entry]) -> set[str]:
    """The installed packages that these files come from, other than Qt's. PyInstaller's own code starts the program."""
    sources = {Path(source) for _, source, _ in entries if source}
    names = {
        package.name
        for package in metadata.distributions()
        if any(Path(file.locate()) in sources for file in package.files or ())
    }
    return {name for name in names if not matches(name.lower(), ["pyside6*", "shiboken6", "gmscreen"])} | {
        "pyinstaller"
    }


def system_notices(binaries: list[Entry]) -> str:
    """For the libraries that came from the system, what Debian's packages say of them and the licences they cite."""
    sources = [Path(source) for _, source, kind in binaries if kind == "BINARY" and "site-packages" not in source]
    texts, unknown = {}, []
    for source in sources:
        if package := debian_package(source):
            texts[package] = Path("/usr/share/doc", package, "copyright").read_text("utf-8", "replace")
        elif "python" not in source.name.lower():
            unknown.append(source.name)
    cited = set(re.findall(r"/usr/share/common-licenses/[\w.-]*\w", "".join(texts.values())))
    texts |= {path: Path(path).read_text("utf-8") for path in cited if Path(path).is_file()}
    if unknown:
        print(f"No notice of their own was found for: {', '.join(sorted(unknown))}", file=sys.stderr)
        texts["Other libraries, from Python's distribution or the system"] = "\n".join(sorted(unknown))
    return "".join(notice(title, texts[title]) for title in sorted(texts, key=lambda title: (title in cited, title)))


def debian_package(library: Path) -> str:
    if not shutil.which("dpkg-query"):
        return ""
    # dpkg may know it under /lib or under /usr/lib.
    pattern = f"*/{library.resolve().parent.name}/{library.resolve().name}"
    return subprocess.run(["dpkg-query", "-S", pattern], capture_output=True, text=True).stdout.partition(":")[0]


found = Analysis(
    [str(ROOT / "gmscreen" / "__main__.py")],
    pathex=[str(ROOT)],
    datas=[(str(ROOT / folder), f"gmscreen/{folder}") for folder in ("db", "resources", "docs/images")]
    + [(str(ROOT / files), f"gmscreen/{Path(files).parent}") for files in ("LICENSE", "README.md", "docs/*.md")],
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

NOTICES = DIST / "NOTICES.txt"
NOTICES.write_text(notices(packages_of([*found.pure, *scripts, *binaries])) + system_notices(binaries), "utf-8")
datas.append(("gmscreen/resources/licences/NOTICES.txt", str(NOTICES), "DATA"))
modules, picture = PYZ(found.pure), icon(ICON_FORMAT) if ICON_FORMAT else None

one_file = partial(
    EXE,
    modules,
    scripts,
    binaries,
    datas,
    cdict={},  # Compress nothing.
    upx=False,
    icon=picture,
    strip=LINUX and bool(shutil.which("strip")),
)

if WINDOWS:
    # A shell waits only for a console program, and only a windowed one is sure to get no console from a double-click.
    # If the first is double-clicked all the same, its manifest spares it one from Windows 11 24H2 on.
    one_file(name="gmscreen", console=True, manifest=MANIFEST, hide_console="hide-early")
    one_file(name="GM Screen", console=False)
else:
    one_file(name="gmscreen", console=True)

if sys.platform == "darwin":
    # Only an application bundle has an icon there, and opens without a terminal.
    inside = EXE(modules, scripts, exclude_binaries=True, name="GM Screen", console=False, upx=False)
    BUNDLE(
        COLLECT(inside, binaries, datas, name="GM Screen", upx=False),
        name="GM Screen.app",
        icon=picture,
        version=__version__,
        bundle_identifier="gmscreen",
    )
