"""What the fallen leave, summed up as the fight ends and shared out in one step."""

from collections import Counter
from itertools import cycle

from gmscreen.dice.notation import dice
from gmscreen.game.details import Details
from gmscreen.game.names import listed
from gmscreen.game.play import Play
from gmscreen.game.rule_set import Verb, Who
from gmscreen.game.scene import Scene
from gmscreen.game.state import Combatant, Value
from gmscreen.game.text import Span, dim, strong
from gmscreen.refusal import Refused
from gmscreen.rules.golden_age import modifiers
from gmscreen.rules.golden_age.gear import purse
from gmscreen.rules.golden_age.magic import bonds

SPOILS = "spoils"
_MOST_DICE = 1000


def _number(spoils: dict[str, Value], key: str) -> int:
    return int(str(spoils.get(key, 0)))


def _words(spoils: dict[str, Value], key: str) -> tuple[str, ...]:
    value = spoils.get(key, ())
    return value if isinstance(value, tuple) else ()


def fight_ends(play: Play) -> None:
    foes = [c for c in play.everyone if c.side == "foes"]
    for c in play.characters if foes and not any(map(play.standing, foes)) else ():
        if c.side == "party" and play.standing(c):
            bonds.won_battle(play, c)
    gather(play)


def gather(play: Play) -> None:
    """Add this fight's drops to any not yet shared. A GM who only tracks rolls the purses when sharing."""
    fallen = [c for c in play.everyone if c.side == "foes" and not c.character and play.down(c)]
    earlier = play.campaign.facts.get(SPOILS, {})
    purses = sum("coin" not in c.sheet for c in fallen) if play.setting("purses") == "1d10" else 0
    spoils: dict[str, Value] = {
        key: _number(earlier, key) + sum(c.number(key) for c in fallen) for key in purse.CURRENCIES
    }
    spoils["purses"] = _number(earlier, "purses") + purses
    spoils["items"] = (*_words(earlier, "items"), *(item for c in fallen for item in c.words("drops")))
    if not fallen or not any(spoils.values()):
        return
    spoils["standing"] = tuple(str(c.id) for c in play.characters if c.side == "party" and play.standing(c))
    play.remember(SPOILS, spoils if play.only_tracking else _open_purses(play, spoils))
    play.say("Spoils: ", strong(summary(play)), ". ", Span("Share them out", "link", "loot"), ".")


def _open_purses(play: Play, spoils: dict[str, Value]) -> dict[str, Value]:
    coin, left = _number(spoils, "coin"), _number(spoils, "purses")
    while left:
        count = min(left, _MOST_DICE)
        rolled = play.roll(None, "Coin on the fallen", dice(f"{count}d10"))
        play.say(dim("Coin on those who list none "), rolled if count <= 40 else "", dim(f" {rolled.value}."))
        coin, left = coin + rolled.value, left - count
    return {**spoils, "coin": coin, "purses": 0}


def summary(scene: Scene) -> str:
    spoils = scene.campaign.facts.get(SPOILS, {})
    parts = [f"{_number(spoils, key)} {key.capitalize()}" for key in purse.CURRENCIES if _number(spoils, key)]
    parts += [f"{_number(spoils, 'purses')}d10 Coin"] if _number(spoils, "purses") else []
    return listed(parts + [f"{n} × {item}" if n > 1 else item for item, n in Counter(_words(spoils, "items")).items()])


def loot(play: Play, who: list[Combatant], details: Details) -> None:
    if not (spoils := play.campaign.facts.get(SPOILS)):
        raise Refused("There are no spoils to share. They are summed up when a fight ends.")
    play.label = "Share out the spoils"
    play.remember(SPOILS, None)
    if details.flag("leave"):
        return play.say("The spoils are left where they lie.")
    standing = [c for each in _words(spoils, "standing") if (c := play.find(int(each))) and c.here]
    named = [c for c in who if c.character]
    whole_party = named[1:] and len(named) == sum(c.here for c in play.characters)
    if not (who := standing if whole_party or not named else named):
        raise Refused("Nobody was left standing. Name who gets the spoils, as in “mia loot”.")
    spoils = _open_purses(play, spoils)
    got: dict[int, list[str]] = {c.id: [] for c in who}
    for currency in purse.CURRENCIES:
        for c, share in zip(who, purse.shares(_number(spoils, currency), len(who)), strict=True):
            gem = modifiers.granting(play, c, f"double-{currency}")
            purse.credit(play, c, share * (2 if gem else 1), currency)
            doubled = f", doubled by {gem}{' (ruling)' * (currency == 'mana')}" if gem else ""
            got[c.id] += [f"{share * (2 if gem else 1)} {currency.capitalize()}{doubled}"] if share else []
    # The last get the first items, since the first got the odd Coin and Mana.
    for c, item in zip(cycle(reversed(who)), _words(spoils, "items")):
        purse.put_in(play, c, "items", item)
        got[c.id].append(item)
    for c in who:
        play.say(c, " gets ", listed(got[c.id]) or "nothing", ".")
    return None


VERBS = (Verb("loot", loot, "loot", "Shares the spoils among those left standing, or those named", Who.NAMED),)
