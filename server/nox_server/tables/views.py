"""What a table tells people about itself."""

from nox_protocol.game.game import Game
from nox_protocol.game.kitty import Stacks
from nox_protocol.wire.codec import ViewEncoder
from nox_protocol.wire.events import Away, Ending, Listing, SeatView, View
from nox_server.tables.presence import Presence
from nox_server.tables.state import Seat, TableState


def listing(state: TableState, presence: Presence) -> Listing:
    header = state.header
    return Listing(
        table=header.code,
        variant=header.options.variant,
        phase=state.phase,
        seats=header.options.capacity,
        players=tuple(seat.name for seat in header.seats),
        idle=presence.host(header) is None,
    )


def send_views(state: TableState, presence: Presence) -> None:
    encoder = ViewEncoder(_public_view(state, presence))
    seats = {seat.player: number for number, seat in enumerate(state.header.seats) if not seat.left}
    for player, receiver in presence.receivers.items():
        seat = seats.get(player)
        hand = () if seat is None or state.game is None else state.game.seen_from(seat).hand
        receiver.send_frame(encoder.for_seat(seat, hand))


def _public_view(state: TableState, presence: Presence) -> View:
    header, game, options = state.header, state.game, state.header.options
    if game is None:
        return View(
            table=header.code,
            variant=options.variant,
            phase="waiting",
            turn=0,
            deck=0,
            seats=tuple(_seat_view(seat, presence, 0, (), 0) for seat in header.seats),
            capacity=options.capacity,
            target=options.target,
            host=presence.host(header),
        )
    # Apart from `you` and `hand`, which are not used here, every seat sees the same.
    seen = game.seen_from(0)
    seats = zip(header.seats, seen.cards, seen.kitties, seen.totals, strict=True)
    return View(
        table=header.code,
        variant=options.variant,
        phase=state.phase,
        turn=game.turn,
        deck=seen.deck,
        seats=tuple(
            [
                _seat_view(seat, presence, cards, kitty.stacks, total)
                for seat, cards, kitty, total in seats
            ]
        ),
        capacity=options.capacity,
        target=seen.target,
        active=None if game.winners else seen.active,
        opener=seen.opener,
        host=presence.host(header),
        last=game.last,
        rounds=game.rounds,
        ending=_recent_ending(game),
        winners=game.winners,
    )


def _seat_view(seat: Seat, presence: Presence, cards: int, kitty: Stacks, score: int) -> SeatView:
    if seat.bot is not None or presence.is_here(seat):
        return SeatView(seat.name, seat.bot, True, cards, kitty, score)
    away: Away = "left" if seat.left else "dropped"
    return SeatView(seat.name, None, False, cards, kitty, score, away, presence.has_stand_in(seat))


def _recent_ending(game: Game) -> Ending | None:
    # After one lap every player has moved in the new round, and so has been shown the old one.
    if not game.ending or game.turn - game.ending_turn >= game.setup.seats:
        return None
    return Ending(game.ending_turn, tuple(kitty.stacks for kitty in game.ending))
