"""What each side does with bytes from the other. Anything but a refusal is a bug."""

import os
from contextlib import suppress
from ipaddress import ip_address
from pathlib import Path
from random import Random

import msgspec
from aiohttp import web
from aiohttp.test_utils import make_mocked_request

from nox_client.locales import code_for
from nox_client.net.sanitising import sanitised
from nox_client.profile.guest import GuestProfile
from nox_client.profile.profile import Profile
from nox_client.session.connection import Connection
from nox_client.session.table import Table
from nox_client.web.messages import Arrival, FromPage
from nox_protocol.game.move import Move
from nox_protocol.wire import archive, events, requests
from nox_protocol.wire.address import Address
from nox_protocol.wire.codec import decode_event, decode_request, encode, request_id_of
from nox_protocol.wire.errors import RefusedError
from nox_protocol.wire.exchange import Exchange
from nox_protocol.wire.frames import FrameReader, frame
from nox_protocol.wire.message import Ping, Pong
from nox_protocol.wire.people import Crowd, Invitation, People, Person
from nox_protocol.wire.text import clean_name, clean_password, harmless, name_key
from nox_protocol.wire.tournaments import Placing, Tournament, TournamentListing, TournamentNews
from nox_server.doors.messages import Setup
from nox_web.addresses import Addresses
from nox_web.browsers import Browser
from nox_web.site import Knock, _wishes
from tests.support.positions import new_game, random_game
from tests.support.records import random_record
from tests.support.views import view_of

NOWHERE = Profile(Path(os.devnull))
_REQUEST = make_mocked_request("GET", "/")
_ADDRESSES = Addresses(Setup("web", [], [], Address("::1"), 1, None, False, True, "https://a.b/"))
PAGE_EXAMPLES = [
    b'{"name":"Zo\\u00eb","password":"sesame"}',
    b'{"tab":"1-2","zone":"Asia/Taipei","table":"BCDF","bookmark":{"stops":[{"command":"log"}]}}',
    b"%s.%s.Zo%%C3%%AB" % (b"a" * 64, b"b" * 64),
    b"[fd00::20]:7180",
    b'{"type":"play","position":"1-2-3","card":4,"seat":0,"onto":null}',
    b'{"type":"say","text":"hello"}',
    b"de-AT,de;q=0.9,zh-TW; q=0.8,*;q=0",
]


def parse_as_both_sides(data):
    # As a stream, and as one frame's body so that most inputs get past the length.
    for stream in (data, frame(data)):
        reader = FrameReader(64 * 1024)
        reader.feed(stream)
        with suppress(RefusedError):
            for fields in iter(reader.read, None):
                for side in (_as_server, _as_client):
                    _try(side, fields)


def _try(side, fields):
    try:
        side(fields)
    except RefusedError as refusal:
        encode(events.Error(refusal.code, str(refusal)))


def _as_server(fields):
    request = decode_request(fields)
    encode(request, request_id_of(fields))
    if isinstance(request, requests.Prove):
        Exchange("server", b"", "", Random(0).randbytes).finish(request.share)
    if isinstance(request, requests.Hello):
        name = clean_name(request.name)
        assert clean_name(name) == harmless(name) == name
        assert name_key(name)


def _as_client(fields):
    if (event := decode_event(fields)) is None:
        return
    if not isinstance(event, Ping) and isinstance(view := sanitised(event), events.View):
        table = Table(view, "North", Connection(None, print), NOWHERE, lambda: True)
        table.take(None, view, returned=False)
        position = view.position()
        for move in position.legal_moves():
            position.outcome(move)


