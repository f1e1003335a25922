"""Everything that a person can do, written once for every face."""

# Importing a module adds its commands. Help and the key bar list them in this order.
# isort: off
from nox_client.commands import playing, hosting, seating, practice, exercises, tournaments
from nox_client.commands import organising, reviewing, past, company, person, general
# isort: on

__all__ = [
    "company",
    "exercises",
    "general",
    "hosting",
    "organising",
    "past",
    "person",
    "playing",
    "practice",
    "reviewing",
    "seating",
    "tournaments",
]
