"""Each screen turns the model into widgets, and keys into requests."""
