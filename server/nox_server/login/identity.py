"""Decides which person a `hello` is, and adds its device to them if that is new."""

import sqlite3
from hashlib import sha256
from random import Random

from msgspec import Struct
from msgspec.structs import replace

from nox_protocol.wire.errors import RefusedError
from nox_protocol.wire.exchange import seat_code_hash, seat_code_label, seat_code_symbols
from nox_protocol.wire.reasons import Reason
from nox_protocol.wire.text import name_key
from nox_server.login.tickets import Ticket
from nox_server.state import seat_codes
from nox_server.state.player import Device, Player
from nox_server.storage import bans, names, players, proofs
from nox_server.storage.proofs import Holder


class Claim(Struct, frozen=True):
    """What a `hello` offers, and the secrets to hand out if it needs new ones."""

    name: str
    token: str | None
    code: str | None
    fresh_token: str
    fresh_code: str
    ticket: Ticket | None = None


class Admitted(Struct, frozen=True):
    player: Player
    device: Device
    token: str
    alias: str | None
    """What to note as the name that the device gives."""
    code: str | None = None
    """Only for a device that is new."""


def identify(claim: Claim, entropy: Random, date: float, database: sqlite3.Connection) -> Admitted:
    ticket, owner = claim.ticket, names.owner_of(claim.name, database)
    key = Device("key", ticket.key) if ticket and ticket.key else None
    device = key or Device("token", claim.token or claim.fresh_token)
    known = proofs.holders(device, database)
    if any(bans.on_player(each.player, database) for each in known):
        raise RefusedError(Reason.BANNED)
    if holder := _recognise(claim, owner, device, known):
        code = None
        if device == Device("token", claim.fresh_token) and claim.token != claim.fresh_token:
            # The same attempt again: its welcome was lost.
            code = proofs.code_for(holder.player, device, entropy, date, database)
        return _admit(claim, holder, device, code)
    token, code = claim.fresh_token, claim.fresh_code
    if key is None and (earlier := proofs.holders(Device("token", token), database)):
        if owner and earlier[0].player.id == owner.id and claim.token is not None:
            return identify(replace(claim, token=None), entropy, date, database)
        # The attempt has been used, by somebody who has another name by now.
        token, code = entropy.randbytes(32).hex(), seat_codes.make(entropy.randbytes(16))
    if claim.code is not None:
        player, code = _owner_of_code(claim.name, claim.code, owner, database), claim.code
    elif bans.on_name(claim.name, database):
        raise RefusedError(Reason.NAME_BANNED, name=claim.name)
    elif owner is not None:
        raise names.taken(claim.name, owner)
    else:
        player = players.register(claim.name, date, database)
    device, code = key or Device("token", token), seat_codes.written(seat_code_symbols(code))
    proofs.add_code(player, code, date, database)
    proofs.add_device(player, device, code, date, database)
    return _admit(claim, Holder(player, None), device, code)


def code_hash_of(name: str, label: int | None, database: sqlite3.Connection) -> bytes | None:
    owner = names.owner_of(name, database)
    hashes = proofs.code_hashes(owner, database) if owner else []
    return next((each for each in hashes if label in (None, seat_code_label(each))), None)


def _recognise(
    claim: Claim, owner: Player | None, device: Device, known: list[Holder]
) -> Holder | None:
    """Which of the people whom the device proves is meant, if any."""
    name, ticket = name_key(claim.name), claim.ticket
    named = next((each for each in known if owner and each.player.id == owner.id), None)
    if not known or claim.code is not None:
        return named
    if ticket is None or device.kind == "token":
        # A token outlasts a change of name on another device, even if the old name is taken again.
        if claim.token is not None and (owner is None or known[0].alias == name):
            return known[0]
        return named
    if ticket.chooses_name:
        return next((e for e in known if _token(device, e.player) == claim.token), named)
    if ticket.vouched:
        # A page has asked for a name only once, and comes back by itself.
        return known[0]
    meant = [each for each in known if each is named or each.alias == name]
    if len(meant) != 1:
        raise RefusedError(Reason.WHO_IS_PLAYING, name=known[0].player.name)
    return meant[0]


def _owner_of_code(
    name: str, code: str, owner: Player | None, database: sqlite3.Connection
) -> Player:
    if owner is None or seat_code_hash(code) not in proofs.code_hashes(owner, database):
        raise RefusedError(Reason.WRONG_SEAT_CODE, name=name)
    if bans.on_player(owner, database):
        raise RefusedError(Reason.BANNED)
    return owner


def _admit(claim: Claim, holder: Holder, device: Device, code: str | None) -> Admitted:
    alias: str | None = name_key(holder.player.name)
    if device.kind == "key" and claim.ticket and claim.ticket.user != alias:
        # The user name that they first came with goes on meaning them, and no other does.
        alias = None if holder.alias else claim.ticket.user
    return Admitted(holder.player, device, _token(device, holder.player), alias, code)


def _token(device: Device, player: Player) -> str:
    """A guest's is not stored and opens nothing. It says which of a key's people they are."""
    if device.kind == "token":
        return device.secret
    return sha256(f"{player.id}:{device.secret}".encode()).hexdigest()
