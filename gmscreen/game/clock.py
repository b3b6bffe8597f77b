"""The campaign's clock."""

from gmscreen.game.play import Play

ROUND = 10


def advance(play: Play, seconds: int) -> None:
    play.amend(clock=play.campaign.clock + seconds)
