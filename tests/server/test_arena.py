import json
import subprocess
import sys
from pathlib import Path
from textwrap import dedent

import pytest

from nox_server.arena.games import Match, result_of
from nox_server.bots.simple import medium

ARENA = Path(sys.executable).with_name("nox-arena")


@pytest.fixture
def arena(tmp_path):
    def run(source, *flags):
        (tmp_path / "own.py").write_text("import os, random, sys\n" + dedent(source))
        command = [ARENA, "own.py:choose", *flags]
        return subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, timeout=100)

    return run


def figures(done):
    assert done.returncode == 0, done.stderr
    return [(b["name"], b["share"], b["forfeits"]) for b in json.loads(done.stdout)["bots"]]


def test_each_deal_is_played_from_every_seat():
    hands = {}

    def noting(position, random):
        hands.setdefault(number, (position.you, position.hand))
        return medium(position, random)

    def other(position, random):
        others.setdefault((number, position.you), position.hand)
        return medium(position, random)

    others = {}
    for number in range(4):
        result_of(Match(("a", "b"), 4), [noting, other], number)
    assert [seat for seat, _ in hands.values()] == [0, 1, 0, 1]
    assert hands[0][1] == others[1, 0] != hands[2][1]


def test_the_seed_decides_on_any_number_of_cores_whatever_a_bot_prints_or_remembers(arena):
    source = """
        calls = []
        def choose(view):
            calls.append(print("thinking"))
            os.write(1, b"still thinking")
            if len(calls) % 97 == 0:
                raise ValueError
            return random.choice([move for move in view.legal_moves() if move.seat == view.you])
    """
    one, three, other = (
        figures(arena(source, "easy", "--json", "--games", "130", "--cores", cores, "--seed", seed))
        for cores, seed in ("11", "31", "12")
    )
    assert one == three != other
    (name, share, forfeits), easy = one
    assert (name, easy) == ("own.py:choose", ("easy", pytest.approx(1 - share), 0))
    assert 0 < forfeits < 130


@pytest.mark.parametrize(
    ("body", "told"),
    [
        ("1 / 0", 'raised\n  File "own.py", line 2'),
        ("sys.exit(0)", "SystemExit"),
        ("os._exit(0)", "ended its process"),
        ("sum(range(10**14))", "did not answer within 0.5 s"),
        ("None", "played None"),
        ("type(view.legal_moves()[0])(view.hand[0], 5)", "Nobody sits in that seat"),
    ],
)
def test_a_bot_that_fails_forfeits_and_is_shown_the_position(arena, body, told):
    flags = "3", "hard", "--json", "--games", "4", "--move-seconds", "0.5", "--cores", "1"
    done = arena(f"def choose(view): return {body}", *flags)
    assert figures(done) == [("own.py:choose", 0, 4), ("3", 0.5, 0), ("hard", 0.5, 0)]
    assert told in done.stderr
    assert "Position: seat 0 holds (" in done.stderr


def test_a_bot_that_always_hangs_is_not_waited_for_in_every_game(arena):
    done = arena("def choose(view):\n while True: pass", "1", "--move-seconds", "0.3", "--json")
    assert figures(done) == [("own.py:choose", 0, 1000), ("1", 1, 0)]
    assert done.stderr.count("forfeits the rest") == 1


def test_the_table_has_an_interval_even_for_no_wins(arena):
    lines = arena("def choose(view): pass", "easy", "--games", "100").stdout.splitlines()
    assert lines[2].split() == ["own.py:choose", "0.0%", "0.0%", "to", "3.7%", "100"]


@pytest.mark.parametrize(
    ("source", "flags", "told"),
    [
        ("def choose(:", ["easy"], "SyntaxError"),
        ("os._exit(3)", ["easy"], "ended its process"),
        ("choose = 3", ["easy"], "no function called choose"),
        ("", ["9"], "not a level"),
        ("", ["absent.py:choose"], "no file absent.py"),
        ("", [], "name 2 to 6 bots"),
        ("", ["easy", "--games", "0"], "above 0"),
    ],
)
def test_a_match_that_cannot_begin_is_bad_usage(arena, source, flags, told):
    done = arena(source, *flags)
    assert (done.returncode, done.stdout) == (2, "")
    assert told in done.stderr
