"""Taking damage, healing, dying and coming back."""

from gmscreen.game import statuses
from gmscreen.game.play import Play
from gmscreen.game.rule_set import Harm
from gmscreen.game.state import Combatant
from gmscreen.game.text import dim, strong
from gmscreen.rules.golden_age import fury, wounds
from gmscreen.rules.golden_age.wounds import CURSED, ROUSED, UNRESTED


def wound(play: Play, c: Combatant, harm: Harm) -> int:
    """Mark damage that nothing is left to stop, and bring on what follows from it."""
    was, before = play.health(c), play[c].damage
    was_terminal = wounds.terminal(play, c)
    c = play.set_damage(c, before + harm.amount)
    taken = c.damage - before
    if CURSED in harm.kinds:
        play.add_mark(c, CURSED, taken)
    if taken and c.character:
        play.set_mark(c, ROUSED, 0)
        play.set_mark(c, UNRESTED, wounds.weakened(play, c))
    cause = f" from {harm.cause}" if harm.cause else ""
    cursed = " Cursed" if CURSED in harm.kinds else ""
    play.say(c, " takes ", strong(f"{harm.amount}{cursed}"), f"{cause}: ", play.rules.condition(play, play[c]), ".")
    if play.down(c) and not was.down:
        fall(play, c)
    if wounds.terminal(play, c) and not was_terminal:
        fury.check(play, [c], "at death")
    return taken


def fall(play: Play, c: Combatant) -> None:
    """Poison stops at unconsciousness."""
    for effect in play[c].effects:
        if statuses.rule_of(play, effect).tick < 0:
            statuses.lift(play, c, effect)


def heal(play: Play, c: Combatant, amount: int, cause: str = "") -> None:
    """Normal damage heals first. Cursed damage takes two for each level, and an odd point is lost."""
    c = play[c]
    if wounds.terminal(play, c):
        play.say(c, " is Terminal, which healing can't undo. ", dim("Coffee or Mocha revives them."))
        return
    normal = min(amount, c.damage - c.mark(CURSED))
    cursed = min((amount - normal) // 2, c.mark(CURSED))
    play.add_mark(c, CURSED, -cursed)
    if normal + cursed:
        play.set_mark(c, UNRESTED, wounds.weakened(play, c))
    c = play.set_damage(c, c.damage - normal - cursed)
    play.say(
        c, " heals ", strong(normal + cursed), f" from {cause}: " if cause else ": ", play.rules.condition(play, c), "."
    )
    if c.mark(CURSED) and (amount - normal) % 2:
        play.working("Cursed damage takes 2 healing a level; the odd point is lost (ruling).")


def corrected(play: Play, before: Combatant) -> None:
    """Keep the tallies true to damage that the GM has set by hand."""
    c = play[before]
    if c.damage != before.damage:
        play.set_mark(c, CURSED, min(c.mark(CURSED), c.damage))
        play.set_mark(c, UNRESTED, 0)
        play.set_mark(c, ROUSED, 0)
    fury.settle(play, c)
