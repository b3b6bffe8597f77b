"""One attack, from a sheet or an action: a roll against the target's number or roll, then the damage."""

from collections.abc import Collection, Sequence

from gmscreen.dice.notation import Dice, Throw, dice
from gmscreen.dice.tape import Rolled
from gmscreen.dice.why import ATTACK, DAMAGE, DEFENCE, Why, tagged
from gmscreen.game import halving, sheets
from gmscreen.game.actions.model import DamagePart
from gmscreen.game.actions.rules import Use
from gmscreen.game.attacks import Struck
from gmscreen.game.details import LARGEST
from gmscreen.game.play import Play
from gmscreen.game.rule_set import Harm, HarmPart
from gmscreen.game.state import Combatant
from gmscreen.game.text import Part, joined, strong
from gmscreen.game.views import Action
from gmscreen.rules.custom import (
    attack_terms,
    face_luck,
    formulas,
    harm,
    natural,
    protections,
    roll_changes,
    roll_terms,
    sheet,
)
from gmscreen.rules.custom.attack_terms import NO_TERMS, PLAIN, WEAPON, AttackTerms
from gmscreen.rules.custom.layout import Formula, Game
from gmscreen.rules.custom.roll_terms import MODIFIER

MARGIN = "margin"
_UNSAID = "-"


def tags_of(game: Game, use: Use) -> set[str]:
    """The line's word on what kind of attack it is overrules the action's."""
    said = (use.options or NO_TERMS).tags
    tags: set[str] = {*use.action.tags, *said}
    if not (rule := game.attack):
        return tags
    if use.action is PLAIN and rule.traits:
        tags.update(use.user.word(rule.traits).lower().replace(",", " ").split())
    return tags if said.isdisjoint(rule.kinds) else tags.difference(rule.kinds) | said


def blow_of(game: Game, play: Play, use: Use, parts: Sequence[HarmPart], critical: bool = False) -> Harm:
    kinds = frozenset((*(part.type for part in parts), *tags_of(game, use))).intersection(play.rules.harm_kinds)
    kinds |= {harm.STRUCK} if use.action.is_attack else set()
    return Harm(sum(part.amount for part in parts), kinds, use.user.id, parts=tuple(parts), critical=critical)


def land(game: Game, play: Play, use: Use, target: Combatant, parts: Sequence[HarmPart], critical: bool = False) -> int:
    parts = halving.landing(play, target, use.action.name, parts)
    blow = blow_of(game, play, use, parts, critical)
    taken = harm.taken(game, play, play[target], blow) if parts else 0
    play.decide(taken)
    if parts:
        play.rules.harm(play, play[target], blow)
    return taken


def _reads_target(named: Collection[str]) -> bool:
    return any(name.startswith(formulas.TARGET) for name in named)


