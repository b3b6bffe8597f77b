"""What Now offers in Age of Dark: on a turn, between fights, and when something wants the GM."""

from functools import partial

from msgspec.structs import replace

from gmscreen.game import offers, statuses, targets
from gmscreen.game.moments import Notice, Turn
from gmscreen.game.names import counted, listed
from gmscreen.game.scene import Scene
from gmscreen.game.state import Combatant
from gmscreen.game.text import Part, dim, spans
from gmscreen.game.views import Action, Input
from gmscreen.rules.age_of_dark import actions, aftermath, checks, faith, held, life, melee, missing, rounds
from gmscreen.rules.age_of_dark.checks import Made
from gmscreen.rules.age_of_dark.sheet import Ability, only_shoots

DEFENCES = (Input("They dodge", "toggle", "dodge"), Input("They block", "toggle", "block"))
UNOPPOSED = Input("It just hits", "toggle", "lands")
_BLOWS = ("the foe strikes instead", "a hit at a cost, such as a blow back", "a clean hit")
_SHOTS = ("a miss", "a hit at a cost", "a clean hit")


def turn(scene: Scene, c: Combatant) -> Turn:
    if statuses.losing_turn(scene, c):
        return Turn()
    return _of_character(scene, c) if c.character else _of_creature(scene, c)


def _aimed(scene: Scene, c: Combatant, ranged: bool, faced: list[Combatant]) -> tuple[Action, ...]:
    """The one whom they face is the likeliest."""
    line = f"{c.tag} shoot {{}}" if ranged else f"{c.tag} > {{}} melee"
    likeliest = line.format(faced[0].tag) if faced else None
    unknown = {line.format(each.tag) for each in scene.everyone if missing.of_creature(each)}
    return tuple(
        replace(each, primary=each.line == likeliest, hint="needs numbers" if each.line in unknown else each.hint)
        for each in targets.of(scene, c, line)
    )


def _of_character(scene: Scene, c: Combatant) -> Turn:
    made, headline = held.by(scene, c), f"{c.name}'s last turn" if c.effect(life.DYING) else ""
    ability = (made or rounds.planned(scene, c)).ability
    ranged, (fight, shoot) = ability is Ability.SKILL, actions.attacks(scene, [c])
    check = checks.shown(made) if made else spans(rounds.planned(scene, c).terms)
    others = (
        actions.change_check(c, "Another Ability…") if made and made.faces else actions.check(scene, [c]),
        actions.pray(c),
    )
    if not made and (done := melee.settled(c)):
        return Turn(spans(dim(f"Their {done} is settled for this round.")), others=others, headline=headline)
    if ranged and melee.reloading(scene, c):
        return Turn(spans(dim("Reloading: no shot this round.")), others=(fight, *others), headline=headline)
    if made and ability is Ability.AGILITY and held.dodging(c):
        return Turn(
            spans(check, _against_blow(made, "dodge"), _why_now(scene, c)), (), (), (fight, others[0]), headline
        )
    if made and made.score and ability is Ability.FAITH:
        pray = Action("Say the prayer", f"{c.tag} pray")
        lead = spans(check, f": a prayer will be {faith.PRAYER[made.hits]}.", _why_now(scene, c))
        return Turn(lead, (pray,), (actions.NAMED_DIFFICULTY,), others[:1], headline, doing=pray.label)
    if ability not in (Ability.AGILITY, Ability.SKILL):
        verdict = f": {checks.IN_WORDS[made.hits]}." if made and made.score else "."
        says = _against_blow(made, "block") if ability is Ability.ENDURANCE else verdict
        others = others[::-1] if ability is Ability.FAITH else (fight, others[0])
        return Turn(spans(check, says, _why_now(scene, c)), others=others, headline=headline)
    foes = [each for each in scene.everyone if each.side != c.side and scene.standing(each)]
    if foes and all(map(missing.of_creature, foes)):
        return _numbers_first(scene, foes, headline, (shoot if ranged else fight, others[0]))
    second = [fight] if ranged else [shoot] if "ranged" in c.sheet else []
    aimed = _aimed(scene, c, ranged, melee.enemies(scene, c))
    comes = f": {(_SHOTS if ranged else _BLOWS)[made.hits]}" if made and made.score else ""
    return Turn(
        spans(check, comes, ".", _why_now(scene, c), " Shoot:" if ranged else " Fight:"),
        _missing_them(scene, c, ranged, aimed) if made and _hopeless(made) else aimed,
        (actions.NAMED_DIFFICULTY, actions.SURPRISE),
        (*second, *others)[:2],
        headline,
        doing="Shoot" if ranged else "Melee",
        told=f"Your dice for the round gave {counted(made.hits, 'Hit')}{comes}." if made and comes else "",
    )


def _why_now(scene: Scene, c: Combatant) -> Part:
    """Their place needs a word where they go ahead of someone who rolled more Hits."""
    made = held.by(scene, c)
    if not made or made.intensity != c.initiative:
        return ""
    later = (held.by(scene, each) for each in scene.characters if each.rank > c.rank)
    if not any(other and other.hits > made.hits and other.intensity < made.intensity for other in later):
        return ""
    return dim(f" The highest die goes first, Hit or not: {c.name}'s is {made.intensity}.")


