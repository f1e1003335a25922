import re

from tests.support.terminal import ENTER


def test_the_whole_evening_in_plain_mode(machine):
    server = machine.server()
    ann = machine.client(server.address, "Ann", "--plain")
    ann.wait_for("Press Enter")
    ann.type(f"say hi{ENTER}open target 10, timer 600{ENTER}bot easy{ENTER}start{ENTER}")
    while ann.hear(r"Your turn, with \d+ seconds|Shuffle checked")[0] != "Shuffle checked":
        ann.type(f"hint{ENTER}")
        ann.type(ann.hear(r"To play it, type (.*)\r")[1] + ENTER)
    assert b"Best kitty: " in ann.output
    assert not re.search(rb"seat code is", ann.output)
    steps = {
        "log 2": r"Round \d+ is over",
        "code": r"\w{4}-\w{4}",
        "review": "Costliest moves of Ann",
        "leave": "Earlier, Ann said: hi",
        "games": "Type replay 1",
        "replay 1": "A replay of Ann, Easy bot",
        "next round": "after move [1-9]",
        "table": "Holding",
        "close": "closed",
        "ladder ann": "Ann: unrated, games 1",
    }
    for typed, answer in steps.items():
        ann.type(typed + ENTER)
        ann.hear(answer)


def test_a_whole_game_in_a_dumb_terminal(machine):
    server = machine.server()
    ann = machine.client(server.address, "Ann", TERM="dumb")
    ann.wait_for("Press Enter to open a table")
    ann.type(f"{ENTER}  BOT Easy {ENTER}Start{ENTER}")
    while not (match := ann.hear(r"Your turn\. Your hand: (\w+ \d+)|Final scores: (.*)\."))[2]:
        ann.type(f"Play {match[1].upper()} to me{ENTER}")
    logged = server.wait_for(r"won: (.*)\.")[1]
    assert set(match[2].split(", ")) == set(logged.split(", "))
    assert re.search(rb"Easy bot (added|put|gave) .*(blue|green|orange) \d+", ann.output)
    assert re.fullmatch(rb"[ -~\r\n]*", ann.output)
    ann.vanish()
    assert ann.process.wait(30) is not None


def test_a_script_in_a_pipe_with_windows_line_ends_and_no_textual(machine):
    server = machine.server()
    script = "\ufeffopen HARSH 3\nbot\nsay hello [b]\nstart\nwait\n"
    script += "hand\ntable\nscores\nstacks\nhelp\n99\nleave\n"
    result = machine.run(
        "nox-client",
        server.address,
        input=script.replace("\n", "\r\n"),
        PYTHONPROFILEIMPORTTIME="1",
    )
    assert result.returncode == 0
    for said in (
        "only the best kitty scores",
        "says: hello [b]",
        "\nYour hand: ",
        "Seat 2, Medium bot: ",
        "a total reaches 100",
        "Unseen cards",
        "try MOVE",
        "You have no 99",
        "a bot gets your seat",
    ):
        assert said in result.stdout
    assert not re.search(r"\| +(textual|rich|zeroconf|numpy)\n", result.stderr)


def test_it_asks_for_the_password_and_fails_clearly_without_one(machine):
    server = machine.server("--password", "sesame")
    assert "Welcome" in machine.run("nox-client", server.address, input="no\nsesame\n").stdout
    result = machine.run("nox-client", server.address)
    assert result.returncode == 1
    assert "--password" in result.stderr


def test_a_closed_input_is_the_end_of_the_input(machine):
    result = machine.run("sh", "-c", f"nox-client {machine.server().address} <&-")
    assert (result.returncode, result.stderr) == (0, "")


def test_neither_program_imports_a_unix_only_or_heavy_module_at_start(machine):
    program = """
import asyncio, sys
unix = ["fcntl", "termios", "tty", "pty", "resource", "pwd", "grp"]
sys.modules.update(dict.fromkeys(unix))
import nox_server.cli, nox_client.cli, nox_client.plain.launch, nox_client.tui.launch
print(sorted({"asyncssh", "cryptography", "numpy", "zeroconf"} & sys.modules.keys()))
"""
    result = machine.run("python", "-W", "ignore", "-c", program)
    assert (result.stdout, result.stderr) == ("[]\n", "")