class Strike:
    def __init__(self, game: Game, play: Play, use: Use, target: Combatant) -> None:
        assert game.attack
        self.game, self.rule, self.play, self.use = game, game.attack, play, use
        self.c, self.target, self.action = play[use.user], target, use.action
        self.terms: AttackTerms = use.options or NO_TERMS
        self.is_rolled = self.rule.roll != "" and self.action.attack is not None
        self.given: dict[str, Formula] = {MARGIN: 0}
        self.on_total = self.terms.modifier
        if not sheet.has_name(game, MODIFIER) and roll_terms.names_modifier(self.rule.roll, self.rule.against):
            self.given[MODIFIER], self.on_total = self.on_total, 0
        self.head: Part = [self.c, " attacks ", target, "" if self.action is PLAIN else f" with {self.action.name}"]
        causes = (
            roll_changes.on_attack(game, play, self.c, target, self.terms.ticked)
            if self.action.attack is not None
            else []
        )
        ways = attack_terms.ways_of(game) if causes else ()
        self.changed = roll_changes.combined(causes, self._words(causes), ways, self.terms.way, self.c)

    def _words(self, causes: Collection[roll_changes.Cause]) -> set[str]:
        """Its tags. Whether it is melee or ranged, say, is asked only where that is open and something hangs on it."""
        if not causes:
            return set()
        tags, kinds = tags_of(self.game, self.use), self.rule.kinds
        hanging = next((each for each in causes if not set(each.change.words).isdisjoint(kinds)), None)
        worded = next((words for tag, words in self.rule.kind_by_tag.items() if tag in tags), None)
        is_said = not self.terms.tags.isdisjoint(kinds)
        if not hanging or (len(tags.intersection(kinds)) == 1 and (is_said or not worded)):
            return tags
        how = f"It matters because of {hanging.bearer.name}'s {hanging.name}."
        why = Why("attack-kind", f"How does {self.c.name} attack {self.target.name}?", how=how)
        return tags.difference(kinds) | {
            self.play.choose(why, worded or {kind: sheets.label_of(kind) for kind in kinds})
        }

    def value_of(self, name: str) -> Formula:
        if name in self.given:
            return self.given[name]
        bearer = self.target if name.startswith(formulas.TARGET) else self.c
        return sheet.value(self.play, bearer, name.removeprefix(formulas.TARGET))

    def settle(self) -> Struck:
        play, luck = self.play, ""
        if self.changed.fails:
            play.say(self.head, f", and fails outright: {self.changed.fails}.")
            return self._miss()
        if self.is_rolled:
            hit, luck = self._roll_to_hit()
            if not hit:
                return self._miss()
        else:
            self.announce()
        if self.action is PLAIN and not (self.terms.weapon or self.terms.type):
            self._learn_weapon()
        critical = luck == "critical" or bool(self.changed.critical)
        damage = land(self.game, play, self.use, self.target, self.roll_damage(critical), critical)
        return Struck(True, damage, {} if self.rule.critical == "" else {"critical": critical})

    def announce(self) -> None:
        """For one that needs no roll to hit."""
        self.play.intend(self.head, f" for {self._damage_words()}")
        self.play.say(self.head, ".")
        roll_changes.tell(self.play, self.changed)

    def _learn_weapon(self) -> None:
        """Ask for the boxes that say what a weapon is, the first time that a target's resistances hang on them."""
        game, play, rule = self.game, self.play, self.rule
        empty = [key for key in (rule.type, rule.traits) if key and key not in self.c.sheet]
        lists = (protections.listed(game, play, self.target, key) for key in protections.WORDS if empty)
        guards = [item.text.split() for items in lists for item in items]
        for key in empty if guards else ():
            if key == rule.traits and (
                self.terms.tags or not any(each[0] in game.health.qualifiers for each in guards)
            ):
                continue
            field = sheets.field_for(play, self.c, key)
            how = f"Some damage counts differently against {self.target.name}. The answer goes on the sheet."
            options = {**{each: each.capitalize() for each in field.options}, _UNSAID: "Not now"}
            answer = play.choose(
                Why(f"weapon/{key}", f"{self.c.name}'s {field.label.lower()}?", how=how), options, _UNSAID
            )
            if answer != _UNSAID:
                self.c = play.write(self.c, key, answer)
                self.use = self.use._replace(user=self.c)

    def _miss(self) -> Struck:
        weapon = " " if self.action is PLAIN else f"'s {self.action.name} "
        self.play.say(self.c, weapon, strong("misses"), " ", self.target, ".", tag="outcome")
        self.play.decide(0)
        return Struck(more={} if self.rule.critical == "" else {"critical": False})

    def dice_to_hit(self) -> Dice:
        """An action's number stands in for the sheet's bonus, or is added where the roll names none."""
        formula, number = self.changed.roll(self.rule.roll, self.rule.ways), self.action.attack
        modifier = self.on_total
        if isinstance(number, int) and self.rule.bonus in formulas.names_in(formula):
            self.given[self.rule.bonus] = number + sheet.changed_by(self.play, self.c, self.rule.bonus)
        elif isinstance(number, int):
            modifier += number
        return formulas.filled(formula, self.value_of, modifier)

    def _roll_to_hit(self) -> tuple[bool, str]:
        play, rule, c, target = self.play, self.rule, self.c, self.target
        roll, bar = self.dice_to_hit(), formulas.filled(rule.against, self.value_of)
        hindrance, damage = roll_terms.hindrance(rule, self.on_total), self._damage_words() if play.read else ""
        causes = f"{self.changed.words} {hindrance}".strip()
        play.intend(self.head, f": {roll.in_words} against {bar.text}", damage and f", for {damage}")
        named = formulas.names_in(rule.ways.get(self.changed.way, rule.roll))
        why = tagged(ATTACK, *roll_terms.rests_on(play, c, named))
        which = f" for {self.action.name}" if self.use.in_sequence else ""
        why = why._replace(
            asks=f"attacks {target.name}: the total{which}?",
            how=f"{roll_terms.aim(rule, bar)} {causes}".strip(),
            closed=_reads_target(named),
        )
        rolled, luck, face = self._throw(why, roll, bar)
        needed = roll_terms.throw(play, target, tagged(DEFENCE)._replace(asks=f"fends off {c.name}: the total?"), bar)
        self.given[MARGIN] = margin = roll_terms.margin(rule, rolled.value, needed.value)
        hit = luck == "critical" or (margin >= 0 and not luck)
        if play.read:
            cause = face or (self.changed.critical if hit else "")
            verdict = [strong("a critical hit" if cause else "a hit") if hit else "a miss", cause and f" ({cause})"]
            working = roll_terms.told(roll, rolled), " against ", roll_terms.told(bar, needed)
            play.say(self.head, ", ", working, ": ", verdict, ".")
        roll_changes.tell(play, self.changed._replace(words=causes))
        return hit, luck

    def _throw(self, why: Why, roll: Dice, bar: Dice) -> tuple[Rolled[int], str, str]:
        """The total, whether the die made it a critical or a fumble, and that die in words."""
        play, rule = self.play, self.rule
        needed = formulas.fixed(bar) if play.tape.is_trial and MARGIN not in formulas.names_in(rule.damage) else None
        if rule.critical == rule.fumble == "" and (needed is None or not natural.is_one_die_and_more(roll)):
            return roll_terms.throw(play, self.c, why, roll, rule.under), "", ""
        if conditions := face_luck.conditions_of(rule):
            ours = [name for name in face_luck.NAMES if not sheet.has_name(self.game, name)]
            known = tuple((name, self.value_of(name)) for name in face_luck.named_in(conditions) if name not in ours)
            rolled = play.roll(self.c, why, face_luck.LuckRoll(Throw(roll, rule.under), conditions, known, needed))
            total, luck = rolled.value
            return Rolled(total, rolled.faces, rolled.called, rolled.beyond), luck, luck and f"a {luck} on the dice"
        critical, fumble = (
            None if each == "" else formulas.filled(each, self.value_of).bounds[0]
            for each in (rule.critical, rule.fumble)
        )
        throw = natural.natural_roll(roll, critical, fumble, rule.under, needed)
        counted = {"critical": throw.criticals, "fumble": throw.fumbles, "": range(0)}
        answers = (
            Action(
                natural.natural_words(faces).capitalize(),
                f"={self.c.tag} total {throw.telling_total(faces)}",
                for_player=True,
            )
            for faces in counted.values()
            if faces and play.read
        )
        with play.offering(*answers):
            rolled = play.roll(self.c, why, throw)
        total, luck = rolled.value
        return Rolled(total, rolled.faces, rolled.called, rolled.beyond), luck, natural.natural_words(counted[luck])

    def damage_dice(self) -> list[tuple[Dice, str]]:
        """Each part with its type. Other dice stand in for the sheet's, or for a formula that names none."""
        terms, rule, parts = self.terms, self.rule, self.action.damage
        if not (parts or terms.weapon):
            return []
        first, *others = parts or (DamagePart(terms.weapon),)
        own = "" if self.action is PLAIN else first.dice
        if own and (change := sheet.changed_by(self.play, self.c, WEAPON)):
            own += f"{change:+}"
        formula = rule.damage
        if weapon := rule.damage_ways.get(self.changed.way) or sheet.weapon_dice(self.game, terms.weapon or own):
            self.given[WEAPON] = weapon
            formula = formula if WEAPON in formulas.names_in(formula) else weapon
        kind = self.c.word(rule.type).lower() if self.action is PLAIN else first.type
        kind = kind if terms.extra else terms.type or kind
        # With no roll to hit, a modifier and any added dice go on the damage.
        formula, modifier = (formula, 0) if self.is_rolled else (self.changed.roll(formula, {}), terms.modifier)
        found = [(formulas.filled(formula, self.value_of, modifier), kind)]
        found += [(dice(part.dice), part.type) for part in others]
        return [*found, (dice(terms.extra), terms.type or kind)] if terms.extra else found

    def _damage_words(self) -> str:
        words = [f"{roll.in_words} {kind}".strip() for roll, kind in self.damage_dice()]
        by_margin = self.is_rolled and MARGIN in formulas.names_in(self.rule.damage)
        return " and ".join((*words, "the margin") if by_margin and words else words)

    def roll_damage(self, critical: bool = False) -> list[HarmPart]:
        play, found, told = self.play, list[HarmPart](), list[Part]()
        instead = self.rule.damage_ways.get(self.changed.way)
        how = f"{sheets.label_of(self.changed.way)}: {instead} takes the place of the weapon's dice." if instead else ""
        parts = [(self._critical(roll) if critical else roll, kind) for roll, kind in self.damage_dice()]
        hits = "hits critically" if critical else f"hits {self.target.name}"
        named = formulas.names_in(self.rule.damage)
        closed = MARGIN in named or _reads_target(named)
        for place, (roll, kind) in enumerate(parts, 1):
            is_last = place == len(parts)
            is_extra = (self.terms.extra and is_last) or any(each.type == kind for each in found)
            what = " ".join(filter(None, ("extra" if is_extra else "", kind, "damage")))
            later = f"Leave out the extra {parts[-1][0].text} for now." if self.terms.extra and not is_last else ""
            why = tagged(DAMAGE)._replace(text=what, asks=f"{hits}: how much {what}?", how=f"{how} {later}".strip())
            blow = roll_terms.throw(play, self.c, why._replace(closed=closed), roll)
            found.append(HarmPart(max(0, min(blow.value, LARGEST)), kind))
            if play.read and formulas.fixed(roll) is None:
                told.append([roll_terms.told(roll, blow), kind and f" {kind}"])
        if told:
            play.say(f"Damage to {self.target.name}, ", joined(told), ".", how and f" {how}")
        return found

    def _critical(self, roll: Dice) -> Dice:
        how, most = self.rule.critical_damage, roll.bounds[1]
        if how == "twice the dice":
            return natural.with_dice_doubled(roll)
        if how == "twice the total":
            return dice(f"({roll.text})*2")
        return dice(str(most)) if how == "the most" and most is not None else roll
