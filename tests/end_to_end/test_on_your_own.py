import re
import subprocess
import sys
from pathlib import Path

import psutil
import pytest

from nox_client.backends.tutor import STEPS
from nox_client.replay.exporting import export
from tests.support.records import random_record
from tests.support.terminal import ENTER, play_by_keys

ROOT = Path(__file__).parents[2]


@pytest.mark.parametrize("killed", [False, True], ids=["quit", "killed"])
def test_a_solo_game_starts_at_once_goes_on_later_and_leaves_no_process(machine, killed):
    first = machine.terminal("nox-client", "--solo", NOX_PACE="0", NOX_SSH="1")
    first.wait_for("Pick a card")
    opening = first.text.partition("\n")[0][:50]
    first.type(f"1{ENTER}")
    first.wait_until(lambda: not first.text.startswith(opening) and "Pick a card" in first.text)
    before, processes = first.text.partition("\n")[0], machine.processes()
    assert len(processes) >= 3
    first.process.kill() if killed else first.type("\x03\x03")
    first.wait_until(lambda: not processes & machine.processes())
    again = machine.terminal("nox-client", "--solo", NOX_PACE="0")
    again.wait_until(lambda: again.text.startswith(before))


def test_a_solo_game_outlives_its_server(machine):
    solo = machine.terminal("nox-client", "--solo", "--plain", NOX_PACE="0")
    hand = solo.hear("Your hand: .*\r")[0]
    (server,) = psutil.Process(solo.process.pid).children()
    server.kill()
    solo.hear("The connection is back")
    assert solo.hear("Your hand: .*\r")[0] == hand


async def test_a_bot_program_does_not_stay_host(machine, host):
    (ann,) = await host.table("Ann", start=False)
    program = f"from nox_client.bot import play; play(min, '{host.address}', name='Bot')"
    machine.terminal("python", "-c", program)
    await ann.view_where(lambda view: len(view["seats"]) == 2)
    guest = await host.player("Guest")
    await guest.ask("join", "view", table=ann.view["table"])
    ann.close()
    view = await guest.view_where(lambda v: v["host"] == v["you"] and len(v["seats"]) == 3)
    assert [seat["name"] for seat in view["seats"]] == ["Ann", "Guest", "Bot"]


def test_a_rematch_takes_one_key_each(machine):
    server = machine.server()
    ann = machine.client(server.address, "Ann", "--plain")
    ann.wait_for("Press Enter")
    ann.type(f"open target 10 hints off{ENTER}bot easy{ENTER}start{ENTER}quit{ENTER}")
    ann.wait_for_exit()
    ann = machine.client(server.address, "Ann")
    play_by_keys(ann)
    ann.wait_for("nobody chose the cards")
    ann.type("r")
    ann.wait_for("Round 1")
    play_by_keys(ann)
    assert ann.wait_for(r"Wins tonight: .* \d")


def test_the_tutorial_in_plain_mode(machine):
    script = "".join(f"wait\n{step.typed}\n" for step in STEPS)
    said = machine.run("nox-client", "--tutorial", input=script).stdout
    assert all(step.topic in said for step in STEPS)
    assert "You win." in said


def test_the_whole_evening_in_plain_mode(machine):
    server = machine.server()
    ann = machine.client(server.address, "Ann", "--plain")
    ann.wait_for("Press Enter")
    ann.type(f"say hi{ENTER}open target 10, timer 600{ENTER}bot easy{ENTER}start{ENTER}")
    while ann.hear(r"Your turn, with \d+ seconds|Shuffle checked")[0] != "Shuffle checked":
        ann.type(f"hint{ENTER}")
        ann.type(ann.hear(r"To play it, type (.*)\r")[1] + ENTER)
    steps = {
        "review": "Costliest moves of Ann",
        "leave": "Earlier, Ann said: hi",
        "games": "Game 1, ",
        "replay 1": "A replay of Ann, Easy bot",
        "next round": "after move [1-9]",
        "table": "Holding",
        "close": "closed",
        "ladder ann": "Ann: unrated, games 1",
    }
    for typed, answer in steps.items():
        ann.type(typed + ENTER)
        ann.hear(answer)


def test_a_file_is_replayed_and_reviewed_with_no_server(machine):
    path = export(random_record(), machine.folder)
    viewer = machine.terminal("nox-client", "--replay", path)
    viewer.wait_for("Shuffle checked")
    viewer.type("v")
    viewer.wait_for("1. Round")
    viewer.type("qq")
    assert viewer.wait_for_exit() == 0
    path.write_text(path.read_text().replace("\n3. ", "\n30. "))
    result = machine.run("nox-client", "--replay", path)
    assert (result.returncode, "line 16: move 30" in result.stderr) == (1, True)


def test_the_manuals_bot_runs_as_printed_at_a_table_and_in_the_arena(machine):
    (example,) = re.findall("```python\n(.*?)```", (ROOT / "docs/bots.md").read_text(), re.DOTALL)
    assert example.count("\n") <= 20
    file = machine.folder / "greedy.py"
    file.write_text(example)
    server = machine.server()
    bot = machine.terminal("python", file, server.address)
    ann = machine.client(server.address, "Ann")
    ann.wait_for("Play now")
    ann.type(ENTER)
    ann.wait_for("Greedy")
    ann.type(ENTER)
    (scores,) = play_by_keys(ann)
    assert bot.wait_for_exit() == 0
    assert f"'Greedy': {scores['Greedy']}" in bot.text
    arena = [sys.executable, "-m", "scripts.arena", f"{file}:choose", "easy", "--games", "4"]
    assert "of 4 games" in subprocess.check_output(arena, cwd=ROOT, text=True)
