"""Finished games: stepping through them, and keeping them as files."""
