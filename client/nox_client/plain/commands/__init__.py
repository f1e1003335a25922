"""The commands of plain mode, by topic. Importing a module registers its commands."""

from nox_client.plain.commands import (  # noqa: F401
    coaching,
    general,
    party,
    past,
    playing,
    practice,
    puzzles,
    seating,
)
