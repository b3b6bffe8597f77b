"""What has been done in the present turn, as the log tells it."""

from collections.abc import Iterator, Sequence

from gmscreen.game.scene import Scene
from gmscreen.store.steps import Record, Step

PASSING = ("next", "start", "begin", "resume")


def records(scene: Scene, steps: Sequence[Step]) -> Iterator[Record]:
    """This turn's steps, the latest first."""
    now = scene.campaign.round, scene.campaign.active
    for record in (step.record for step in reversed(steps)):
        if record.since is None and (record.turn != now or record.verb in PASSING):
            break
        yield record


def deeds(scene: Scene, steps: Sequence[Step]) -> Iterator[Record]:
    """Those that are more than bookkeeping."""
    acting = scene.campaign.active
    return (each for each in records(scene, steps) if each.acts or each.harms or (each.rolls and acting in each.who))


def has_acted(scene: Scene, steps: Sequence[Step]) -> bool:
    """Whether this turn has seen more than bookkeeping, such as a status put on or a number set."""
    return any(deeds(scene, steps))


def is_taken(scene: Scene, steps: Sequence[Step]) -> bool:
    """Whether the one whose turn it is has attacked, cast, or used a skill or an item in it."""
    return any(record.acts and record.who[:1] == (scene.campaign.active,) for record in deeds(scene, steps))
