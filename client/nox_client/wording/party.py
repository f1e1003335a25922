"""The evening in words: who is here, and how a tournament stands."""

from collections.abc import Iterable, Iterator
from itertools import pairwise

from nox_client.wording.narration import Phrase
from nox_protocol.wire.people import Invitation, Person
from nox_protocol.wire.tournaments import Placing, Tournament, TournamentListing


def whereabouts(people: Iterable[Person], count: int) -> Iterator[Phrase]:
    """`count` is how many there are, named or not."""
    groups: dict[tuple[str, bool], list[str]] = {}
    for person in people:
        groups.setdefault((person.table or "", person.watching), []).append(person.name)
        count -= 1
    for (table, watching), names in sorted(groups.items()):
        where = f"{'Watching' if watching else 'At'} {table}" if table else "Lobby"
        yield (f"{where}: ", ", ".join(names))
    if count > 0:
        yield (f"And {count} more",)


def ways_in(invitation: Invitation) -> list[str]:
    return [way for way in (invitation.web, invitation.command, invitation.ssh) if way]


def of_games(games: int) -> str:
    return f"{games} game{'s' * (games != 1)}"


def of_listing(listing: TournamentListing) -> str:
    if listing.phase == "over":
        return f"tournament of {listing.entrants}: {', '.join(listing.leaders)}"
    played = f"{listing.played} of " * (listing.phase == "playing")
    return (
        f"tournament, {played}{of_games(listing.games)}, {listing.entrants} in, {listing.variant}"
    )


def progress(tournament: Tournament) -> str:
    if tournament.phase == "waiting":
        return f"{of_games(tournament.games)}, {tournament.variant}"
    if tournament.phase == "over":
        return f"over after {of_games(tournament.played)}"
    if tournament.tables:
        return f"game {tournament.played + 1} of {tournament.games}"
    return f"after game {tournament.played} of {tournament.games}"


def places(tournament: Tournament) -> list[tuple[int, Placing]]:
    """Those who are level in everything share a place."""
    marks = [(each.points, each.wins, each.total) for each in tournament.standings]
    return [
        (marks.index(mark) + 1, each)
        for mark, each in zip(marks, tournament.standings, strict=True)
    ]


def tell_champions(tournament: Tournament) -> str:
    names = [each.name for place, each in places(tournament) if place == 1]
    if not tournament.played:
        return "The tournament ended before a game was finished."
    verb = "wins" if len(names) == 1 else "share"
    return f"{' and '.join(names)} {verb} the tournament{_tie_break(tournament, len(names))}."


def _tie_break(tournament: Tournament, champions: int) -> str:
    """The standings show only points, so they cannot explain it."""
    for last, runner_up in pairwise(tournament.standings[champions - 1 : champions + 1]):
        if last.points == runner_up.points:
            return " on games won" if last.wins != runner_up.wins else " on the sum of totals"
    return ""
