"""The GM's data folder: the catalogue, the campaigns, and the samples to start from."""

import os
import re
import shutil
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import ExitStack, closing, contextmanager, suppress
from functools import cached_property, partial
from itertools import count
from pathlib import Path

from gmscreen.game.entries import Entry, card_key
from gmscreen.game.joining import checked_name
from gmscreen.game.names import fold
from gmscreen.game.rule_set import RuleSet
from gmscreen.game.state import MOST_NAME, Campaign, Rollers
from gmscreen.gate import samples
from gmscreen.gate.gate import Gate
from gmscreen.gate.samples import FIRST_SAMPLE, SAMPLE_LABELS, SAMPLES
from gmscreen.paths import home
from gmscreen.refusal import Refused
from gmscreen.rules import WRITTEN, RuleFiles, rule_files, rule_set, text_of
from gmscreen.store import backups, copying
from gmscreen.store.backups import Backups
from gmscreen.store.campaign_file import SUFFIX, CampaignFile, id_of, name_of
from gmscreen.store.catalogue import CatalogueFile
from gmscreen.store.database import DAMAGED, FileTrouble, copy_file, drafted, plainly
from gmscreen.store.whereabouts import Whereabouts, is_same

# Windows keeps these names for devices, and a campaign made on any system may be copied there.
_DEVICES = re.compile("con|prn|aux|nul|(com|lpt)[0-9]")
__all__ = ["FIRST_SAMPLE", "SAMPLES", "SAMPLE_LABELS", "SUFFIX", "Library", "Unopenable"]


class Unopenable(Refused):
    def __init__(self, reason: str, path: Path, backup: Path | None = None, moved: Path | None = None) -> None:
        super().__init__(f"{reason.rstrip('.')}; the newest good backup is {backup}." if backup else reason)
        self.path = path
        self.backup = backup
        self.moved = moved


