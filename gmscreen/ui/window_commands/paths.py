"""A path as people type or paste it."""

import os.path
from pathlib import Path


def typed_path(text: str) -> Path:
    """Windows' "Copy as path" puts it in quotes."""
    return Path(os.path.expanduser(text.strip().strip('"'))).absolute()  # noqa: PTH111 (Path's own raises where there is no such user)
