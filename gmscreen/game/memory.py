"""The rules' own state: typed values that a combatant, a status or the campaign holds for a declared time."""

from copy import copy
from typing import Any, Generic, Literal, Protocol, TypeVar

import msgspec
from msgspec import Raw
from msgspec.structs import replace

Memory = dict[str, Raw]
"""JSON by slot. It is decoded only through a slot, so a campaign loads without importing any game."""
Lifetime = Literal["round", "fight", "day", "always"]


class Holder(Protocol):
    @property
    def memory(self) -> Memory: ...


T = TypeVar("T")
H = TypeVar("H", bound=Holder)
_ENCODER = msgspec.json.Encoder(order="deterministic")


class Slot(Generic[T]):
    """One thing that a rule remembers. Its name is stored, so it must never change."""

    def __init__(self, name: str, kind: Any, default: T, lasts: Lifetime) -> None:
        self.key = f"{lasts}:{name}"
        self.default = default
        self._decoder: msgspec.json.Decoder[T] = msgspec.json.Decoder(kind)

    def of(self, holder: Holder) -> T:
        raw = holder.memory.get(self.key)
        return self.default if raw is None else self._decoder.decode(raw)

    def holding(self, value: T) -> Memory:
        """A memory of this value alone. The default takes no room."""
        return {} if value == self.default else {self.key: Raw(_ENCODER.encode(value))}

    def into(self, holder: H, value: T) -> H:
        """A copy of the holder, with this value."""
        memory = {key: raw for key, raw in holder.memory.items() if key != self.key} | self.holding(value)
        return holder if memory == holder.memory else replace(holder, memory=memory)  # type: ignore[type-var]

    def at(self, member: int | str) -> "Slot[T]":
        """One of a family of such slots, as for each place or each item."""
        slot = copy(self)
        slot.key = f"{self.key}/{member}"
        return slot

    def members(self, holder: Holder) -> dict[str, T]:
        """Each of the family that holds anything, in the order of their names."""
        prefix = f"{self.key}/"
        keys = sorted(key for key in holder.memory if key.startswith(prefix))
        return {key.removeprefix(prefix): self._decoder.decode(holder.memory[key]) for key in keys}


def flag(name: str, lasts: Lifetime) -> Slot[bool]:
    return Slot(name, bool, False, lasts)


def tally(name: str, lasts: Lifetime) -> Slot[int]:
    return Slot(name, int, 0, lasts)


def lasting(memory: Memory, *lifetimes: Lifetime) -> Memory:
    """What is remembered for just so long."""
    return {key: raw for key, raw in memory.items() if key.partition(":")[0] in lifetimes}


def outlasting(memory: Memory, lifetime: Lifetime) -> Memory:
    """What is left once such a time has ended."""
    return {key: raw for key, raw in memory.items() if not key.startswith(f"{lifetime}:")}
