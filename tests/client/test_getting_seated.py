import asyncio
import getpass
import socket

import pytest

from nox_client.backends.remote import RemoteServer
from nox_client.errors import ClientError
from nox_client.profile.profile import Profile
from nox_client.session.options import Login
from nox_protocol.wire.address import Address
from tests.support.peer import framed
from tests.support.screens import client


async def test_two_newcomers_need_only_enter(host, tmp_path):
    async with client(host.address, Profile(tmp_path / "a"), "Ann") as ann:
        await ann.sees("Play now: open a table")
        async with client(host.address, Profile(tmp_path / "b"), "Bob") as bob:
            await bob.sees("Play now: open a table")
            await ann.press("enter")
            await bob.sees("Play now: join Ann")
            await bob.press("enter")
            await ann.sees("Bob")
            await ann.press("enter")
            await ann.sees("Round 1")
            await bob.sees("Round 1")
            assert [seat.name for seat in bob.view.seats] == ["Ann", "Bob"]


async def test_a_table_is_set_up_by_mouse_alone(host, profile):
    async with client(host.address, profile, "Ann") as ann:
        await ann.click("Play now")
        await ann.click("Start the game")
        await ann.sees("A game needs two players")
        await ann.click("Variant")
        await ann.click("Add a bot")
        await ann.sees("Medium bot", "only the best kitty scores")
        await ann.click("remove")
        await ann.stops_seeing("Medium bot")
        await ann.click("Seats  ")
        await ann.sees("1 of 2")
        await ann.click("b add a bot")
        await ann.sees("2 of 2")
        await ann.click("Start the game")
        await ann.sees("Round 1 · first to 100")


async def test_the_name_is_the_login_name_until_it_is_changed(host, profile):
    async with client(host.address, profile) as person:
        await person.sees(f"You are {getpass.getuser()}")
        await person.press("n")
        await person.sees("Who is playing?")
        await person.press("space", "enter")
        await person.sees("at least one visible character")
        await person.press(*"[b]q", "enter")
        await person.sees("You are [b]q")
    async with client(host.address, profile) as person:
        await person.sees("You are [b]q")


async def test_a_taken_name_is_asked_for_again(host, profile):
    await host.player("ann")
    async with client(host.address, profile, "Ann") as ann:
        await ann.sees("belongs to someone else", "Ann 2")
        await ann.press("enter")
        await ann.sees("You are Ann 2")


async def test_a_second_person_on_one_account_does_not_take_the_first_ones_seat(host, profile):
    async with client(host.address, profile) as first:
        await first.click("Play now")
        await first.sees("waiting room")
        async with client(host.address, profile) as second:
            await second.sees("is already playing from this account")
            await second.press("enter")
            await second.click("Play now: join")
            await first.sees("2 of 6")


async def test_people_who_share_an_account_over_ssh_each_get_their_own_seat_back(host, tmp_path):
    laptops = {name: Profile(tmp_path / "shared", origin=name) for name in ("Ann", "Bob")}
    for name, laptop in laptops.items():
        async with client(host.address, laptop, name) as person:
            await person.click("Play now")
            await person.sees("waiting room")
    for name, laptop in laptops.items():
        async with client(host.address, laptop) as person:
            await person.sees("waiting room", f"You are {name}")


async def failure_at(address, profile):
    with pytest.raises(ClientError) as failure:
        await anext(RemoteServer(Login(address, "Ann"), profile).happenings())
    return str(failure.value)


async def test_an_unknown_host(profile, monkeypatch):
    def unknown(*_):
        raise socket.gaierror(socket.EAI_NONAME, "Name or service not known")

    monkeypatch.setattr(socket, "getaddrinfo", unknown)
    assert "No machine called attic was found; check" in await failure_at(Address("attic"), profile)


@pytest.mark.parametrize("name", ["127.0.0.1", "localhost"])
async def test_a_refused_connection(profile, name):
    with socket.socket() as reserved:
        reserved.bind(("127.0.0.1", 0))
        address = Address(name, reserved.getsockname()[1])
        assert f"Nothing is listening at {address}; start" in await failure_at(address, profile)


@pytest.mark.parametrize(
    ("reply", "expected"),
    [
        (b"SSH-2.0-OpenSSH_9.2\r\n", "is not a Nox server; check the port"),
        (b"", "is not a Nox server; check the port"),
        (
            framed({"type": "error", "code": "bad_protocol", "message": "Upgrade \x1b[2Jit."}),
            "Upgrade [2Jit.",
        ),
    ],
    ids=["ssh", "hangs up", "other version"],
)
async def test_a_port_that_does_not_speak_this_protocol(profile, reply, expected):
    async def answer(reader, writer):
        await reader.read(1000)
        writer.write(reply)
        writer.close()

    async with await asyncio.start_server(answer, "127.0.0.1", 0) as other:
        assert expected in await failure_at(Address(*other.sockets[0].getsockname()), profile)


async def test_play_now_passes_over_a_table_that_removed_you(host, profile):
    (ann,) = await host.table("Ann", start=False)
    async with client(host.address, profile, "Bob") as bob:
        await bob.click("Play now: join Ann")
        await bob.sees("waiting room")
        ann.send("remove", name="Bob")
        await bob.sees("The host has removed you", "Play now: open a table")


async def test_a_seat_code_used_mid_game_shows_the_one_that_replaces_it(host, profile):
    ann, _ = await host.table("Ann", "Bob")
    async with client(host.address, profile, "Ann") as again:
        await again.sees("belongs to someone else")
        await again.press(*ann.welcome["code"].replace("-", ""), "enter")
        await again.sees("Round 1", "Note your new seat code")
        assert ann.welcome["code"] != again.app.model.seat_code in again.text
