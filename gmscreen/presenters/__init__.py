"""What each panel shows, as shapes. Nothing here knows Qt or which game is being played."""
