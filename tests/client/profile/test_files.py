import errno
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from datetime import date

import pytest

from nox_client.profile import results
from nox_client.profile.profile import Key, KnownServer, Profile
from nox_client.puzzles.book import Book
from nox_client.puzzles.missed import Missed
from nox_client.puzzles.progress import Progress
from nox_client.session.chat import ChatRoom
from nox_protocol.wire.address import Address
from tests.support.brackets import BRACKETS, bare_english
from tests.support.screens import client, plain_client


def result(number):
    return results.Result(f"{number:064x}", number, "standard", "easy", 2, won=True)


@pytest.fixture
def full_disk(monkeypatch):
    """Entering it fills the disk."""

    def refuse(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    @contextmanager
    def fill():
        with monkeypatch.context() as patch:
            patch.setattr("nox_client.profile.files.os.fsync", refuse)
            yield

    return fill()


def test_a_key_is_always_whole_while_several_clients_write_it(profile):
    def rewrite(token):
        for _ in range(20):
            profile.save_key("server", Key("Ann", token))
            assert profile.key("server", "ANN").token in tokens

    tokens = [letter * 1000 for letter in "abcd"]
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(rewrite, tokens))


def test_clients_that_run_together_keep_each_others_changes(profile):
    puzzles, day = Book.read().puzzles, date(2027, 1, 1)

    def play(first):
        own = Profile(profile.folder)
        chat = ChatRoom(own)

        def add(number):
            chat.set_muted(f"player {number}", muted=True)
            results.keep(own, result(number))
            own.change(Missed, lambda missed: missed.adding([puzzles[number]]))
            own.change(Progress, lambda was: was.after(puzzles[number], "book", day, solved=True))

        for number in range(first, first + 5):
            add(number)
        return own.secret("the same game")

    with ThreadPoolExecutor(4) as pool:
        assert len(set(pool.map(play, range(0, 20, 5)))) == 1
    lists = profile.preferences().muted, profile.own(results.Results).games
    lists += Missed.of(profile).puzzles, Progress.of(profile).seen
    assert list(map(len, lists)) == [20] * 4


def test_a_note_of_a_seat_leaves_a_renewed_key_alone(profile):
    profile.save_key("server", Key("Ann", "old"))
    Profile(profile.folder).save_key("server", Key("Ann", "new"))
    profile.note_seat("server", "Ann", seated=True)
    assert profile.key("server", "Ann") == Key("Ann", "new", seated=True)


def test_what_did_not_fit_is_told_and_saved_with_the_next_change(profile, full_disk):
    warnings, other = [], Profile(profile.folder)
    profile.warn = warnings.append
    with full_disk:
        results.keep(profile, result(1))
    assert list(map(str, warnings)) == [
        f"Your results cannot be saved in {profile.folder} (No space left on device)."
    ]
    results.keep(other, result(2))
    results.keep(profile, result(3))
    assert [game.date for game in results.Results.of(other).games] == [2, 1, 3]
    assert (len(warnings), profile.unsaved) == (1, {})


@pytest.mark.parametrize("content", ["{", '{"version": 99}'])
def test_what_is_wrong_with_a_file_is_told_in_the_readers_language(profile, content):
    results.keep(profile, result(1))
    (path,) = (profile.folder / "results").glob("*.json")
    path.write_text(content)
    results.Results.of(profile)
    told = BRACKETS.plain(profile.problem_with_own(results.Results))
    assert (str(path) in told, bare_english(told)) == (True, [])


def test_a_client_that_is_stuck_writing_holds_nobody_up(profile, monkeypatch):
    monkeypatch.setattr("nox_client.profile.profile._LOCK_SECONDS", 0.01)
    with Profile(profile.folder).writing(), ThreadPoolExecutor() as pool:
        pool.submit(profile.prefer, light=True).result()
    (problem,) = profile.unsaved.values()
    assert ("another nox-client" in str(problem), profile.preferences().light) == (True, True)


async def test_the_full_screen_tells_of_an_answer_that_was_not_saved(profile, full_disk):
    async with client(None, profile, mode="puzzles") as ann:
        await ann.sees("Find the best move")
        with full_disk:
            await ann.press("1", "enter")
            await ann.sees("Your puzzle progress cannot be saved")


async def test_plain_mode_tells_of_a_mute_that_was_not_saved(host, profile, full_disk):
    async with plain_client(host.address, profile, "Ann") as ann:
        await ann.hears("lobby")
        with full_disk:
            await ann.asks("mute Bob", "Bob is muted.*\nYour settings cannot be saved")
        assert ann.client.chat.is_muted("Bob")


@pytest.mark.parametrize("stray", ["._{}", "{} (conflicted copy).json", ".DS_Store", "notes.json"])
def test_stray_files_are_neither_read_nor_deleted(profile, monkeypatch, stray):
    monkeypatch.setattr("nox_client.profile.profile._SECRETS_KEPT", 1)
    profile.save_server(server := KnownServer("id", Address("attic")))
    profile.save_key("id", key := Key("Ann", "token"))
    profile.secret("one")
    strays = [path.with_name(stray.format(path.name)) for path in profile.folder.rglob("*")]
    for path in strays:
        path.write_bytes(b"\0\5\x16\7")
    profile = Profile(profile.folder)
    profile.secret("another")
    assert (profile.servers(), list(profile.keys("id"))) == ([server], [key])
    assert (profile.has_solo_game(), profile.damage) == (False, {})
    assert all(path.exists() for path in strays)
