"""The GM's data folder: the catalogue, the campaigns, and the sample to start from."""

import re
import shutil
import time
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, closing, contextmanager
from functools import cached_property
from itertools import count
from pathlib import Path

from gmscreen.game.joining import checked_name
from gmscreen.game.names import fold, quoted
from gmscreen.game.notes import CAMPAIGN
from gmscreen.game.rule_set import RuleSet
from gmscreen.game.state import MOST_NAME, Campaign, Rollers
from gmscreen.gate.gate import Gate
from gmscreen.paths import home, shipped
from gmscreen.refusal import Refused
from gmscreen.rules import WRITTEN, Shelf, rule_set, shelf, text_of
from gmscreen.store.backups import Backups
from gmscreen.store.campaign_file import SUFFIX, CampaignFile
from gmscreen.store.catalogue import CatalogueFile
from gmscreen.store.database import FileTrouble, drafted, plainly

SAMPLE = "The Signet Ring"
# Windows keeps these names for devices, and a campaign made on any system may be copied there.
_DEVICES = re.compile("con|prn|aux|nul|(com|lpt)[0-9]")
__all__ = ["SUFFIX", "Library", "Unopenable"]


class Unopenable(Refused):
    def __init__(self, reason: str, backup: Path | None) -> None:
        super().__init__(f"{reason.rstrip('.')}; the newest good backup is {backup}." if backup else reason)
        self.backup = backup


class Library:
    def __init__(self) -> None:
        self.home = home()
        self.campaigns = self.home / "campaigns"
        self.rule_files = self.home / "rules"
        self._catalogue_path = self.home / "catalogue.db"

    @cached_property
    def catalogue(self) -> CatalogueFile:
        with self._offering_backup(self._catalogue_path):
            return CatalogueFile(self._catalogue_path)

    def replace_catalogue(self, backup: Path | None) -> None:
        """Set an unreadable catalogue aside, and go on from a backup or from nothing."""
        path = self._catalogue_path
        with plainly("set aside", path):
            aside = f"catalogue-unreadable-{time.strftime('%Y-%m-%d_%H-%M-%S')}.db"
            for part in path.parent.glob(f"{path.name}*"):
                part.rename(part.with_name(part.name.replace(path.name, aside)))
            if backup:
                with drafted(path, replace=True) as draft:
                    shutil.copyfile(backup, draft)

    def backups(self, path: Path) -> Backups:
        return Backups(self.home, path)

    def back_up(self, campaign: Path) -> None:
        """Take whichever backups are due. Safe in any thread."""
        for path in (campaign, *([self._catalogue_path] if self.catalogue.has_own else [])):
            if (backups := self.backups(path)).is_due():
                backups.take()

    @contextmanager
    def _offering_backup(self, path: Path) -> Iterator[None]:
        try:
            yield
        except FileTrouble as trouble:
            raise Unopenable(str(trouble), self.backups(path).newest_good()) from trouble

    def close(self) -> None:
        if "catalogue" in vars(self):
            self.catalogue.close()

    @cached_property
    def shelf(self) -> Shelf:
        return shelf()

    def look_at_shelf(self) -> None:
        """Read the rule files again when they are next wanted."""
        vars(self).pop("shelf", None)

    @property
    def games(self) -> dict[str, str]:
        """The name of each game that a campaign can be made for, by id."""
        return WRITTEN | {game: rules.name for game, rules in self.shelf.games.items()}

    def rules(self, game: str) -> RuleSet:
        return self.shelf.games.get(game) or rule_set(game)

    def open(self, path: Path, asking: bool = True, seed: int | None = None) -> Gate:
        catalogue = self.catalogue
        with self._offering_backup(path), ExitStack() as on_failure:
            file = on_failure.enter_context(closing(CampaignFile(path)))
            gate = Gate(file, catalogue, asking, seed)
            on_failure.pop_all()
            return gate

    def create(
        self,
        name: str,
        game: str,
        path: Path | None = None,
        rollers: Rollers = "players",
        settings: Mapping[str, int | str] | None = None,
    ) -> Path:
        rules = rule_set(game)
        campaign = Campaign(checked_name(name), rules.id, rollers, dict(settings or {}), rules_text=text_of(rules))
        path = path or self.free_path(name)
        CampaignFile.create(path, campaign).close()
        return path

    def duplicate(self, gate: Gate, as_: str = "copy") -> Path:
        name = f"{gate.campaign.name[: MOST_NAME - len(as_) - 3]} ({as_})"
        gate.file.copy_to(path := self.free_path(name))
        copy = self.open(path, asking=False)
        with closing(copy.file):
            copy.run(f"set name={quoted(name)}")
        return path

    def restore(self, backup: Path) -> Path:
        """A backup becomes a campaign of its own, so that what it replaces is kept."""
        gate = self.open(backup, asking=False)
        with closing(gate.file):
            return self.duplicate(gate, "restored")

    def free_path(self, name: str) -> Path:
        stem = "-".join(word for word in fold(name).split() if word.isalnum())[:50] or "campaign"
        paths = (self.campaigns / f"{stem}{f'-{n}' if n > 1 else ''}{SUFFIX}" for n in count(1))
        return next(path for path in paths if not (_DEVICES.fullmatch(path.stem) or path.exists()))

    def sample(self) -> Path:
        """A new campaign with a fight under way, made by playing the shipped lines."""
        path = self.create(SAMPLE, "golden-age")
        gate = self.open(path, asking=False)
        folder = shipped("resources") / "sample"
        with closing(gate.file):
            gate.write_note(CAMPAIGN, (folder / "notes.md").read_text("utf-8"))
            for line in (folder / "lines.txt").read_text("utf-8").splitlines():
                gate.run(line)
        return path
