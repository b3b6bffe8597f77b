"""Browsing and searching the catalogue."""

from typing import TYPE_CHECKING

from gmscreen.ui.panel_host import PanelHost
from gmscreen.ui.panels.panel import Panel

if TYPE_CHECKING:
    from gmscreen.ui.workspaces.chooser_browser import Browser


class Catalogue(Panel):
    """Its widgets are made when it is first seen, which keeps them out of the start."""

    def __init__(self, host: PanelHost) -> None:
        super().__init__(host, "catalogue", "Catalogue")
        self.browser: Browser | None = None

    def refresh(self) -> None:
        if not self.browser:
            from gmscreen.ui.workspaces.chooser_browser import Browser

            self.browser = Browser(self.host)
            self.column.addWidget(self.browser)
            self.setFocusProxy(self.browser)
            self.browser.show()
        self.browser.refresh()
