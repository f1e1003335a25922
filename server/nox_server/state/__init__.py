"""Immutable values: a table's state, a player, a rating, a seat code."""
