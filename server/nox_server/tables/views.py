"""What a table tells people about itself."""

from msgspec.structs import replace

from nox_protocol.game.game import Game
from nox_protocol.game.shuffle import commitment_to
from nox_protocol.wire.codec import ViewEncoder
from nox_protocol.wire.events import Applicant, Away, Ending, Listing, SeatView, View
from nox_server.state.table import Seat, TableState
from nox_server.tables.presence import Presence


def listing(state: TableState, presence: Presence) -> Listing:
    header = state.header
    return Listing(
        table=header.code,
        variant=header.options.variant,
        phase=state.phase,
        seats=header.options.capacity,
        players=tuple(seat.name for seat in header.seats),
        idle=presence.host(header) is None or header.paused,
        reserved=len(header.awaited()),
    )


def base_view(state: TableState, presence: Presence) -> View:
    """The part of a view that no move changes, in the form of a waiting room's view."""
    header, options = state.header, state.header.options
    applicant, members = header.applicant, header.members()
    asking = applicant is not None and applicant.id in presence.receivers
    return View(
        table=header.code,
        variant=options.variant,
        phase=state.phase,
        you=None,
        hand=(),
        turn=0,
        active=None,
        last=None,
        rounds=(),
        winners=(),
        deck=0,
        seats=tuple(_seat_view(seat, presence) for seat in header.seats),
        capacity=options.capacity,
        target=options.target_points,
        host=presence.host(header),
        game=state.id,
        commitment=commitment_to(header.secret),
        private=options.private,
        hints=header.hints,
        timer=options.timer,
        paused=header.paused,
        watchers=presence.names_apart_from(members),
        applicant=Applicant(applicant.name, header.wanted_seat) if applicant and asking else None,
        reserved=len(header.awaited()),
        wins=state.wins() if header.series else None,
    )


def send_views(
    state: TableState, presence: Presence, public: View, seconds_left: float | None
) -> None:
    """`public` is the table's `base_view`."""
    game = state.game
    if game is not None:
        public = _with_game(public, game, seconds_left)
    if graces := presence.graces_left():
        rows = zip(public.seats, state.header.seats, strict=True)
        timed = (
            replace(view, stand_in_seconds=graces.get(seat.player or 0)) for view, seat in rows
        )
        public = replace(public, seats=tuple(timed))
    encoder = ViewEncoder(public)
    seats = {seat.player: number for number, seat in enumerate(state.header.seats) if not seat.left}
    for player, receiver in presence.receivers.items():
        seat = seats.get(player)
        hand = () if seat is None or game is None else game.hand_of(seat)
        receiver.send_frame(encoder.for_seat(seat, hand))


def _with_game(view: View, game: Game, seconds_left: float | None) -> View:
    # Apart from `you` and `hand`, which are not used here, every seat sees the same.
    seen = game.seen_from(0)
    rows = zip(view.seats, seen.cards, seen.kitties, seen.totals, strict=True)
    seats = [replace(s, cards=cards, kitty=k.stacks, score=total) for s, cards, k, total in rows]
    return replace(
        view,
        turn=game.turn,
        deck=seen.deck,
        seats=tuple(seats),
        active=None if game.winners else seen.active,
        opener=seen.opener,
        last=game.last,
        rounds=game.rounds,
        ending=_recent_ending(game),
        winners=game.winners,
        seconds_left=seconds_left,
    )


def _seat_view(seat: Seat, presence: Presence) -> SeatView:
    if seat.bot is not None or presence.is_here(seat):
        return SeatView(seat.name, seat.bot, True, 0, (), 0, again=seat.again)
    away: Away = "left" if seat.left else "dropped"
    return SeatView(seat.name, None, False, 0, (), 0, away, presence.has_stand_in(seat), seat.again)


def _recent_ending(game: Game) -> Ending | None:
    # After one lap every player has moved in the new round, and so has been shown the old one.
    if not game.ending or game.turn - game.ending_turn >= game.setup.seats:
        return None
    return Ending(game.ending_turn, tuple(kitty.stacks for kitty in game.ending))
