"""Choosing a creature, a status, a table, a spell, or a thing to use or to be given."""

from collections.abc import Sequence

from msgspec.structs import replace
from PySide6.QtCore import QSignalBlocker
from PySide6.QtGui import QHideEvent

from gmscreen.commands.encounters import described
from gmscreen.commands.forecast import needed_by
from gmscreen.game import extras
from gmscreen.game.choices import Candidate, Choice, Numbered
from gmscreen.game.entries import Entry
from gmscreen.game.names import fold, listed, quoted
from gmscreen.game.state import Combatant, Encounter, Group
from gmscreen.game.text import Span, dim, spans
from gmscreen.game.views import Action, Block, Heading, Text
from gmscreen.presenters import actions, cards, choices
from gmscreen.presenters.binder import people_to_add
from gmscreen.ui.controls import stat_block_paste, widgets
from gmscreen.ui.panel_host import PanelHost
from gmscreen.ui.working import Working
from gmscreen.ui.workspaces.chooser_workspace import ChoosingWorkspace, People, Switch, ThingNamer
from gmscreen.ui.workspaces.game_switch import OTHERS, OURS, GameSwitch

_COUNTS = ("1", "2", "3", "4", "5", "6", "8", "10", "1d4", "1d6", "2d4", "2d6")
_FEW, _PEOPLE_AHEAD = 10, 5
_NEW = Action("Write a new creature…", ":new-entry creature")
_EXTRA = "A quick extra…"
_MANNERS = {"Allies": "ally", "Hidden": "hidden"}
_QUICK, _WRITTEN, _IMPORTED = "A quick extra", "A new creature", "Monsters from a file"
_PASTED = "A stat block that you have copied"
_IMPORT = Action("Import monsters…", ":import")


