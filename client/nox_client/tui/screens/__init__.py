"""Each screen turns the client into widgets, and keys into requests."""
