"""Writing the GM's own entries: what each kind's form holds, what makes one sound, and the changes themselves."""
