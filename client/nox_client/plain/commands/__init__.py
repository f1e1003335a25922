"""The commands of plain mode, by topic. Importing a module registers its commands."""

from nox_client.plain.commands import general, party, past, playing, seating  # noqa: F401
