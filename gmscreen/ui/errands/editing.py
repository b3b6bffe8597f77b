"""Editing the catalogue."""
