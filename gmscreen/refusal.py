"""The one exception that is meant for the GM's eyes."""


class Refused(Exception):
    """Something was not done, and nothing changed. The message is a plain sentence that names the cause."""
