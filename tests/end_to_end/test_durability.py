import asyncio
import re
import resource
from random import Random

import pytest

from tests.support.killing import kill_repeatedly
from tests.support.peer import Peer, any_move
from tests.support.terminal import at_rest, play_by_keys, start_against_a_bot


@pytest.fixture
async def visit():
    peers = []

    async def connect(server, name, **fields):
        peers.append(await Peer.connect(server.address))
        await peers[-1].hello(name, **fields)
        return peers[-1]

    yield connect
    for peer in peers:
        peer.close()


async def test_kills_at_random_moments_lose_no_seen_move(installed, tmp_path):
    tally = await kill_repeatedly(installed / "nox-server", tmp_path, 5, Random(0))
    assert tally["kills"] == 5
    assert tally["exact comparisons"] > 0


async def test_a_tournament_survives_a_kill_in_each_of_its_games(machine, visit):
    def in_a_new_game(message):
        return message.get("turn", 0) >= 3 and message["table"] not in seen

    server, seen = machine.server(), set()
    peers = [await visit(server, f"P{number}") for number in range(7)]
    wish = {"variant": "standard", "games": 2, "target": 20}
    code = (await peers[0].ask("open_tournament", "tournament", **wish))["tournament"]
    for peer in peers[1:]:
        await peer.ask("enter", "tournament", tournament=code)
    peers[0].send("begin", tournament=code)
    for _ in range(2):
        views = await asyncio.gather(*(peer.play_until_told(in_a_new_game) for peer in peers))
        seen |= {view["table"] for view in views}
        server.kill()
        server = machine.server()
        peers = [await visit(server, p.welcome["name"], token=p.welcome["token"]) for p in peers]
        assert [peer.welcome["table"] for peer in peers] == [view["table"] for view in views]
    last, *others = await asyncio.gather(*(peer.finish_tournament() for peer in peers))
    assert others == [last] * 6
    assert sum(each["points"] for each in last["standings"]) == 2 * 7 * 12
    assert len((await peers[0].ask("history", "history"))["games"]) == len(seen) == 4


def test_a_game_on_screen_survives_a_kill(machine):
    server = machine.server()
    ann = at_rest(start_against_a_bot(machine.client(server.address, "Ann")))
    before = ann.text
    server.kill()
    ann.wait_for("Connection lost")
    machine.server(port=server.address.port)
    ann.wait_until(lambda: ann.text == before)
    assert max(play_by_keys(ann)[0].values()) >= 150


@pytest.mark.skipif(not hasattr(resource, "prlimit"), reason="needs Linux's prlimit")
async def test_a_failing_disk_refuses_the_move_and_play_goes_on_when_it_recovers(machine, visit):
    server = machine.server()
    ann = await visit(server, "Ann")
    ann.send("create", variant="standard", seats=2)
    ann.send("add_bot", level="easy")
    ann.send("start")
    view = await ann.view_where(lambda view: view["active"] == 0)
    limits = resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE)
    resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, (1, limits[1]))
    assert await ann.refusal("play", **any_move(view)) == "not_saved"
    assert await ann.catch_up() == view
    resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, limits)
    assert (await ann.finish())["winners"]


def test_a_second_server_on_the_same_folder_gets_one_sentence(machine):
    machine.server()
    flags = ("--host", "127.0.0.1", "--port", 0, "--data", machine.folder / "data")
    result = machine.run("nox-server", *flags)
    assert (result.returncode, result.stderr.count("\n")) == (1, 1)
    assert result.stderr.startswith("Another nox-server is using")


async def test_the_operator_helps_while_the_server_runs(machine, visit):
    server, data = machine.server(), str(machine.folder / "data")
    ann = await visit(server, "Ann")
    await ann.ask("create", "view", variant="harsh", seats=2)
    said = machine.run("nox-server", "--seat-code", "ann", NOX_DATA=data).stdout
    spare = await visit(server, "Ann", code=re.search(r"\w{4}-\w{4}", said)[0])
    assert spare.welcome["table"] == ann.view["table"]
    assert machine.run("nox-server", "--release", "Ann", NOX_DATA=data).returncode == 0
    assert (await visit(server, "Ann")).welcome["table"] is None
    unknown = machine.run("nox-server", "--release", "Bob", NOX_DATA=data)
    assert (unknown.returncode, unknown.stderr[:20]) == (1, "Nobody is called Bob")


async def test_the_log_shows_names_of_any_script_and_nothing_harmful(machine, visit):
    server = machine.server()
    stranger = await Peer.connect(server.address)
    for name in ("a\nb", "\x1b[2J", "a\u202eb", "  ", "x" * 5000, "x" + "\u0316" * 15):
        assert await stranger.refusal("hello", protocol=1, name=name) == "bad_name"
    stranger.close()
    for name in ("Zoë", "Клац", "三賤髂", "کاستل"):
        await visit(server, name)
        server.wait_for(f"{name} arrived")
    assert server.log.replace("\n", "").isprintable()


async def test_the_open_file_limit_caps_connections_with_a_clear_refusal(machine, visit):
    server = machine.server(prefix=["sh", "-c", 'ulimit -n 100 && exec "$@"', "sh"])
    for number in range(4):
        await visit(server, f"P{number}")
    late = await Peer.connect(server.address)
    assert (await late.expect("error"))["code"] == "server_full"
    late.close()
