"""The editor of catalogue entries, which is imported when it is first opened."""
