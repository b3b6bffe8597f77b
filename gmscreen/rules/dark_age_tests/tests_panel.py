"""The Dark Age tests panel."""

from collections.abc import Sequence

from gmscreen.game.entries import Entry
from gmscreen.game.scene import Scene
from gmscreen.game.state import Combatant
from gmscreen.game.tables import row_for
from gmscreen.game.text import Span, chip, dim, some, spans, strong, with_dice
from gmscreen.game.views import Action, Block, Buttons, Card, Heading, Input, Row, Text, numbers
from gmscreen.rules.dark_age_tests import clerics, consequences_panel, facts, lore, roll_test, saves


def page(scene: Scene, selection: Sequence[Combatant]) -> list[Block]:
    among = selection if len(selection) == 1 and selection[0].character else clerics.of_party(scene)
    cleric = among[0] if len(among) == 1 else None
    latest = roll_test.LATEST.of(scene.campaign)
    ladders = {clerics.triggers(scene, c) + 1 for c in among} or {clerics.triggers(scene, None) + 1}
    blocks: list[Block] = [_head(scene, cleric, among, ladders)]
    test = lore.table(scene, lore.TEST)
    chances = clerics.ladder(min(ladders)).distribution() if len(ladders) == 1 else {}
    for row in test.rows:
        chance = f"{sum(p for total, p in chances.items() if row_for(test, total) is row):.0%}" if chances else ""
        marked = latest is not None and latest.table == lore.TEST and row_for(test, latest.total) is row
        blocks.append(Row(spans(strong(row.span)), spans(row.label), chance, indent=4.2, marked=marked))
    blocks += [_result(scene, latest)] if latest else []
    blocks.append(Buttons(_occasions(scene, cleric)))
    hits = _rows_hit(scene, latest) if latest else {}
    for name in (lore.AUSTERITY, lore.LOST_PLACE, lore.BRIGANDS, lore.CLERICS_D12, lore.SIDE_EFFECTS):
        blocks += _table(lore.table(scene, name), hits.get(name))
    return blocks


def _head(scene: Scene, cleric: Combatant | None, among: Sequence[Combatant], ladders: set[int]) -> Row:
    """The next test's die. Among several clerics, the line that the buttons run asks which."""
    line = f"{cleric.tag} test" if cleric else "test"
    told = Input("Result", "number", "rolled={}", numbers(1, 20), least=1, most=roll_test.HIGHEST)
    actions = (
        Action("Type in…", line, (told,), title="What the test's die gave"),
        Action("Roll test", line, primary=True),
    )
    if len(ladders) > 1:
        dice = [spans(c, " ", strong(clerics.ladder(clerics.triggers(scene, c) + 1).text)) for c in among]
        return Row((), some(dice, 4), actions=actions)
    trigger = min(ladders)
    whose = spans(", for ", cleric) if cleric else ()
    return Row((), spans(f"Trigger {trigger}, ", strong(clerics.ladder(trigger).text), whose), actions=actions)


def _rows_hit(scene: Scene, latest: roll_test.Latest) -> dict[str, int]:
    """The totals that the latest result had on each table."""
    result = scene.campaign.consequences.get(latest.id)
    if result and result.kind == facts.AUSTERITY:
        return {lore.AUSTERITY: result.read(facts.Austerity).thing}
    if result and result.kind == facts.LOST_PLACE:
        return {lore.LOST_PLACE: result.read(facts.Place).place}
    if result and result.kind == facts.BRIGANDS:
        return {lore.BRIGANDS: result.read(facts.Band).behaviour}
    return {latest.table: latest.total}


def _occasions(scene: Scene, cleric: Combatant | None) -> tuple[Action, ...]:
    """All else that can lead to a test or leave a consequence."""
    who = f"{cleric.tag} " if cleric else ""
    d12 = (Input("Result", "number", options=numbers(1, 12), least=1, most=12),)
    ladder = Input("Triggers so far", "number", options=numbers(0, 8), most=clerics.MOST_TRIGGERS)
    caster = Input("Soothsayer", "who", "{} foretell", side="party")
    bonus = Input("Will bonus", "number", "will={}", default="0", least=-saves.MOST_WILL, most=saves.MOST_WILL)
    against = Input("Against", "choice", options=tuple(saves.DCS), default="death")
    lost = Input("Points", "number", default="1", least=1, most=99)
    result = Input("Result", "number", options=numbers(1, 20), least=1, most=roll_test.HIGHEST)
    more = (
        Action("Choose a test's result, with no trigger…", f"{who}test", (result,), title="The test's result"),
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


def _result(scene: Scene, latest: roll_test.Latest) -> Card:
    """The latest roll, as it now stands, with the likeliest next step."""
    result = scene.campaign.consequences.get(latest.id)
    secret = spans(chip("Secret", "secret"), " ") if result and result.secret else ()
    kind = lore.row(scene, latest.table, latest.total).label
    blocks: list[Block] = [
        Text(spans(secret, strong(kind), dim(f"  {latest.how} {latest.total}"))),
        Text(with_dice(lore.sentence(scene, result) if result else latest.said)),
    ]
    if latest.faces:
        step = consequences_panel.steps(scene, result)[:1] if result else ()
        blocks.append(Row((), tuple(Span(face, "die") for face in latest.faces), actions=step))
    return Card(tuple(blocks))


def _table(table: Entry, rolled: int | None) -> list[Block]:
    hit = row_for(table, rolled) if rolled else None
    blocks: list[Block] = [Heading(f"{table.name} · {table.stats['dice']}"), Text(with_dice(table.text, "dim"), True)]
    for row in table.rows:
        label = strong(f"{row.label}. ") if row.label else ""
        blocks.append(Row(spans(strong(row.span)), spans(label, with_dice(row.text)), indent=4.2, marked=row is hit))
    return blocks + [Row(spans(dim(label)), spans(text), indent=4.2) for label, text in table.pairs]
