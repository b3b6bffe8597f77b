"""The builder's pages that every game has: the name, what is still unmet, and the way on."""

from collections.abc import Sequence

from msgspec.structs import replace

from gmscreen import rules
from gmscreen.game.creation import Box, Boxes, Plan, Step, explained
from gmscreen.game.named_numbers import NumberGroup
from gmscreen.game.names import counted, fold, quoted
from gmscreen.game.scene import Scene
from gmscreen.game.state import Combatant
from gmscreen.game.text import dim, spans, strong
from gmscreen.game.views import Action, Block, Buttons, Heading, Portrait, Row, Text, Tiles, Title

NAME, UNMET, READY = "Name", "Finish", "Ready"
TO_A_FIGHT = Action("Add foes for a fight", ":choose creature")
_MOST_OFFERED = 6


def plan_for(scene: Scene, c: Combatant) -> Plan:
    steps = rules.part_of(scene.rules, "creation_steps")
    plan: Plan = steps.plan(scene, c) if steps else Plan(())
    return plan


def numbers(scene: Scene, c: Combatant) -> Sequence[NumberGroup]:
    """What goes in a `Grid`."""
    layout = rules.part_of(scene.rules, "sheet_layout")
    return tuple(layout.numbers(scene, c)) if layout else ()


def adding_line(scene: Scene, name: str, by_steps: bool) -> str:
    steps = rules.part_of(scene.rules, "creation_steps") if by_steps else None
    return f"{getattr(steps, 'ADDS', 'pc')} {quoted(name)}"


def about_line(c: Combatant, **given: str) -> str:
    return " ".join((c.tag, "about", *(f"{key}={quoted(text)}" for key, text in given.items())))


def steps_ahead(scene: Scene) -> tuple[Step, ...]:
    """Those of someone who doesn't exist yet, with nothing chosen."""
    nobody = Combatant(0, "", "", character=True)
    steps = plan_for(scene.at(replace(scene.campaign, combatants={0: nobody})), nobody).steps
    return tuple(Step(step.name, step.heading, Boxes(), optional=step.optional) for step in steps)


def unfinished(scene: Scene) -> list[Combatant]:
    """Of the newest characters, those whose steps were left halfway."""
    plans = ((c, plan_for(scene, c)) for c in scene.characters[-_MOST_OFFERED:])
    return [c for c, plan in plans if (plan.unfinished or not plan.finish) and any(s.faults for s in plan.steps)]


def spare_name(scene: Scene) -> str:
    taken = {fold(c.name) for c in scene.everyone}
    first = len(scene.characters) + 1
    return next(name for n in range(first, first + len(taken) + 1) if fold(name := f"Hero {n}") not in taken)


def naming(scene: Scene, c: Combatant | None) -> Step:
    """Until the character exists, its boxes have no lines."""

    def box(key: str, label: str, value: str, example: str) -> Box:
        def line(text: str) -> str:
            if not c:
                return ""
            return f"{c.tag} rename {quoted(text)}" if key == "name" else about_line(c, **{key: text})

        return Box(key, label, "text", value, line, example=example)

    boxes = (
        box("name", "Character", c.name if c else "", spare_name(scene)),
        box("player", "Player", c.player if c else "", "Who plays them"),
        box("look", "Look", c.look if c else "", "A few words, if you like"),
    )
    if c:
        about = explained(("Any step, at any time", "Click one at the left to go back to it. All of it is saved."))
        return Step(NAME, "Who they are", Boxes(boxes), c.name, True, about=(*card(scene, c), *about))
    about = explained(
        ("Step by step", f"The steps at the left make a character for {scene.rules.name}, and explain each choice."),
        ("They have a sheet already", "This skips the steps, and opens an empty sheet to copy theirs into."),
        ("Nothing is lost", "Each choice is saved as it is made. You can close this halfway, and go on later."),
    )
    if waiting := [Action(f"Go on with {each.name}", f":build {each.tag}") for each in unfinished(scene)]:
        about += (Heading("Not finished yet"), Buttons(tuple(waiting)))
    return Step(NAME, "Who is it?", Boxes(boxes), about=about, lead="Start with a name. It can be changed later.")


def card(scene: Scene, c: Combatant, steps: Sequence[Step] = ()) -> tuple[Block, ...]:
    """The character so far."""
    tiles = tuple(replace(tile, action=None) for tile in scene.rules.tiles(scene, c))
    chosen = (step for step in steps if step.summary)
    return (
        Title(c.name, f"Played by {c.player}" if c.player else "", Portrait(c.name, True, c.portrait)),
        *([Tiles(tiles)] if tiles else []),
        *(Row(spans(dim(step.name)), spans(step.summary), indent=9, small=True) for step in chosen),
    )


def unmet(scene: Scene, c: Combatant, plan: Plan) -> Step:
    wanting = [step for step in plan.steps if step.faults]
    rows = tuple(
        Row(
            spans(strong(step.name)),
            spans(" ".join(step.faults)),
            actions=(Action(f"Go to {step.name}", f":build {c.tag} {step.name}"),),
            indent=8,
        )
        for step in wanting
    )
    lead = f"{counted(len(wanting), 'step needs', 'steps need')} another look. You may finish all the same."
    lead = lead if wanting else "Nothing is missing."
    return Step(UNMET, "Before you finish", Boxes(above=rows), about=card(scene, c, plan.steps), lead=lead)


def ready(scene: Scene, c: Combatant, plan: Plan) -> Step:
    another = Action("Make another character", ":new-character", primary=True)
    sheet = (Action("Open the sheet", f":sheet {c.tag}"), Action("Print the sheet", f":print-sheet {c.tag}"))
    faults = [fault for step in plan.steps for fault in step.faults]
    blocks: tuple[Block, ...] = (
        Text(spans(strong(f"{c.name} is ready to play")), large=True),
        *([Text(spans(dim(f"Left as it is: {' '.join(faults)}")))] if faults else []),
        Heading("What next"),
        Buttons((another, TO_A_FIGHT)),
        Heading(f"For {c.name}"),
        Buttons((*sheet, *plan.afterwards)),
    )
    lead = f"The party now has {counted(len(scene.characters), 'character')}."
    return Step(READY, "Finished", Boxes(above=blocks), about=card(scene, c, plan.steps), lead=lead)
