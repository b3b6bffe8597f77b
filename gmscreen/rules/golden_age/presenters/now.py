"""What Now notices in a Golden Age game."""

from collections.abc import Iterator

from gmscreen.game import clock, statuses
from gmscreen.game.moments import Notice
from gmscreen.game.names import quoted
from gmscreen.game.scene import Scene
from gmscreen.game.state import Combatant
from gmscreen.game.text import Line, dim, spans, strong
from gmscreen.game.views import Action, Input, numbers
from gmscreen.rules.golden_age import fury, modifiers, wounds
from gmscreen.rules.golden_age.gear import spoils
from gmscreen.rules.golden_age.gear.items import Item
from gmscreen.rules.golden_age.magic import reserve
from gmscreen.rules.golden_age.sheet import BUILDING, PAYDAY

_MOST_REMEDIES = 2
_MOST_AILMENTS = 2


def notices(scene: Scene) -> list[Notice]:
    here = [c for c in scene.characters if c.here]
    found = [_fury_owed(c) for c in here if fury.OWED.of(c)]
    found += [_fallen(scene, c, here) for c in here if scene.down(c)]
    if scene.campaign.round:
        return found
    if unshared := spoils.summary(scene):
        share = Action("Share them out", ":loot")
        found.append(
            Notice(f"spoils/{unshared}", "Spoils wait to be shared", (spans(strong(unshared), "."),), (share,))
        )
    found += [_half_built(c) for c in here if BUILDING.of(c)]
    day = clock.day(scene.campaign.clock)
    if day > 1 and (day - 1) % PAYDAY == 0:
        found += [_pay(c, day) for c in here if "income" not in c.sheet and modifiers.granting(scene, c, "income")]
    return found


def _fury_owed(c: Combatant) -> Notice:
    steps = (
        Action("It holds", f"{c.tag} fury +0", hint="6 to 10"),
        Action("It fails", f"{c.tag} fury +1", hint="1 to 5"),
    )
    why = spans("Dying takes a d10, and so does coming back. A failure adds a point of Fury.")
    return Notice(f"fury/{c.id}/{fury.OWED.of(c)}", f"{c.name} owes a Fury check", (why,), steps)


def _fallen(scene: Scene, c: Combatant, party: list[Combatant]) -> Notice:
    if wounds.LOST.of(c):
        why = spans("They died at Fury 10, and nothing brings them back.")
        steps = Action("Make a new character", ":new-character"), Action("Take them out of play", f"{c.tag} away")
        return Notice(f"lost/{c.id}", f"{c.name} is lost to the Fury", (why,), steps)
    terminal = wounds.terminal(scene, c)
    remedies = list(_remedies(scene, c, [each for each in party if scene.standing(each)], terminal))[:_MOST_REMEDIES]
    if terminal:
        why = spans("Healing can't undo that: they must be revived.")
        return Notice(
            f"terminal/{c.id}", f"{c.name} is Terminal", (why,), (*remedies, Action("Revive", f"{c.tag} revive"))
        )
    why = spans(f"They can't act until someone else heals them. {scene.health(c).left} more damage makes it Terminal.")
    heal = Action("Heal…", c.tag, (Input("Amount", "number", "+{}", numbers(1, 8)),), title=f"Healing for {c.name}")
    return Notice(f"critical/{c.id}", f"{c.name} is Critical", (why,), (*remedies, heal))


def _remedies(scene: Scene, c: Combatant, helpers: list[Combatant], terminal: bool) -> Iterator[Action]:
    """What each friend has that would help, with whoever's turn it is first."""
    for helper in sorted(helpers, key=lambda each: each.id != scene.campaign.active):
        cures = any(skill.name == "Cure" for skill in modifiers.skills(scene, helper)) and reserve.left(scene, helper)
        if cures and not terminal:
            yield Action(f"{helper.name} uses Cure", f"{helper.tag} skill cure {c.tag}")
            continue
        for entry in modifiers.worn(scene, helper, "items", "item"):
            item = entry.read(Item)
            if item.revives if terminal else item.heals or item.restores:
                yield Action(f"{helper.name} uses {entry.name}", f"{helper.tag} use {quoted(entry.name)} {c.tag}")
                break


def _half_built(c: Combatant) -> Notice:
    why = spans("The choices made so far are kept.")
    return Notice(f"building/{c.id}", f"{c.name} is half built", (why,), (Action("Carry on", f":build {c.tag}"),))


def _pay(c: Combatant, day: int) -> Notice:
    amount = Input("Coin", "number", f"income={{}}\n{c.tag} gain {{}} coin", ("10", "20", "50", "100"), least=1)
    why = spans(f"Say how much it is, and from then on it arrives by itself every {PAYDAY} days.")
    step = Action("Pay them…", c.tag, (amount,), title=f"{c.name}'s income, in Coin")
    return Notice(f"pay/{c.id}/{day}", f"{c.name}'s pay is due", (why,), (step,))


def victory(scene: Scene) -> Notice:
    if found := "whatever they carried":
        lines, end = [spans("Spoils: ", strong(found), ".")], Action("End the fight and share out", "end\n:loot")
    else:
        lines, end = [spans("They leave nothing.")], Action("End the fight", "end")
    return Notice("victory", "Every foe is down", (*lines, *list(_ailments(scene))[:_MOST_AILMENTS]), (end,))


def _ailments(scene: Scene) -> Iterator[Line]:
    for c in scene.characters:
        for effect in c.effects if c.here else ():
            if not (rule := statuses.rule_of(scene, effect)).good and rule.ends not in ("round", "fight"):
                left = f" for {length}" if (length := statuses.remaining(scene, effect)) else ""
                yield spans(dim(f"{c.name} still has {effect.name}{left}."))
