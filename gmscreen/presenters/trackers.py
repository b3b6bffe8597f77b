"""The statuses panel, the game's own meters, and the Dark Age tests."""

from collections.abc import Sequence

from gmscreen.game import statuses
from gmscreen.game.names import quoted
from gmscreen.game.scene import Scene
from gmscreen.game.state import Combatant, Effect
from gmscreen.game.text import Part, Span, chip, dim, joined, spans
from gmscreen.game.views import Action, Block, Buttons, Card, Heading, Input, Row, Text, numbers
from gmscreen.presenters import actions, preparing
from gmscreen.rules.dark_age_tests import consequences_panel as aftermath
from gmscreen.rules.dark_age_tests import tests_panel
from gmscreen.rules.dark_age_tests.borne import status_line

_MOST_ROWS = 40


def tests(scene: Scene, selection: Sequence[Combatant]) -> list[Block]:
    return tests_panel.page(scene, selection)


def consequences(scene: Scene, selection: Sequence[Combatant]) -> list[Block]:
    waits = (Action(f"+1 {unit}", f"wait 1 {unit}") for unit in ("turn", "hour", "day"))
    more = Action("More", menu=(actions.wait(), preparing.new_counter()))
    head = Buttons((*waits, more))
    about = Text((dim("What a Dark Age test or a soothsayer leaves behind waits here, and comes back by itself."),))
    return [
        head,
        *preparing.counters(scene),
        *(aftermath.page(scene, selection) or [about]),
    ]


def meters(scene: Scene, selection: Sequence[Combatant]) -> list[Block]:
    blocks = [block for c in scene.characters[:_MOST_ROWS] if c.here for block in scene.rules.meters(scene, c)]
    about = Text(spans(f"Each character's {scene.rules.tracker} appears here."))
    return blocks or [about, Buttons((actions.add_character(scene),))]


def party(scene: Scene, selection: Sequence[Combatant]) -> list[Block]:
    blocks = scene.rules.party(scene)
    for c in scene.characters[:_MOST_ROWS]:
        about = dim(f"  {scene.rules.subtitle(scene, c)} · {scene.health(c).words}")
        presence = Action("Away", f"{c.tag} away") if c.here else Action("Back", f"{c.tag} back")
        head = Row((), spans(c, about), actions=(actions.edit_sheet(scene, c), presence))
        blocks.append(Card((head, *scene.rules.sheet(scene, c)), inset=False))
    about_it = [] if scene.characters else [Text(spans("Each character's sheet appears here."))]
    return [*about_it, *blocks, Buttons((actions.add_character(scene),))]


def borne(scene: Scene, selection: Sequence[Combatant]) -> list[Block]:
    pairs = [(c, effect) for c in scene.everyone for effect in c.effects]
    blocks: list[Block] = [_row(scene, c, effect) for c, effect in pairs[:_MOST_ROWS]]
    if len(pairs) > _MOST_ROWS:
        blocks.append(Text((dim(f"and {len(pairs) - _MOST_ROWS:,} more, shown beside each name"),), small=True))
    who = selection or ([scene.active] if scene.active else [])
    if not pairs:
        blocks.append(Text((dim("Nobody has a status." + ("" if who else " Select someone to give them one.")),)))
    if who:
        tags = actions.tags_of(who)
        offered: list[Part] = [chip(label, "plain", f"{tags} {line}") for label, line in actions.status_choices(scene)]
        blocks += [Heading(f"Put on {actions.names_of(who)}"), Text(joined(offered, " "))]
        blocks.append(Buttons((actions.new_status(who),)))
    return blocks


def _row(scene: Scene, c: Combatant, effect: Effect) -> Row:
    rule, entry = statuses.rule_of(scene, effect), scene.campaign.cards[effect.card]
    count = Input(rule.counts.capitalize(), "number", options=numbers(1, 10), least=1)
    # Setting puts it on afresh, which would lose a size or a time that was rolled for it.
    settable = effect.until is None and (rule.deadly or not effect.memory) and effect.detail in ("", *rule.details)
    line = f"{c.tag} {actions.status_line(entry, effect.detail)}"
    setting = Action("Set", line, (count,), title=f"{c.name}'s {effect.name}: {rule.counts} left")
    return Row(
        (Span(c.name, "", f"? #{c.id}"),),
        status_line(scene, effect),
        actions=(
            *([setting] if settable else []),
            Action("End", f"{c.tag} lift {quoted(effect.name)}"),
        ),
        indent=4.2,
        small=True,
    )
