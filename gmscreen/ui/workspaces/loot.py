"""Sharing out loot. What waits is part of the campaign, so closing this halfway loses nothing."""

from gmscreen.game.names import fold
from gmscreen.game.state import Combatant
from gmscreen.game.text import dim
from gmscreen.game.views import Action, Buttons, Text
from gmscreen.presenters import choices, loot
from gmscreen.ui.panel_host import PanelHost
from gmscreen.ui.workspaces.chooser_workspace import ChoosingWorkspace, People, ThingNamer


class Loot(ChoosingWorkspace):
    def __init__(self, host: PanelHost) -> None:
        super().__init__(host, "Who shares the money", foot_rows=2)
        scene = host.gate.scene
        self._hoard = hoard = choices.hoard(scene)
        self.people = People(host.look, "Who shares the money", self.refresh, several=True)
        self.people.ids = [c.id for c in hoard.sharers(scene)]
        self.controls.column.addWidget(self.people)
        self.namer = ThingNamer(host, hoard, "Add it", lambda: "loot add")
        self.namer.added = lambda name: self.chooser.list.choose(lambda each: fold(each.name) == fold(name))
        self.chooser.add_row_above(self.namer)
        if choices.goods(scene, None).candidates:
            self.add_way(Action("Add from the catalogue…", ":choose loot"))
        self.chooser.filter.hide()
        self.chooser.filter_row.setContentsMargins(0, 0, 0, 0)
        self.setFocusProxy(self.namer.name)

    def refresh(self) -> None:
        scene, hoard = self.host.gate.scene, self._hoard

        def purse(c: Combatant) -> str:
            money = hoard.currencies(scene)[0]
            return f"{hoard.has(scene, c, money):,} {money}"

        self.people.show_people(scene.characters, purse, most_rows=8)
        self.chooser.show_choice(loot.waiting(scene, hoard, [scene[each] for each in self.people.ids]))
        if scene.characters:
            kept = Text((dim("Whatever isn't given out waits here for next time."),), small=True)
            self.notes.show_blocks(self.done_here("So far") or [kept])
        else:
            first = Buttons((Action("Make a character", ":new-character"),))
            self.notes.show_blocks([Text((dim("There is nobody to give it to yet."),)), first])
