"""The catalogue and campaign files. The only place that knows SQLite."""
