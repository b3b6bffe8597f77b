"""The buttons and forms of Forgotten Galaxies."""

from collections.abc import Sequence

from gmscreen.game import sheets
from gmscreen.game.names import listed
from gmscreen.game.scene import Scene
from gmscreen.game.state import Combatant
from gmscreen.game.views import Action, Input
from gmscreen.rules.forgotten_galaxies import attack, entrants, health
from gmscreen.rules.forgotten_galaxies.sheet import LADDER

_RUNGS = tuple(f"{name.capitalize()} {tn}" for name, tn in LADDER.items())
_TIMES = ("10 seconds", "1 minute", "5 minutes", "10 minutes", "30 minutes", "1 hour", "2 hours", "8 hours", "1 day")
_BONUS = Input("Modifier", "number", "bonus={}", least=-99, most=99)
_TIME = Input("Takes", "choice", "time={}", _TIMES)
_SECRET = Input("Secret TN", "toggle", "secret")
_FOCUSED = Input("Focus applies", "toggle", "focus")
_REQUIRED = Input("Focus required", "toggle", "required")
_RUNG = Input("Target number", "choice", "tn={}", _RUNGS)


def _focus(scene: Scene, who: Sequence[Combatant], skill: str = "") -> Input:
    """Their own focuses to choose from, so that in a group only those who have it gain by it."""
    every = (focus for c in who for focus in entrants.focuses_of(scene, c))
    held = tuple(dict.fromkeys(focus.name for focus in every if focus.counts_with(skill)))
    return Input("Focus", "choice", "focus={}", held) if held else _FOCUSED


def _tags(who: Sequence[Combatant]) -> str:
    return " ".join(c.tag for c in who)


def test(scene: Scene, who: Sequence[Combatant], key: str) -> Action:
    label, whose = sheets.label_of(key), listed([c.name for c in who], most=3)
    inputs = (_RUNG, _focus(scene, who, key), _REQUIRED, _BONUS, _TIME, _SECRET)
    return Action(f"{label}…", f"{_tags(who)} check {key}", inputs, title=f"{whose}: {label}")


def in_play(scene: Scene, who: Sequence[Combatant]) -> list[Action]:
    first, tags, whose = who[0], _tags(who), listed([c.name for c in who], most=3)
    skills = entrants.skills_of(scene, who)
    labels, side = tuple(map(sheets.label_of, skills)), "foes" if first.side == "party" else "party"
    found = [Action("Test", menu=tuple(test(scene, who, key) for key in skills))]
    if others := tuple(c.tag for c in scene.order if c.here and c not in who):
        usual = attack.usual_skill(first).capitalize()
        how = (
            Input("Target", "who", options=others, side=side),
            Input("With", "choice", options=("Fight", "Shoot"), default=usual, changed_only=True),
            _focus(scene, who),
            _BONUS,
        )
        own = _focus(scene, who)
        contest = (
            Input("Against", "many", "vs={}", others, side=side),
            Input(
                "Their skill, if another",
                "choice",
                options=tuple(map(sheets.label_of, entrants.skills_of(scene, scene.everyone))),
            ),
            Input("Their focus applies", "toggle", "focus"),
            Input("Their modifier", "choice", options=("+3", "+2", "+1", "-1", "-2", "-3")),
            Input("Own skill", "choice", "skill={}", labels, "Strength"),
            Input("Own focus" if own.options else "Own focus applies", own.kind, own.pattern, own.options),
            Input("Own modifier", "number", "bonus={}", least=-99, most=99),
            _TIME,
        )
        found = [
            Action("Attack", f"{tags} >", how, primary=True, title=f"{whose} attacks"),
            *found,
            Action("Opposed", f"{tags} check", contest, title=f"{whose} against"),
        ]
    if len(who) > 1:
        skill = Input("Skill", "choice", "skill={}", labels)
        found.append(
            Action("Among them", f"{tags} check opposed", (skill, _focus(scene, who)), title=f"{whose} compete in")
        )
    if all(map(scene.down, who)):
        fates = tuple(Action(fate.capitalize(), f"{tags} fallen {fate}") for fate in health.FATES)
        found.append(Action("Fate", menu=fates))
    return found if len(who) > 1 else [*found, new_skill(first)]


def new_skill(c: Combatant) -> Action:
    inputs = (Input("Name"), Input("Rank", "number", default="1", most=99))
    return Action("Other skill", f"{c.tag} box", inputs, title=f"Add or change a skill of {c.name}'s")


def growing(c: Combatant) -> Action:
    return (
        Action("Milestone", f"{c.tag} milestone")
        if "health" in c.sheet
        else Action("Roll Health", f"{c.tag} health roll")
    )


def for_the_table(scene: Scene) -> list[Action]:
    tn = Input("Target number", "number", "tn={}", default=str(scene.setting("tn")), least=1, most=99)
    skill = Input("Skill", "number", "skill={}", default="0", least=-99, most=99)
    found = [Action("Test by numbers…", "check", (skill, tn, _FOCUSED, _TIME, _SECRET), title="A test")]
    if party := [c for c in scene.characters if c.here and not health.dead(scene, c)]:
        found.append(
            Action("Everyone tests", menu=tuple(test(scene, party, key) for key in entrants.skills_of(scene, party)))
        )
        found += [Action("Party milestone", "milestone"), health.REST.action(scene)]
    return found
