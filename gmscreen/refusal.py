"""The one exception that is meant for the GM's eyes."""

import os

_ON_WINDOWS = {
    21: "the drive isn't ready",
    32: "another program has it open",
    33: "another program has it open",
    123: "Windows doesn't allow that name",
}
"""Failures that the usual words would misname, by Windows' numbers for them."""


class Refused(Exception):
    """Something was not done, and nothing changed. The message is a plain sentence that names the cause."""


def cause_of(error: OSError) -> str:
    """Why a file failed, to end a sentence with. Windows' own words are a whole sentence, in its own language."""
    if number := getattr(error, "winerror", 0):
        return _ON_WINDOWS.get(number) or os.strerror(error.errno or 0).lower()
    return (error.strerror or str(error)).lower()
