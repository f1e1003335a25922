"""A person's own name, seat code and devices."""

import sqlite3
from collections.abc import Callable
from functools import partial

from nox_protocol.wire import requests
from nox_protocol.wire.errors import RefusedError
from nox_protocol.wire.events import Renamed, SeatCode
from nox_protocol.wire.text import clean_name, name_key
from nox_server import everywhere
from nox_server.handlers.caller import Caller, handles
from nox_server.state.player import Player
from nox_server.storage import players, proofs
from nox_server.storage.store import ignore


@handles
def seat_code(caller: Caller, request: requests.AskForSeatCode) -> None:
    _answer_with_code(caller, proofs.code_for)


@handles
def sign_out_others(caller: Caller, request: requests.SignOutOthers) -> None:
    _answer_with_code(caller, proofs.sign_out_others)


@handles
def rename(caller: Caller, request: requests.Rename) -> None:
    name, device, date = (
        clean_name(request.name),
        caller.session.device,
        caller.services.clock.date(),
    )

    def store(database: sqlite3.Connection) -> Player:
        player = players.rename(caller.player, name, database)
        if device and device.kind == "token":
            proofs.note_use(player, device, name_key(name), date, database)
        return player

    def stored(player: Player | RefusedError) -> None:
        # The answer comes first, so that the client knows itself in what follows.
        go_on(player)
        if isinstance(player, Player):
            everywhere.rename([player], caller.lobby, caller.tournaments, ignore)

    def answer(player: Player) -> None:
        if caller.session.player is not None:
            caller.session.player = caller.player.as_in({player.id: player.name})
        caller.reply.send(Renamed(name))

    go_on = caller.reply.later(answer)
    caller.services.store.run(store, stored)


def _answer_with_code(caller: Caller, find: Callable[..., str]) -> None:
    services = caller.services
    job = partial(
        find, caller.player, caller.session.device, services.entropy, services.clock.date()
    )
    services.store.run(job, caller.reply.later(lambda code: caller.reply.send(SeatCode(code))))
