"""Encounters, pins and the GM's own changes refer to built-in entries by id, so none may ever go."""

from pathlib import Path

from gmscreen.store import built_in


def test_every_released_entry_keeps_its_id():
    released = set(Path(__file__).with_name("released_ids.txt").read_text(encoding="utf-8").splitlines())
    assert len(released) == 504
    assert released - {entry.id for entry in built_in.entries()} == set()
