"""A preview of the players' screen, and the window that they see."""

from typing import TYPE_CHECKING

from msgspec.structs import replace
from PySide6.QtCore import Qt
from PySide6.QtGui import QPixmap
from PySide6.QtWidgets import QWidget

from gmscreen import paths
from gmscreen.game import public, public_pages
from gmscreen.game.text import Line, Span, chip, spans, strong
from gmscreen.game.views import Action, Buttons, Input
from gmscreen.ui.controls.block_view import BlockView
from gmscreen.ui.controls.portraits import portrait
from gmscreen.ui.look import Look
from gmscreen.ui.panel_host import PanelHost
from gmscreen.ui.panels.panel import Panel

if TYPE_CHECKING:
    from gmscreen.ui.phones.sharing import Sharing
    from gmscreen.ui.players_window import PlayersWindow
    from gmscreen.ui.showing.remote import Remote

_SHOWING = (
    Action("A picture…", ":picture"),
    Action("Words…", "show", (Input("Title", pattern="title={}"), Input("Text", pattern="text={}")), title="Show"),
    Action("An open roll…", "show", (Input("Dice", "dice", options=("d6", "2d6", "d10", "d20", "d100")),)),
)


class Players(Panel):
    def __init__(self, host: PanelHost) -> None:
        super().__init__(host, "players", "Players' screen")
        self.blanked = False
        self.outside: PlayersWindow | None = None
        self.remote: Remote | None = None
        self.phones: Sharing | None = None
        self.has_paused_phones = False
        """Whether the campaign has a code and seats from last time, with nothing listening."""

    @property
    def is_on(self) -> bool:
        return self.outside is not None and self.outside.isVisible()

    @property
    def is_watched(self) -> bool:
        return self.is_on or bool(self.phones and self.phones.room.connected)

    def stop_phones(self, for_good: bool) -> None:
        if phones := self.phones:
            self.phones = None
            phones.stop(for_good)

    def turn_to_campaign(self) -> None:
        """A code is for one campaign, so another is never shown to those who have it."""
        self.stop_phones(for_good=False)
        self.has_paused_phones = paths.phones_file(self.host.library.home, self.host.gate.file.id).exists()

    @property
    def phones_status(self) -> Line:
        """For the foot of the window."""
        if self.phones:
            from gmscreen.ui.phones import words

            return words.footer(self.phones)
        return (
            spans(chip("Phones paused", "party"), " ", Span("Resume", "link", ":phones on"))
            if self.has_paused_phones
            else ()
        )

    @property
    def screen_for_them(self) -> "PlayersWindow":
        """Made when it is first wanted, at the size at which it will open, since the preview is a copy of it."""
        if not self.outside:
            from gmscreen.ui.players_window import PlayersWindow
            from gmscreen.ui.showing.awake import Awake
            from gmscreen.ui.showing.monitors import Monitors
            from gmscreen.ui.showing.passing_keys import PassingKeys

            self.outside = PlayersWindow("The players' screen", self._face, self._picture)
            self.outside.closed.connect(self._opened_or_closed)
            self.outside.stage.moved.connect(self._tell_phones)
            self.outside.setAttribute(Qt.WidgetAttribute.WA_ShowWithoutActivating)
            self.outside.setAttribute(Qt.WidgetAttribute.WA_QuitOnClose, False)
            self.monitors = Monitors(self._gms_window, self.outside)
            self.monitors.changed.connect(self._opened_or_closed)
            PassingKeys(self._gms_window, self.outside, self.monitors)
            Awake(self.outside)
        return self.outside

    @property
    def _gms_window(self) -> QWidget:
        """Not this panel's own, which may be floating on another monitor."""
        assert isinstance(self.host, QWidget)
        return self.host

    @property
    def _is_waiting(self) -> bool:
        return self.outside is not None and self.monitors.is_waiting

    def toggle(self) -> None:
        if self.is_on:
            self.screen_for_them.close()
        else:
            self.keep_up(force=True)
            self.monitors.open()

    def bring_forward(self) -> None:
        """On one monitor it goes behind the main window, and it may have been minimised."""
        if not self.is_on:
            self.toggle()
        outside = self.screen_for_them
        outside.setWindowState(outside.windowState() & ~Qt.WindowState.WindowMinimized)
        outside.raise_()
        outside.activateWindow()

    def _face(self, look: Look, fighter: public.Fighter, size: int, ratio: float) -> QPixmap:
        return portrait(look, self.host.gate.file, fighter.portrait, fighter.name, fighter.party, size, ratio)

    def _picture(self, key: str) -> QPixmap:
        from gmscreen.ui.controls import pictures

        if self.phones and self.phones.is_inviting:
            return self.phones.code_picture
        return pictures.pixmap(self.host.gate.file, key)

    def _opened_or_closed(self) -> None:
        if self._gms_window.isVisible():
            self.host.refresh()

    def _tell_phones(self) -> None:
        if self.phones:
            self.phones.changed()

    def keep_up(self, force: bool = False) -> None:
        """Called at every change, whether or not this panel can be seen."""
        self._tell_phones()
        if force or self.is_on or self._is_waiting:
            view = public.view(self.host.gate.scene, on_one_screen=True)
            if self.phones and self.phones.is_inviting:
                view = replace(view, showing=self.phones.invitation)
            self.screen_for_them.show_view(None if self.blanked else view)

    @property
    def _pages(self) -> tuple[int, int]:
        """The page that the players are on, from 1, and how many there are."""
        stage = self.outside.stage if self.outside and self.is_on and not self.blanked else None
        return (stage.page + 1, stage.pages) if stage else (1, 1)

    @property
    def status(self) -> str:
        """For the foot of the window."""
        page, pages = self._pages
        state = "blanked" if self.blanked else f"on page {page} of {pages}" if pages > 1 else "on"
        if self.phones and self.phones.is_inviting and not self.blanked:
            return "Players' screen shows the code"
        if not (self.is_on or (self.phones and self.blanked)):
            return "Players' screen waits for a monitor" if self._is_waiting else ""
        return f"Players' screen {state}" + (
            ", showing an older version of the page" if self.renewal and not self.blanked else ""
        )

    @property
    def renewal(self) -> str:
        return public_pages.renewal(self.host.gate.scene)

    def caution(self) -> Line:
        """What keeps the players from seeing all that has just been put up, with the way out."""
        scene = self.host.gate.scene
        shown = public.exhibit(up := scene.campaign.facts.get(public.SHOWN, {}))
        if not (shown.text or shown.html or shown.picture or shown.faces):
            # Now is saying that there was only a name to show, which matters more.
            return ()
        page = scene.binder.get(public.page_up(scene.campaign))
        name = strong(page.title if page and not shown.title else public.caption(up))
        waits = "The players can't see ", name, " yet: their screen "
        if not self.is_watched:
            return spans(*waits, "isn't open. ", Span("Open it", "link", ":players-screen"))
        if self.blanked:
            return spans(*waits, "is blanked. ", Span("Show it again", "link", ":blank"))
        if (pages := self._pages[1]) > 1:
            turn = Span("Turn them in the gallery", "link", ":gallery")
            return spans("The players see ", name, f", in {pages} pages. ", turn)
        return ()

    def offers(self) -> tuple[Action, ...]:
        """The menu of the Players button."""
        (page, pages), is_up = self._pages, public.SHOWN in self.host.gate.campaign.facts
        turning = (
            Action("Next page", ":turn-page" if page < pages else "", hint=f"{page} of {pages}"),
            Action("Back a page", ":turn-page back" if page > 1 else ""),
        )
        return (
            Action(f"{'Close' if self.is_on else 'Open'} the players' screen", ":players-screen"),
            Action("Bring it to the front", ":players-forward" if self.is_on else ""),
            Action("Show it again" if self.blanked else "Blank it", ":blank"),
            *self._phone_offers(),
            Action("Gallery of maps and handouts…", ":gallery"),
            Action("Show a picture…", ":picture"),
            Action("Take it down", "show off" if is_up else ""),
            Action("Preview it, and choose what it shows", ":players"),
            *([Action(public_pages.RENEW, line)] if (line := self.renewal) else ()),
            *(turning if pages > 1 else ()),
        )

    def _phone_offers(self) -> list[Action]:
        if not self.phones:
            return [
                Action("Phones…", ":phones"),
                *([Action("Void the phones' code", ":phones off")] if self.has_paused_phones else []),
            ]
        from gmscreen.ui.phones import words

        return [Action("Phones…", ":phones"), *words.menu(self.phones)]

    def controls(self, called: str = "it") -> tuple[Action, ...]:
        power = Action(f"{'Close' if self.is_on else 'Open'} {called}", ":players-screen", primary=not self.is_on)
        blank = Action("Unblank" if self.blanked else "Blank", ":blank", primary=self.blanked)
        return power, blank, Action("Show", menu=_SHOWING)

    def refresh(self) -> None:
        if not self.remote:
            from gmscreen.ui.showing.remote import Remote

            self.buttons, self.remote = BlockView(self.host, "Players' screen controls", snug=True), Remote(self)
            self.column.addWidget(self.buttons)
            self.column.addWidget(self.remote, 1)
        verb, choice = ("Hide", "hidden") if public.shows_health(self.host.gate.campaign) else ("Show", "shown")
        health = Action(f"{verb} the party's health", f"set {public.HEALTH_SETTING}={choice}")
        self.buttons.show_blocks([Buttons((*self.controls(), Action("Gallery", ":gallery"))), Buttons((health,))])
        self.remote.refresh()
