"""One table: its state, what can happen to it, and who is told."""
