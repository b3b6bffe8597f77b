"""Raising a trait with Mana."""

from gmscreen.dice.why import Why
from gmscreen.game import names
from gmscreen.game.details import Details
from gmscreen.game.memory import tally
from gmscreen.game.play import Play
from gmscreen.game.rule_set import Verb, Who
from gmscreen.game.scene import Scene
from gmscreen.game.state import Combatant
from gmscreen.game.text import strong
from gmscreen.refusal import Refused
from gmscreen.rules.golden_age import modifiers
from gmscreen.rules.golden_age.gear import purse
from gmscreen.rules.golden_age.sheet import TRAITS

_CAP = 10
_FIRST_POINT = 10
TRAINED = tally("trained", "always")
"""The levels that they paid for in Mana, and so not with free points."""


def cost(scene: Scene, c: Combatant, trait: str) -> int:
    return c.number(trait) * (10 if scene.setting("training") == "tenfold" else 5) or _FIRST_POINT


def cap(scene: Scene, c: Combatant, trait: str) -> int:
    return next((race.stats.get("caps", {}).get(trait, _CAP) for race in modifiers.worn(scene, c, "race")), _CAP)


def train(play: Play, who: list[Combatant], details: Details) -> None:
    c, trait = play.one(who, "train"), names.pick(details.text(), TRAITS, "a trait")
    now = c.number(trait)
    if not c.character:
        raise Refused(f"Only characters train. A helper grows with “{c.tag} grow”.")
    if now >= cap(play, c, trait):
        play.against_rules(Why("trait-cap", f"{c.name}'s {trait.capitalize()} can't go above {cap(play, c, trait)}."))
    price = cost(play, c, trait)
    purse.pay(play, c, price, "mana")
    play.write(c, trait, now + 1)
    play.store(c, TRAINED, TRAINED.of(c) + 1)
    play.say(c, " trains to ", strong(f"{trait.capitalize()} {now + 1}"), f" for {price} Mana.", tag="outcome")


_TRAITS = tuple(f'"{trait}"' for trait in TRAITS)
VERBS = (Verb("train", train, "mia train physical", "Raises a trait with Mana", Who.ACTOR, completes=_TRAITS),)
