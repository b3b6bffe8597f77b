"""What Now says when a sample or a new campaign opens."""

from gmscreen.game.moments import Notice
from gmscreen.game.scene import Scene
from gmscreen.game.text import spans, strong
from gmscreen.game.views import Action
from gmscreen.gate.library import SAMPLE_LABELS


def samples(but: str = "") -> tuple[Action, ...]:
    return tuple(Action(label, f":sample {game}") for game, label in SAMPLE_LABELS.items() if game != but)


def to_sample(scene: Scene) -> Notice:
    lines = (
        spans(
            "It keeps the order, the dice, the wounds and the rules while you run the table. "
            f"This is a sample fight in {scene.rules.name}."
        ),
        spans("The next thing to do is always here. Each step is saved, and ", strong("Undo"), " takes it back."),
    )
    actions = (
        Action("Play this fight", ":dismiss", primary=True),
        Action("Other games", menu=samples(but=scene.rules.id)),
        Action("New campaign", ":new"),
    )
    return Notice("welcome", "Welcome to GM Screen", lines, actions)


def to_new_campaign(scene: Scene) -> Notice:
    said = spans(f"Begin with the party. Build a character for {scene.rules.name}, or copy in a finished sheet.")
    actions = Action("New character", ":new-character", primary=True), Action("Not now", ":dismiss")
    return Notice("welcome", f"{scene.campaign.name} is ready", (said,), actions)
