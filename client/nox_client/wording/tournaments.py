"""How a tournament stands."""

from itertools import pairwise
from typing import Any

from nox_client.language import Words, _, all_of, commas, joined, ngettext, noted, pgettext
from nox_client.wording.labels import of_variant
from nox_client.wording.narration import tell_result
from nox_protocol.game.move import MIN_SEATS
from nox_protocol.wire.events import SeatView, View
from nox_protocol.wire.tournaments import Placing, Tournament, TournamentListing, table_sizes

ENDED_MID_GAME = _("The tournament has ended. This game goes on as an ordinary one.")
POINTS = _("A game gives 24 points for beating everyone, and a share for beating some.")
TIE_BREAKS = _("Equal points are ranked by wins, and then by the sum of the totals.")
_SECONDS_A_MOVE, _SECONDS_BETWEEN_GAMES = 8, 30
# Moves for each point of the target, and more for each seat. Measured between medium bots.
_MOVES = {"standard": (0.45, 0.065), "harsh": (0.15, 0.23)}


def title(tournament: Tournament | TournamentListing) -> Words:
    return tournament.name or _("Tournament {code}", code=tournament.tournament)


def of_duration(options: dict[str, Any], entrants: int) -> Words:
    """Until it begins, its tables are taken to be as full as its entrants so far can make them."""
    seats = table_sizes(max(entrants, MIN_SEATS), options["seats"])[0]
    base, per_seat = _MOVES[options["variant"]]
    a_move = min(_SECONDS_A_MOVE, options["timer"] or _SECONDS_A_MOVE)
    a_game = options["target"] * (base + per_seat * seats) * a_move + _SECONDS_BETWEEN_GAMES
    hours, minutes = divmod(5 * max(round(options["games"] * a_game / 300), 1), 60)
    if not hours:
        return _("about {minutes} min", minutes=minutes)
    if not minutes:
        return _("about {hours} h", hours=hours)
    return _("about {hours} h {minutes} min", hours=hours, minutes=minutes)


def of_absence(placing: Placing) -> Words:
    """A few words for beside their name."""
    other: Words = ngettext("missed {count} game", "missed {count} games", placing.missed)
    if placing.out or placing.offline:
        other = (
            pgettext("entrant", "sitting out") if placing.out else pgettext("entrant", "offline")
        )
    elif not placing.missed:
        other = ""
    return {
        "left": pgettext("entrant", "left a game"),
        "away": pgettext("entrant", "was away"),
        "withdrew": pgettext("entrant", "withdrew"),
        "removed": pgettext("entrant", "removed"),
    }.get(placing.why or "", other)


def tell_own_absence(placing: Placing | None) -> Words:
    return {
        "left": _("You left your game, so you sit out."),
        "away": _("You were away from your game, so you sit out."),
        "withdrew": _("You have withdrawn."),
    }.get((placing and placing.why) or "", "")


def tell_ending(tournament: Tournament) -> Words:
    return {
        "organiser": _("The organiser ended it early."),
        "operator": _("The server's operator ended it early."),
        "too_few": _("It ended early, because fewer than two were left."),
        "abandoned": _("It ended early, because nobody came back."),
    }.get(tournament.ended_by or "", "")


def tell_change(before: Tournament | None, now: Tournament | None, reader: str) -> Words:
    """What somebody should hear even in the middle of a game."""
    if not (before and now) or before.tournament != now.tournament or now.phase == "over":
        return ""
    if now.organiser != before.organiser and now.organiser:
        if now.organiser == reader:
            return _("You organise the tournament now.")
        return _("{name} organises the tournament now.", name=now.organiser)
    if now.paused and not before.paused and now.tables:
        return _("The tournament pauses after this game.")
    return (
        _("This game is the tournament's last.") if now.games < before.games and now.tables else ""
    )


def name_at_table(seat: SeatView) -> Words:
    if seat.stand_in or seat.credited == ():
        return _("{name} (bot)", name=seat.name)
    return noted(seat.name, "" if seat.connected else pgettext("entrant", "offline"))


def call_to(view: View, before: View | None, *, busy: bool) -> Words:
    """For an entrant who is taken to their table from something else."""
    if view.tournament is None or view.you is None or view.phase == "over":
        return ""
    if before is not None and before.practice and before.phase == "playing":
        return _("Your tournament game begins. Your practice game is kept in the lobby.")
    return _("Your tournament game begins.") if busy else ""


def of_table(view: View) -> Words:
    """Its heading on the big screen."""
    now = tell_result(view) if view.winners else _("Round {number}", number=len(view.rounds) + 1)
    return joined([view.table, now, _("to {target}", target=view.target_points)], " · ")


def of_games(games: int) -> Words:
    return ngettext("{count} game", "{count} games", games)


def of_listing(listing: TournamentListing) -> Words:
    name, entrants, games = (
        listing.name or _("tournament"),
        listing.entrants,
        of_games(listing.games),
    )
    if listing.phase == "over":
        leaders = commas(listing.leaders)
        return _(
            "{tournament}, {entrants} entered: {names}",
            tournament=name,
            entrants=entrants,
            names=leaders,
        )
    if listing.phase == "playing":
        games = _("game {number} of {games}", number=listing.played + 1, games=listing.games)
    return commas(
        [name, games, _("{number} entered", number=entrants), of_variant(listing.variant)]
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
    if not any(each.points for each in tournament.standings):
        return _("The tournament ended before a game was finished.")
    first = [each.name for place, each in places(tournament) if place == 1]
    names, alone = all_of(first), len(first) == 1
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
