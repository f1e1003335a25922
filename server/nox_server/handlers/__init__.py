"""What the server does for each request from a player whom it has welcomed."""

# Importing a module registers its handlers.
from nox_server.handlers import (  # noqa: F401
    archive,
    chat,
    memory,
    person,
    playing,
    practice,
    seating,
    tournaments,
)
