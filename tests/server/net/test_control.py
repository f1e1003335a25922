import asyncio
import stat

import msgspec
import pytest

from nox_server.moderation.orders import Order
from nox_server.net.control import caller, listener
from nox_server.net.control.channel import FILE_NAME, LOOPBACK, Contact, Signer, nonce
from nox_server.settings import StartError
from nox_server.startup import operator_commands
from tests.support.peer import Peer

BAN = Order("ban", "Ann")


async def connect(host):
    host.peers.append(peer := await Peer.connect((LOOPBACK, Contact.read(host.data).port)))
    return peer


async def hung_up(peer):
    while await peer.receive() is not None:
        pass
    return True


async def test_the_file_is_private_new_at_each_start_and_gone_after_a_stop(host):
    first = Contact.read(host.data)
    await host.stop()
    assert not (host.data / FILE_NAME).exists()
    (host.data / FILE_NAME).touch(0o644)
    await host.start()
    assert stat.S_IMODE((host.data / FILE_NAME).stat().st_mode) == 0o600
    assert Contact.read(host.data).secret != first.secret


@pytest.mark.parametrize("fault", ["wrong secret", "another connection's"])
async def test_an_order_needs_the_secret_and_this_connections_nonce(host, fault):
    peer, own = await connect(host), nonce()
    peer.writer.write(own)
    theirs, _ = await peer.reader.readline(), await peer.reader.readline()
    if fault == "wrong secret":
        signer = Signer(bytes(32), own, theirs)
    else:
        signer = Signer(Contact.read(host.data).secret, own, nonce())
    peer.writer.write(signer.sign(b"order", msgspec.json.encode(BAN)))
    assert await peer.reader.read() == b""
    await host.player("Ann")


async def test_long_and_idle_connections_are_dropped_and_lock_nobody_out(host, monkeypatch):
    monkeypatch.setattr(listener, "_PROOF_SECONDS", 600)
    (wordy := await connect(host)).writer.write(b"x" * 5000)
    assert await hung_up(wordy)
    idle = [await connect(host) for _ in range(20)]
    assert await hung_up(idle[0])
    outcome = await asyncio.to_thread(caller.send_order, Order("who"), host.data)
    assert outcome.text == "Nobody is connected."
    monkeypatch.setattr(listener, "_PROOF_SECONDS", 0.01)
    assert await hung_up(await connect(host))


@pytest.mark.parametrize("answer", [b"", b"a\nb \n", b"x" * 5000], ids=["none", "wrong", "long"])
async def test_a_stranger_on_the_port_gets_only_a_nonce(tmp_path, monkeypatch, answer):
    monkeypatch.setattr(caller, "_GREETING_SECONDS", 0.5)
    heard = asyncio.Queue()

    async def stranger(reader, writer):
        writer.write(answer)
        heard.put_nowait(await reader.read())
        writer.close()

    async with await asyncio.start_server(stranger, LOOPBACK, 0) as server:
        Contact(server.sockets[0].getsockname()[1], bytes(32)).write(tmp_path)
        assert await asyncio.to_thread(caller.send_order, BAN, tmp_path) is None
        assert len(await heard.get()) == len(nonce())


async def test_a_private_server_has_no_channel_and_its_data_is_left_alone(host, monkeypatch):
    monkeypatch.setattr(operator_commands, "_LOCK_WAIT_SECONDS", 0.1)
    await host.start(attached=True)
    assert not (host.data / FILE_NAME).exists()
    with pytest.raises(StartError, match="nothing was changed"):
        await asyncio.to_thread(operator_commands.carry_out, host.data, BAN)
    await host.player("Ann")


async def test_the_server_starts_although_the_file_cannot_be_written(host, caplog):
    await host.stop()
    (host.data / FILE_NAME).mkdir()
    await host.start()
    await host.player("Ann")
    assert "commands will not work" in caplog.text
