"""Taking damage, healing, dying and coming back."""

from gmscreen.dice.notation import dice
from gmscreen.game import clock, statuses
from gmscreen.game.play import Play
from gmscreen.game.state import Combatant
from gmscreen.game.text import Span, dim, strong
from gmscreen.game.views import numbers
from gmscreen.rules.golden_age import fury, modifiers, wounds
from gmscreen.rules.golden_age.sheet import BUILDING
from gmscreen.rules.golden_age.wounds import CURSED, ROUSED, UNRESTED

_REVIVES_ON = 9


def wound(play: Play, c: Combatant, amount: int, cause: str = "", cursed: bool = False) -> None:
    """Mark damage that nothing is left to stop, and bring on what follows from it."""
    was_down, was_terminal, before = play.down(c), wounds.terminal(play, c), play[c].damage
    if cause and not c.character and amount >= (left := play.health(c).left or 0) > 0:
        amount = left - 1 if "unkillable" in modifiers.flags(play, c) else amount
    c = play.set_damage(c, before + amount)
    if cursed:
        play.add_mark(c, CURSED, c.damage - before)
    if amount and c.character:
        play.set_mark(c, ROUSED, 0)
        play.set_mark(c, UNRESTED, wounds.weakened(play, c))
    taken = strong(f"{amount} Cursed" if cursed else amount)
    play.say(c, " takes ", taken, f" from {cause}: " if cause else ": ", play.rules.condition(play, play[c]), ".")
    if c.character and (band := wounds.band(play, c)) >= wounds.SERIOUS and before < wounds.threshold(play, band):
        play.working(f"{wounds.BANDS[band]} begins at {wounds.threshold(play, band)} damage (ruling).")
    if play.down(c) and not was_down:
        _fall(play, c)
    if wounds.terminal(play, c) and not was_terminal:
        _die(play, c)


def kill(play: Play, c: Combatant, cause: str) -> None:
    wound(play, c, play.health(c).left or 0, cause)


def _fall(play: Play, c: Combatant) -> None:
    for effect in play[c].effects:
        rule = statuses.rule_of(play, effect)
        if rule.tick < 0 or "berserk" in rule.flags:
            statuses.lift(play, c, effect)
    for other in play.everyone:
        if other.effects and (rage := statuses.flagged(play, other, "berserk")) and rage.power == c.id:
            statuses.lift(play, other, rage, f"{c.name} is down")
    if "fallen" in c.sheet:
        play.say(c, "'s Fallen flees, and the bond is broken.")
        for key in ("dijinn", "bond", "battles", "fallen"):
            play.write(c, key, None)
    if c.word("type") == "Dijinn":
        play.say(c, " vanishes.")
        play.change(c, presence="fled")
        if (host := play.find(c.owner)) and not statuses.flagged(play, c, "summoned"):
            days = int(play.choose(f"For how many days is {c.name} gone?", numbers(1, 7)))
            statuses.apply(play, host, "Dijinn gone", until=play.campaign.clock + days * clock.DAY)


def _die(play: Play, c: Combatant) -> None:
    fury.check(play, [c], "at death")
    if wounds.LOST in play[c].marks or not modifiers.granting(play, c, "revive"):
        return
    rolls = play.together([(c, "Revive", dice("1d10"))], incidental=True)
    if not rolls:
        play.say(c, " may roll for Revive. On 9 or more, ", Span("bring them back", "link", f"{c.tag} revive"), ".")
    for rolled in rolls:
        play.say(c, " rolls for Revive ", rolled, "." if rolled.value >= _REVIVES_ON else " in vain.")
        if rolled.value >= _REVIVES_ON:
            revive(play, c)


def revive(play: Play, c: Combatant, fully: bool = False) -> None:
    """Back on their feet: whole, or one box short of Terminal. A return from death has its own Fury check."""
    if wounds.LOST in play[c].marks:
        play.against_rules(f"{c.name} died at Fury 10, and nothing brings them back.")
    was_dead, most = wounds.terminal(play, c), play.health(c).most or 0
    c = play.set_damage(c, 0 if fully else min(play[c].damage, most - 1))
    play.set_mark(c, CURSED, min(c.mark(CURSED), c.damage))
    play.set_mark(c, wounds.LOST, 0)
    if c.character:
        play.set_mark(c, ROUSED, not fully)
        play.set_mark(c, UNRESTED, not fully)
    play.say(c, " is back on their feet: ", play.rules.condition(play, play[c]), "" if fully else dim(" (ruling)"), ".")
    if was_dead:
        fury.check(play, [c], "on returning")


def heal(play: Play, c: Combatant, amount: int, cause: str = "") -> None:
    """Normal damage heals first. Cursed damage takes two for each level, and an odd point is lost."""
    c = play[c]
    if wounds.terminal(play, c):
        back = Span("revived", "link", f"{c.tag} revive")
        play.say(c, " is Terminal, which healing can't undo: they must be ", back, ".")
        return
    normal = min(amount, c.damage - c.mark(CURSED))
    cursed = min((amount - normal) // 2, c.mark(CURSED))
    play.add_mark(c, CURSED, -cursed)
    if normal + cursed:
        play.set_mark(c, UNRESTED, wounds.weakened(play, c))
    c = play.set_damage(c, c.damage - normal - cursed)
    source = f" from {cause}" if cause else ""
    play.say(c, " heals ", strong(normal + cursed), f"{source}: ", play.rules.condition(play, c), ".")
    if c.mark(CURSED) and (amount - normal) % 2:
        play.working("Cursed damage takes 2 healing a level; the odd point is lost (ruling).")


def restore(play: Play, c: Combatant, cause: str) -> None:
    """Whole and rested."""
    heal(play, c, 2 * play[c].damage, cause)
    play.set_mark(c, UNRESTED, wounds.terminal(play, c))


def corrected(play: Play, before: Combatant) -> None:
    """Keep the tallies true to a sheet that the GM has changed by hand."""
    c = play[before]
    if c.damage != before.damage:
        play.set_mark(c, CURSED, min(c.mark(CURSED), c.damage))
        play.set_mark(c, UNRESTED, 0)
        play.set_mark(c, ROUSED, 0)
    floor = fury.floor(play, c) if c.character else 0
    # While a character is being built, taking back a choice takes back the Fury that came with it.
    taken_back = BUILDING.of(c) and floor < fury.floor(play, before) == c.meters["fury"]
    if c.meters.get("fury", 0) < floor or taken_back:
        capped = dim(" It stops at 9 (ruling).") if floor < fury.permanent(play, c) else ""
        play.say(c, ": ", strong(f"Fury {floor}"), ", which is permanent." if floor else ".", capped)
        fury.set_level(play, c, floor)
    fury.settle(play, c)
