"""One roller's check: its dice, its rerolls, its costs, and what its band sets off."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from gmscreen.dice.notation import Dice, Throw, dice
from gmscreen.dice.tape import Rolled
from gmscreen.dice.terms import Pool
from gmscreen.dice.why import CHECK, Why
from gmscreen.game import sheets
from gmscreen.game.play import Play
from gmscreen.game.state import Combatant
from gmscreen.game.text import Part, dim, strong
from gmscreen.rules.custom import asks, bands, costs, effects, faces, formulas, roll_changes, roll_terms, sheet
from gmscreen.rules.custom.asks import Given
from gmscreen.rules.custom.faces import Seen, Showing, Verdict
from gmscreen.rules.custom.layout import Band, Check, Effects, Formula, Game
from gmscreen.rules.custom.roll_terms import MODIFIER, Terms


def label_of(key: str, rule: Check) -> str:
    return rule.label or sheets.label_of(key)


def unclaimed(game: Game, rule: Check, words: Iterable[str]) -> list[str]:
    """Those of the program's names that the file hasn't given a meaning of its own."""
    taken = {*game.fields, *game.meters, *game.derived, *rule.derived, *asks.names_of(rule)}
    return [word for word in words if word not in taken]


def named_by(rule: Check, written: Iterable[Formula]) -> list[str]:
    """The names in these formulas, and in the check's derived numbers that they name."""
    spelt = (formulas.spelt_out(formula, rule.derived) for formula in written)
    return list(dict.fromkeys(name for formula in spelt for name in formulas.names_in(formula)))


def places_modifier(game: Game, rule: Check, roll: Formula) -> bool:
    named = named_by(rule, (roll, rule.against, *bands.deciding(rule)))
    return MODIFIER in unclaimed(game, rule, named)


class Made(NamedTuple):
    reading: int
    """The total, or the margin where there is something to beat."""
    seen: Seen
    facts: tuple[str, ...]
    band: Band | None
    values: effects.Values


