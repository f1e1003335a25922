"""Builds the views and the listing of a table."""

from typing import NamedTuple, TypedDict

from msgspec.structs import replace

from nox_protocol.game.game import Game
from nox_protocol.game.move import PACKED_BYTES, stand_in_moves
from nox_protocol.game.shuffle import commitment_to
from nox_protocol.game.strength import nearest_level, strength_of
from nox_protocol.wire import why_not
from nox_protocol.wire.codec import encode
from nox_protocol.wire.events import Applicant, Away, Ending, Listing, SeatView, View
from nox_server.state.credit import credits_of, tally
from nox_server.state.table import Header, Seat, TableState
from nox_server.tables import latecomers
from nox_server.tables.presence import MOST_NAMED, Presence


class Timing(NamedTuple):
    seconds_left: float | None
    clock_in: float | None
    called: int | None
    """The id of the player whose clock is running."""


class CrossTableFields(TypedDict):
    """The fields of a view that depend on other tables."""

    reserved_offline: int
    tournament_goes_on: bool
    tournament_ended: bool
    rematch_to_watch: bool
    rematch_closed: bool


def listing(state: TableState, presence: Presence) -> Listing:
    header = state.header
    return Listing(
        table=header.code,
        variant=header.options.variant,
        phase=state.phase,
        seats=header.options.capacity,
        players=tuple(seat.name for seat in header.seats),
        idle=not presence.attended or header.paused,
        reserved=len(header.awaited()),
    )


def base_view(state: TableState, presence: Presence, cross_table_fields: CrossTableFields) -> View:
    """The part of a view that no move changes, in the form of a waiting room's view."""
    header, options = state.header, state.header.options
    watchers = presence.names_apart_from(header.members())
    unnamed = () if options.private else header.removed_in_private
    removed = tuple(each.name for each in header.removed if each.id not in unnamed)[-MOST_NAMED:]
    seats = [_seat_view(seat, header, presence) for seat in header.seats]
    if state.phase == "over":
        credits = credits_of(state)
        for number, seat in enumerate(seats):
            names = tuple(c.holder.name for c in credits if c.seat == number and c.earned)
            seats[number] = replace(seat, credited=None if names == (seat.name,) else names)
    view = View(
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
        seats=tuple(seats),
        capacity=options.capacity,
        target=options.target_points,
        host=presence.host(header),
        game=state.id,
        commitment=commitment_to(header.secret),
        private=options.private,
        hints=header.hints,
        timer=options.timer,
        reserve=options.reserve,
        paused=header.paused,
        adjourned=header.adjourned,
        tournament=header.tournament,
        practice=header.practice,
        altered=header.altered,
        speed=header.speed,
        watchers=watchers,
        more_watchers=len(presence.watchers) - len(watchers),
        removed=removed,
        more_removed=len(header.removed) - len(removed),
        reserved=len(header.awaited()),
        pause_from=header.pause_from,
        **cross_table_fields,
        wins=tally(state) if header.series else None,
    )
    for first in latecomers.waiting(state, presence, view) if header.applications else ():
        return replace(view, applicant=Applicant(first.player.name, first.seat))
    return view


def own_view(state: TableState, public: View, player: int) -> View:
    header, game = state.header, state.game
    if (seat := header.seat_held_by(player)) is not None:
        return replace(public, you=seat, hand=game.hand_of(seat) if game else ())
    left = header.seat_of(player) is not None
    refused = {seat for who, seat in header.refused if who == player}
    declined = bool(refused) and refused >= set(why_not.vacant_seats(public))
    return replace(public, you_left=left, you_were_declined=declined)


def send_views(state: TableState, presence: Presence, public: View) -> None:
    game = state.game
    for receiver, seat in presence.seated.items():
        hand = game.hand_of(seat) if game else ()
        receiver.send_frame(encode(replace(public, you=seat, hand=hand)))
    for feed in (presence.watchers, presence.screens):
        if feed:
            feed.tell(encode(public))


def public_view(state: TableState, presence: Presence, public: View, timing: Timing) -> View:
    """What a spectator sees. `public` is the table's `base_view`."""
    game = state.game
    if game is not None:
        public = _with_game(public, game, state.moves, timing)
    else:
        public = replace(public, seconds_left=timing.seconds_left, clock_in=timing.clock_in)
    if timing.called is not None:
        public = replace(public, called=state.header.seat_of(timing.called))
    if graces := presence.graces_left():
        rows = zip(public.seats, state.header.seats, strict=True)
        timed = (
            replace(view, stand_in_seconds=graces.get(seat.player or 0)) for view, seat in rows
        )
        public = replace(public, seats=tuple(timed))
    return public


def _with_game(view: View, game: Game, moves: bytes, timing: Timing) -> View:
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
        last_by_stand_in=bool(stand_in_moves(moves[-PACKED_BYTES:])),
        rounds=game.rounds,
        ending=_recent_ending(game),
        winners=game.winners,
        seconds_left=timing.seconds_left,
        clock_in=timing.clock_in,
    )


def _seat_view(seat: Seat, header: Header, presence: Presence) -> SeatView:
    connected = seat.bot is not None or presence.is_here(seat)
    away: Away = "left" if seat.left else "dropped"
    has_reserve = header.options.timer and header.options.reserve and seat.bot is None
    return SeatView(
        name=seat.name,
        bot=nearest_level(seat.bot) if seat.bot else None,
        strength=strength_of(seat.bot) if seat.bot else None,
        program=seat.program,
        connected=connected,
        cards=0,
        kitty=(),
        score=0,
        away=None if connected else away,
        stand_in=presence.has_stand_in(seat),
        again=seat.again,
        removed=seat.player in header.barred,
        reserve_left=int(header.reserve_left(seat)) if has_reserve else None,
        earlier=seat.predecessors(),
    )


def _recent_ending(game: Game) -> Ending | None:
    # After one lap every player has moved in the new round, and so has been shown the old one.
    if not game.ending or game.turn - game.ending_turn >= game.setup.seats:
        return None
    return Ending(game.ending_turn, tuple(kitty.stacks for kitty in game.ending))
