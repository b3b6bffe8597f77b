"""The verbs that a game knows."""

from collections import UserDict
from dataclasses import replace
from functools import cached_property

from gmscreen.game.rule_set import RuleSet, Verb


class Verbs(UserDict[str, Verb]):
    """By each of their names. They are imported when the first is looked up, since the first paint needs none."""

    def __init__(self, rules: RuleSet) -> None:
        self._rules = rules

    @cached_property
    def data(self) -> dict[str, Verb]:  # type: ignore[override]
        from gmscreen.commands import actions, every_verb
        from gmscreen.rules.dark_age_tests import every_verb as of_the_tests

        shared = (*every_verb.VERBS, *of_the_tests.VERBS)

        verbs = {name: verb for verb in (*shared, *self._rules.verbs) for name in (verb.name, *verb.aliases)}
        attack = actions.verb(verbs.get(">"))
        verbs |= dict.fromkeys((attack.name, *attack.aliases), attack)
        for verb in (each for each in shared if each.spelt_out):
            # A step is stored under its verb's name, which must lead back here even where a rule file has the word.
            verbs.setdefault(verb.spelt_out, verb if verbs[verb.name] is verb else replace(verb, name=verb.spelt_out))
        return verbs
