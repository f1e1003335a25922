"""The views that the server's own code makes of a chosen game."""

import msgpack

from nox_protocol.wire.codec import decode_event
from nox_protocol.wire.events import SeatView, View
from nox_server.state.table import Header, Options, Seat, TableState
from nox_server.tables.presence import Presence
from nox_server.tables.views import Timing, base_view, public_view, send_views
from tests.support.simulated import SimulatedClock

NAMES = ("North", "East", "South", "West", "Upstairs", "Downstairs")


class _Receiver:
    player, feeds = None, ()

    def write(self, frame):
        self.frame = frame

    send_frame = write


def frames_for(game, names=NAMES):
    seats = tuple(Seat(names[number], player=number) for number in range(game.setup.seats))
    options = Options(game.setup.variant, len(seats), hints=True)
    header = Header("BCDF", options, seats, bytes(32), started=True)
    presence, state = Presence(SimulatedClock(), 0, None), TableState(1, header, game=game)
    receivers = {number: _Receiver() for number in [*range(len(seats)), "spectator"]}
    for number, receiver in receivers.items():
        presence.admit(number, receiver)
    presence.refresh(header, playing=False)
    timing = Timing(None, None, None)
    send_views(
        state, presence, public_view(state, presence, base_view(state, presence, {}), timing)
    )
    return {number: receiver.frame for number, receiver in receivers.items()}


def view_of(game, seat=0, names=NAMES):
    return decode_event(msgpack.unpackb(frames_for(game, names)[seat][4:]))


def waiting_view(*seats, **changes):
    """Each seat is a name, or a name and a bot's level."""
    rows = [(seat, None) if isinstance(seat, str) else seat for seat in seats]
    blank = {"you": 0, "hand": (), "turn": 0, "active": None, "deck": 0, "last": None, "host": 0}
    blank |= {"table": "BCDF", "variant": "standard", "rounds": (), "winners": (), "capacity": 6}
    shown = tuple(SeatView(name, bot, True, 0, (), 0) for name, bot in rows)
    return View(phase="waiting", seats=shown, **blank | changes)
