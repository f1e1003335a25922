"""Closes a table for good, or ends a tournament."""

from collections.abc import Callable
from functools import partial

from nox_protocol.wire.errors import RefusedError
from nox_protocol.wire.reasons import Reason
from nox_protocol.wire.text import name_key
from nox_server.lobby.lobby import Lobby
from nox_server.moderation.orders import Outcome
from nox_server.state.lookalikes import look_alike
from nox_server.storage import games
from nox_server.storage.store import Store
from nox_server.tables.action_queue import Hold
from nox_server.tables.actions import Settled
from nox_server.tables.table import Table
from nox_server.tournaments import actions
from nox_server.tournaments.game_tables import result_if_closed
from nox_server.tournaments.registry import Tournaments

Done = Callable[[Outcome], None]


def close(typed: str, lobby: Lobby, tournaments: Tournaments, store: Store, done: Done) -> None:
    code = "".join(filter(str.isalnum, name_key(typed))).upper()
    if code not in lobby.tables and code not in tournaments.directors and not code.isascii():
        codes = (*lobby.tables, *tournaments.directors)
        code = next((each for each in codes if look_alike(each, code)), code)

    def ended(refusal: RefusedError | None) -> None:
        text = f"Tournament {code} has ended. Tables that are playing go on as ordinary games."
        done(Outcome(str(refusal), failed=True) if refusal else Outcome(text))

    if table := lobby.tables.get(code):
        _close_table(table, lobby, tournaments, store, done)
    elif director := tournaments.directors.get(code):
        director.stored.submit(partial(director.end, by="operator"), ended)
    else:
        text = f"No table or tournament has the code {typed}; --who shows where people are."
        done(Outcome(text, failed=True))


def _close_table(
    table: Table, lobby: Lobby, tournaments: Tournaments, store: Store, done: Done
) -> None:
    code, state = table.code, table.state
    director = tournaments.of_table(table)
    if director is not None and state.game is None:
        done(Outcome(f"Table {code} is just being seated; try again.", failed=True))
        return

    def erase(erased: Settled) -> None:
        def discard(refusal: RefusedError | None) -> None:
            if refusal is None:
                store.run(partial(games.discard, table.state), erased)
            else:
                erased(refusal)

        if director is None:
            discard(None)
        else:
            # Results first: after a crash, a tournament reopens a missing table that has none.
            count = partial(actions.take_results, results=result_if_closed(table))
            director.stored.submit(count, discard)

    def close_if_erased(refusal: RefusedError | None) -> None:
        if refusal is not None:
            done(Outcome(f"Table {code} was not closed. {refusal}", failed=True))
            return
        table.tell_all(RefusedError(Reason.CLOSED_BY_OPERATOR, table=code).event())
        lobby.close(table)
        done(Outcome(f"Table {code} is closed."))

    # Held meanwhile, or its next move would store it again.
    table.submit(Hold(erase), close_if_erased)