class Library:
    def __init__(self) -> None:
        self.home = home()
        self.campaigns = self.home / "campaigns"
        self.rule_files = self.home / "rules"
        self.catalogue_path = self.home / "catalogue.db"
        self._whereabouts = Whereabouts(self.home)

    @cached_property
    def catalogue(self) -> CatalogueFile:
        with self._offering_backup(self.catalogue_path):
            return CatalogueFile(
                self.catalogue_path,
                lambda: backups.of_catalogue_by_path(self.home, self.catalogue_path).take_before_upgrade(),
            )

    def replace_catalogue(self, backup: Path | None) -> None:
        """Set an unreadable catalogue aside, and go on from a backup or from nothing."""
        self.close()
        vars(self).pop("catalogue", None)
        path = self.catalogue_path
        with ExitStack() as stack, plainly("set aside", path):
            plain = backup and stack.enter_context(backups.as_plain_file(backup))
            aside = f"catalogue-unreadable-{time.strftime('%Y-%m-%d_%H-%M-%S')}.db"
            for part in path.parent.glob(f"{path.name}*"):
                part.rename(part.with_name(part.name.replace(path.name, aside)))
            if plain:
                with drafted(path, replace=True) as draft:
                    shutil.copyfile(plain, draft)

    def backups(self, path: Path) -> Backups:
        """Those of the catalogue or of a campaign, even if its file is damaged or gone."""
        if path == self.catalogue_path:
            return backups.of_catalogue(self.home, path)
        if campaign_id := id_of(path) or self._whereabouts.id_at(path):
            return backups.of_campaign(self.home, path, campaign_id)
        return backups.by_path(self.home, path)

    def backups_of(self, file: CampaignFile) -> Backups:
        return backups.of_campaign(self.home, file.path, file.id)

    def back_up(self, file: CampaignFile) -> None:
        """Take whichever backups are due. Safe in any thread. One that fails doesn't stop the other."""
        try:
            if (of_campaign := self.backups_of(file)).is_due():
                of_campaign.take(file.copy_into)
        finally:
            if self.catalogue.has_own and (of_catalogue := self.backups(self.catalogue_path)).is_due():
                of_catalogue.take()

    def tidy(self, file: CampaignFile) -> None:
        """Drop the pictures that have long been unused, when no play is waiting. If it can't be done, it can wait."""
        with suppress(FileTrouble):
            while file.pictures.tidy(time.time()):
                pass

    @contextmanager
    def _offering_backup(self, path: Path) -> Iterator[None]:
        try:
            yield
        except FileTrouble as trouble:
            raise self.unopenable(path, str(trouble)) from trouble

    def unopenable(self, path: Path, reason: str) -> Unopenable:
        """A campaign that has only moved is named where it is, since its backups are older than it."""
        campaign_id = self._whereabouts.id_at(path)
        if campaign_id and (moved := self.locate(path, campaign_id)) != path:
            return Unopenable(f"{reason.rstrip('.')}; it is now {moved}.", path, moved=moved)
        return Unopenable(reason, path, self.backups(path).newest_good())

    def locate(self, path: Path, campaign_id: str = "") -> Path:
        """Where a campaign that was once at a path is now, or that path if it is found nowhere."""
        if os.path.lexists(path):
            return path
        return self._whereabouts.find(path, campaign_id or self._whereabouts.id_at(path)) or path

    def is_backup(self, path: Path) -> bool:
        return backups.holds(self.home, path)

    def close(self) -> None:
        if "catalogue" in vars(self):
            self.catalogue.close()

    @cached_property
    def own_rules(self) -> RuleFiles:
        return rule_files()

    def reread_rule_files(self) -> None:
        """Read the rule files again when they are next wanted."""
        vars(self).pop("own_rules", None)

    @property
    def games(self) -> dict[str, str]:
        """The name of each game that a campaign can be made for, by id."""
        return WRITTEN | self.own_rules.names

    def rules(self, game: str) -> RuleSet:
        return rule_set(game)

    def open(self, path: Path, asking: bool = True, seed: int | None = None) -> Gate:
        """A backup must stay as it is, so opening one restores it."""
        catalogue = self.catalogue
        path = self.restore(path) if self.is_backup(path) else path
        earlier: list[str] = []

        def back_up_first() -> None:
            before = self.backups(path) if id_of(path) else backups.by_path(self.home, path)
            try:
                before.take_before_upgrade()
            except Refused as failure:
                reason = f"{path} is from an earlier GM Screen, and isn't brought up to date without a backup."
                raise Unopenable(f"{reason} {failure}", path, before.newest_good()) from failure
            earlier.extend(dict.fromkeys(folder.name for folder in before.earlier))

        with self._offering_backup(path), ExitStack() as on_failure:
            file = on_failure.enter_context(closing(CampaignFile(path, back_up_first)))
            try:
                gate = Gate(file, catalogue, asking, seed)
            except FileTrouble:
                raise
            except Refused as refusal:
                # It is about the rules, and doesn't say whose.
                raise Refused(f"Can't open {path}. {refusal}") from refusal
            # A copy that was made by hand goes its own way from here. One that is read-only goes nowhere.
            with suppress(FileTrouble):
                if self._whereabouts.is_copy(file.id, path):
                    file.take_new_id()
                self._whereabouts.seen(file.id, path, tuple(earlier))
            on_failure.pop_all()
            return gate

    def create(
        self,
        name: str,
        game: str,
        path: Path | None = None,
        rollers: Rollers = "players",
        settings: Mapping[str, int | str] | None = None,
        own: Sequence[Entry] = (),
    ) -> Path:
        """`own` are entries that only this campaign has."""
        rules, cards = rule_set(game), {card_key(entry.kind, entry.name): entry for entry in own}
        campaign = Campaign(
            checked_name(name), rules.id, rollers, dict(settings or {}), rules_text=text_of(rules), cards=cards
        )
        path = path or self.free_path(name)
        CampaignFile.create(path, campaign).close()
        return path

    def duplicate(self, gate: Gate) -> Path:
        return self._copy(gate.file.path, gate.file.copy_into, gate.campaign.name, "copy")

    def restore(self, backup: Path) -> Path:
        """A backup becomes a campaign of its own, so that what it replaces is kept."""
        with backups.as_plain_file(backup) as plain:
            return self._copy(plain, partial(copy_file, plain), name_of(plain), "restored")

    def _copy(self, original: Path, copy_into: Callable[[Path], None], name: str, as_: str) -> Path:
        name = f"{name[: MOST_NAME - len(as_) - 3]} ({as_})"
        try:
            copying.duplicate(copy_into, path := self.free_path(name), name)
        except FileTrouble as trouble:
            if trouble.cause != DAMAGED:
                raise
            raise FileTrouble("copy", original, DAMAGED) from trouble
        return path

    def save_elsewhere(self, gate: Gate, path: Path) -> list[str]:
        """Carry a campaign, and the right to its backups, to another file. Returns what the copy lacks."""
        if is_same(path, gate.file.path):
            raise Refused("That is the file that is open. Choose another place.")
        if self.is_backup(path):
            raise Refused("That folder is for backups. Choose another place.")
        with suppress(Refused):
            gate.catch_up()
        lacking = copying.save_elsewhere(gate.file, path, gate.campaign, gate.scene.binder.stored.values())
        self._whereabouts.seen(gate.file.id, path)
        return lacking

    def free_path(self, name: str) -> Path:
        stem = "-".join(word for word in fold(name).split() if word.isalnum())[:50] or "campaign"
        paths = (self.campaigns / f"{stem}{f'-{n}' if n > 1 else ''}{SUFFIX}" for n in count(1))
        return next(path for path in paths if not (_DEVICES.fullmatch(path.stem) or path.exists()))

    def sample(self, game: str = FIRST_SAMPLE) -> Path:
        """A new campaign with a fight under way, made by playing the shipped lines."""
        path = self.create(SAMPLES[game], game, own=samples.own_entries(game))
        gate = self.open(path, asking=False)
        with closing(gate.file):
            samples.fill(gate, game)
        return path
