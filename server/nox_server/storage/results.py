"""Counting a finished game, and the history of them all."""

import sqlite3
from collections import Counter
from functools import cache

from nox_protocol.game.move import hurried_strengths
from nox_protocol.game.strength import strength_of
from nox_protocol.wire.archive import History, Summary
from nox_server.state.credit import Credit, credits_of
from nox_server.state.player import Player
from nox_server.state.rating import Skill, after_game, yardstick
from nox_server.state.table import TableState
from nox_server.storage import tournaments

_HISTORY_PAGE = 50
WON = """ifnull(
    (SELECT won FROM outings WHERE (game, player) = (results.game, results.player)),
    total = (SELECT max(total) FROM results AS others WHERE others.game = results.game)
)"""
"""Of a row of `results`. A bot's, or a private game's, goes by the totals."""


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
    database.executemany(
        "INSERT INTO results VALUES (?, ?, ?, ?, ?, ?)",
        [
            (state.id, number, place, holder.player, holder.name, game.totals[number])
            for number, seat in enumerate(header.seats)
            for place, holder in enumerate(seat.holders(game.turn))
        ],
    )
    people = {c.holder.player: c for c in credits_of(state) if c.holder.player is not None}
    skills = _new_skills(state, people, database) if header.rated else {}
    for player, credit in people.items():
        if header.options.private:
            database.execute("REPLACE INTO private_finishes VALUES (?, ?)", (player, finish))
        else:
            share = (player in skills) / len(header.seats)
            score = game.totals[credit.seat] if credit.earned else -1 if credit.at_stake else None
            database.execute(
                "REPLACE INTO outings VALUES (?, ?, ?, ?, ?, ?, ?)",
                (state.id, player, int(date), credit.won, credit.best_kitty, share, score),
            )
        if skill := skills.get(player):
            database.execute(
                "INSERT INTO ratings VALUES (?, ?, ?, 1) ON CONFLICT (player) DO UPDATE "
                "SET mu = excluded.mu, sigma = excluded.sigma, games = games + 1",
                (player, *skill),
            )
            row = player, finish, skill.rating
            database.execute("REPLACE INTO past_ratings VALUES (?, ?, ?)", row)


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
        holders = database.execute(
            f"SELECT seat, coalesce(players.name, results.name), total, {WON} FROM results "
            "LEFT JOIN players ON id = player WHERE results.game = ? ORDER BY seat, place",
            (game,),
        ).fetchall()
        totals = {seat: total for seat, _, total, _ in holders}
        seats = [tuple(name for n, name, _, _ in holders if n == seat) for seat in totals]
        won = tuple(any(won for n, _, _, won in holders if n == seat) for seat in totals)
        names, earlier = tuple(each[-1] for each in seats), tuple(each[:-1] for each in seats)
        facts = tuple(totals.values()), bool(rated), bool(private), earlier if any(earlier) else ()
        games.append(Summary(game, date, variant, names, *facts, won))
    following = rows[-2][0] if len(rows) > _HISTORY_PAGE else None
    latest = () if before else tournaments.finished(None, database).tournaments
    return History(tuple(games), following, latest)


def _new_skills(
    state: TableState, people: dict[int, Credit], database: sqlite3.Connection
) -> dict[int, Skill]:
    """By player. As an opponent, a seat is as strong as whoever had it longest."""

    @cache
    def skill_of(player: int | None) -> Skill:
        query = "SELECT mu, sigma FROM ratings WHERE player = ?"
        return Skill(*database.execute(query, (player,)).fetchone() or ())

    assert state.game is not None
    moves = list(zip(state.game.movers(), hurried_strengths(state.moves), strict=True))
    field, skills, rate = list[Skill](), {}, cache(after_game)
    for number, seat in enumerate(state.header.seats):
        lengths, since = Counter[Skill](), 0
        for holder in seat.holders(len(moves)):
            if holder.bot:
                usual = strength_of(holder.bot)
                made = [fell or usual for by, fell in moves[since : holder.until] if by == number]
                skill = yardstick(made or [usual])
            else:
                skill = skill_of(holder.player)
            lengths[skill] += holder.until - since
            since = holder.until
        field.append(lengths.most_common(1)[0][0])
    for player, credit in people.items():
        if credit.at_stake:
            before, seat_number = skill_of(player), credit.seat
            table = (*field[:seat_number], before, *field[seat_number + 1 :])
            after = rate(table, credit.totals)[seat_number]
            skills[player] = after if credit.earned or after.mu < before.mu else before
    return skills
