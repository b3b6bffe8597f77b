"""The GM's data folder: the catalogue, the campaigns, and the sample to start from."""

from collections.abc import Mapping
from functools import cached_property
from itertools import count
from pathlib import Path

from gmscreen.game.joining import checked_name
from gmscreen.game.names import fold
from gmscreen.game.rule_set import RuleSet
from gmscreen.game.state import Campaign, Rollers
from gmscreen.paths import home, shipped
from gmscreen.rules import GAMES, rule_set
from gmscreen.screen.gate import Screen
from gmscreen.store.campaign_file import SUFFIX, CampaignFile
from gmscreen.store.catalogue import CatalogueFile

SAMPLE = "Ambush on the Road"


class Library:
    def __init__(self) -> None:
        self.home = home()
        self.campaigns = self.home / "campaigns"
        self.games = GAMES

    @cached_property
    def catalogue(self) -> CatalogueFile:
        return CatalogueFile(self.home / "catalogue.db")

    def close(self) -> None:
        if "catalogue" in vars(self):
            self.catalogue.close()

    def rules(self, game: str) -> RuleSet:
        return rule_set(game)

    def open(self, path: Path, asking: bool = True, seed: int | None = None) -> Screen:
        file = CampaignFile(path)
        try:
            return Screen(file, self.catalogue, asking, seed)
        except BaseException:
            file.close()
            raise

    def create(
        self,
        name: str,
        game: str,
        path: Path | None = None,
        rollers: Rollers = "players",
        settings: Mapping[str, int | str] | None = None,
    ) -> Path:
        campaign = Campaign(checked_name(name), self.rules(game).id, rollers, dict(settings or {}))
        path = path or self.free_path(name)
        CampaignFile.create(path, campaign).close()
        return path

    def free_path(self, name: str) -> Path:
        stem = "-".join(word for word in fold(name).split() if word.isalnum())[:50] or "campaign"
        paths = (self.campaigns / f"{stem}{f'-{n}' if n > 1 else ''}{SUFFIX}" for n in count(1))
        return next(path for path in paths if not path.exists())

    def sample(self) -> Path:
        """A new campaign with a fight under way, made by playing the shipped lines."""
        path = self.create(SAMPLE, "golden-age")
        screen = self.open(path, asking=False)
        for line in (shipped("resources") / "sample.txt").read_text("utf-8").splitlines():
            screen.run(line)
        screen.file.close()
        return path
