"""The one rule by which a game counts. Results, ratings, points and the tally all follow it.

A game is at stake for whoever sat down in time to make half of their seat's moves, and only those
who did make half can gain from it. Somebody who had two seats is judged by the first. In a
tournament the others come last, for everybody; elsewhere a host could gain by removing a rival.
"""

from bisect import bisect_left
from collections import Counter
from typing import NamedTuple

from nox_protocol.game.move import stand_in_moves
from nox_protocol.game.scoring import leaders
from nox_protocol.wire.limits import NAMES_IN_TALLY
from nox_server.state.table import Holder, TableState


class Credit(NamedTuple):
    holder: Holder
    seat: int
    at_stake: bool
    """They can lose by it."""
    earned: bool
    """They can gain by it."""
    won: bool
    best_kitty: int
    totals: tuple[float, ...]
    """By seat, the outcome as it is rated for them."""


def credits_of(state: TableState) -> list[Credit]:
    """One for each person who had a seat and each bot, by the game as it stands."""
    header, game = state.header, state.game
    assert game is not None
    by_stand_in = set(stand_in_moves(state.moves))
    turns: list[list[int]] = [[] for _ in header.seats]
    for turn, mover in enumerate(game.movers()):
        turns[mover].append(turn)

    spells = []
    for number, seat in enumerate(header.seats):
        since = 0
        for holder in seat.holders(game.turn):
            spells.append((since, number, holder))
            since = holder.until
    first: dict[int | str, tuple[int, int, Holder]] = {}
    made = Counter[tuple[int | str, int]]()
    for since, number, holder in sorted(spells, key=lambda spell: spell[0]):
        who, own = holder.player or f"bot {number}", turns[number]
        start, end = bisect_left(own, since), bisect_left(own, holder.until)
        first.setdefault(who, (start, number, holder))
        made[who, number] += sum(turn + 1 not in by_stand_in for turn in own[start:end])

    earners = {who for who, (_, n, _) in first.items() if 2 * made[who, n] >= len(turns[n])}
    earners -= {each.host for each in header.oustings}
    outcome, winners = list(game.totals), game.winners
    if header.tournament is not None:
        played = {first[who][1] for who in earners}
        outcome = [t if n in played else t - max(outcome) - 1 for n, t in enumerate(outcome)]
        winners = leaders(outcome) if winners else ()

    found = []
    for who, (missed, number, holder) in first.items():
        earned, totals = who in earners, list[float](outcome)
        for each in header.oustings:
            if each.ahead and who in (each.host, each.player):
                totals[each.seat] = max(totals[each.seat], game.totals[first[each.host][1]] + 0.5)
        # Anybody can play on from a position that is already won.
        counts = earned and not header.altered
        won = counts and number in winners
        best = max((points[number] for points in game.rounds if counts), default=0)
        at_stake = 2 * missed <= len(turns[number])
        found.append(Credit(holder, number, at_stake, earned, won, best, tuple(totals)))
    return found


def tally(state: TableState) -> dict[str, int]:
    """The evening's wins by name, with this game's once it is over."""
    header, series = state.header, state.header.series
    made_public = series and series.access_changed and not header.options.private
    wins = Counter({} if series is None or made_public else series.wins)
    if state.phase == "over":
        wins.update(each.holder.name for each in credits_of(state) if each.won)
    seated = {seat.name for seat in header.seats}
    kept = sorted(wins, key=lambda name: (name not in seated, -wins[name]))[:NAMES_IN_TALLY]
    return {name: wins[name] for name in kept}
