"""The people of one Unix account, who ssh to it from addresses that change."""

import getpass
import shutil
from pathlib import Path

import pytest
from msgspec.structs import replace

from nox_client.profile.guest import GuestProfile
from nox_client.profile.profile import Profile
from nox_client.profile.results import Results
from nox_client.puzzles.progress import Progress
from tests.support.screens import client, plain_client
from tests.support.waiting import until

ALONE = Path(__file__).parents[2] / "releases/0.2.0/alone"


@pytest.fixture
def coming_from(tmp_path):
    return lambda address: Profile(tmp_path / "account", address)


def rate(profile, rating, seen="a"):
    profile.change(Progress, lambda was: replace(was, rating=rating, tries=1, seen=(seen,)))


async def hand_in_solo(profile, *answers, name=None):
    async with plain_client(None, profile, name, mode="solo") as person:
        for answer in answers:
            await person.hears("Several people")
            assert "Your turn" not in person.text
            person.type(answer)
        await person.hears("Your turn")
        return person.view.game, person.view.hand


async def test_a_new_address_has_the_same_game_and_puzzles(coming_from):
    hand = await hand_in_solo(first := coming_from("10.0.0.7"))
    rate(first, 1234)
    for address in ("10.0.0.8", ""):
        later = coming_from(address)
        assert await hand_in_solo(later) == hand
        assert Progress.of(later).rating == 1234


async def test_a_stranger_does_not_inherit_from_somebody_who_gave_no_name(coming_from):
    hand = await hand_in_solo(first := coming_from("10.0.0.7"))
    rate(first, 1234)
    await hand_in_solo(bob := coming_from("10.0.0.8"), name="Bob")
    assert Progress.of(bob).rating == 1000
    assert await hand_in_solo(coming_from("10.0.0.7"), getpass.getuser()) == hand


async def test_a_name_given_only_for_puzzles_is_known_at_the_next_address(coming_from):
    async with plain_client(None, first := coming_from("10.0.0.7"), "Ann", mode="puzzles"):
        rate(first, 1234)
    async with plain_client(None, later := coming_from("10.0.0.8"), "Ann", mode="puzzles") as ann:
        await ann.hears("1234")
    assert later.person == first.person


async def test_two_people_keep_their_own_when_they_swap_addresses(host, coming_from):
    hands = {}
    for name, address, rating in (("Ann", "10.0.0.7", 1100), ("Bob", "10.0.0.8", 1200)):
        async with plain_client(host.address, profile := coming_from(address), name) as person:
            await person.hears(name)
        rate(profile, rating)
        hands[name] = await hand_in_solo(coming_from(address), name=name)
    assert hands["Ann"] != hands["Bob"]
    for name, address, rating in (("Ann", "10.0.0.8", 1100), ("Bob", "10.0.0.7", 1200)):
        profile = coming_from(address)
        assert await hand_in_solo(profile, name) == hands[name]
        assert Progress.of(profile).rating == rating


async def test_a_new_address_is_asked_before_it_is_shown_a_hand(host, coming_from):
    async with client(host.address, coming_from("10.0.0.7"), "Ann") as ann:
        await ann.click("Play now")
        await ann.sees("waiting room")
    rate(coming_from("10.0.0.7"), 1234)
    async with client(host.address, profile := coming_from("10.0.0.8")) as bob:
        await bob.sees("Who is playing?", "I am Ann")
        await bob.press(*"Bob", "enter")
        await bob.sees("You are Bob", "Play now")
        assert Progress.of(profile).rating == 1000
    async with client(host.address, profile := coming_from("10.0.0.9")) as ann:
        await ann.click("I am Ann")
        await ann.sees("You are Ann", "waiting room")
        assert Progress.of(profile).rating == 1234


async def test_two_names_from_one_address_are_asked_before_a_hand_is_shown(host, coming_from):
    async with plain_client(host.address, coming_from(""), "Mo") as mo:
        await mo.hears("Welcome to Nox, Mo")
    async with plain_client(host.address, coming_from(""), "Ned") as ned:
        await ned.asks("new 1 easy", "Your turn")
    async with plain_client(host.address, coming_from(""), None) as unknown:
        await unknown.hears("Several people")
        assert "Your hand" not in unknown.text
    await hand_in_solo(coming_from(""), name="Mo")
    hand = await hand_in_solo(coming_from(""), name="Ned")
    assert await hand_in_solo(coming_from(""), "Ned") == hand


async def test_someone_else_at_the_same_keyboard_has_their_own_files(host, coming_from):
    async with plain_client(host.address, profile := coming_from(""), "Ann") as person:
        await person.hears("Ann")
        rate(profile, 1234)
        await person.asks("switch", "Type your name")
        await person.asks("Bob", "You are in the lobby")
        assert Progress.of(profile).rating == 1000
        await person.asks("switch", "Type your name")
        await person.asks("Ann", "You are in the lobby")
        assert Progress.of(profile).rating == 1234
        await person.asks("new easy", "Your turn")
    async with client(host.address, coming_from("")) as person:
        await person.sees("Who is playing?", "I am Ann", "I am Bob")
        assert "Your hand" not in person.text
        await person.click("I am Bob")
        await person.sees("You are Bob", "Play now")


async def test_a_new_name_keeps_the_files(host, coming_from):
    async with plain_client(host.address, profile := coming_from("10.0.0.7"), "Ann") as ann:
        await ann.hears("Ann")
        rate(profile, 1234)
        await ann.asks("name Anna", "now Anna")
    async with plain_client(host.address, profile := coming_from("10.0.0.8"), "Anna") as ann:
        await ann.hears("Anna")
        assert Progress.of(profile).rating == 1234


async def test_what_release_0_2_0_kept_for_each_address_is_joined(coming_from, tmp_path):
    shutil.copytree(ALONE, tmp_path / "account")
    results = Results.of(coming_from(""))
    rate(coming_from("10.0.0.7"), 1234)
    coming_from("10.0.0.7").prefer(muted=("pest",))
    saved = await hand_in_solo(Profile(shutil.copytree(ALONE, tmp_path / "untouched")))
    for address in ("10.0.0.7", "10.0.0.8", ""):
        profile = coming_from(address)
        assert await hand_in_solo(profile) == saved
        assert (Progress.of(profile).tries, Results.of(profile)) == (2, results)
        assert "pest" in profile.preferences().muted


async def test_an_sshds_guest_gets_their_old_files_for_their_code_only(host, coming_from):
    async with plain_client(host.address, old := coming_from("10.0.0.7"), "Ann") as ann:
        await ann.hears("Ann")
        rate(old, 1234)
        code = await ann.client.seat_code()
    guest = GuestProfile(account=coming_from("10.0.0.7"))
    async with plain_client(host.address, guest, "Ann") as stranger:
        await stranger.hears("seat code")
        assert Progress.of(guest).rating == 1000
    async with plain_client(host.address, guest, "Ann", code=code):
        await until(lambda: Progress.of(guest).rating == 1234)


async def test_a_guest_who_has_handed_over_is_not_opened_by_name(host):
    async with plain_client(host.address, profile := GuestProfile(), "Ann") as person:
        await person.hears("Ann")
        await person.does("mute Pest", "switch", "Bob")
        await until(lambda: person.client.name == "Bob" and not profile.preferences().muted)
        await person.asks("switch", "Type your name")
        await person.asks("Ann", "seat code")