class Creatures(ChoosingWorkspace):
    def __init__(self, host: PanelHost, encounter: Encounter | None, people_first: bool = False) -> None:
        super().__init__(host, "Add creatures", foot_rows=2)
        self._people_first = people_first
        look, restate = host.look, self.chooser.show_chosen
        self._encounter = encounter.id if encounter else None
        self._listed: object = None
        self._people: dict[str, None] = {}
        """The subjects of those who have been listed. They stay once they are added, so that no row moves."""
        self._needs: dict[str, list[str]] = {}
        self.target = widgets.combo("Where they are added")
        self.target.setFont(look.font("strong").font)
        self.target.setMinimumHeight(round(2.4 * look.em))
        self.target.currentIndexChanged.connect(self._aim)
        self.source = GameSwitch(self.chooser, self.refresh)
        self.count = Switch(look, "How many", _COUNTS, restate, across=4)
        self.part = Switch(look, "Their side", ("Foes", "Allies"), restate, across=2)
        self.sight = Switch(look, "Whether the players see them", ("In sight", "Hidden"), restate, across=2)
        for row in (self.target, widgets.label("How many"), self.count, self.part, self.sight):
            self.controls.add_row(row)
        self.add_button(_EXTRA, lambda: host.act(self._extra()))
        self.add_button("Make someone up…", lambda: host.run(":improvise"))
        self.add_way(_NEW)
        self.add_way(people_to_add.PASTE)
        stat_block_paste.Catcher(self.chooser.filter, host.run)

    @property
    def encounter(self) -> Encounter | None:
        return self.host.gate.campaign.encounters.get(self._encounter or 0)

    def refresh(self) -> None:
        gate, encounter = self.host.gate, self.encounter
        if self._encounter and not encounter:
            self.host.close_workspace()
            return
        self._list_targets()
        others = self.source.value == OTHERS
        facts = gate.campaign.facts, extras.earlier(gate.scene)
        wanted = (gate.catalogue.edition, facts, self.host.look.edition, others, bool(encounter))
        if (wanted, gate.scene.binder.edition) != self._listed:
            self._needs.clear()
            self._listed, choice = (wanted, gate.scene.binder.edition), choices.creatures(gate, others)
            self.source.setVisible(not choice.search)
            choice = choice if others and not choice.search else self._with_people(self._with_own(choice))
            self.chooser.show_choice(replace(choice, detail=self._with_adding))
        self.chooser.show_chosen()
        notes: Sequence[Block] = self.done_here("Added")
        if encounter:
            notes = [block for group in encounter.groups for block in self._in_it(group)]
            notes = [Heading("In it so far"), *notes] if notes else []
        self.notes.show_blocks(notes or [Text((dim("Nobody has been added yet. This stays open for several."),))])

    def _in_it(self, group: Group) -> list[Block]:
        scene = self.host.gate.scene
        entry = scene.campaign.cards[group.card]
        give = Span("Give it numbers…", "link", f":give-numbers {entry.id}")
        lacking = Text(spans(Span("Can't fight yet. ", "warn"), give), small=True)
        return [Text(spans(described(scene, group))), *([lacking] if self._needed(entry) else [])]

    def _needed(self, entry: Entry) -> list[str]:
        """The labels of the numbers that it lacks."""
        if entry.digest not in self._needs:
            self._needs[entry.digest] = [field.label for field in needed_by(self.host.gate.scene, entry)]
        return self._needs[entry.digest]

    def turn_to(self, entry: Entry) -> None:
        """Go to a creature that has just been written, whichever list it is in."""
        self.source.turn_to(OURS if not entry.rules or self.host.gate.scene.rules.owns(entry) else OTHERS)
        self.chooser.groups.setCurrentIndex(0)
        self.refresh()
        self.chooser.filter.setText(entry.name if self.chooser.choice.search else "")
        self.chooser.list.choose(lambda each: bool(each.entry and each.entry.id == entry.id and not each.person))

    def _list_targets(self) -> None:
        prepared = self.host.gate.campaign.encounters.values()
        with QSignalBlocker(self.target):
            self.target.clear()
            for key, name in ((0, "the fight"), *((each.id, each.name) for each in prepared)):
                self.target.addItem(f"To {name}", key)
            self.target.setCurrentIndex(self.target.findData(self._encounter or 0))
        names = self.target.view()
        names.setMinimumWidth(names.sizeHintForColumn(0) + 2 * self.host.look.em)
        self.target.setToolTip(widgets.tip(self.target.currentText()))

    def _aim(self) -> None:
        self._encounter = self.target.currentData() or None
        self.refresh()

    def _extra(self) -> Action:
        """Its form starts from what has been clicked here."""
        action, count = actions.add_extra(self.host.gate.scene), self.count.value
        how_many, name, part, *boxes = action.inputs
        how_many = replace(how_many, default=count, kind="number" if count.isdecimal() else "dice")
        part = replace(part, default="ally", changed_only=False) if self.part.value == "Allies" else part
        action = replace(action, label="Name it and add it…", line=self._extra_line())
        if encounter := self.encounter:
            return replace(action, inputs=(how_many, name, *boxes), title=f"A quick extra for {encounter.name}")
        return replace(action, inputs=(how_many, name, part, *boxes))

    def _extra_line(self) -> str:
        """How it begins. An ally for the fight is marked by the words that follow."""
        hidden = " hidden" if self.sight.value == "Hidden" else ""
        if encounter := self.encounter:
            return f":prepare-extra {quoted(encounter.name)}{hidden}{' ally' if self.part.value == 'Allies' else ''}"
        return f"extra{hidden}"

    def _again(self, extra: Entry) -> str:
        """The line that adds an earlier extra."""
        ally = ["ally"] if self.part.value == "Allies" and not self._encounter else []
        boxes = (f"{key}={quoted(str(value))}" for key, value in extra.stats.items())
        return " ".join((self._extra_line(), *ally, self.count.value, quoted(extra.name), *boxes))

    def _with_own(self, choice: Choice) -> Choice:
        """A game that lists few creatures or none goes on to the ways to make one."""
        if choice.search or len(choice.candidates) >= _FEW:
            return choice
        ways = {
            _QUICK: "It needs only a name and a few numbers, and is listed here from then on.",
            _WRITTEN: "One that you write stays in the catalogue, for every encounter and campaign.",
        }
        if self.host.gate.scene.rules.kindred:
            about = (
                "This game's monsters are yours to bring. Choose a JSON, Markdown or spreadsheet file of stat blocks"
            )
            ways = {
                _IMPORTED: f"{about}, and they are listed here with their attacks ready to roll.",
                _PASTED: "Select one in a PDF or on a web page, copy it, and paste it here.",
                **ways,
            }
        borrow = Text((dim(f"“{OTHERS}”, above the list, has creatures to borrow."),))
        own = (Candidate((way,), blocks=(Text(spans(about)), borrow), group="Your own") for way, about in ways.items())
        return replace(choice, candidates=[*choice.candidates, *own])

    def _with_people(self, choice: Choice) -> Choice:
        """They head the list, even one that is too long to have groups. Of many, the rest follow the creatures."""
        scene = self.host.gate.scene
        self._people |= dict.fromkeys(page.subject for page in people_to_add.free(scene))
        offered = people_to_add.candidates(scene, [*filter(None, map(scene.binder.get, self._people))], choice.columns)
        own = people_to_add.own_stat_blocks(scene, self._people)

        def others(found: Sequence[Candidate]) -> Sequence[Candidate]:
            """Without the creatures that are only the numbers of one of those people."""
            return [each for each in found if not (each.entry and each.entry.id in own)] if own else found

        ahead = len(offered) if self._people_first else min(len(offered), _PEOPLE_AHEAD)
        if not (search := choice.search):
            rest = (replace(each, group=people_to_add.MORE) for each in offered[ahead:])
            return replace(choice, candidates=[*offered[:ahead], *others(choice.candidates), *rest])

        offered = [replace(each, group="") for each in offered]
        every = Numbered(
            range(-ahead, len(choice.candidates)), lambda at: offered[at + ahead] if at < 0 else choice.candidates[at]
        )

        def with_people(text: str) -> Sequence[Candidate]:
            named = [each for each in offered if fold(text) in fold(each.name)]
            return [*named, *others(search(text))] if named else search(text)

        return replace(choice, candidates=every, search=with_people)

    def adding(self, entry: Entry) -> str:
        """The line that adds a creature as the buttons here now stand."""
        hidden, ally = self.sight.value == "Hidden", self.part.value == "Allies"
        return cards.adding(self.host.gate.scene, entry, self.count.value, self.encounter, hidden, ally)

    def _with_adding(self, chosen: Candidate) -> Candidate:
        if page := self.host.gate.scene.binder.get(chosen.person):
            words = [_MANNERS[each] for each in (self.part.value, self.sight.value) if each in _MANNERS]
            ways = people_to_add.ways_to_add(self.host.gate.scene, page, self.encounter, words)
            return replace(chosen, actions=ways)
        if not chosen.entry:
            way = {_WRITTEN: _NEW, _IMPORTED: _IMPORT, _PASTED: people_to_add.PASTE}.get(chosen.name)
            return replace(chosen, actions=(way or self._extra(),))
        count, hidden, ally = self.count.value, self.sight.value == "Hidden", self.part.value == "Allies"
        scene, entry = self.host.gate.scene, chosen.entry
        line = self.adding(entry) if entry.id else self._again(entry)
        where = f"to {self.encounter.name if self.encounter else 'the fight'}"
        manner = ", ".join(word for word, so in ((where, True), ("ally", ally), ("hidden", hidden)) if so)
        add = Action(f"Add {count} × {chosen.name}", line, hint=manner)
        if not (needed := self._needed(entry)):
            return replace(chosen, actions=(add,))
        lacks = f"In {scene.rules.name} it has no {listed(needed, 'or')} yet."
        then = " A fight will stop to ask, and a forecast must wait."
        give = Action("Give it numbers…", f":give-numbers {entry.id}")
        return replace(chosen, warning=lacks + then, actions=(add, give) if entry.id else (add,))


