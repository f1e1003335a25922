"""Makes a server's messages safe to show: harmless text, and seat numbers that exist."""

from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from nox_protocol.wire import archive, events
from nox_protocol.wire.errors import RefusedError
from nox_protocol.wire.limits import CHAT_CHARACTERS, NAME_CHARACTERS, TOURNAMENT_NAME_CHARACTERS
from nox_protocol.wire.message import Message, Pong
from nox_protocol.wire.people import Crowd, Invitation, People
from nox_protocol.wire.reasons import Reason
from nox_protocol.wire.text import harmless
from nox_protocol.wire.tournaments import Tournament, TournamentListing, TournamentNews

_SENTENCES = {"text", "message", "command", "ssh", "web", "reason", "details"}
_NEVER_SHOWN = {"token", "seal", "server", "proof", "commitment", "secret", "contribution", "next"}
_NEVER_SHOWN |= {"certificate_proof", "share", "confirmation", "texts"}
_NAME_NO_SEAT = {Pong, events.Welcome, events.Left, events.Error, events.Chat, events.RecentChat}
_NAME_NO_SEAT |= {events.Done, events.Proof, events.Tables, events.TableChanged}
_NAME_NO_SEAT |= {archive.History, archive.Ladder, archive.PlayerPage}
_NAME_NO_SEAT |= {archive.PastTournaments, archive.PastTournament}
_NAME_NO_SEAT |= {People, Crowd, Invitation, Tournament, TournamentNews, events.Memory}
_NAME_NO_SEAT |= {events.SeatCode, events.Renamed, events.ChatChanged}
_CHECKED_BY_ASKER = {events.Hint, events.Moves, archive.Review, archive.Luck, archive.GameRecord}


def sanitised(message: Message) -> Message:
    """`message` with harmless text of bounded length. Refuses one that contradicts itself."""
    if isinstance(message, events.View):
        _check_seats(message)
    elif type(message) not in _NAME_NO_SEAT and type(message) not in _CHECKED_BY_ASKER:
        raise TypeError(f"Say here how to sanitise a {type(message).__name__}.")
    cleaned: Message = _cleaned(message, "")
    return cleaned


def _cleaned(value: Any, field: str) -> Any:
    """Text counts as a name, unless its field is listed above."""
    match value:
        case str() if field not in _NEVER_SHOWN:
            return harmless(value[: CHAT_CHARACTERS if field in _SENTENCES else NAME_CHARACTERS])
        case Struct(__struct_fields__=names):
            fields = {name: _cleaned(getattr(value, name), name) for name in names}
            if isinstance(value, Tournament | TournamentListing):
                fields["name"] = harmless(value.name[:TOURNAMENT_NAME_CHARACTERS])
            return replace(value, **fields)
        case tuple():
            return tuple([_cleaned(each, field) for each in value])
        case dict():
            return {_cleaned(key, field): _cleaned(each, field) for key, each in value.items()}
    return value


def _check_seats(view: events.View) -> None:
    seats = len(view.seats)
    named = [view.you, view.active, view.host, view.opener, view.called, *view.winners]
    if view.last is not None:
        named += [view.last.by, view.last.seat]
    if view.applicant is not None:
        named.append(view.applicant.seat)
    rows = [*view.rounds, *([view.ending.kitties] if view.ending else [])]
    if (
        any(seat is not None and seat >= seats for seat in named)
        or any(len(row) != seats for row in rows)
        or (view.ending is not None and not view.rounds)
        or (view.phase == "playing") != (view.active is not None)
        or (view.phase == "over") != bool(view.winners)
    ):
        raise RefusedError(Reason.CONTRADICTORY_VIEW)
