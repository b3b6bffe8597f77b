"""Regular expressions that are compiled when they are first used. Compiled at import, they would slow each start."""

import re
from functools import cached_property
from typing import cast


class _Deferred:
    def __init__(self, text: str, flags: int) -> None:
        self.pattern, self._flags = text, flags

    @cached_property
    def _compiled(self) -> re.Pattern[str]:
        return re.compile(self.pattern, self._flags)

    def __getattr__(self, name: str) -> object:
        """Each method is kept, so that only its first call comes through here."""
        vars(self)[name] = found = getattr(self._compiled, name)
        return found


def deferred(text: str, flags: int = 0) -> re.Pattern[str]:
    """Call its own methods: the functions of `re` don't take it."""
    return cast(re.Pattern[str], _Deferred(text, flags))
