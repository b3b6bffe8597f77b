"""A room of phones with no window and no server between."""

import json
import re

from gmscreen.phones.messages import Tap
from gmscreen.phones.room import Room, Screen
from gmscreen.phones.seats import Seats


def leaves(choices):
    for choice in choices:
        yield from leaves(choice["menu"]) if "menu" in choice else [choice]


class Reader:
    """What a page makes of the parts that it has been sent."""

    state: dict

    @property
    def ask(self):
        return self.state["ask"]

    @property
    def headline(self):
        return (self.state.get("ask") or {}).get("headline", "")

    @property
    def top(self):
        groups = (choice for group in self.ask.get("groups", ()) for choice in group["choices"])
        return [*self.ask.get("pad", ()), *groups, *self.ask.get("foot", ())]

    @property
    def choices(self):
        return [each for each in leaves(self.top) if "id" in each]

    @property
    def labels(self):
        return [each["label"] for each in self.top]

    @property
    def targets(self):
        return [each["name"] for each in self.ask.get("targets", ())]

    def message(self, path, *whom, number=None):
        """`path` is a label, or several with “ > ” between them."""
        choices = self.top
        for label in path.split(" > "):
            found = [each for each in choices if each["label"] == label]
            assert found, f"no {label!r} among {[each['label'] for each in choices]}"
            choices = found[0].get("menu")
        return Tap(self.ask["offer"], found[0]["id"], tuple(map(self.targets.index, whom)), number)


class Page(Reader):
    def __init__(self, parlour, number, key):
        self.parlour, self.number, self.key = parlour, number, key
        self.state, self.sent, self.pictures = {}, [], frozenset()

    def send(self, tap):
        self.parlour.room.hear(self.number, tap)
        self.parlour.room.publish()

    def tap(self, path, *whom, number=None):
        self.send(self.message(path, *whom, number=number))

    @property
    def all_sent(self):
        """Without the codes of its offers, which are random."""
        return re.sub(r'"offer":"[0-9a-f]+"', "", "\n".join(self.sent))


class Parlour:
    screen, is_busy = Screen(), False

    def __init__(self, gate):
        self.gate, self.pages, self.played = gate, {}, []
        self.room = Room(gate, Seats(), self, self._deliver)

    def _deliver(self, updates):
        for update in updates:
            page = self.pages[update.page]
            page.state |= {name: json.loads(part) for name, part in update.parts.items()}
            page.sent.append(b" ".join(update.parts.values()).decode())
            page.pictures = update.pictures

    def with_ticks(self, action):
        return action

    def play(self, c, line):
        self.played.append((c.tag, line))
        self.gate.answer(line[1:]) if line.startswith("=") else self.gate.run(line)

    def __getitem__(self, tag):
        return next(c for c in self.gate.scene.everyone if c.tag == tag)

    def join(self, tag="", key=""):
        number = len(self.pages) + 1
        self.pages[number] = page = Page(self, number, key or f"key {number}")
        self.room.arrive(number, page.key)
        if tag:
            self.room.seat(self.room.phones[page.key], self[tag])
        self.room.publish()
        return page

    def gm(self, *lines):
        for line in lines:
            self.gate.answer(line[1:]) if line.startswith("=") else self.gate.run(line)
            self.room.publish()

    def given(self, *lines):
        """The program rolls whatever they ask for."""
        for line in lines:
            self.gm(line)
            while self.gate.prompt:
                self.gm("=")
