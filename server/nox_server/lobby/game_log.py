"""The operator's log of games: one line for each start and each result."""

import logging

from nox_server.state.credit import credits_of
from nox_server.state.table import TableState

log = logging.getLogger(__name__)


def record_phase(state: TableState) -> None:
    header, game = state.header, state.game
    if game is None:
        return
    names = ["/".join(each.name for each in seat.holders(0)) for seat in header.seats]
    if not game.winners:
        variant = header.options.variant
        log.info("Table %s started a %s game: %s.", header.code, variant, ", ".join(names))
        return
    seats = game.winners
    if header.tournament is not None:
        seats = tuple(each.seat for each in credits_of(state) if each.won)
    winners = " and ".join(names[seat] for seat in seats) or "nobody"
    scores = ", ".join(f"{name} {total}" for name, total in zip(names, game.totals, strict=True))
    log.info("Table %s finished and %s won: %s.", header.code, winners, scores)
