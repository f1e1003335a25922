"""Database jobs for the operator's commands about names. They also run when no server does."""

import sqlite3
import time
from collections.abc import Callable
from random import SystemRandom
from typing import NamedTuple

from nox_protocol.wire.errors import RefusedError
from nox_protocol.wire.reasons import Reason
from nox_server.state.player import Player
from nox_server.storage import bans, names, players, proofs


class Change(NamedTuple):
    text: str
    renamed: tuple[Player, ...] = ()
    """Those whom it concerns, as they are shown from now on."""


def ban(typed: str, database: sqlite3.Connection) -> Change:
    if name := bans.on_name(typed, database):
        text = f"{name} is already banned."
    elif owner := names.owner_of(typed, database):
        bans.add(name := owner.name, owner, database)
        text = f"{name} is banned."
    else:
        bans.add(name := typed, None, database)
        text = f"The name {name} is banned. Nobody has it yet, so check the spelling."
    return Change(text, _as_shown(bans.held_by(name, database), database))


def unban(typed: str, database: sqlite3.Connection) -> Change:
    if (name := bans.on_name(typed, database)) is None:
        if banned := ", ".join(bans.names(database)):
            raise RefusedError(Reason.NOT_BANNED, name=typed, banned=banned)
        raise RefusedError(Reason.NOBODY_BANNED, name=typed)
    held = bans.held_by(name, database)
    bans.lift(name, database)
    return Change(f"{name} is no longer banned.", _as_shown(held, database))


def release(typed: str, database: sqlite3.Connection) -> Change:
    owner = _unbanned_owner(typed, database)
    text = f"The name {owner.name} is free. Whoever takes it starts with no seat and no record."
    return Change(text, (players.release(owner, database),))


def new_code(typed: str, database: sqlite3.Connection) -> tuple[str, str]:
    """The owner's name, and one more seat code for them."""
    owner = _unbanned_owner(typed, database)
    return owner.name, proofs.new_code(owner, SystemRandom(), time.time(), database)


def _as_shown(ids: list[int], database: sqlite3.Connection) -> tuple[Player, ...]:
    return tuple(Player(*each) for each in names.shown(ids, database).items())


def _unbanned_owner(typed: str, database: sqlite3.Connection) -> Player:
    # A release would take the token and the key out of the ban, and a code would open nothing.
    if name := bans.on_name(typed, database):
        raise RefusedError(Reason.UNBAN_FIRST, name=name)
    if (owner := names.owner_of(typed, database)) is None:
        raise RefusedError(Reason.UNKNOWN_NAME, name=typed)
    return owner


JOBS: dict[str, Callable[[str, sqlite3.Connection], Change]] = {
    "ban": ban,
    "unban": unban,
    "release": release,
}
