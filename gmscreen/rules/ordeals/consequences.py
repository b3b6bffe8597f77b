"""The Consequences panel."""

from collections.abc import Sequence

from gmscreen.game.scene import Scene
from gmscreen.game.state import Combatant
from gmscreen.game.text import with_dice
from gmscreen.game.views import Block, Card, Text
from gmscreen.rules.ordeals import lore


def page(scene: Scene, selection: Sequence[Combatant]) -> list[Block]:
    return [Card((Text(with_dice(lore.sentence(scene, each))),)) for each in scene.campaign.consequences.values()]
