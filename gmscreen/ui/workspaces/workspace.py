"""What the window needs of something that takes the place of the panels for a while."""

from PySide6.QtWidgets import QWidget

from gmscreen.ui.panel_host import PanelHost


class Workspace(QWidget):
    """It changes the campaign only through the host's lines. While one of them waits, Now floats over a corner."""

    def __init__(self, host: PanelHost, title: str) -> None:
        super().__init__()
        self.host = host
        self.title = title
        self.setAccessibleName(title)

    def refresh(self) -> None:
        """Show the campaign as it now is. If what it is about has gone, close it with `host.close_workspace`."""