class Statuses(ChoosingWorkspace):
    closes = True

    def __init__(self, host: PanelHost, who: Sequence[Combatant]) -> None:
        super().__init__(host, "Put a status on", foot_rows=3, back="Back")
        self.people = People(host.look, "Whom it is for", self.refresh, several=True)
        self.people.ids = [c.id for c in who]
        self.controls.column.addWidget(self.people)
        self.new = widgets.Button(host.look, "Make one up…", self._make_up)
        self.chooser.filter_row.addWidget(self.new)

    @property
    def who(self) -> list[Combatant]:
        return [self.host.gate.scene[each] for each in self.people.ids]

    def refresh(self) -> None:
        scene = self.host.gate.scene
        people = [c for c in scene.order if c.here or c.id in self.people.ids]
        rows = max(3, int(self.window().height() / self.host.look.em / People.row_height) - 9)
        self.people.show_people(people, lambda c: ", ".join(effect.name for effect in c.effects), rows)
        self.new.setEnabled(bool(self.who))
        self.chooser.show_choice(choices.statuses(scene, self.who))

    def _make_up(self) -> None:
        action = actions.new_status(self.who)
        self.host.close_workspace()
        self.host.act(action)


class Tables(ChoosingWorkspace):
    def __init__(self, host: PanelHost) -> None:
        super().__init__(host, "Roll on a table")
        self.add_way(Action("Write a new table…", ":new-entry table"))

    def refresh(self) -> None:
        self.chooser.show_choice(choices.tables(self.host.gate))
        self.notes.show_blocks(
            self.done_here("Rolled") or [Text((dim("What is rolled is kept here, and in the log."),))]
        )


