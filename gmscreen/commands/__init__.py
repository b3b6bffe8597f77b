"""Parsing, and the commands that every game has."""
