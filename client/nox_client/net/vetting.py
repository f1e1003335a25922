"""A server is trusted with the game, but not with this terminal or with list indexes."""

from msgspec.structs import replace

from nox_protocol.game.scoring import VARIANTS
from nox_protocol.wire import events, limits
from nox_protocol.wire.errors import Code, RefusedError
from nox_protocol.wire.message import Message
from nox_protocol.wire.text import harmless


def vetted(message: Message) -> Message:
    """`message` with harmless text of bounded length. Refuses one that contradicts itself."""
    match message:
        case events.View():
            return _view(message)
        case events.Welcome():
            return replace(
                message, name=_name(message.name), code=_name(message.code or "") or None
            )
        case events.Tables():
            return replace(message, tables=tuple(map(_listing, message.tables)))
        case events.TableChanged():
            listing = message.listing and _listing(message.listing)
            return events.TableChanged(_name(message.table), listing)
        case events.Chat():
            return replace(message, name=_name(message.name), text=_line(message.text))
        case events.Error():
            return replace(message, message=_line(message.message))
    return message


def _name(text: str) -> str:
    return harmless(text[: limits.NAME_CHARACTERS])


def _line(text: str) -> str:
    return harmless(text[: limits.CHAT_CHARACTERS])


def _listing(listing: events.Listing) -> events.Listing:
    return replace(listing, table=_name(listing.table), players=tuple(map(_name, listing.players)))


def _view(view: events.View) -> events.View:
    seats = len(view.seats)
    named = [view.you, view.active, view.host, view.opener, *view.winners]
    if view.last is not None:
        named += [view.last.by, view.last.seat]
    rows = [*view.rounds, *([view.ending.kitties] if view.ending else [])]
    if (
        any(seat is not None and seat >= seats for seat in named)
        or any(len(row) != seats for row in rows)
        or (view.ending is not None and not view.rounds)
        or (view.phase == "playing") != (view.active is not None)
        or (view.phase == "over") != bool(view.winners)
    ):
        raise RefusedError(Code.BAD_MESSAGE, "a view that contradicts itself.")
    return replace(
        view,
        table=_name(view.table),
        target=view.target or VARIANTS[view.variant].target,
        seats=tuple(
            replace(seat, name=_name(seat.name), bot=seat.bot and _name(seat.bot))
            for seat in view.seats
        ),
    )
