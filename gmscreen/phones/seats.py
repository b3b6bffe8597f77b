"""What outlasts a restart: a campaign's code, its address, and which phone has which seat."""

import secrets
from pathlib import Path

import msgspec
from msgspec import Struct

from gmscreen.refusal import Refused, cause_of

_LETTERS = "abcdefghjkmnpqrstuvwxyz23456789"
"""None that is easily taken for another, since a television's browser has no camera."""


def _new_code() -> str:
    return "".join(secrets.choice(_LETTERS) for _ in range(12))


class Seats(Struct):
    code: str = msgspec.field(default_factory=_new_code)
    address: str = ""
    port: int = 0
    taken: dict[str, int] = {}
    """Each character's id, by the hash of the key of the phone that plays them."""


def read(path: Path) -> Seats:
    """One that is missing or damaged gives a new code."""
    try:
        seats = msgspec.json.decode(path.read_bytes(), type=Seats)
    except (OSError, msgspec.DecodeError):
        return Seats()
    return seats if len(seats.code) == 12 and set(seats.code) <= set(_LETTERS) and 0 <= seats.port < 2**16 else Seats()


def write(path: Path, seats: Seats) -> None:
    try:
        path.parent.mkdir(mode=0o700, exist_ok=True)
        (draft := path.with_suffix(".new")).write_bytes(msgspec.json.encode(seats))
        draft.replace(path)
    except OSError as error:
        raise Refused(f"The seats won't outlast a restart, as {path} can't be written: {cause_of(error)}.") from None


def void(path: Path) -> None:
    try:
        path.unlink(missing_ok=True)
    except OSError as error:
        raise Refused(f"The old code would work again, as {path} can't be deleted: {cause_of(error)}.") from None
