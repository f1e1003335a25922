"""What the server does for each request from a player whom it has welcomed."""

# Importing a module registers its handlers.
from nox_server.handlers import archive, chat, memory, playing, practice, seating, tournaments  # noqa: F401
