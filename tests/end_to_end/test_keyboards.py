"""Real bytes through a real terminal."""

import asyncio
import time
import unicodedata

import pyte
import pytest

from tests.support.peer import Peer
from tests.support.terminal import DOWN, ENTER, ESCAPE, RIGHT, at_rest, start_against_a_bot

F2 = "\x1bOQ"


@pytest.fixture
def server(machine):
    return machine.server()


@pytest.fixture
def ann(machine, server):
    ann = start_against_a_bot(machine.client(server.address, "Ann"))
    ann.first_deck = deck_of(ann)
    return ann


def deck_of(terminal):
    return int(terminal.wait_for(r"(\d+) to draw")[1])


def moves_made(ann):
    """By Ann. A chat line comes back only after all that was typed before it has acted."""
    ann.type(ESCAPE * 2 + "c")
    ann.wait_for("Enter sends")
    ann.type("counted" + ENTER)
    ann.wait_for("Ann: counted")
    # The bot answers each, and may not have answered the last.
    return (ann.first_deck - deck_of(ann) + 1) // 2


UNMEANT = {
    "Esc and Enter in one read": "1" + ESCAPE + ENTER,
    "Esc, Esc and Enter": "1" + ESCAPE * 2 + ENTER,
    "a sentence with no chat open": "back at 1" + ENTER,
    "a number and a word": "2 more" + ENTER,
    "a Russian sentence": "ну давай 3" + ENTER,
    "a terminal's late reply": "\x1b]11;rgb:1111/2222/3333\x07\x1b[?62;1;2c\x1bP1+r\x1b\\" + ENTER,
    "an unknown key": "\x1b[321~" + ENTER,
    "Alt and a letter in the chat": "cab\x1bb 1" + ENTER,
    "Enter twice to close a window": "1s" + ENTER * 2,
    "a column of numbers, pasted": "1\r2\r3\r1\r2\r",
}


@pytest.mark.parametrize("kind", UNMEANT)
def test_no_card_is_played_by(ann, kind):
    ann.type(UNMEANT[kind])
    # A pasted flood is dropped with whatever follows it closely.
    ann.wait_until(lambda: not ann.read(0.3))
    assert moves_made(ann) == 0


@pytest.mark.parametrize("first", [RIGHT, "1"])
def test_enter_held_down_plays_one_card(ann, first):
    ann.type(first + ENTER)
    for pause in [0.5, *[0.03] * 20, 0.6, *[0.03] * 20]:
        # This is the keyboard's own rhythm, with a hiccup of the link in it.
        time.sleep(pause)
        ann.type(ENTER)
        # A busy client would read the next ones in one piece, and drop them as pasted.
        ann.wait_until(lambda: deck_of(ann) < ann.first_deck)
    assert moves_made(ann) == 1


def test_a_russian_layout_reaches_the_commands_and_an_input_method_types(ann):
    assert b"\x1b[>" not in ann.output
    ann.type("с")
    ann.wait_for("Enter sends")
    ann.type("привет 今日は良い天気ですね" + ENTER)
    ann.wait_for("Ann: привет 今日は良い天気ですね")
    ann.type(ESCAPE)
    ann.wait_for("s scores")
    ann.type("ы")
    ann.wait_for("Score sheet")
    ann.type("й&" + ENTER)
    assert ann.wait_for("You added")


def test_a_keyboard_with_none_of_the_letters_has_a_list_of_commands(ann):
    ann.type(F2)
    ann.wait_for("Commands")
    ann.type(DOWN * 2 + ENTER)
    assert ann.wait_for("Score sheet")


def test_a_code_typed_ahead_of_its_question_is_not_lost(machine, server):
    async def open_table():
        peer = await Peer.connect(server.address)
        await peer.hello("Bob")
        return (await peer.ask("create", "view", variant="harsh", seats=2, private=True))["table"]

    code, ann = asyncio.run(open_table()), machine.client(server.address, "Ann")
    ann.wait_for("Play now")
    ann.type(f"j{code.lower()}{ENTER}")
    assert ann.wait_for("waiting room")


@pytest.mark.parametrize("flags", [[], ["--ascii"]])
def test_the_columns_hold_where_ambiguous_characters_are_wide(machine, server, monkeypatch, flags):
    def width(character, usual=pyte.screens.wcwidth):
        return 2 if unicodedata.east_asian_width(character) == "A" else usual(character)

    monkeypatch.setattr(pyte.screens, "wcwidth", width)
    ann = start_against_a_bot(machine.client(server.address, "Zoé Юля 三", *flags), bots=3)
    at_rest(ann)
    rows = [ann.screen.buffer[y] for y in range(24)]
    edges = [row[39].data + row[40].data + row[79].data for row in rows if row[0].data == "+"]
    assert edges[:4] == ["+++"] * 4
    assert ("Zoé Юля 三" in ann.text) == (not flags)


def test_plain_mode_on_a_russian_layout_and_with_a_line_too_long(machine, server):
    script = "щзут рфкыр\nище\nыефке\nцфше\nsay " + "x" * 4092 + "leave now\nрфтв\nйгше\nhelp\n"
    said = machine.run("nox-client", server.address, input=script).stdout
    assert all(each in said for each in ("only the best", "so it did nothing", "\nYour hand"))
    assert (said.count("You are in the lobby"), "this list" in said) == (1, False)


@pytest.mark.parametrize("typed", ["name\nhelp\nQuit\n", "name\nexit\n"])
def test_quit_at_a_question_is_not_a_name(machine, server, typed):
    result = machine.run("nox-client", server.address, "--name", "Ann", input=typed)
    assert (result.returncode, result.stdout.count("Welcome to Nox")) == (0, 1)
