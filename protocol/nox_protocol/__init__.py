"""What the Nox server and its clients agree on: the rules and the wire format."""

__version__ = "0.3.0"
