"""The order of a fight: by Speed, with no roll except between equals."""

from collections import defaultdict
from collections.abc import Sequence

from gmscreen.dice.notation import dice
from gmscreen.dice.why import INITIATIVE, Why
from gmscreen.game import turns
from gmscreen.game.memory import flag, tally
from gmscreen.game.names import listed
from gmscreen.game.play import Play
from gmscreen.game.state import Combatant
from gmscreen.game.text import Line, joined
from gmscreen.rules.forgotten_galaxies import sheet

ROLL_OFF = tally("roll-off", "fight")
"""Higher for those who did better. Whoever joins later has none, and so follows their equals."""
TOLD = flag("no-speed", "fight")
"""Whether the GM has been told that they have no Speed."""
Team = list[Combatant]


def by_speed(play: Play, who: Sequence[Combatant]) -> dict[int, Line]:
    # The GM's creatures of one side share a roll, since it matters to nobody which of them is first.
    equals: dict[int, dict[int | str, Team]] = defaultdict(lambda: defaultdict(list))
    for c in who:
        if (speed := sheet.speed(play[c])) is not None:
            equals[speed][c.id if c.character else c.side].append(play.change(c, initiative=speed))
    for speed in sorted(equals, reverse=True):
        if len(teams := list(equals[speed].values())) > 1:
            for place, team in enumerate(reversed(_roll_off(play, speed, teams)), 1):
                for c in team:
                    play.store(c, ROLL_OFF, place)
    if unknown := [c for c in who if sheet.speed(play[c]) is None and not TOLD.of(play[c])]:
        names = ", ".join(c.name for c in unknown[:4]) + (" and others" if len(unknown) > 4 else "")
        play.working(f"No Dexterity, so last in the order: {names}. Give it, as in “{unknown[0].tag} dexterity=2”.")
        for c in unknown:
            play.store(c, TOLD, True)
    return {c.id: () for c in who if sheet.speed(play[c]) is not None}


def _name(team: Team) -> str:
    return team[0].name if len(team) == 1 else "the foes" if team[0].side == "foes" else "the allies"


def _why(speed: int, team: Team, teams: list[Team]) -> Why:
    others = listed([_name(other) for other in teams if other is not team], most=2)
    how = f"Each has Speed {speed}. The higher roll acts earlier."
    return Why("roll-off", "roll-off", (INITIATIVE,), f"ties with {others}: the d6?", how)


def _roll_off(play: Play, speed: int, teams: list[Team]) -> list[Team]:
    """The teams, the winner first. The book names no die for it."""
    if len(teams) <= 1:
        return teams
    play.intend("Orders everyone by Speed, and equals roll off")
    rolls = play.together([(team[0], _why(speed, team, teams), dice("1d6")) for team in teams], incidental=True)
    if not rolls:
        play.working(f"Those with Speed {speed} roll off. Drag them into place.")
        return teams
    pairs = list(zip(teams, rolls, strict=True))
    each = joined(
        [[_name(team), " roll "] if len(team) > 1 else [team[0], " rolls "], r if r.faces else str(r.value)]
        for team, r in pairs
    )
    play.say(f"A tie at Speed {speed}, so the higher d6 acts earlier: ", each, ".")
    faces = sorted({rolled.value for rolled in rolls}, reverse=True)
    return [team for face in faces for team in _roll_off(play, speed, [t for t, r in pairs if r.value == face])]


def follow(play: Play, before: Combatant) -> None:
    """A change of Speed moves them at once, and with them any of their kind who had none until now."""
    if play.campaign.round and sheet.speed(play[before]) != sheet.speed(before):
        moved = [c for c in play.everyone if c.id == before.id or (c.initiative is None and sheet.speed(c) is not None)]
        # A roll-off was against those of their old Speed.
        play.store(before, ROLL_OFF, 0)
        turns.reseat(play, [play.change(c, initiative=sheet.speed(c)) for c in moved])
