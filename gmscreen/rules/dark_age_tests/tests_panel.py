"""The Dark Age tests panel."""

from collections.abc import Sequence

from gmscreen.game.entries import Entry
from gmscreen.game.scene import Scene
from gmscreen.game.state import Combatant, Value
from gmscreen.game.tables import row_for
from gmscreen.game.text import Span, chip, dim, spans, strong, with_dice
from gmscreen.game.views import Action, Block, Buttons, Card, Heading, Input, Row, Text, numbers
from gmscreen.rules.dark_age_tests import consequences_panel, lore, roll_test, saves


def page(scene: Scene, selection: Sequence[Combatant]) -> list[Block]:
    cleric = selection[0] if len(selection) == 1 and selection[0].character else None
    who = f"{cleric.tag} " if cleric else ""
    last = scene.campaign.facts.get(roll_test.LAST, {})
    tested = last if last.get("table") == lore.TEST else {}
    trigger = roll_test.triggers(scene, cleric) + 1
    chances = roll_test.ladder(trigger).distribution()
    blocks: list[Block] = [
        Row(
            (),
            spans(
                [cleric, ": trigger"] if cleric else "Trigger", f" {trigger}, ", strong(roll_test.ladder(trigger).text)
            ),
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
    blocks.append(Buttons(_occasions(scene, cleric)))
    for name, key in ((lore.AUSTERITY, "thing"), (lore.LOST_PLACE, "place"), (lore.BRIGANDS, "behaviour")):
        blocks += _table(lore.table(scene, name), tested.get(key))
    for name in (lore.CLERICS_D12, lore.SIDE_EFFECTS):
        blocks += _table(lore.table(scene, name), last["total"] if last.get("table") == name else None)
    return blocks


def _occasions(scene: Scene, cleric: Combatant | None) -> tuple[Action, ...]:
    """All else that can lead to a test or leave a consequence."""
    who = f"{cleric.tag} " if cleric else ""
    d12 = (Input("Result", "number", options=numbers(1, 12), least=1, most=12),)
    ladder = Input("Triggers so far", "number", options=numbers(0, 8), most=roll_test.MOST_TRIGGERS)
    caster = Input("Soothsayer", "who", "{} foretell", side="party")
    bonus = Input("Will bonus", "number", "will={}", default="0", least=-saves.MOST_WILL, most=saves.MOST_WILL)
    against = Input("Against", "choice", options=tuple(saves.DCS), default="death")
    lost = Input("Points", "number", default="1", least=1, most=99)
    more = (
        Action("Type in the cleric's d12…", f"{who}beseech", d12),
        Action("Soothsayer's side-effect", f"{who}sooth"),
        Action("Type in the side-effect…", f"{who}sooth", d12),
        Action("Set the triggers…", f"{who}triggers", (ladder,)),
        Action("Take Constitution…", "", (Input("Who", "who", "{} drain", side="party"), lost)),
        Action("Make a save…", "", (Input("Who", "who", "{} save", side="party"), against)),
        Action("Set a Will bonus…", "", (Input("Who", "who", "{} save", side="party"), bonus)),
    )
    casting = Action("Soothsayer casts", f"{who}foretell") if cleric else Action("Soothsayer casts…", "", (caster,))
    return (
        Action("Cleric's d12", f"{who}beseech"),
        *([casting] if scene.everyone else []),
        Action("Mystery used", f"{who}mystery"),
        Action("Turning failed", f"{who}turning"),
        Action("More", menu=more if scene.everyone else more[:-3]),
    )


def _result(scene: Scene, last: dict[str, Value]) -> Card:
    """The latest roll, as it now stands, with the likeliest next step."""
    result = scene.campaign.consequences.get(int(str(last["id"])))
    secret = spans(chip("Secret", "secret"), " ") if result and result.secret else ()
    kind = lore.row(scene, str(last["table"]), int(str(last["total"]))).label
    faces = last["faces"] if isinstance(last["faces"], tuple) else ()
    blocks: list[Block] = [
        Text(spans(secret, strong(kind), dim(f"  {last['how']} {last['total']}"))),
        Text(with_dice(lore.sentence(scene, result) if result else str(last["said"]))),
    ]
    if faces:
        step = consequences_panel.steps(scene, result)[:1] if result else ()
        blocks.append(Row((), tuple(Span(face, "die") for face in faces), actions=step))
    return Card(tuple(blocks))


def _table(table: Entry, rolled: Value | None) -> list[Block]:
    hit = row_for(table, rolled) if rolled and isinstance(rolled, int) else None
    blocks: list[Block] = [Heading(f"{table.name} · {table.stats['dice']}"), Text(with_dice(table.text, "dim"), True)]
    for row in table.rows:
        label = strong(f"{row.label}. ") if row.label else ""
        blocks.append(Row(spans(strong(row.span)), spans(label, with_dice(row.text)), indent=4.2, marked=row is hit))
    return blocks + [Row(spans(dim(label)), spans(text), indent=4.2) for label, text in table.pairs]
