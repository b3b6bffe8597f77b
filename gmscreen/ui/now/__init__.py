"""The command bar, and Now: whatever the GM must read or answer next."""
