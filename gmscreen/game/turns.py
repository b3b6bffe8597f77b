"""The order, and the passing of turns and rounds. The turn hangs on an id, so nothing else here can move it."""

from collections.abc import Mapping, Sequence

from gmscreen.dice.tape import Question
from gmscreen.dice.why import Why
from gmscreen.game import clock, status_ends, statuses, tags
from gmscreen.game.actions import giving, ongoing, uses
from gmscreen.game.memory import flag
from gmscreen.game.play import Play
from gmscreen.game.scene import Scene
from gmscreen.game.state import Combatant
from gmscreen.game.text import Line, Part, dim, joined, strong
from gmscreen.game.views import Action
from gmscreen.refusal import Refused

_MOST_LISTED = 30
DELAYED = flag("delayed", "round")
TURNED = flag("turned", "fight")
"""Came over from the foes in this fight."""
_PLAYING_ON = flag("playing-on", "fight")
"""The GM has chosen more rounds, though no foe stands."""
_ANOTHER_ROUND = Question(Why("another-round", "No foe is left. End the fight?"), {"on": "Play another round"})


def gets_turn(scene: Scene, c: Combatant) -> bool:
    """Whether they are in the fight, and on their feet or owed a turn all the same."""
    return scene[c].here and (not (health := scene.health(c)).down or health.gets_turn)


def _anyone_gets_turn(scene: Scene) -> bool:
    return any(gets_turn(scene, c) for c in scene.campaign.combatants.values())


def up_next(scene: Scene) -> Combatant | None:
    """The first in the order who is yet to act this round."""
    active = scene.campaign.active
    for c in scene.order:
        if not c.acted and c.id != active and gets_turn(scene, c):
            return c
    return None


def start(play: Play) -> None:
    if play.campaign.round:
        raise Refused("A fight is already running. “next” passes the turn, and “end” ends it.")
    if not any(map(play.standing, play.everyone)):
        raise Refused("Nobody is there to fight. Add someone first, as in “add 3 jelly” or “pc Mia”.")
    play.intend("Rolls initiative and starts the fight")
    _open_round(play, keep_order=True)
    play.rules.fight_starts(play)
    pass_turn(play)


def next_turn(play: Play, keep_order: bool = False) -> None:
    if not play.campaign.round:
        raise Refused("No fight is running. “start” begins one.")
    if not _anyone_gets_turn(play):
        play.say(strong("Everyone is down"), " or away, so there is no next turn. “end” ends the fight.")
        return
    if play.read and not up_next(play):
        _offer_to_end(play)
    if acting := play.active:
        play.rules.turn_ends(play, acting)
    if (acting := play.active) and acting.effects:
        giving.turn_ends(play, acting)
    if acting := play.active:
        statuses.count_down(play, acting)
    pass_turn(play, keep_order)


def _offer_to_end(play: Play) -> None:
    """Before a new round with no foe standing. It is asked once, until there are foes again."""
    foes = [c for c in play.everyone if c.side == "foes"]
    if any(map(play.standing, foes)):
        if _PLAYING_ON.of(play.campaign):
            play.store_shared(_PLAYING_ON, False)
    elif (foes or any(map(TURNED.of, play.everyone))) and not _PLAYING_ON.of(play.campaign) and play.asking:
        with play.offering(Action("End the fight", "end", primary=True)):
            play.tape.ask(_ANOTHER_ROUND)
        play.store_shared(_PLAYING_ON, True)


