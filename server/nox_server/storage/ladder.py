"""What public games add up to: the ladder and each player's page.

SQLite does all the adding, because it lets go of the interpreter meanwhile.
"""

import sqlite3
from itertools import islice, starmap
from math import inf

from nox_protocol.wire.archive import Ladder, Opponent, PlayerPage, Standing
from nox_protocol.wire.errors import RefusedError
from nox_protocol.wire.limits import NAMES_FOUND, PLOTTED_GAMES
from nox_protocol.wire.reasons import Reason
from nox_protocol.wire.requests import AskForLadder, AskForPlayer
from nox_protocol.wire.text import bare_key, name_key
from nox_server.state.player import Player, bot_name
from nox_server.state.rating import PROVISIONAL_GAMES, YARDSTICKS, Skill

_MOST_PEOPLE = 200
_SHOWN = "name_key IS NOT NULL AND hidden_name IS NULL"
_IN_TIME = "date >= :since AND date < :until"
_STANDINGS = f"""
    SELECT name, mu, games, count(date) AS counted, total(won) AS wins, total(share) AS fair,
        (SELECT total(points) FROM points WHERE player = id AND {_IN_TIME}) AS gained
    FROM players JOIN ratings ON ratings.player = id
    LEFT JOIN outings ON outings.player = id AND share AND {_IN_TIME}
"""
_ALWAYS = {"since": -inf, "until": inf}


def ladder(request: AskForLadder, database: sqlite3.Connection) -> Ladder:
    """All time goes by rating. A period goes by points, and then by wins over the fair share."""
    bounds = {"since": request.since, "until": request.until}
    period = {name: date for name, date in bounds.items() if date is not None}
    best = "HAVING counted OR gained ORDER BY gained DESC, round(wins - fair, 6) DESC,"
    rows = database.execute(
        f"{_STANDINGS} WHERE {_SHOWN} GROUP BY id {best if period else 'ORDER BY'} mu DESC "
        f"LIMIT {_MOST_PEOPLE}",
        _ALWAYS | period,
    )
    standings = list(starmap(_standing, rows))
    for strength, skill in reversed(YARDSTICKS.items()):
        standings.append(Standing(bot_name(strength), skill.rating, bot=True))
    if not period:
        standings.sort(key=lambda each: -(each.rating or 0))
    return Ladder(tuple(standings))


def player_page(reader: Player, request: AskForPlayer, database: sqlite3.Connection) -> PlayerPage:
    query = f"SELECT id, name FROM players WHERE name_key = ? AND {_SHOWN}"
    found = database.execute(query, (name_key(request.name),)).fetchall()
    if request.part and not found:
        found = _with_part(bare_key(request.name), database)
    if not found:
        raise RefusedError(Reason.NO_SUCH_PLAYER)
    (player, name), *others = found
    query = f"{_STANDINGS} WHERE id = :player GROUP BY id"
    rated = database.execute(query, _ALWAYS | {"player": player}).fetchone()
    query = "SELECT count(*), total(won), max(best_kitty) FROM outings WHERE player = ?"
    games, wins, best = database.execute(query, (player,)).fetchone()
    latest = database.execute(
        "SELECT rating, game FROM past_ratings JOIN finishes USING (number) "
        "WHERE player = ? ORDER BY past_ratings.number DESC LIMIT ?",
        (player, PLOTTED_GAMES),
    ).fetchall()
    opponents = database.execute(
        "SELECT name, met, ahead, behind FROM ("
        "SELECT other.player AS id, count(*) AS met, "
        "sum(own.score > other.score) AS ahead, sum(own.score < other.score) AS behind "
        "FROM outings AS own CROSS JOIN outings AS other USING (game) "
        "WHERE own.player = :player AND other.player != :player "
        "AND own.score NOT NULL AND other.score NOT NULL GROUP BY other.player"
        f") JOIN players USING (id) WHERE {_SHOWN} ORDER BY met DESC, name_key LIMIT :most",
        {"player": player, "most": _MOST_PEOPLE},
    )
    return PlayerPage(
        _standing(*rated) if rated else Standing(name),
        games,
        int(wins),
        best or 0,
        tuple(rating for rating, _ in reversed(latest)),
        tuple(starmap(Opponent, opponents)),
        tuple(name for _, name in others),
        latest[0][1] if latest and player == reader.id else None,
    )


def _with_part(part: str, database: sqlite3.Connection) -> list[tuple[int, str]]:
    # Only a name that is not plain ASCII can have accents to drop.
    rows = database.execute(
        f"SELECT id, name FROM players WHERE {_SHOWN} "
        "AND (instr(name_key, :part) OR name_key GLOB '*[^ -~]*') "
        "ORDER BY instr(name_key, :part) != 1, name_key",
        {"part": part},
    )
    return list(islice((row for row in rows if part in bare_key(row[1])), NAMES_FOUND))


def _standing(
    name: str, mu: float, rated: int, played: int, wins: float, fair: float, points: float
) -> Standing:
    totals = int(wins), round(fair, 2), int(points)
    return Standing(name, Skill(mu).rating, played, rated < PROVISIONAL_GAMES, False, *totals)