def parse_as_the_web_door(data):
    """As a knock, a cookie, each header, and a page's message."""
    # That is how aiohttp passes on a header.
    text = data.decode(errors="surrogateescape")
    with suppress(msgspec.MsgspecError, UnicodeError, RefusedError):
        answers = msgspec.json.decode(data, type=Knock)
        browser = Browser("0" * 64, name=clean_name(answers.name or ""))
        browser.remember(web.Response(), _ADDRESSES.public)
        clean_password(answers.password).encode()
    with suppress(RefusedError):
        browser = Browser.read(text)
        assert browser.key
        clean_name(browser.name).encode()
    request = _REQUEST.clone(remote="127.0.0.1", scheme="http", host=text, headers={})
    # Put in afterwards, because `clone` refuses what is not UTF-8.
    headers = request.headers.copy()
    headers.update({"Origin": f"http://{text}", "X-Forwarded-For": text, "Accept-Language": text})
    request._headers = headers
    with suppress(web.HTTPForbidden):
        _ADDRESSES.page_of(request)
    code_for(*_wishes(request))
    assert ip_address(_ADDRESSES.guest_of(request))
    with suppress(msgspec.MsgspecError, UnicodeError):
        GuestProfile(msgspec.json.decode(data, type=Arrival).zone).offset(0)
    with suppress(msgspec.MsgspecError, UnicodeError):
        msgspec.json.decode(data, type=FromPage)


def examples():
    states = [game for game, _ in random_game(new_game(3), Random(0))]
    listing = events.Listing("BCDF", "harsh", "waiting", 3, ("Zoë",))
    tournament = TournamentListing("BCDFG", "playing", "harsh", 3, 1, 9, ("Zoë",), 2)
    people, placings = (Person("Zoë", "BCDF", True),), (Placing("Zoë", 24, 1, 150, True, "away"),)
    messages = [
        *(view_of(game) for game in (states[5], states[-1], next(g for g in states if g.rounds))),
        events.Welcome(1, "Zoë", "token", "BCDF", "code", "seal"),
        events.Tables((listing,), "0BCDF"),
        events.TableChanged("BCDF", listing),
        events.Chat("Клац", "hello\u202e"),
        events.Error("no_table", "No."),
        Ping(identify=True, label="a", challenge="b"),
        requests.Prove(Exchange("client", b"", "", Random(1).randbytes).share, "Zoë"),
        events.Proof("0" * 66, "0" * 64),
        Pong(server="0" * 32, tls=True),
        requests.Hello(1, "Zoe\u0308 三\u200d", "token", "password", "code", "x" * 32),
        requests.Create("harsh", 3),
        requests.Play(1, 2, 3, 5),
        requests.Say("hello"),
        requests.AddBot("easy"),
        requests.Configure("harsh", 3, 100, 30, True, False),
        requests.AskForReview(random_record(target=10), 0),
        archive.GameRecord(1, random_record(target=10)),
        archive.History((archive.Summary(1, 2, "harsh", ("Zoë",), (3,)),), 1),
        archive.PastTournaments((TournamentListing("BCDFG", "over", "harsh", 1, 1, 2, ("Zoë",)),)),
        archive.PastTournament(
            Tournament("BCDFG", "over", 1, 1, (Placing("Zoë", 24, 1, 150, False),))
        ),
        archive.Ladder((archive.Standing("Zoë", 1500),)),
        archive.PlayerPage(
            archive.Standing("Zoë", 1500), 1, 1, 40, (1500,), (archive.Opponent("Al", 1, 1, 0),)
        ),
        archive.Review("0" * 64, 0, ((500, 500),), (archive.Mistake(0, Move(1, 0), 1, 2),)),
        events.Hint(0, Move(1, 0), moves=(archive.Candidate(Move(1, 0), 5),)),
        archive.Luck((archive.Fortune(1, -2, 3, 4.5),)),
        requests.AskForMoves(3),
        events.Moves(((1, 0, None), (4, 0, 1))),
        events.Memory(1, {"settings": "{}"}),
        requests.Remember("settings", "{}"),
        events.Left(),
        events.Done(),
        events.RecentChat((events.Chat("Zoë", "hi"),), lobby=True),
        requests.OpenTournament("harsh", 3, 100, "Cup", 4, 30),
        TournamentNews("BCDFG", placings, ("BCDF",), ("GHJK",), 2.5),
        Tournament("BCDFG", "playing", 3, 1, placings, "harsh", "Zoë", ("BCDF",), 2.5),
        People(people, 1),
        Crowd(1, people, (tournament,)),
        events.SeatCode("2WTD-EHMH"),
        events.Renamed("Ann"),
        events.ChatChanged(),
        Invitation("nox-client attic", "ssh -p 7122 attic", "http://attic:7180"),
    ]
    return [encode(message)[4:] for message in messages]