def pass_turn(play: Play, keep_order: bool = False) -> None:
    """Give the turn to whoever is next, opening a new round if need be."""
    while True:
        if acting := play.active:
            statuses.season(play, acting)
            play.change(acting, acted=True)
        play.amend(active=None)
        if not (c := up_next(play)) and _anyone_gets_turn(play):
            status_ends.turn_comes(play, acting, None)
            _close_round(play, keep_order)
            acting = None
            c = up_next(play)
        if not c:
            play.say(strong("Everyone is down"), " or away.")
            return
        play.amend(active=c.id)
        status_ends.turn_comes(play, acting, c)
        c = play[c]
        is_down = play.down(c)
        lost = None if is_down else statuses.losing_turn(play, c)
        if lost:
            play.say(c, " loses this turn: ", statuses.as_chip(play, lost), ".", tag="notice")
        else:
            play.say(c, "'s turn.", tag="turn")
        if statuses.BEGUN.of(c):
            return
        if is_down:
            ongoing.turn_starts(play, c)
            play.rules.turn_starts_down(play, play[c])
            if play.standing(c):
                uses.turn_starts(play, play[c])
            statuses.cut_ties(play)
            return
        statuses.act(play, c)
        ongoing.turn_starts(play, c)
        if not play.down(c):
            play.rules.turn_starts(play, play[c])
        if play.find(c.id) and play[c].memory and play.standing(c):
            uses.turn_starts(play, play[c])
        statuses.cut_ties(play)
        if play.find(c.id) and (play.standing(c) or _was_last_foe(play, play[c])):
            return
        if play.find(c.id):
            statuses.count_down(play, c)


def _was_last_foe(scene: Scene, c: Combatant) -> bool:
    """One who falls as their turn starts keeps it if that wins the fight, so that nobody else's turn begins."""
    return c.side == "foes" and c.here and {each.side for each in scene.standing_ones()} == {"party"}


def delay(play: Play, c: Combatant) -> None:
    """Act last this round. A turn that has begun is put off, and doesn't begin a second time."""
    if not play.campaign.round or play[c].acted or DELAYED.of(play[c]):
        return
    play.store(c, DELAYED, True)
    reseat(play, [c])
    if c.id == play.campaign.active:
        give_way(play)


def give_way(play: Play) -> None:
    """Hand the turn to anyone who now stands ahead of whoever has it, and whose own turn is still to come."""
    if (c := play.active) and (ahead := up_next(play)) and ahead.rank < c.rank:
        play.store(c, statuses.BEGUN, True)
        play.amend(active=None)
        pass_turn(play)


def _close_round(play: Play, keep_order: bool) -> None:
    rolls = play.rules.rolls_each_round and not keep_order and not play.only_tracking
    play.intend(f"Starts round {play.campaign.round + 1}", " and rolls initiative" if rolls else "")
    for c in play.everyone:
        # Those who were down or away had no turn, but the round has passed for their statuses too.
        if c.effects and not c.acted and play.find(c.id):
            if c.here and play.down(c):
                giving.turn_ends(play, c)
            statuses.count_down(play, c)
    play.rules.round_ends(play)
    statuses.cut_ties(play)
    play.instead = (Action("Keep the last order", "next keep", hint="K"),) if rolls else ()
    delayed = [c for c in play.everyone if DELAYED.of(c) and c.initiative is not None]
    statuses.close(play, "round")
    clock.advance(play, clock.ROUND, in_turns=True)
    if not rolls:
        reseat(play, [c for c in delayed if play.find(c.id)])
    for c in play.everyone:
        play.change(c, acted=False, initiative=None if rolls else c.initiative)
    if _anyone_gets_turn(play):
        _open_round(play, keep_order=not rolls, first=False)
    play.instead = ()


def _open_round(play: Play, keep_order: bool, first: bool = True) -> None:
    """Roll for those with no initiative, and sort. A kept order stays as it is but for what statuses move."""
    play.amend(round=play.campaign.round + 1)
    # Nothing here fells anyone.
    up = {c.id for c in play.everyone if gets_turn(play, c)}
    rolling = [c for c in play.everyone if c.initiative is None and c.id in up]
    dice = play.rules.roll_initiative(play, rolling)
    if keep_order and not first and not dice:
        order = sorted(play.order, key=lambda c: _tier(play, c))
    else:
        order = sorted(play.order, key=lambda c: _place(play, c, c.id in up))
    for rank, c in enumerate(order):
        if c.rank != rank:
            play.seat(c, rank=float(rank))
    if play.read:
        standing = _listed([c for c in order if c.id in up], dice)
        play.say(strong(f"Round {play.campaign.round}. "), standing, ".", tag="round")


