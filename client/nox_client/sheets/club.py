"""The ladder for each period, and a person's page."""

import time
from datetime import UTC, datetime, timedelta

from nox_client.language import Decimal, Words, _, pgettext
from nox_client.profile.profile import Profile
from nox_client.sheets.sheet import Action, Column, Row, Sheet, Trend, choice
from nox_client.wording import labels, tournaments
from nox_protocol.wire.archive import FIRST_RATING, Ladder, PlayerPage, Standing
from nox_protocol.wire.limits import PLOTTED_GAMES

PERIODS = {
    "evening": _("This evening"),
    "month": _("This month"),
    "year": _("This year"),
    "all": _("All time"),
}
_DAY_BEGINS = timedelta(hours=6)
"""An evening goes on past midnight, and all of it belongs to one month."""
_RATING_MARGIN = 10


def start_of(period: str, profile: Profile, now: float) -> int | None:
    """In the person's zone, or in this machine's if theirs is not known."""

    def offset(moment: float) -> int:
        own = profile.offset(moment)
        return time.localtime(moment).tm_gmtoff if own is None else own

    day = datetime.fromtimestamp(now + offset(now), UTC) - _DAY_BEGINS
    first = {"evening": day, "month": day.replace(day=1), "year": day.replace(month=1, day=1)}
    if period not in first:
        return None
    midnight = first[period].replace(hour=0, minute=0, second=0, microsecond=0)
    on_the_wall = int((midnight + _DAY_BEGINS).timestamp())
    # The clocks may have changed since.
    return on_the_wall - offset(on_the_wall - offset(on_the_wall))


def ladder(answer: Ladder, period: str, reader: str, *, spoken: bool) -> Sheet:
    rows = [choice(label, "ladder", name) for name, label in PERIODS.items() if name != period]
    rows.append(choice(_("Find a player"), "player"))
    if not (people := [each for each in answer.standings if not each.bot]):
        rows.append(Row((_("No public game without hints yet."),)))
    elif not spoken:
        points = pgettext("short for points", "pts")
        rows.append(Row(("", "", _("rating"), _("won"), _("fair"), points, ""), tone="muted"))
    for place, each in enumerate(people, start=1):
        note = _("provisional") if each.provisional else ""
        cells = (f"{place}.", each.name, each.rating or "", *_totals(each, spoken), note)
        row = Row(cells, Action("player", each.name))
        rows.append(row._replace(tone="accent") if each.name == reader else row)
    if by_rating := period == "all":
        bots = (each for each in answer.standings if each.bot)
        rows += [Row(("", s.name, s.rating or "", _("yardstick"))) for s in bots]
    notes = [
        _("Public games without hints count; fair is the wins by luck alone.")
        if by_rating
        else _("Tournament points rank first, and then wins over the fair share.")
    ]
    kept, spare = Column(right=True), Column(rank=1, right=True)
    figures = (kept, kept, spare, spare) if by_rating else (spare, kept, spare, kept)
    title = _("Ladder: {period}", period=PERIODS[period])
    return Sheet(title, rows, (kept, Column(), *figures, Column(rank=2)), notes=notes, page="list")


def _totals(standing: Standing, spoken: bool) -> tuple[Words, Words, Words]:
    wins, games, fair = standing.wins, standing.rated_games, Decimal(standing.fair_share)
    if not spoken:
        return f"{wins}/{games}", fair, standing.points or ""
    return (
        _("won {wins} of {games}", wins=wins, games=games),
        _("fair share {wins}", wins=fair),
        labels.of_points(standing.points) if standing.points else "",
    )


def player(page: PlayerPage) -> Sheet:
    rows = [
        Row(
            (
                each.name,
                tournaments.of_games(each.games),
                _("{ahead} ahead, {behind} behind", ahead=each.ahead, behind=each.behind),
            ),
            Action("player", each.name),
        )
        for each in page.opponents
    ]
    columns = Column(), Column(rank=2, right=True), Column()
    sheet = Sheet(page.standing.name, rows, columns, notes=[labels.of_player(page)], page="list")
    if not (ratings := page.ratings):
        return sheet._replace(empty=_("The line starts with the first game without hints."))
    if len(ratings) < PLOTTED_GAMES:
        ratings = (FIRST_RATING, *ratings)
    low, high = min(ratings) - _RATING_MARGIN, max(ratings) + _RATING_MARGIN
    return sheet._replace(figure=Trend(_("Rating"), ratings, low, high))
