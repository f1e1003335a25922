import asyncio
import getpass

import pytest

from nox_client.profile.profile import Profile
from nox_client.profile.seat_codes import resembles_seat_code
from nox_protocol.wire.events import Tables
from nox_server.moderation.orders import Order
from nox_server.startup.operator_commands import carry_out
from tests.support.screens import client, plain_client


async def test_the_name_is_the_login_name_until_it_is_changed(host, profile):
    async with client(host.address, profile) as person:
        await person.sees(f"You are {getpass.getuser()}")
        await person.press("n")
        await person.sees("Type your new name")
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
            await person.sees("Who is playing?", "I am Ann", "I am Bob")
            await person.press("enter")
            await person.sees("waiting room", f"You are {name}")


async def test_the_client_asks_for_the_password(host, profile):
    await host.start(password="ok")
    async with client(host.address, profile, "Ann") as ann:
        await ann.sees("needs its password")
        await ann.press("n", "o", "enter")
        await ann.sees("not this server's password")
        await ann.press("o", "k", "enter")
        await ann.sees("Play now")


async def test_a_seat_code_has_a_field_of_its_own_and_goes_on_working(host, profile):
    (ann,) = await host.table("Ann", bots=["easy"])
    code = ann.welcome["code"]
    async with client(host.address, profile, "Ann") as spare:
        await spare.sees("Is it yours?", "settings")
        await spare.click("Yes, I am Ann")
        await spare.sees("Type the code")
        await spare.press(*"oops", "enter")
        await spare.sees("not a seat code of Ann")
        await spare.press(*code.lower(), "enter")
        await spare.sees("Your hand")
        await spare.press(",")
        await spare.sees("Show your seat code")
        assert code not in spare.text
        await spare.click("Show your seat code")
        await spare.sees(code)
        await spare.press("enter")
        await spare.stops_seeing(code)


async def test_a_mistyped_code_never_becomes_a_name(host, profile):
    code = (await host.player("Ann")).welcome["code"]
    async with plain_client(host.address, profile, "Ann") as spare:
        await spare.hears("Is it yours")
        await spare.asks("2WTD-EHM0", "not a seat code of Ann")
        await spare.asks("", "Is it yours")
        await spare.asks("No.", "Then type another name")
        await spare.asks("Yes please", "Type the code")
        await spare.asks(code, "Welcome to Nox, Ann")
        await spare.asks(f"name {code}", "looks like a seat code")
        await spare.asks(f"name Annie {code}", "looks like a seat code")
        await spare.asks(f"name Annie {code.replace('-', ' ')}", "looks like a seat code")


@pytest.mark.parametrize("answer", ["yes {}", "Ann {}", "it is {}."])
async def test_a_code_among_other_words_signs_in(host, profile, answer):
    code = (await host.player("Ann")).welcome["code"]
    async with plain_client(host.address, profile, "Ann") as spare:
        await spare.hears("Is it yours")
        await spare.asks(answer.format(code), "Welcome to Nox, Ann.")
        assert code not in spare.client.name


@pytest.mark.parametrize("typed", ["2WTD-EHM", "2wtdehm0", "wtd2-ehmhh", "2WTD EHMO", "ZWTD-EHMH"])
def test_a_slip_in_a_code_is_told_from_a_name(typed):
    assert resembles_seat_code(typed)
    assert not any(map(resembles_seat_code, ["Anna1990", "Mary-Jane", "Player 2", "MARGARET"]))


async def test_one_command_signs_the_other_devices_out(host, tmp_path):
    async with plain_client(host.address, Profile(tmp_path / "laptop"), "Ann") as laptop:
        old = (await laptop.asks("code", r"code is (\S+)\."))[1]
        async with plain_client(host.address, Profile(tmp_path / "b"), "Ann", code=old) as other:
            await laptop.hears("another device")
            await laptop.asks("", "You are in the lobby")
            await other.hears("another device")
            new = (await laptop.insists("signout", r"code is (\S+)\."))[1]
            await other.asks("", "Is it yours")
            await other.asks(old, "not a seat code")
            await other.asks(new, "Welcome to Nox, Ann")


async def test_a_new_name_keeps_the_seat_on_every_device(host, profile, tmp_path):
    ann, bob = await host.table("Ann", "Bob")
    phone, code = Profile(tmp_path / "phone"), ann.welcome["code"]
    async with plain_client(host.address, phone, "Ann", code=code) as first:
        await first.hears("Round 1")
    async with (
        plain_client(host.address, profile, "Ann", code=code) as laptop,
        plain_client(host.address, Profile(tmp_path / "b"), "Bob", code=bob.welcome["code"]) as his,
    ):
        await his.hears("Round 1")
        await laptop.asks("name", "Type your new name")
        await laptop.asks("", "Nothing was changed")
        await laptop.asks("name bob", "belongs to someone else")
        await laptop.asks("name Zoe", "You are now Zoe")
        await his.hears("Ann is now called Zoe")
    await host.player("Ann")
    for device in (profile, phone):
        async with plain_client(host.address, device) as again:
            await again.hears("Round 1")
            assert (again.client.name, again.view.you) == ("Zoe", 0)
            assert [key.name for key in device.keys(device.servers()[0].id)] == ["Zoe"]


async def test_someone_else_is_another_person_and_leaves_the_first_as_they_were(host, profile):
    async with plain_client(host.address, profile, "Ann") as shared:
        hers = (await shared.asks("code", r"code is (\S+)\."))[1]
        await shared.asks("switch", "Type your name")
        await shared.asks("Bob", "Welcome to Nox, Bob")
        assert (await shared.asks("code", r"code is (\S+)\."))[1] != hers
        await shared.asks("switch", "Type your name")
        await shared.asks("Ann", "Welcome to Nox, Ann")
        await shared.asks("code", hers)


async def test_a_newcomer_with_a_banned_name_is_asked_for_another(host, profile):
    await asyncio.to_thread(carry_out, host.data, Order("ban", "Eve"))
    async with client(host.address, profile, "Eve") as newcomer:
        await newcomer.sees("banned the name Eve", "Type your name")
        await newcomer.press(*"Ada", "enter")
        await newcomer.sees("You are Ada")


async def test_a_name_that_was_changed_on_one_server_loses_nobody_on_another(
    host, profile, tmp_path
):
    other = type(host)(tmp_path / "other")
    await other.start()
    try:
        async with plain_client(other.address, profile, "Ann") as there:
            code = (await there.asks("code", r"code is (\S+)\."))[1]
        async with plain_client(host.address, profile) as here:
            await here.asks("name Zoe", "You are now Zoe")
        async with plain_client(other.address, profile) as there:
            await there.hears("knows this account as Ann")
            await there.asks("Ann", "Welcome to Nox, Ann")
            await there.asks("code", code)
    finally:
        await other.stop()


async def test_the_seat_code_is_also_a_qr_link_for_a_phone(showing):
    async with showing(Tables(()), web="http://attic:7180/123456789012/") as person:
        person.app.client.name = "Zoë B"
        await person.press("k")
        await person.click("QR code")
        await person.sees("Show it to nobody", "▄▄▄▄▄", "9012/#seat=Zo%C3%AB%20B:K7QF-2M9X")
