"""What Golden Age puts in the panels."""
