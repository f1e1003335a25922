import os

import pytest

from nox_protocol.wire.exchange import Exchange, password_hash, seat_code_hash
from nox_server.login.outsiders import is_outsider
from tests.support.world import World


def arriving(world, *, outsider=False, encrypted=True):
    visitor = world.visitor()
    visitor.cable.loopback, visitor.cable.outsider = False, outsider
    visitor.cable.encrypted = encrypted
    return visitor


def prove(visitor, secret, **fields):
    """Whether the server knew the same secret."""
    exchange = Exchange("client", secret, "", os.urandom)
    visitor.send("prove", share=exchange.share, **fields)
    visitor.world.wait_until(lambda: visitor.received, step=0.1)
    answer = visitor.received.pop()
    confirmations = exchange.finish(answer["share"])
    visitor.ask("confirm", confirmation=confirmations.client)
    return answer["confirmation"] == confirmations.server


@pytest.mark.parametrize(
    ("peer", "own", "outside"),
    [
        *((peer, "192.168.1.20", False) for peer in ("10.1.2.3", "100.101.102.103", "127.0.0.1")),
        *((peer, "2a00:1:2:3::1", False) for peer in ("fe80::1%eth0", "fd00::2", "2a00:1:2:3::9")),
        ("::ffff:192.168.1.2", "::ffff:192.168.1.20", False),
        ("11.0.0.2", "11.0.0.1", True),
        ("::ffff:11.0.0.2", "::ffff:192.168.1.20", True),
        *(
            (peer, "2a00:1:2:3::1", True)
            for peer in ("2a00:1:2:4::1", "2001:0:1::1", "2002:b00::1")
        ),
    ],
)
def test_who_is_on_the_internet(peer, own, outside):
    assert is_outsider(peer, own) == outside


def test_another_machine_needs_tls_and_is_told_so_first():
    ann = arriving(World(), encrypted=False)
    assert ann.ask("ping", identify=True)["tls"] is True
    assert (ann.hello("Ann")["code"], ann.open) == ("tls_required", False)


@pytest.mark.parametrize("encrypted", [True, False])
def test_the_internet_is_turned_away_without_flooding_the_log(caplog, encrypted):
    world = World()
    for _ in range(50):
        stranger = arriving(world, outsider=True, encrypted=encrypted)
        refusal = stranger.hello("Eve")
        assert (refusal["code"], stranger.open) == ("outsider", False)
        assert "--password" in refusal["message"]
    world.wait(60)
    arriving(world, outsider=True).hello("Eve")
    first, second = caplog.messages
    assert ("--password" in first, "49 more" in second) == (True, True)


def test_a_password_lets_the_internet_in_sent_or_proven():
    world = World(password="sesame")
    ann, bob = arriving(world, outsider=True), arriving(world, outsider=True)
    assert ann.hello("Ann", password="sesame")["type"] == "welcome"
    assert prove(bob, password_hash("sesame"))
    assert bob.hello("Bob")["type"] == "welcome"


def test_an_exchange_opens_nothing_until_it_is_confirmed_rightly(caplog):
    world = World(password="sesame")
    wrong, hasty = arriving(world), arriving(world)
    assert not prove(wrong, password_hash("barley"))
    assert (wrong.errors(), wrong.open) == (["bad_password"], False)
    assert "wrong password" in caplog.text
    world.wait(1)
    proof = hasty.ask("prove", share=Exchange("client", b"", "", os.urandom).share)
    assert proof["type"] == "proof"
    assert hasty.hello("Eve")["code"] == "bad_password"


def test_exchanges_wait_in_the_same_queue_as_other_guesses():
    world = World(password="sesame")
    guessers = [arriving(world) for _ in range(6)]
    for number, guesser in enumerate(guessers):
        if number % 2:
            guesser.send("hello", protocol=1, name="Eve", password="guess")
        else:
            guesser.send("prove", share=Exchange("client", b"guess", "", os.urandom).share)
    for seconds in (1, 2, 3):
        world.wait(0.99)
        assert sum(bool(each.received) for each in guessers) == seconds


def test_a_seat_code_is_proven_after_the_password_and_opens_only_its_own_name():
    world = World(password="sesame")
    code = world.visitor("Ann", password="sesame").welcome["code"]
    world.visitor("Bob", password="sesame")
    assert arriving(world).ask("prove", share="0" * 66, name="Ann")["code"] == "bad_password"
    ann = arriving(world)
    prove(ann, password_hash("sesame"))
    for name, secret in (("Nobody", code), ("Ann", "X"), ("Bob", code)):
        assert not prove(ann, seat_code_hash(secret), name=name)
        assert ann.errors() == ["bad_code"]
        ann.received.clear()
    assert prove(ann, seat_code_hash(code), name="ann")
    assert ann.hello("Ann", code=code)["type"] == "welcome"


@pytest.mark.parametrize("share", ["0" * 66, "41" + "0" * 64, "41" + "f" * 64, "42" + "1" * 64])
def test_a_share_that_is_none_is_refused(share):
    assert arriving(World(password="sesame")).ask("prove", share=share)["code"] == "bad_message"
