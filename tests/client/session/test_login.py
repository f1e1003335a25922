import getpass

from nox_client.profile.profile import Profile
from tests.support.screens import client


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
            await person.sees("Who is playing?", "I am Ann", "I am Bob")
            await person.press("enter")
            await person.sees("waiting room", f"You are {name}")


async def test_a_seat_code_used_mid_game_points_to_the_one_that_replaces_it(host, profile):
    ann, _ = await host.table("Ann", "Bob")
    async with client(host.address, profile, "Ann") as again:
        await again.sees("belongs to someone else")
        await again.press(*ann.welcome["code"].replace("-", ""), "enter")
        await again.sees("Round 1", "That seat code is used up")
        new = again.app.client.seat_code
        assert ann.welcome["code"] != new not in again.text
        await again.press(",")
        await again.click("Show your seat code")
        await again.sees(new)


async def test_the_client_asks_for_the_password(host, profile):
    await host.start(password="ok")
    async with client(host.address, profile, "Ann") as ann:
        await ann.sees("needs its password")
        await ann.press("n", "o", "enter")
        await ann.sees("not this server's password")
        await ann.press("o", "k", "enter")
        await ann.sees("Play now")


async def test_a_seat_code_is_typed_on_another_machine(host, profile):
    (ann,) = await host.table("Ann", bots=["easy"])
    async with client(host.address, profile, "Ann") as spare:
        await spare.sees("belongs to someone else")
        await spare.press(*ann.welcome["code"].lower(), "enter")
        await spare.sees("Your hand")
        await spare.press(",")
        await spare.click("Show your seat code")
        await spare.sees(spare.app.client.seat_code)
        assert ann.welcome["code"] not in spare.text