class _ForSomeone(ChoosingWorkspace):
    def __init__(self, host: PanelHost, c: Combatant, title: str, foot_rows: int, back: str = "Back") -> None:
        super().__init__(host, title, foot_rows, back)
        self._id = c.id

    def refresh(self) -> None:
        if c := self.host.gate.scene.find(self._id):
            self.show_for(c)
        else:
            self.host.close_workspace()

    def show_for(self, c: Combatant) -> None:
        raise NotImplementedError


class Spells(_ForSomeone):
    closes = True

    def __init__(self, host: PanelHost, c: Combatant) -> None:
        super().__init__(host, c, f"{c.name} casts", foot_rows=4)
        self._odds: Working[object] = Working(self, lambda _: self.chooser.show_chosen(), host.warn)

    def hideEvent(self, event: QHideEvent) -> None:
        self._odds.cancel()

    def show_for(self, c: Combatant) -> None:
        scene = self.host.gate.scene
        choice: Choice = choices.of_game(scene, "spells")(scene, c)
        known: dict[object, Candidate] = {}

        def with_odds(chosen: Candidate) -> Candidate:
            """The targets come at once, and their chances between the window's events."""
            if not choice.detail or chosen.key in known:
                return known.get(chosen.key, chosen)
            aimed = choice.detail(chosen)
            self._odds.call(lambda: known.setdefault(chosen.key, choices.with_odds(scene, aimed)))
            return aimed

        self.chooser.show_choice(replace(choice, detail=with_odds))
        self.notes.show_blocks(choices.of_game(scene, "resources")(scene, c))


class Items(_ForSomeone):
    closes = True

    def __init__(self, host: PanelHost, c: Combatant) -> None:
        super().__init__(host, c, f"{c.name} uses", foot_rows=3)

    def show_for(self, c: Combatant) -> None:
        scene = self.host.gate.scene
        self.chooser.show_choice(choices.items(scene, c))
        friends = [each for each in scene.order if each.side == c.side and each.here]
        self.notes.show_blocks([Heading("How they are"), *(choices.condition(scene, each) for each in friends[:20])])


class Goods(ChoosingWorkspace):
    """Things for someone to be given, or with nobody, to be added to the loot."""

    def __init__(self, host: PanelHost, c: Combatant | None) -> None:
        super().__init__(host, f"{c.name} is given" if c else "Add to the loot")
        self._id, scene = c.id if c else None, host.gate.scene
        line = choices.giving(scene, c)
        self.namer = ThingNamer(host, choices.hoard(scene), "Give it" if c else "Add it", lambda: line)
        self.chooser.add_row_above(self.namer)

    def refresh(self) -> None:
        scene = self.host.gate.scene
        if self._id and not scene.find(self._id):
            self.host.close_workspace()
            return
        self.chooser.show_choice(choices.goods(scene, scene.find(self._id)))
        self.notes.show_blocks(self.done_here("So far") or [Text((dim("Nothing yet. This stays open for several."),))])
