"""Spells, skills and Dijinn."""
