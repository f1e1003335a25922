"""SQLite: what is kept, and how it gets to disk before anyone sees it."""
