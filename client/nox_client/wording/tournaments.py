"""How a tournament stands."""

from itertools import pairwise

from nox_client.language import (
    Words,
    _,
    all_of,
    commas,
    ngettext,
)
from nox_client.wording.labels import of_variant
from nox_protocol.wire.tournaments import Placing, Tournament, TournamentListing


def of_games(games: int) -> Words:
    return ngettext("{count} game", "{count} games", games)


def of_listing(listing: TournamentListing) -> Words:
    entrants, games = listing.entrants, of_games(listing.games)
    if listing.phase == "over":
        return _(
            "tournament of {entrants}: {names}", entrants=entrants, names=commas(listing.leaders)
        )
    if listing.phase == "playing":
        games = ngettext(
            "{played} of {count} game",
            "{played} of {count} games",
            listing.games,
            played=listing.played,
        )
    return _(
        "tournament, {games}, {entrants} in, {variant}",
        games=games,
        entrants=entrants,
        variant=of_variant(listing.variant),
    )


def progress(tournament: Tournament) -> Words:
    played, games = tournament.played, tournament.games
    if tournament.phase == "waiting":
        return commas([of_games(games), of_variant(tournament.variant)])
    if tournament.phase == "over":
        return ngettext("over after {count} game", "over after {count} games", played)
    if tournament.tables:
        return _("game {number} of {games}", number=played + 1, games=games)
    return _("after game {number} of {games}", number=played, games=games)


def places(tournament: Tournament) -> list[tuple[int, Placing]]:
    """Those who are level in everything share a place."""
    marks = [(each.points, each.wins, each.total) for each in tournament.standings]
    return [
        (marks.index(mark) + 1, each)
        for mark, each in zip(marks, tournament.standings, strict=True)
    ]


def tell_champions(tournament: Tournament) -> Words:
    if not tournament.played:
        return _("The tournament ended before a game was finished.")
    first = [each.name for place, each in places(tournament) if place == 1]
    names, alone = all_of(first), len(first) == 1
    # The standings show only points, so they cannot explain a tie-break.
    for last, runner_up in pairwise(tournament.standings[len(first) - 1 : len(first) + 1]):
        if last.points == runner_up.points and last.wins != runner_up.wins:
            if alone:
                return _("{name} wins the tournament on games won.", name=names)
            return _("{names} share the tournament on games won.", names=names)
        if last.points == runner_up.points:
            if alone:
                return _("{name} wins the tournament on the sum of totals.", name=names)
            return _("{names} share the tournament on the sum of totals.", names=names)
    if alone:
        return _("{name} wins the tournament.", name=names)
    return _("{names} share the tournament.", names=names)
