"""Finished games, the ladder, a person's results and a game's review."""

from itertools import zip_longest

from nox_client.exercises.second_try import reason
from nox_client.language import Percent, Words, _, commas, joined
from nox_client.profile.profile import Profile
from nox_client.profile.results import Results, problem
from nox_client.replay.replay import Replay
from nox_client.session.client import Client
from nox_client.sheets.sheet import Action, Chances, Column, Row, Sheet, Trend
from nox_client.wording import labels, narration, practice, tournaments
from nox_protocol.wire.archive import FIRST_RATING, History, Ladder, PlayerPage

_RATING_MARGIN = 10


def history(client: Client, page: History) -> Sheet:
    def when(date: int) -> Words:
        return labels.of_date(date, client.profile.offset(date))

    rows = [
        Row((when(t.date), tournaments.of_listing(t)), Action("standings", t.tournament))
        for t in page.tournaments
    ]
    for game in page.games:
        seats = zip_longest(game.earlier[: len(game.players)], game.players, fillvalue=())
        names = (narration.together(*earlier, str(name)) for earlier, name in seats)
        ranked = sorted(zip(names, game.totals, strict=False), key=lambda each: -each[1])
        totals = commas(joined(each) for each in ranked)
        rows.append(Row((when(game.date), totals), Action("replay", str(game.game))))
    if page.next is not None:
        rows.append(Row((_("Older games"),), Action("games", "older")))
    empty = _("No game has been finished here yet.")
    return Sheet(_("Finished games"), rows, (Column(), Column()), empty, page="list")


def ladder(answer: Ladder, reader: str) -> Sheet:
    rows = []
    for place, each in enumerate((s for s in answer.standings if not s.bot), start=1):
        games, note = (
            tournaments.of_games(each.rated_games),
            _("provisional") if each.provisional else "",
        )
        row = Row(
            (f"{place}.", each.name, each.rating or "", games, note), Action("ladder", each.name)
        )
        rows.append(row._replace(tone="accent") if each.name == reader else row)
    rows += [
        Row(("", s.name, s.rating or "", _("yardstick"), "")) for s in answer.standings if s.bot
    ]
    columns = (Column(right=True), Column(), Column(right=True), Column(rank=1), Column(rank=2))
    notes = [_("Games with hints are unrated. To gain, make half of your moves yourself.")]
    return Sheet(_("Ladder"), rows, columns, notes=notes, page="list")


def player(page: PlayerPage) -> Sheet:
    sheet = Sheet(page.standing.name, notes=[labels.of_player(page)], page="list")
    if not (ratings := page.ratings):
        return sheet._replace(empty=_("The line starts with the first game without hints."))
    if len(ratings) == page.standing.rated_games:
        ratings = (FIRST_RATING, *ratings)
    low, high = min(ratings) - _RATING_MARGIN, max(ratings) + _RATING_MARGIN
    return sheet._replace(figure=Trend(_("Rating"), ratings, low, high))


def _of_loss(thousandths: int) -> Words:
    return Percent(thousandths, 1)


def results(profile: Profile, *, brief: bool = True) -> Sheet:
    def against(level: Words) -> Words:
        return level if brief else _("Against {level}:", level=level)

    own = Results.of(profile)
    rows = [
        Row(
            (against(labels.of_level(each.level)), practice.of_tally(each)),
            tone="text" if each.games else "muted",
        )
        for each in own.tallies()
        if brief or each.games
    ]
    losses = tuple(map(round, own.losses))
    trend = Trend(_("Loss per move, game by game"), losses, 0, max(*losses, 0, 1), _of_loss)
    notes = (
        list(practice.of_losses(own)) if own.games else [problem(profile) or practice.NO_RESULTS]
    )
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
    rows = [
        Row(
            (f"{place}.", replay.title_of(each)),
            Action("mistake", str(place)),
            more=(*replay.compare(each), reason(replay, each)),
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
        [_("Each move is judged by what its player saw.")],
        figure=Chances(replay.record, tuple(replay.round_ends), found),
        page="review",
    )
