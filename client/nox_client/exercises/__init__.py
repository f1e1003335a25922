"""Positions to practise on, with no server: lessons, puzzles and second tries."""
