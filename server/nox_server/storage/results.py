"""What finished games add up to: the history, the ladder and each player's page."""

import sqlite3

from nox_protocol.wire.archive import History, Ladder, PlayerPage, Standing, Summary
from nox_protocol.wire.errors import RefusedError
from nox_protocol.wire.reasons import Reason
from nox_protocol.wire.text import name_key
from nox_server.state.player import Player, bot_name
from nox_server.state.rating import PROVISIONAL_GAMES, YARDSTICKS, Skill, after_game
from nox_server.state.table import TableState
from nox_server.storage.tournaments import latest_finished

_HISTORY_PAGE = 50
_LADDER_LENGTH = 200
_PLOTTED_GAMES = 200


def count(state: TableState, date: float, database: sqlite3.Connection) -> None:
    """Store a finished game's results. Call it in the transaction of the last move."""
    header, game = state.header, state.game
    counted = database.execute("SELECT 1 FROM finishes WHERE game = ?", (state.id,)).fetchone()
    if game is None or counted:
        return
    finish = database.execute(
        "INSERT INTO finishes (game, date, variant, rated, private) VALUES (?, ?, ?, ?, ?)",
        (state.id, int(date), header.options.variant, header.rated, header.options.private),
    ).lastrowid
    skills = _rate(state, game.totals, database) if header.rated else {}
    for number, seat in enumerate(header.seats):
        # Anybody can play on from a position that is already won.
        best = 0 if header.altered else max(points[number] for points in game.rounds)
        rating = skills[number].rating if number in skills else None
        won = number in game.winners and not header.altered
        row = (
            state.id,
            number,
            seat.result_owner,
            seat.name,
            game.totals[number],
            won,
            best,
            rating,
        )
        database.execute("INSERT INTO results VALUES (?, ?, ?, ?, ?, ?, ?, ?)", row)
        if (player := seat.result_owner) is None:
            continue
        database.execute(
            "INSERT INTO careers VALUES (?, 1, ?, ?) ON CONFLICT (player) DO UPDATE "
            "SET played = played + 1, won = won + excluded.won, "
            "best_kitty = max(best_kitty, excluded.best_kitty)",
            (player, won, best),
        )
        if header.options.private:
            database.execute("REPLACE INTO private_finishes VALUES (?, ?)", (player, finish))
        if rating is not None:
            database.execute("REPLACE INTO past_ratings VALUES (?, ?, ?)", (player, finish, rating))


def history(reader: Player, before: int | None, database: sqlite3.Connection) -> History:
    rows = database.execute(
        "SELECT number, game, date, variant, rated, private FROM finishes WHERE number IN ("
        "SELECT number FROM finishes WHERE NOT private AND number < :before UNION ALL "
        "SELECT number FROM private_finishes WHERE player = :reader AND number < :before "
        "ORDER BY number DESC LIMIT :most) ORDER BY number DESC",
        {"before": before or 2**62, "reader": reader.id, "most": _HISTORY_PAGE + 1},
    ).fetchall()
    games = []
    for _, game, date, variant, rated, private in rows[:_HISTORY_PAGE]:
        seats = database.execute(
            "SELECT coalesce(players.name, results.name), total FROM results "
            "LEFT JOIN players ON id = player WHERE results.game = ? ORDER BY seat",
            (game,),
        )
        names, totals = zip(*seats, strict=True)
        games.append(Summary(game, date, variant, names, totals, bool(rated), bool(private)))
    following = rows[-2][0] if len(rows) > _HISTORY_PAGE else None
    return History(tuple(games), following, () if before else latest_finished(database))


def ladder(database: sqlite3.Connection) -> Ladder:
    rows = database.execute(
        "SELECT name, mu, sigma, games FROM ratings CROSS JOIN players ON id = player "
        "WHERE name_key IS NOT NULL AND hidden_name IS NULL ORDER BY mu DESC LIMIT ?",
        (_LADDER_LENGTH,),
    )
    standings = [_standing(*row) for row in rows]
    for level, skill in YARDSTICKS.items():
        standings.append(Standing(bot_name(level), skill.rating, bot=True))
    return Ladder(tuple(sorted(standings, key=lambda each: -(each.rating or 0))))


def player_page(name: str, database: sqlite3.Connection) -> PlayerPage:
    row = database.execute(
        "SELECT id, name, mu, sigma, games FROM players LEFT JOIN ratings ON id = player "
        "WHERE name_key = ? AND hidden_name IS NULL",
        (name_key(name),),
    ).fetchone()
    if row is None:
        raise RefusedError(Reason.NO_SUCH_PLAYER)
    career = database.execute(
        "SELECT played, won, best_kitty FROM careers WHERE player = ?", row[:1]
    )
    games, wins, best = career.fetchone() or (0, 0, 0)
    latest = database.execute(
        "SELECT rating FROM past_ratings WHERE player = ? ORDER BY number DESC LIMIT ?",
        (row[0], _PLOTTED_GAMES),
    )
    ratings = tuple(rating for (rating,) in latest)[::-1]
    standing = _standing(*row[1:]) if ratings else Standing(row[1])
    return PlayerPage(standing, games, wins, best, ratings)


def _standing(name: str, mu: float, sigma: float, games: int) -> Standing:
    return Standing(name, Skill(mu, sigma).rating, games, games < PROVISIONAL_GAMES)


def _rate(
    state: TableState, totals: tuple[int, ...], database: sqlite3.Connection
) -> dict[int, Skill]:
    """The new skill of each rated person, by seat. A seat taken from a bot is left out."""
    seats = {n: s for n, s in enumerate(state.header.seats) if s.starter or not s.latecomer}
    if len(seats) < 2:
        return {}
    query = "SELECT mu, sigma FROM ratings WHERE player = ?"
    before = [
        YARDSTICKS[seat.bot]
        if seat.bot
        else Skill(*database.execute(query, (seat.result_owner,)).fetchone() or ())
        for seat in seats.values()
    ]
    # A host gains nothing by handing a leader's seat to a bot.
    results = [
        totals[n] if seat.ahead_of is None else max(totals[n], totals[seat.ahead_of] + 0.5)
        for n, seat in seats.items()
    ]
    after = zip(seats, after_game(before, results), strict=True)
    people = {number: skill for number, skill in after if seats[number].bot is None}
    database.executemany(
        "INSERT INTO ratings VALUES (?, ?, ?, 1) ON CONFLICT (player) DO UPDATE "
        "SET mu = excluded.mu, sigma = excluded.sigma, games = games + 1",
        [(seats[number].result_owner, *skill) for number, skill in people.items()],
    )
    return people
