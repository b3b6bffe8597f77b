"""The widgets that the panels, Now and the workspaces are made of."""
