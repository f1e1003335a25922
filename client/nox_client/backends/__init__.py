"""The servers that a `Client` can talk to: a remote one, or a private one that it starts."""
