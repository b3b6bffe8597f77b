"""The one rule set that plays any rule file."""

from collections.abc import Sequence
from functools import cached_property, lru_cache
from pathlib import Path
from typing import TYPE_CHECKING

from gmscreen.commands import every_verb
from gmscreen.dice.notation import dice
from gmscreen.dice.why import DAMAGE, HEALING
from gmscreen.game import names, offers, resting
from gmscreen.game.actions import ongoing
from gmscreen.game.attacks import Bout
from gmscreen.game.details import LARGEST, Details
from gmscreen.game.moments import Notice, Turn
from gmscreen.game.play import Play
from gmscreen.game.rule_set import Difficulty, Field, Harm, Tally, Verb
from gmscreen.game.scene import Scene
from gmscreen.game.state import Combatant, Effect
from gmscreen.game.text import strong
from gmscreen.game.views import Action, Block, Buttons, Tile
from gmscreen.refusal import Refused
from gmscreen.rules import RULE_FILE
from gmscreen.rules.custom import (
    cards,
    check_buttons,
    checking,
    checks,
    clock_buttons,
    difficulty,
    experience,
    fight_buttons,
    files,
    meter_rows,
    meters,
    presenters,
    roll_terms,
    rolled_scores,
    sheet,
    stricken,
    triggers,
)
from gmscreen.rules.custom.action_rules import FileActions
from gmscreen.rules.custom.fitting import Fitting
from gmscreen.rules.custom.harm_rules import HarmRules
from gmscreen.rules.custom.layout import Game, Rest
from gmscreen.rules.custom.reading import Mistake, read
from gmscreen.rules.custom.rest import FileResting
from gmscreen.rules.custom.sure_hits import HighestCounts
from gmscreen.rules.dark_age_tests.every_verb import VERBS as TEST_VERBS
from gmscreen.rules.declared import GENERIC

if TYPE_CHECKING:
    from gmscreen.game.tactics import Tactics


class FileRules(HarmRules):
    def __init__(self, game_id: str, text: str, game: Game) -> None:
        super().__init__(game)
        self.id, self.name, self.text = game_id, game.name.strip(), text
        self.character_fields, self.creature_fields = sheet.fields_of(game, True), sheet.fields_of(game, False)
        self._needed = {character: sheet.needed_to_fight(game, character) for character in (True, False)}
        self._fitting = Fitting(game)
        self.has_fights = game.fights
        self.entries = tuple(cards.entries_of(game_id, game))
        keeps_highest = game.attack and game.attack.several == "highest"
        self.action_rules = self._actions = HighestCounts(game) if keeps_highest else FileActions(game)
        self.unknown_abilities = game.unknown_abilities
        self.kindred = (GENERIC,) if game.imports else ()
        fighting = self._actions.verbs()
        # A campaign may carry a copy of the generic game that says nothing of rest.
        self.resting = FileResting(game.rest or (Rest(healing="all") if game_id == GENERIC else Rest()), game.rests)
        rolling = [checks.verb(key, rule) for key, rule in game.checks.items()]
        self.verbs = (
            *fighting,
            *rolling,
            clock_buttons.VERB,
            *self.resting.verbs(resting.WORD not in _words_of(game)),
            REREAD,
        )
        if game.when:
            self.verbs = (*self.verbs, triggers.VERB)
        if any(box.roll for box in game.fields.values()):
            self.verbs = (*self.verbs, rolled_scores.VERB)
        tracks = [
            field.label for field in self.character_fields if field.meter and not game.meters[field.key].quiet
        ] or [game.health.label]
        self.tracker = "Meters" if len(tracks) > 1 else tracks[0]

    def fields(self, c: Combatant) -> Sequence[Field]:
        return self._fitting.fields(super().fields(c), c)

    def counts_health(self, c: Combatant) -> bool:
        return any(field.key == "health" for field in self.fields(c))

    def as_rolled(self, printed: str) -> str:
        return sheet.weapon_dice(self.game, printed)

    def joined(self, play: Play, c: Combatant) -> None:
        sheet.settle(play, c)
        sheet.give_health(play, c, self.game.health.start)

    def sheet_changed(self, play: Play, before: Combatant) -> None:
        meters.sheet_changed(play, before)
        sheet.give_health(play, before, self.game.health.start)
        triggers.notice_change(self.game, play, before)

    def moves_meter(self, play: Play, c: Combatant, key: str, text: str) -> bool:
        return meters.typed(play, c, key, text)

    def weapon(self, scene: Scene, c: Combatant) -> str:
        """In some games that box holds dice, which are no name."""
        box = self.game.fields.get("weapon")
        return c.word("weapon") if box and box.kind in ("text", "choice") else ""

    def statuses_roll(self, play: Play, c: Combatant, effects: Sequence[Effect]) -> bool:
        rolled = False
        for key in (cards.HARMS, cards.HEALS):
            for effect in effects:
                text = play.campaign.cards[effect.card].stats.get(key)
                if isinstance(text, str) and not play.down(c) and (key == cards.HARMS or play[c].damage):
                    self._suffer(play, c, effect, text, harms=key == cards.HARMS)
                    rolled = True
        return rolled

    def _suffer(self, play: Play, c: Combatant, effect: Effect, text: str, harms: bool) -> None:
        if not (rolled := ongoing.roll(play, c, effect, text, DAMAGE if harms else HEALING)):
            return
        status, amount = effect.name, max(0, min(rolled.value, LARGEST))
        play.say(f"{status} ", roll_terms.told(dice(text), rolled), ".")
        if harms:
            self.harm(play, play[c], Harm(amount, cause=status))
        else:
            self.heal(play, play[c], amount, status)

    @cached_property
    def tactics(self) -> "Tactics | None":
        from gmscreen.game.tactics import Tactics

        return Tactics() if self.game.attack else None

    def fight_on(self, play: Play, c: Combatant, target: Combatant) -> None:
        self._actions.attack_plainly(play, [Bout(c, target)])

    def spares(self, scene: Scene, c: Combatant, target: Combatant) -> str:
        for effect in c.effects:
            status = cards.status_of(self.game, scene, effect) if effect.source == target.id else None
            if status and status.spares_source:
                return f"{c.name} is {effect.name} by {target.name}."
        return ""

    def difficulty(self, scene: Scene, party: Sequence[Combatant], foes: Sequence[Combatant]) -> Difficulty | None:
        return difficulty.of(self.game.difficulty, scene, party, foes) if self.game.difficulty else None

    def turn(self, scene: Scene, c: Combatant) -> Turn:
        return stricken.turn(self.game, scene, c) if scene.down(c) else presenters.turn(self.game, scene, c)

    def notices(self, scene: Scene) -> list[Notice]:
        def lacking(c: Combatant) -> list[str]:
            keys = offers.empty(c, *self._needed[c.character])
            if keys and self._actions.in_place_of_attack(scene, c):
                return [key for key in keys if key not in self._actions.attack_boxes]
            return keys

        pressing = *triggers.notices(self.game, scene), *stricken.notices(self.game, scene)
        return [*pressing, *offers.without_numbers(scene, lacking), *offers.half_built(scene, lacking)]

    def victory(self, scene: Scene) -> Notice:
        return experience.victory(self.game.difficulty, scene)

    def fight_ends(self, play: Play) -> None:
        experience.give(self.game.difficulty, play)

    def between_fights(self, scene: Scene) -> list[Action]:
        return [
            *check_buttons.party_checks(scene),
            *fight_buttons.party_saves(self.game, scene),
            *self._rests(scene),
        ]

    def subtitle(self, scene: Scene, c: Combatant) -> str:
        return presenters.subtitle(scene, c)

    def tiles(self, scene: Scene, c: Combatant) -> list[Tile]:
        return presenters.tiles(self.game, scene, c)

    def details(self, scene: Scene, c: Combatant) -> list[Block]:
        return [*stricken.on_stat_block(self.game, scene, c), *presenters.details(scene, c)]

    def actions(self, scene: Scene, who: Sequence[Combatant]) -> list[Action]:
        aid = stricken.actions(self.game, scene, who[0]) if len(who) == 1 else ()
        return [*aid, *presenters.actions(self.game, scene, who)]

    def meters(self, scene: Scene, c: Combatant) -> list[Block]:
        return meter_rows.in_tracker(scene, c)

    def sheet(self, scene: Scene, c: Combatant) -> list[Block]:
        return presenters.summary(self.game, scene, c)

    def tallies(self, scene: Scene, c: Combatant) -> list[Tally]:
        return meter_rows.tallies(scene, c)

    def party(self, scene: Scene) -> list[Block]:
        return [Buttons(self._rests(scene))] if scene.characters and self._rests(scene) else []

    def _rests(self, scene: Scene) -> tuple[Action, ...]:
        """With no health to regain, a rest that the file says nothing of isn't worth a button."""
        matters = self.game.health.counted or self.game.rest or self.game.rests
        return (self.resting.action(scene),) if matters else ()

    def menu(self, scene: Scene) -> list[Action]:
        rest = [self.resting.action(scene)] if scene.characters else []
        return [*rest, Action("Take in the changed rule file", REREAD.name)]


