import json
import re
import subprocess
from pathlib import Path

from tests.support.terminal import ENTER, play_by_keys

ROOT = Path(__file__).parents[2]


async def test_a_bot_program_does_not_stay_host(machine, host):
    await host.start(grace=0)
    (ann,) = await host.table("Ann", start=False)
    program = f"from nox_client.bot import play; play(min, '{host.address}', name='Bot')"
    machine.terminal("python", "-c", program)
    await ann.view_where(lambda view: len(view["seats"]) == 2)
    guest = await host.player("Guest")
    await guest.ask("join", "view", table=ann.view["table"])
    ann.close()
    view = await guest.view_where(lambda v: v["host"] == v["you"] and len(v["seats"]) == 3)
    assert [seat["name"] for seat in view["seats"]] == ["Ann", "Guest", "Bot"]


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
    ann.wait_for("(?s)waiting room.*Greedy")
    ann.type(ENTER)
    (scores,) = play_by_keys(ann)
    assert bot.wait_for_exit() == 0
    assert f"'Greedy': {scores['Greedy']}" in bot.text
    arena = [machine.programs / "nox-arena", "greedy.py:choose", "easy", "--games", "40", "--json"]
    greedy, _ = json.loads(subprocess.check_output(arena, cwd=machine.folder))["bots"]
    assert (greedy["share"] > 0.9, greedy["forfeits"]) == (True, 0)
