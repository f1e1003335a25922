import re
import signal
from pathlib import Path

import pytest

from tests.support.terminal import DOWN, ENTER, ESCAPE, LEFT, RIGHT, at_rest, start_against_a_bot

RESTORED = (b"\x1b[?1049l", b"\x1b[?25h", b"\x1b[?1003l", b"\x1b[?2004l", b"\x1b[23;2t")


@pytest.fixture
def server(machine):
    return machine.server()


def assert_restored(terminal):
    after_the_last_start = terminal.output.rpartition(b"\x1b[?1049h")[2]
    assert all(sequence in after_the_last_start for sequence in RESTORED)
    assert terminal.modes() == terminal.modes_at_start
    assert b"Traceback" not in terminal.output


def logo_cards(terminal):
    row = next(y for y, line in enumerate(terminal.text.splitlines()) if "●" in line)
    return [cell for cell in terminal.screen.buffer[row].values() if cell.data in "●■▲"]


@pytest.mark.parametrize("term", ["xterm-256color", "tmux-256color", "xterm", "screen", "linux"])
def test_three_distinct_colours_on_a_painted_background(machine, server, term):
    terminal = machine.client(server.address, "Ann", TERM=term)
    terminal.wait_for("Play now[\\s\\S]*q quit")
    cards = logo_cards(terminal)
    assert len({card.bg for card in cards} - {"default"}) == 3
    assert all(card.fg != card.bg for card in cards)
    rows = terminal.screen.buffer
    terminal.wait_until(
        lambda: "default" not in {rows[y][x].bg for y in range(24) for x in range(80)}
    )
    assert b"8;2;" not in terminal.output
    assert (b"8;5;" in terminal.output) == term.endswith("256color")


def test_no_color_leaves_shapes_and_no_colour(machine, server):
    terminal = start_against_a_bot(machine.client(server.address, "Ann", NO_COLOR="1"))
    codes = {
        code for sgr in re.findall(rb"\x1b\[([\d;]*)m", terminal.output) for code in sgr.split(b";")
    }
    assert codes <= {b"", b"0", b"1", b"2", b"4", b"7", b"39", b"49"}
    assert re.search(">[●■▲] +<", terminal.text)


@pytest.mark.parametrize(("flags", "locale"), [([], "C"), (["--ascii"], "C.UTF-8")])
def test_a_pure_ascii_screen(machine, server, flags, locale):
    terminal = start_against_a_bot(machine.client(server.address, "Zoë三", *flags, LANG=locale))
    for keys, shown in (("1", "Enter plays it"), ("?", "How to play"), ("qs", "Score sheet")):
        terminal.type(keys)
        terminal.wait_for(shown)
    assert terminal.output.isascii()
    assert "Zoe??" in terminal.text


RESIZED_WHILE_MEASURING = """
import fcntl, os, struct, termios

def measure(*arguments, real=os.get_terminal_size):
    size = real(*arguments)
    if size == (50, 13):
        fcntl.ioctl(0, termios.TIOCSWINSZ, struct.pack("4H", 10, 40, 0, 0))
    return size

os.get_terminal_size = measure
"""


def test_a_resize_at_any_moment_down_to_one_cell(machine, server):
    terminal = machine.client(server.address, "Ann", size=(1, 1), COLUMNS="33", LINES="7")
    terminal.wait_until(lambda: b"\x1b[?1049h" in terminal.output)
    terminal.resize(40, 10)
    terminal.wait_for("Nox needs 46×19")
    terminal.resize(80, 24)
    start_against_a_bot(terminal, bots=5)
    terminal.resize(150, 45)
    terminal.wait_for("First to 150")
    terminal.type("?")
    assert len(terminal.wait_for("(.*)╭─ How to play")[1]) == (150 - 78) // 2
    terminal.resize(1, 1)
    terminal.type("q")
    terminal.resize(80, 16)
    terminal.wait_for(r"is\s+80×16")
    terminal.resize(80, 24)
    terminal.wait_for("Pick a card")


def test_a_resize_that_overtakes_the_one_before_it_is_the_one_that_counts(machine, server):
    (machine.folder / "sitecustomize.py").write_text(RESIZED_WHILE_MEASURING)
    terminal = machine.client(server.address, "Ann", PYTHONPATH=str(machine.folder))
    terminal.wait_for("Play now")
    terminal.resize(50, 13)
    terminal.wait_for(r"is\s+40×10")


