"""The page's own files. They are read once, so that no request names a path."""

import msgspec

from gmscreen.paths import shipped

_KINDS = {".html": "text/html", ".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml"}


def _colours() -> bytes:
    """The window's themes, as the variables that the page's style sheet uses."""
    rules = []
    for file in sorted((shipped("resources") / "themes").glob("*.toml")):
        colours = msgspec.toml.decode(file.read_bytes())
        for tone, (fill, ink) in colours.pop("tones").items():
            colours |= {f"{tone}_fill": fill, f"{tone}_ink": ink}
        variables = "".join(f"--{name.replace('_', '-')}:{value};" for name, value in colours.items())
        rules.append(f'[data-theme="{file.stem}"]{{color-scheme:{file.stem};{variables}}}')
    return "\n".join(rules).encode()


def read() -> dict[str, tuple[bytes, str]]:
    """Each with its media type, by the name that follows the code."""
    folder = shipped("resources")
    files = (*(folder / "phone").iterdir(), folder / "icons" / "gmscreen.svg")
    found = {file.name: (file.read_bytes(), _KINDS[file.suffix]) for file in files if file.suffix in _KINDS}
    found[""] = found.pop("index.html")
    return found | {"colours.css": (_colours(), _KINDS[".css"])}
