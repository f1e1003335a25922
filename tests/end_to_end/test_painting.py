import pytest

from tests.support.terminal import DOWN, ENTER, start_against_a_bot


def cells(terminal):
    rows = (terminal.screen.buffer[y] for y in range(terminal.screen.lines))
    every = (row[x] for row in rows for x in range(terminal.screen.columns))
    # A space looks the same in any ink.
    return [(c.data, c.bg, c.reverse, *([c.fg, c.bold] if c.data != " " else [])) for c in every]


@pytest.mark.parametrize(
    ("size", "environment"),
    [((80, 24), {}), ((120, 36), {"COLORTERM": "truecolor"}), ((46, 36), {"NO_COLOR": "1"})],
)
def test_changed_cells_add_up_to_a_whole_repaint(machine, size, environment):
    terminal = machine.client(machine.server().address, "北風の猫", size=size, **environment)
    start_against_a_bot(terminal, 4)
    deck = int(terminal.wait_for(r"(\d+) (left|to draw)")[1])
    terminal.type(f"2b{ENTER}")
    terminal.wait_for(f"(?s){deck - 5} (left|to draw).*Pick a card")
    terminal.type(f"3{DOWN}1f")
    # Only the last key aims there, so the picture is not of a key before it.
    terminal.wait_for("starts a stack in Medium bot 3")
    in_pieces = cells(terminal)
    terminal.resize(30, 10)
    terminal.wait_for("Nox needs")
    terminal.resize(*size)
    terminal.wait_until(lambda: cells(terminal) == in_pieces)