@pytest.mark.parametrize("controlling", [True, False], ids=["with SIGHUP", "without"])
def test_the_client_exits_when_its_terminal_vanishes(machine, server, controlling):
    terminal = start_against_a_bot(machine.client(server.address, "Ann", controlling=controlling))
    terminal.vanish()
    assert terminal.process.wait(30) in (0, 1)


def test_odd_input_neither_crashes_nor_moves(machine, server):
    terminal = start_against_a_bot(machine.client(server.address, "Ann", size=(130, 40)))
    top_line = terminal.text.partition("\n")[0]
    terminal.type(b"\xff\xfe\xc3" + b"\x1b[M \xe0\x25\x1b[M#\xe0\x25" + b"\x1b[99999999u")
    terminal.type(b"\x1b[48;0;0;0;0t\x1b[<35;5;5M")
    terminal.type(b"\x1b[200~" + b"1\r" * 200_000 + b"\x1b[201~")
    terminal.type(RIGHT + "\x1b[A")
    terminal.wait_for("Enter plays it")
    assert terminal.text.partition("\n")[0] == top_line
    row = 39
    column = terminal.text.splitlines()[row].index("s scores")
    click = bytes([column + 33, row + 33])
    terminal.type(b"\x1b[M " + click + b"\x1b[M#" + click)
    terminal.wait_for("Score sheet")


def test_keys_that_arrive_together_land_in_order(machine, server):
    terminal = start_against_a_bot(machine.client(server.address, "Ann"))
    terminal.type("1" + ESCAPE + "2sq3" + ENTER + "s")
    terminal.wait_for("Score sheet")
    terminal.type("q")
    assert terminal.wait_for("You added")


@pytest.mark.parametrize("stop", [signal.SIGTERM, signal.SIGINT, signal.SIGHUP, None])
def test_the_terminal_is_restored_after_every_kind_of_exit(machine, server, stop):
    terminal = machine.client(server.address, "Ann")
    terminal.wait_for("Play now")
    terminal.process.send_signal(stop) if stop else terminal.type("\x03")
    terminal.wait_for_exit()
    assert_restored(terminal)


def test_suspend_and_resume(machine, server):
    terminal = at_rest(start_against_a_bot(machine.client(server.address, "Ann")))
    status = Path(f"/proc/{terminal.process.pid}/status")
    if not status.exists():
        pytest.skip("needs /proc")
    terminal.type("\x1a")
    terminal.wait_until(lambda: "(stopped)" in status.read_text() and not terminal.read(0))
    assert_restored(terminal)
    # Only now is it certain that no paint is half read.
    before = terminal.text
    assert "Pick a card" in before
    terminal.screen.reset()
    terminal.process.send_signal(signal.SIGCONT)
    terminal.wait_until(lambda: terminal.text == before)
    terminal.type("\x03\x03")
    assert terminal.wait_for_exit() == 0
    assert_restored(terminal)


def test_wide_right_to_left_and_emoji_names_keep_the_columns_straight(machine, server):
    names = ["三賤髂" * 6, "کاستل", "👩\u200d🚀❤️👍🏽🇳🇴", "Zoe\u0308"]
    terminals = []
    for name in names:
        terminals.append(machine.client(server.address, name))
        terminals[-1].wait_for("Play now")
        terminals[-1].type(ENTER)
        terminals[-1].wait_for("waiting room")
    terminals[0].type(ENTER)
    terminals[0].wait_for("Your hand")
    rows = [terminals[0].screen.buffer[y] for y in range(24)]
    titles = [row for row in rows if row[0].data == "╭"][:2]
    assert [row[39].data + row[40].data + row[79].data for row in titles] == ["╮╭╮"] * 2


def test_keys_that_arrive_together_keep_their_order_in_a_menu(machine, server):
    terminal = machine.client(server.address, "Ann")
    terminal.wait_for("Play now")
    terminal.type(ENTER)
    terminal.wait_for("waiting room")
    terminal.type(f"{DOWN * 2}{RIGHT}b{DOWN * 2}{LEFT}")
    assert terminal.wait_for(r"Hard bot[\s\S]*100 points")