def _listed(who: Sequence[Combatant], dice: Mapping[int, Line]) -> Part:
    def one(c: Combatant) -> Part:
        score = "" if c.initiative is None else f" {c.initiative}" if dice.get(c.id) else f" ({c.initiative})"
        return [c.name, [" ", dice[c.id]] if dice.get(c.id) else "", dim(score) if score else ""]

    more = dim(f" and {len(who) - _MOST_LISTED:,} more") if len(who) > _MOST_LISTED else ""
    return [joined(map(one, who[:_MOST_LISTED])), more]


def _tier(scene: Scene, c: Combatant) -> int:
    """First, ordinary or last. First and last together cancel."""
    orders = [statuses.rule_of(scene, effect).order for effect in c.effects]
    return ("last" in orders or DELAYED.of(c)) - ("first" in orders or scene.rules.goes_first(scene, c))


def _place(scene: Scene, c: Combatant, standing: bool | None = None) -> tuple[float, ...]:
    return not (gets_turn(scene, c) if standing is None else standing), _tier(scene, c), *scene.rules.sort_key(scene, c)


def enter(play: Play, who: Sequence[Combatant]) -> None:
    """Find latecomers their places in a running fight."""
    if not play.campaign.round:
        return
    dice = play.rules.roll_initiative(play, [c for c in who if play[c].initiative is None and gets_turn(play, c)])
    if dice:
        play.say("Initiative: ", _listed([play[c] for c in dice], dice), ".")
    reseat(play, who)


def reseat(play: Play, who: Sequence[Combatant]) -> None:
    """Put these where their initiative and statuses say, and leave the others as they stand."""
    moving = sorted(((_place(play, play[c]), c.id) for c in who), reverse=True)
    ids = {c.id for c in who}
    order: list[int] = []
    for c in play.order:
        if c.id not in ids:
            # Those who fell this round keep their row, and say nothing about where a newcomer belongs.
            if moving and (gets_turn(play, c) or c.initiative is None):
                place = _place(play, c)
                while moving and moving[-1][0] < place:
                    order.append(moving.pop()[1])
            order.append(c.id)
    _rank(play, order + [combatant_id for _, combatant_id in reversed(moving)], ids)


def move(play: Play, who: Sequence[Combatant], before: Combatant | None) -> None:
    """Put these ahead of someone, or at the end."""
    ids = [c.id for c in who]
    order = [c.id for c in play.order if c.id not in ids]
    at = order.index(before.id) if before else len(order)
    _rank(play, order[:at] + ids + order[at:], set(ids))


def _rank(play: Play, order: list[int], moved: set[int]) -> None:
    """Rank the moved between their new neighbours. Only when no number fits between is everyone renumbered."""
    if not moved or order == [c.id for c in play.order]:
        return
    low = min(c.rank for c in play.everyone) - 1
    run: list[int] = []
    for combatant_id in (*order, None):
        if combatant_id is not None and combatant_id in moved:
            run.append(combatant_id)
            continue
        high = low + len(run) + 1 if combatant_id is None else play[combatant_id].rank
        gap = (high - low) / (len(run) + 1)
        if run and gap < 1e-6:
            for rank, each in enumerate(order):
                play.change(play[each], rank=float(rank))
            return
        for step, each in enumerate(run, 1):
            play.change(play[each], rank=low + gap * step)
        low, run = high, []


def step_out(play: Play) -> None:
    """Pass the turn on, once, if whoever had it has left."""
    if play.campaign.active is not None and not (play.active and play.active.here):
        if play.active:
            statuses.count_down(play, play.active)
        pass_turn(play)


def _outlasts_fight(c: Combatant) -> bool:
    return c.character or c.side == "party" or c.presence == "captured"


def end(play: Play) -> None:
    if not play.campaign.round:
        raise Refused("No fight is running.")
    rounds = play.campaign.round
    play.say(strong("The fight ends"), f" in round {rounds}.")
    play.rules.fight_ends(play)
    play.world.fight_ends(play)
    for c in play.everyone:
        if c.effects and _outlasts_fight(c):
            statuses.count_last_turn(play, c)
    play.amend(round=0, active=None)
    for c in play.everyone:
        if _outlasts_fight(c):
            statuses.season(play, c)
            play.change(c, initiative=None, acted=False, rank=float(c.id))
        else:
            tags.leave(play, c)
    statuses.close(play, "round")
    statuses.close(play, "fight")
