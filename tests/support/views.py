"""The views that the server's own code makes of a chosen game."""

from collections import defaultdict
from types import SimpleNamespace

import msgpack

from nox_protocol.wire.codec import decode_event
from nox_server.tables.presence import Presence
from nox_server.tables.state import Header, Options, Seat, TableState
from nox_server.tables.views import send_views

NAMES = ("North", "East", "South", "West", "Upstairs", "Downstairs")


def frames_for(game, names=NAMES):
    seats = tuple(Seat(names[number], player=number) for number in range(game.setup.seats))
    options = Options(game.setup.variant, len(seats))
    header = Header("BCDF", options, seats, game.setup.seed, started=True)
    presence, frames = Presence(clock=None, grace=0, stood_in=None), defaultdict(list)
    for receiver in [*range(len(seats)), "spectator"]:
        presence.receivers[receiver] = SimpleNamespace(send_frame=frames[receiver].append)
    send_views(TableState(1, header, game=game), presence)
    return {receiver: frame for receiver, (frame,) in frames.items()}


def view_of(game, seat=0, names=NAMES):
    return decode_event(msgpack.unpackb(frames_for(game, names)[seat][4:]))
