"""Short descriptions of tables, players and finished games, for both interfaces."""

import time
from datetime import datetime

from nox_protocol.wire.archive import Ladder, PlayerPage, Standing, Summary
from nox_protocol.wire.events import Listing, View

_UNITS = {"days": 86_400, "h": 3600, "min": 60}


def of_age(seconds: float) -> str:
    for unit, length in _UNITS.items():
        if seconds >= length * (1 if unit == "min" else 2):
            return f"{seconds // length:.0f} {unit} ago"
    return "just now"


def of_summary(game: Summary, *, zone_known: bool, first: str = "") -> str:
    """Best first, after the player called `first`."""
    results = zip(game.players, game.totals, strict=False)
    ranked = sorted(results, key=lambda each: (each[0] != first, -each[1]))
    scores = ", ".join(f"{name} {total}" for name, total in ranked)
    return f"{of_date(game.date, zone_known=zone_known):12}  {scores}"


def of_date(date: int, *, zone_known: bool) -> str:
    return (
        f"{datetime.fromtimestamp(date):%d %b %H:%M}" if zone_known else of_age(time.time() - date)
    )


def of_rating(standing: Standing) -> str:
    if standing.rating is None:
        return "unrated"
    return f"{standing.rating}{' (provisional)' if standing.provisional else ''}"


def people_first(ladder: Ladder) -> list[tuple[int | None, Standing]]:
    """Each person with their place among people, and then the bots, with none."""
    people = (each for each in ladder.standings if not each.bot)
    return [*enumerate(people, start=1), *((None, each) for each in ladder.standings if each.bot)]


def of_player(page: PlayerPage) -> str:
    figures = f"games {page.games}, wins {page.wins}, best kitty {page.best_kitty}"
    return f"{page.standing.name}: {of_rating(page.standing)}, {figures}"


def of_options(view: View) -> dict[str, str]:
    return {
        "Variant": view.variant,
        "Target": f"{view.target_points} points",
        "Seats": str(view.capacity or len(view.seats)),
        "Turn timer": f"{view.timer} seconds" if view.timer else "off",
        **(
            {"Reserve": f"{view.reserve} seconds each" if view.reserve else "none"}
            if view.timer
            else {}
        ),
        "Hints": "on, so unrated" if view.hints else "off, so rated",
        "Access": f"private, code {view.table}" if view.private else "open to all",
    }


def of_watchers(view: View) -> str:
    """A view names only the first few."""
    return ", ".join(view.watchers) + f" and {view.more_watchers} more" * bool(view.more_watchers)


def of_listing(listing: Listing) -> str:
    if listing.phase == "waiting" and listing.idle:
        return "nobody there"
    if listing.phase == "waiting":
        return f"{len(listing.players) + listing.reserved} of {listing.seats} seats"
    if listing.phase == "over":
        return "finished"
    return "paused" if listing.idle else "playing"


def of_removal(name: str) -> str:
    return f"{name} cannot rejoin this table"
