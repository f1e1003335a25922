"""Keeping a guest's settings, results and puzzles."""

from functools import partial

from nox_protocol.wire import requests
from nox_protocol.wire.errors import RefusedError
from nox_protocol.wire.reasons import Reason
from nox_server.handlers.caller import Caller, handles
from nox_server.storage import memories
from nox_server.storage.store import ignore


@handles
def memory(caller: Caller, request: requests.AskForMemory) -> None:
    # In line with the writes, so that it has the last one of the device that was replaced.
    job = partial(memories.read, caller.player.id)
    caller.services.store.run(job, caller.reply.later(caller.reply.send))


@handles
def remember(caller: Caller, request: requests.Remember) -> None:
    # Or a program anywhere could fill the disk, under one name after another.
    if not (caller.session.at_door or caller.session.connection.loopback):
        raise RefusedError(Reason.NOT_A_GUEST)
    job = partial(memories.write, caller.player.id, request)
    caller.services.store.run(job, caller.reply.later(ignore))
