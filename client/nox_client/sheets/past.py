"""Finished games, past tournaments, a person's results and a game's review."""

from itertools import compress, zip_longest

from nox_client.language import (
    Percent,
    Words,
    _,
    all_of,
    commas,
    joined,
    labelled,
    ngettext,
    pgettext,
)
from nox_client.profile.profile import Profile
from nox_client.profile.results import Results
from nox_client.replay.replay import Replay
from nox_client.session.client import Client
from nox_client.sheets.sheet import Action, Chances, Column, Row, Sheet, Trend, choice
from nox_client.wording import labels, narration, practice, tournaments
from nox_client.wording.awards import of_fortune
from nox_protocol.wire.archive import History, PastTournaments, Summary
from nox_protocol.wire.tournaments import TournamentListing

_TOURNAMENTS_IN_HISTORY = 3


def history(client: Client, page: History) -> Sheet:
    rows = [_tournament_row(client, each) for each in page.tournaments[:_TOURNAMENTS_IN_HISTORY]]
    if rows:
        rows.append(choice(_("All past tournaments"), "past"))
    rows += [_game_row(client, each) for each in page.games]
    if page.next is not None:
        rows.append(choice(_("Older games"), "games", "older"))
    empty = _("No game has been finished here yet.")
    return Sheet(_("Finished games"), rows, (Column(),) * 3, empty, page="list")


def past_tournaments(client: Client, page: PastTournaments) -> Sheet:
    rows = [_tournament_row(client, each) for each in page.tournaments]
    if page.next is not None:
        rows.append(choice(_("Older tournaments"), "past", "older"))
    empty = _("No tournament has been finished here yet.")
    return Sheet(_("Past tournaments"), rows, (Column(),) * 2, empty, page="list")


def _when(client: Client, date: int) -> Words:
    return labels.of_date(date, client.profile.offset(date))


def _tournament_row(client: Client, listing: TournamentListing) -> Row:
    cells = _when(client, listing.date), tournaments.of_listing(listing)
    return Row(cells, Action("past", listing.tournament))


def _game_row(client: Client, game: Summary) -> Row:
    seats = zip_longest(game.earlier[: len(game.players)], game.players, fillvalue=())
    names = [narration.together(*earlier, str(name)) for earlier, name in seats]
    ranked = sorted(zip(names, game.totals, strict=False), key=lambda each: -each[1])
    winners = list(compress(names, game.won))
    won = ngettext("{names} won", "{names} won", len(winners), names=all_of(winners))
    marks = [pgettext("game", "private")] * game.private
    marks += [pgettext("game", "unrated")] * (not game.rated)
    totals = commas(joined(each) for each in ranked)
    result = won if winners else narration.NO_WINNER
    cells = result, _when(client, game.date), labelled(commas(marks), totals) if marks else totals
    return Row(cells, Action("replay", str(game.game)))


def _of_loss(thousandths: int) -> Words:
    return Percent(thousandths, 1)


def results(profile: Profile, *, brief: bool = True) -> Sheet:
    def against(strength: Words) -> Words:
        return strength if brief else _("Against strength {strength}:", strength=strength)

    own = Results.of(profile)
    rows = [
        Row((against(labels.of_strength(each.strength)), practice.of_tally(each)))
        for each in own.tallies()
        if each.games
    ]
    losses = tuple(round(error) for _date, error in own.errors)
    dates = tuple(labels.of_date(date, profile.offset(date)) for date, _error in own.errors)
    trend = Trend(_("Error per move, game by game"), losses, 0, max(*losses, 0, 1), _of_loss, dates)
    why_none = profile.problem_with_own(Results) or practice.NO_RESULTS
    notes = list(practice.of_losses(own)) if own.games else [why_none]
    if (suggestion := own.suggestion()) and brief:
        cells = labels.of_strength(suggestion), _("suggested for your next game")
        rows.append(Row(cells, tone="accent"))
    elif suggestion:
        notes.append(practice.of_suggestion(suggestion))
    return Sheet(
        _("Your results, by the strongest opponent") if brief else _("Your results"),
        rows,
        (Column(), Column()),
        notes=notes,
        figure=trend if losses else None,
        page="results",
    )


def review(replay: Replay) -> Sheet:
    found = replay.reviews.get(replay.seat)
    luck = found.luck[replay.seat :][:1] if found else ()
    rows = [
        Row(
            (f"{place}.", replay.title_of(each)),
            Action("mistake", str(place)),
            more=(replay.tell_made(each),),
        )
        for place, each in enumerate(found.mistakes if found else (), start=1)
    ]
    return Sheet(
        _("Costliest moves of {name}", name=replay.names[replay.seat]),
        rows,
        (Column(), Column()),
        _("No move cost anything worth mentioning.")
        if found
        else _("Expert is going through the game…"),
        [labelled(_("Chance of winning"), of_fortune(each)) for each in luck],
        figure=Chances(replay.record, replay.round_ends, found),
        page="review",
    )