def _hopeless(made: Made) -> bool:
    """Whether the dice miss at any Difficulty, and so against any number of enemies."""
    return bool(made.score) and not made.hits and all(face > made.score + made.luck for face in made.faces)


def _missing_them(scene: Scene, c: Combatant, ranged: bool, aimed: tuple[Action, ...]) -> tuple[Action, ...]:
    """With what a click does, in place of odds of nothing."""
    striking = (
        () if ranged else {f"{c.tag} > {each.tag} melee" for each in scene.everyone if melee.can_strike(scene, each)}
    )
    return tuple(
        replace(each, hint=each.hint or (f"strikes {c.name}" if each.line in striking else "a miss")) for each in aimed
    )


def _against_blow(made: Made | None, way: str) -> str:
    if not made:
        return f", to {way} the next blow."
    verdicts = (
        f"They won't {way} the next blow",
        f"They may {way} the next blow, at a cost",
        f"They {way} the next blow",
    )
    return f". {verdicts[made.hits]}."


def _numbers_first(scene: Scene, who: list[Combatant], headline: str, others: tuple[Action, ...]) -> Turn:
    lead = spans("The book gives its monsters no numbers, and a blow needs them.")
    return Turn(lead, missing.forms(scene, who), others=others, headline=headline)


def _of_creature(scene: Scene, c: Combatant) -> Turn:
    if done := melee.settled(c):
        why = "The character's melee check stood for both sides" if done == "melee" else "It has had its shot"
        return Turn(spans(f"{why}, so it has no attack left."))
    ranged, (fight, *shoot) = only_shoots(c), actions.attacks(scene, [c])
    if missing.weapon(c):
        return _numbers_first(scene, [c], "", (fight,))
    if ranged and melee.reloading(scene, c):
        return Turn(spans(dim("Reloading: no shot this round.")), others=(fight,))
    dice = c.number("ranged" if ranged else "damage")
    busy = {f"{c.tag} > {each.tag} melee": each.name for each in scene.characters if melee.FOUGHT.of(each)}
    aimed = tuple(
        replace(each, hint="close in, no attack", primary=False) if each.line in busy else each
        for each in _aimed(scene, c, ranged, melee.faced_by(scene, c))
    )
    lead = spans(f"{'A shot' if ranged else 'Melee'}, {dice}d10 Damage.", _unused_hits(scene), " Attack:")
    if fought := [busy[each.line] for each in aimed if each.line in busy]:
        why = f"{listed(fought, most=2)} already fought, and a character has one melee a round."
        if len(fought) == sum(each.is_possible for each in aimed):
            lead = spans(f"No attack: {why} Closing in makes their next one harder:")
        else:
            lead = spans(f"Melee, {dice}d10 Damage. ", dim(why), " Attack:")
    return Turn(lead, aimed, (*DEFENCES, UNOPPOSED, actions.SURPRISE), (fight,) if ranged else tuple(shoot))


def _unused_hits(scene: Scene) -> Part:
    """Dice that a character still holds decide a creature's attack, and so account for odds of nothing."""
    ready = [c.name for c in scene.characters if scene.standing(c) and (made := held.by(scene, c)) and made.hits == 2]
    return (
        dim(f" {listed(ready, most=2)} still {'have' if len(ready) > 1 else 'has'} 2 Hits to meet it.") if ready else ""
    )


def notices(scene: Scene) -> list[Notice]:
    return [
        *(found for c in scene.characters if c.damage and c.here and (found := _dying(scene, c))),
        *_unrolled(scene),
        *aftermath.notices(scene),
        *missing.notices(scene),
        *offers.half_built(scene, lambda c: offers.empty(c, "agility", "endurance", *missing.weapon(c))),
    ]


def _unrolled(scene: Scene) -> list[Notice]:
    """Where the GM rolls everything at the table, passing the turn opens a round without asking for its dice."""
    number = scene.campaign.round
    if not number or scene.campaign.rollers != "table" or held.under_way(scene):
        return []
    if not rounds.unrolled(scene) or not (roll := actions.new_round(scene)):
        return []
    how = spans(dim("Say what each does. Then the characters roll 2d20, and the highest die goes first."))
    return [Notice(f"declarations/{number}", f"Round {number} opens with declarations", (how,), tuple(roll))]


def _dying(scene: Scene, c: Combatant) -> Notice | None:
    if not life.spent(scene, c):
        return None
    if life.OWES_CHECK.of(c):
        how = spans(dim("An Endurance check says how they die."))
        return Notice(
            f"death/{c.id}", f"{c.name} owes a death check", (how,), (Action("Death check", f"{c.tag} death"),)
        )
    if not c.effect(life.DYING):
        return None
    again = actions.rerolls(scene, c) if c.meters["xp"] else []
    how = spans(dim("They have one last turn, and die as it ends."))
    return Notice(f"dying/{c.id}", f"{c.name} is Dying", (how,), tuple(again[-1:]))


def between_fights(scene: Scene) -> list[Action]:
    check, party = offers.by_whom(scene, "Check", partial(actions.check, scene)), actions.for_the_party(scene)
    pressing = 1 if any(c.damage for c in life.living(scene)) else 0
    return [*party[:pressing], *check, *party[pressing:]]
