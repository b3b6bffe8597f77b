"""What surrounds the panels: the toolbar, the menus, the docks and their layouts."""