class Attempt:
    """One roller's check, with all that the line has said of it."""

    def __init__(self, play: Play, c: Combatant | None, key: str, rule: Check, terms: Terms, given: Given) -> None:
        self.play, self.c, self.key, self.rule, self.terms, self.given = play, c, key, rule, terms, given
        self.game, self.label = sheet.game_of(play), label_of(key, rule)
        self.meanings = asks.meanings(rule, given)
        values = {name: self._value(name, meant) for name, meant in self.meanings.items()}
        self.values = values | dict.fromkeys(unclaimed(self.game, rule, [MODIFIER]), terms.modifier)
        self.boxes = [meant for meant in self.meanings.values() if isinstance(meant, str)]
        self.changed = roll_changes.on_check(self.game, play, c, key, terms.way, self.boxes)
        self._needed: Rolled[int] | None = None
        self.standing: int | None = None
        """A total rolled earlier, which takes the place of the dice."""
        self.on_total = 0 if places_modifier(self.game, rule, terms.roll) else terms.modifier

    def _value(self, name: str, meant: int | str | Dice) -> Formula:
        if isinstance(meant, Dice):
            return meant.text
        if isinstance(meant, int):
            return meant
        box = self.game.fields.get(meant)
        if box and box.adds != "" and self.rule.asked[name].adds:
            return sheet.worked_out(box.adds, sheet.reader(self.play, self.c))
        return sheet.value(self.play, self.c, meant)

    def _named(self, written: Iterable[Formula]) -> list[str]:
        return named_by(self.rule, written)

    def _unknown(self, values: effects.Values) -> set[str]:
        """The names of the roll that these values lack."""
        return {"total", "margin", *unclaimed(self.game, self.rule, faces.NAMES)} - set(values)

    def _with_derived(self, values: effects.Values) -> effects.Values:
        """Those that name the roll are left out until it is known."""
        found, later = dict(values), self._unknown(values)
        for name, formula in self.rule.derived.items():
            if later.isdisjoint(self._named([formula])):
                found[name] = sheet.worked_out(formula, sheet.reader(self.play, self.c, found))
        return found

    def dice(self) -> tuple[Dice, Dice | None]:
        """What is rolled, and what it is held against."""
        play, rule, values = self.play, self.rule, self._with_derived(self.values)
        value_of = sheet.reader(play, self.c, values)
        usual = next((each.roll for each in rule.instead if formulas.holds(each.condition, value_of)), rule.roll)
        roll = formulas.filled(self.changed.roll(usual, rule.ways), value_of, self.on_total)
        roll = roll if self.standing is None else dice(str(self.standing))
        return roll, formulas.filled(rule.against, value_of) if rule.against != "" else None

    def _read(self, seen: Seen, facts: tuple[str, ...], needed: int | None) -> Made:
        reading = seen.total if needed is None else roll_terms.margin(self.rule, seen.total, needed)
        known = {**self.values, "total": seen.total, "margin": reading, **dict(zip(facts, seen.facts, strict=True))}
        values = self._with_derived(known)
        number = reading if self.rule.reads_margin else seen.total
        band = bands.band_for(self.play, self.c, self.rule, number, values) if self.rule.bands else None
        return Made(reading, seen, facts, band, values)

    def _throw(self, why: Why, roll: Dice, bar: Dice | None) -> tuple[Rolled[Seen], tuple[str, ...]]:
        """With the names of the facts that the rule wants of the faces."""
        rule, ours = self.rule, unclaimed(self.game, self.rule, faces.NAMES)
        told = (name for name, ask in rule.asked.items() if ask.kind == "number" and self.given[name])
        why = why._replace(closed=not set(told).isdisjoint(self._named([rule.roll])))
        prices = (ask.cost for ask in rule.asked.values() if ask.cost)
        afterwards = self._named(
            each for part in (*rule.bands, Effects(then=(*rule.then, *prices))) for each in bands.following(part)
        )
        offers = [ask.condition for ask in rule.asked.values() if ask.condition]
        deciding = self._named((*bands.deciding(rule), *(side for each in offers for side in formulas.sides_of(each))))
        facts = tuple(name for name in ours if name in (*afterwards, *deciding))
        if not facts or formulas.fixed(roll) is not None:
            rolled = roll_terms.throw(self.play, self.c, why, roll, rule.under)
            return Rolled(Seen(rolled.value, (0,) * len(facts)), rolled.faces, rolled.called, rolled.beyond), facts
        needed = formulas.fixed(bar) if bar else None

        def judge(seen: Seen) -> Verdict:
            if (bar and needed is None) or not set(facts).isdisjoint(afterwards):
                return Verdict(seen.facts, "")
            *_, band, values = self._read(seen, facts, needed)
            open_to = tuple(formulas.holds(each, sheet.reader(self.play, self.c, values)) for each in offers)
            return Verdict((id(band), open_to), band.called or f"“{band.outcome}”" if band else "")

        return self.play.roll(self.c, why, Showing(Throw(roll, rule.under), facts, judge)), facts

    def _owed(self) -> list[tuple[Combatant, Effects]]:
        """Who pays what for the toggles and the helpers."""
        wanted = ((self.given[key], ask.cost) for key, ask in self.rule.asked.items() if ask.kind != "reroll")
        owed = ((each if isinstance(each, Combatant) else self.c, cost) for each, cost in wanted if each)
        return [(payer, cost) for payer, cost in owed if payer and cost]

    def _insist(self, values: effects.Values) -> None:
        """Object to any cost that can't be paid, of those that can be worked out by now."""
        later, owed = self._unknown(values), self._owed()
        known = [each for each in owed if later.isdisjoint(self._named(bands.following(Effects(then=each[1:]))))]
        for payer in {payer.id: payer for payer, _ in known}.values():
            costs.insist(self.play, payer, [cost for each, cost in known if each.id == payer.id], values)

    def _reroll(self, made: Made) -> str:
        """The key of the reroll that is taken, if any. The line may have asked for the first of each already."""
        play, c = self.play, self.c
        for key, ask in self.rule.asked.items():
            taken = int(self.values[key]) if ask.kind == "reroll" else None
            if taken is None or taken >= (ask.most or 1):
                continue
            if not formulas.holds(ask.condition, sheet.reader(play, c, made.values)):
                continue
            if self.given[key] and not taken:
                return key
            if ask.cost and c and costs.shortfall(play, c, self._price(ask.cost), made.values):
                continue
            label, outcome = asks.label_of(key, ask), f", {made.band.outcome}" if made.band else ""
            why = Why(
                f"reroll/{key}/{taken}", f"{c.name if c else self.label} has {made.seen.total}{outcome}. Roll again?"
            )
            if play.choose(why, {"keep": "Keep it", key: label}, "keep") == key:
                return key
        return ""

    def _price(self, cost: Effects) -> list[Effects]:
        """With whatever else the roller has yet to pay."""
        return [cost, *(each for payer, each in self._owed() if self.c and payer.id == self.c.id)]

    def roll(self, unbidden: bool = False) -> Made:
        """With any rerolls, each paid for as it is taken. One that the GM didn't ask for is named in its outcome."""
        play, c = self.play, self.c
        self._insist(self._with_derived(self.values))
        made = self._roll_once()
        while key := self._reroll(made):
            ask, before = self.rule.asked[key], made
            self.values[key] = int(self.values[key]) + 1
            play.say(c or self.label, ": ", strong(asks.label_of(key, ask)), ".")
            if ask.cost and c:
                costs.insist(play, c, self._price(ask.cost), made.values)
                effects.apply(play, c, ask.cost, made.values)
            made = self._roll_once()
            if ask.keep == "best" and rank(self.rule, before) > rank(self.rule, made):
                made = self._read(before.seen, before.facts, self._needed.value if self._needed else None)
                play.say(f"The earlier {made.seen.total} stands.")
        self._insist(made.values)
        play.result = {"total": made.seen.total} | ({"margin": made.reading} if self.rule.against != "" else {})
        if made.band:
            whose: Part = [c, f"'s {self.label}"] if c and unbidden else c or self.label
            play.say(whose, ": ", strong(made.band.outcome), ".", tag="outcome")
            play.result["outcome"] = made.band.outcome
        return made

    def _roll_once(self) -> Made:
        play, c, rule, label = self.play, self.c, self.rule, self.label
        roll, bar = self.dice()
        causes = f"{self.changed.words} {roll_terms.hindrance(rule, self.on_total)}".strip()
        chosen = "".join(f", {sheet.label_of(self.game, box)}" for box in self.boxes)
        manner = f" ({', '.join(words)})" if (words := asks.told(rule, self.given)) else ""
        head: Part = [[c, ": "] if c else "", f"{label}{chosen}", dim(manner) if manner else "", " "]
        play.intend(head, roll.in_words, f" against {bar.text}" if bar else "")
        named = (self.meanings.get(name, name) for name in self._named((self.terms.roll, rule.against)))
        tags = roll_terms.rests_on(play, c, (self.key, *(box for box in named if isinstance(box, str))), label)
        picked_up, wanted = _in_words(roll)
        how = f"{picked_up}{roll_terms.aim(rule, bar) or rule.about} {causes}".strip()
        what = chosen.removeprefix(", ") if rule.spread and chosen else f"{label}{chosen}"
        why = Why(CHECK, label, (CHECK, *tags), f"rolls {what}: {wanted}?", how)
        seen, facts = self._throw(why, roll, bar)
        parts: list[Part] = [
            head,
            roll_terms.told(roll, Rolled(seen.value.total, seen.faces, seen.called, seen.beyond)),
        ]
        # What the other side has rolled stands through a reroll.
        if bar and (self._needed is None or formulas.fixed(bar) is not None):
            self._needed = roll_terms.throw(play, None, Why("against", f"against {label}", (CHECK,)), bar)
        needed = self._needed
        if bar and needed:
            parts += [" against ", roll_terms.told(bar, needed)]
        made = self._read(seen.value, facts, needed.value if needed else None)
        if rule.reads_margin and not bands.only_pass_or_fail(rule):
            parts.append(f", a margin of {made.reading}".replace("-", "−"))
        play.say(parts, ".", tag=None if made.band else "outcome")
        roll_changes.tell(play, self.changed._replace(words=causes))
        return made

    def follow(self, made: Made) -> None:
        """What the band, the check and the things asked for set off."""
        play, c, result, asked = self.play, self.c, self.play.result, self.rule.asked
        words = {
            key: asks.worded(ask, str(self.given[key])).lower() for key, ask in asked.items() if ask.kind == "choice"
        }
        for key, scale in self.rule.words.items():
            if isinstance(number := made.values.get(key), int):
                words[key] = scale[max(1, min(number, len(scale))) - 1]
        values = {**made.values, **words}
        if made.band:
            effects.happen(play, c, made.band, values)
        for further in self.rule.then:
            effects.apply(play, c, further, values)
        for payer, cost in self._owed():
            effects.apply(play, payer, cost, values)
        play.result = result


def _in_words(roll: Dice) -> tuple[str, str]:
    """What to pick up, as a prompt's first sentence, and what to call out."""
    pool = roll.term
    if not (isinstance(pool, Pool) and pool.cuts and re.fullmatch(r"\d+d\d+k[hl]1", roll.text)):
        return f"{roll.text}. " if roll.in_words[0].isdigit() else "", "the total"
    wanted = "the die" if pool.count == 1 else "the best die" if pool.cuts[0].highest else "the worst die"
    return f"{pool.count}d{pool.faces[-1]}. ", wanted


def rank(rule: Check, made: Made) -> tuple[int, bool]:
    """Of equal readings, one with a band of its own stands out."""
    low_is_good = rule.under and rule.against == ""
    return -made.reading if low_is_good else made.reading, bool(made.band and not made.band.is_plain)
