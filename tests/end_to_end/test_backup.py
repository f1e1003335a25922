import asyncio
import re
import shutil

import pytest

from tests.support.peer import Peer
from tests.support.terminal import at_rest, start_against_a_bot


def back_up(machine):
    backup = machine.folder / "backup"
    done = machine.run("nox-server", "--data", machine.folder / "data", "--backup", backup)
    assert (done.returncode, done.stderr, backup.stat().st_mode & 0o777) == (0, "", 0o600)


def restore(machine):
    data = machine.folder / "data"
    shutil.rmtree(data)
    data.mkdir()
    (data / "nox.sqlite3").write_bytes((machine.folder / "backup").read_bytes())


def fingerprints(server):
    server.wait_for("Ctrl")
    return re.findall(r"(?:fingerprint|SHA-256) is (\S+)", server.log)


@pytest.mark.parametrize("killed_first", [False, True])
def test_a_pinned_client_plays_on_at_a_restored_server(machine, killed_first):
    flags = ("--tls", "--ssh", 0, "--web", 0)
    server = machine.server(*flags)
    ann = at_rest(start_against_a_bot(machine.client(server.address, "Ann")))
    before = ann.text
    if killed_first:
        server.kill()
    back_up(machine)
    server.kill()
    ann.wait_for("Connection lost")
    restore(machine)
    restored = machine.server(*flags, port=server.address.port, umask=0)
    ann.wait_until(lambda: ann.text == before)
    assert fingerprints(restored) == fingerprints(server) != []
    modes = {path.name: path.stat().st_mode & 0o777 for path in (machine.folder / "data").iterdir()}
    assert modes.keys() >= {"nox.sqlite3-wal", "nox.sqlite3-shm", "tls.pem", "ssh_host_key"}
    assert set(modes.values()) == {0o600}


async def test_a_backup_taken_during_play_holds_every_game(machine):
    async def keep_playing(peer):
        while not copying.done() and peer.view["phase"] == "playing":
            await peer.move()

    server, peers = machine.server(), []
    for number in range(4):
        peers.append(peer := await Peer.connect(server.address))
        await peer.hello(f"P{number}")
        peer.send("create", variant="standard", seats=2)
        peer.send("add_bot", level="easy")
        peer.send("start")
        await peer.play_until(lambda view: view["turn"] > 3)
    earlier = [peer.view for peer in peers]
    copying = asyncio.create_task(asyncio.to_thread(back_up, machine))
    await asyncio.gather(copying, *map(keep_playing, peers))
    server.kill()
    restore(machine)
    server = machine.server()
    for peer, view in zip(peers, earlier, strict=True):
        again = await Peer.connect(server.address)
        await again.hello(peer.welcome["name"], token=peer.welcome["token"])
        resumed = await again.expect("view")
        assert (resumed["table"], resumed["turn"] >= view["turn"]) == (view["table"], True)
        assert (await again.finish())["winners"]
        again.close()
        peer.close()
