from nox_protocol.wire.codec import REQUESTS
from nox_protocol.wire.message import Ping, Pong
from nox_protocol.wire.requests import Confirm, Hello, Prove
from nox_server.handlers.caller import HANDLERS


def test_every_request_has_a_handler():
    assert set(REQUESTS.values()) - {Hello, Prove, Confirm, Ping, Pong} == HANDLERS.keys()
