"""The `nox-arena` command: bots play each other, with no server."""
