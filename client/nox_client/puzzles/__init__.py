"""Puzzles: the book, the person's progress, and their own missed moves."""
