"""A server is trusted with the game, but not with this terminal or with list indexes."""

from msgspec.structs import replace

from nox_protocol.wire import archive, events, limits
from nox_protocol.wire.errors import Code, RefusedError
from nox_protocol.wire.message import Message, Pong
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
            return _chat(message)
        case events.RecentChat():
            return replace(message, lines=tuple(map(_chat, message.lines)))
        case archive.History():
            games = (replace(g, players=tuple(map(_name, g.players))) for g in message.games)
            return replace(message, games=tuple(games))
        case archive.GameRecord():
            players = (
                replace(p, name=_name(p.name), bot=p.bot and _name(p.bot))
                for p in message.record.players
            )
            return replace(message, record=replace(message.record, players=tuple(players)))
        case archive.Ladder():
            return replace(message, standings=tuple(map(_standing, message.standings)))
        case archive.PlayerPage():
            return replace(message, standing=_standing(message.standing))
        case events.Error():
            return replace(message, message=_line(message.message))
        case events.Left() | Pong() | events.Hint() | archive.Review():
            # None of their text is shown. Whoever asked checks a hint or a review against the game.
            return message
    raise TypeError(f"Say here how to vet a {type(message).__name__}.")


def _name(text: str) -> str:
    return harmless(text[: limits.NAME_CHARACTERS])


def _line(text: str) -> str:
    return harmless(text[: limits.CHAT_CHARACTERS])


def _chat(line: events.Chat) -> events.Chat:
    return replace(line, name=_name(line.name), text=_line(line.text))


def _standing(standing: archive.Standing) -> archive.Standing:
    return replace(standing, name=_name(standing.name))


def _listing(listing: events.Listing) -> events.Listing:
    return replace(listing, table=_name(listing.table), players=tuple(map(_name, listing.players)))


def _view(view: events.View) -> events.View:
    seats = len(view.seats)
    named = [view.you, view.active, view.host, view.opener, *view.winners]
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
        raise RefusedError(Code.BAD_MESSAGE, "a view that contradicts itself.")
    return replace(
        view,
        table=_name(view.table),
        watchers=tuple(map(_name, view.watchers)),
        applicant=view.applicant and replace(view.applicant, name=_name(view.applicant.name)),
        wins=view.wins and {_name(name): wins for name, wins in view.wins.items()},
        seats=tuple(
            replace(seat, name=_name(seat.name), bot=seat.bot and _name(seat.bot))
            for seat in view.seats
        ),
    )
