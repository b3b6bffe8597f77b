"""Parsing, and the commands that every game has."""

from gmscreen.commands import adding, campaign, combatants, fight, harm, looking, odds, rolling, statuses, waiting

VERBS = (
    *adding.VERBS,
    *fight.VERBS,
    *harm.VERBS,
    *statuses.VERBS,
    *combatants.VERBS,
    *rolling.VERBS,
    *waiting.VERBS,
    *looking.VERBS,
    *odds.VERBS,
    *campaign.VERBS,
)
