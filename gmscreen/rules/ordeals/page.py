"""The Dark Age tests panel."""

from collections.abc import Sequence

from gmscreen.game.entries import Entry
from gmscreen.game.scene import Scene
from gmscreen.game.state import Combatant, Value
from gmscreen.game.tables import row_for
from gmscreen.game.text import Span, chip, dim, spans, strong, with_dice
from gmscreen.game.views import Action, Block, Buttons, Card, Heading, Input, Row, Text, numbers
from gmscreen.rules.ordeals import lore, trial


def page(scene: Scene, selection: Sequence[Combatant]) -> list[Block]:
    cleric = selection[0] if len(selection) == 1 and selection[0].character else None
    who = f"{cleric.tag} " if cleric else ""
    last = scene.campaign.facts.get(trial.LAST, {})
    tested = last if last.get("table") == lore.TEST else {}
    soothed = last if last.get("table") == lore.SIDE_EFFECTS else {}
    trigger = trial.triggers(scene, cleric) + 1
    chances = trial.ladder(trigger).distribution()
    blocks: list[Block] = [
        Row(
            (),
            spans([cleric, ": trigger"] if cleric else "Trigger", f" {trigger}, ", strong(trial.ladder(trigger).text)),
            actions=(
                Action("Type in…", f"{who}test", (Input("Result", "number", options=numbers(1, 20), least=1),)),
                Action("Roll test", f"{who}test", primary=True),
            ),
        )
    ]
    test = lore.table(scene, lore.TEST)
    for row in test.rows:
        chance = sum(p for total, p in chances.items() if row_for(test, total) is row)
        marked = bool(tested) and row_for(test, int(str(tested["total"]))) is row
        blocks.append(Row(spans(strong(row.span)), spans(row.label), f"{chance:.0%}", indent=4.2, marked=marked))
    blocks += [_result(scene, last)] if last else []
    ladder = Input("Triggers so far", "number", options=numbers(0, 8))
    blocks.append(
        Buttons(
            (
                Action("Soothsayer's side-effect", f"{who}sooth"),
                Action("Type in…", f"{who}sooth", (Input("Result", "number", options=numbers(1, 12), least=1),)),
                Action("Triggers…", f"{who}triggers", (ladder,)),
            )
        )
    )
    for name, key in ((lore.AUSTERITY, "thing"), (lore.LOST_PLACE, "place"), (lore.BRIGANDS, "behaviour")):
        blocks += _table(lore.table(scene, name), tested.get(key))
    return blocks + _table(lore.table(scene, lore.SIDE_EFFECTS), soothed.get("total"))


def _result(scene: Scene, last: dict[str, Value]) -> Card:
    result = scene.campaign.consequences.get(int(str(last["id"])))
    secret = spans(chip("Secret", "secret"), " ") if result and result.secret else ()
    kind = row_for(lore.table(scene, str(last["table"])), int(str(last["total"]))).label
    arrive = (Action("Add them to the fight", f"brigands {result.id}"),) if result and result.kind == "brigands" else ()
    faces = last["faces"] if isinstance(last["faces"], tuple) else ()
    blocks: list[Block] = [
        Text(spans(secret, strong(kind), dim(f"  {last['how']} {last['total']}"))),
        Text(with_dice(str(last["said"]))),
    ]
    if faces:
        blocks.append(Row((), tuple(Span(face, "die") for face in faces), actions=arrive))
    return Card(tuple(blocks))


def _table(table: Entry, rolled: Value | None) -> list[Block]:
    hit = row_for(table, rolled) if rolled and isinstance(rolled, int) else None
    blocks: list[Block] = [Heading(f"{table.name} · {table.stats['dice']}"), Text(with_dice(table.text, "dim"), True)]
    for row in table.rows:
        label = strong(f"{row.label}. ") if row.label else ""
        blocks.append(Row(spans(strong(row.span)), spans(label, with_dice(row.text)), indent=4.2, marked=row is hit))
    return blocks + [Row(spans(dim(label)), spans(text), indent=4.2) for label, text in table.pairs]