def _words_of(game: Game) -> set[str]:
    """All that a line can say to reach something in the file."""
    statuses = (names.fold(word) for name, status in game.statuses.items() for word in (name, *status.aliases))
    return {*game.fields, *game.meters, *game.checks, *statuses}


@lru_cache(maxsize=16)
def carried(game_id: str, text: str) -> FileRules:
    """The rules that a campaign holds. They were checked on the way in, and a later command can't lock them out."""
    try:
        return FileRules(game_id, text, read(text))
    except Mistake as mistake:
        raise Refused(f"The rules that this campaign carries can't be read: {mistake}") from None


@lru_cache(maxsize=16)
def _check(text: str) -> None:
    verbs = (*every_verb.VERBS, *TEST_VERBS, REREAD)
    # A command that can be spelt out leaves its plain word to the file.
    checking.check(read(text), [name for verb in verbs for name in (verb.spelt_out or verb.name, *verb.aliases)])


def from_file(game_id: str, path: Path) -> FileRules:
    try:
        _check(text := files.text_of(path))
    except Mistake as mistake:
        raise Refused(f"In {path}, {mistake}") from None
    return carried(game_id, text)


def _changed_text(play: Play) -> str:
    game_id = play.rules.id
    if not (path := files.found().get(game_id)):
        raise Refused(f"There is no {game_id}.toml in {files.folder()}. The campaign plays on with its own copy.")
    if (text := from_file(game_id, path).text) == play.campaign.rules_text:
        raise Refused(f"{path} is just as the campaign has it.")
    return text


def reread(play: Play, who: list[Combatant], details: Details) -> None:
    rules = carried(play.rules.id, play.resolve(RULE_FILE, lambda: _changed_text(play)))
    play.rules = rules
    fresh = {entry.id: entry for entry in rules.entries}
    copies = {key: card if card.mine else fresh.get(card.id, card) for key, card in play.campaign.cards.items()}
    play.amend(rules_text=rules.text, cards=copies)
    for c in play.everyone:
        sheet.settle(play, c)
    play.say("The campaign now plays by ", strong(f"{rules.id}.toml"), " as it stands.")


REREAD = Verb("reread", reread, "reread", "Takes in the game's rule file as it now is")
