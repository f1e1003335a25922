"""Database jobs for the operator's commands about names. They also run when no server does."""

import sqlite3
from collections.abc import Callable
from typing import NamedTuple

from nox_protocol.wire.errors import RefusedError
from nox_protocol.wire.reasons import Reason
from nox_server.state.player import Player
from nox_server.storage import bans, players
from nox_server.storage.names import owner_of


class Change(NamedTuple):
    text: str
    evicted: tuple[Player, ...] = ()
    """Those who may no longer be connected or seated."""


def ban(typed: str, database: sqlite3.Connection) -> Change:
    if name := bans.on_name(typed, database):
        text = f"{name} is already banned."
    elif owner := owner_of(typed, database):
        bans.add(name := owner.name, owner, database)
        text = f"{name} is banned."
    else:
        bans.add(name := typed, None, database)
        text = f"The name {name} is banned. Nobody has it yet, so check the spelling."
    return Change(
        text, tuple(each.player for each in bans.banned_players(database) if each.ban == name)
    )


def unban(typed: str, database: sqlite3.Connection) -> Change:
    if (name := bans.on_name(typed, database)) is None:
        if banned := ", ".join(bans.names(database)):
            raise RefusedError(Reason.NOT_BANNED, name=typed, banned=banned)
        raise RefusedError(Reason.NOBODY_BANNED, name=typed)
    bans.lift(name, database)
    return Change(f"{name} is no longer banned.")


def release(typed: str, database: sqlite3.Connection) -> Change:
    owner = _unbanned_owner(typed, database)
    players.release(owner.name, database)
    text = f"The name {owner.name} is free. Whoever takes it starts with no seat and no record."
    return Change(text, (owner,))


def set_code(code: str, typed: str, database: sqlite3.Connection) -> Change:
    owner = _unbanned_owner(typed, database)
    players.set_code(owner.name, code, database)
    return Change(f"The seat code of {owner.name} is now {code}. Their client asks for it.")


def _unbanned_owner(typed: str, database: sqlite3.Connection) -> Player:
    # A release would take the token and the key out of the ban, and a code would open nothing.
    if name := bans.on_name(typed, database):
        raise RefusedError(Reason.UNBAN_FIRST, name=name)
    if (owner := owner_of(typed, database)) is None:
        raise RefusedError(Reason.UNKNOWN_NAME, name=typed)
    return owner


JOBS: dict[str, Callable[[str, sqlite3.Connection], Change]] = {
    "ban": ban,
    "unban": unban,
    "release": release,
}
