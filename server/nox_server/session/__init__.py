"""One connection without its socket, and the reply to each of its requests."""
