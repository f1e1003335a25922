from contextlib import aclosing

from nox_client.backends.backend import Login
from nox_client.backends.remote import RemoteServer
from nox_protocol.wire.address import Address

PASTED = [
    "127.0.0.1:{}/",
    "http://127.0.0.1:{}/?from=chat#top",
    "TCP://ann@127.0.0.1:{}",
    "127.0.0.1:{}.",
    "(127.0.0.1:{}),",
    "“127.0.0.1:{}”!",
    "**`127.0.0.1:{}`**",
    "[our game](http://127.0.0.1:{}/)",
    "    nox-client 127.0.0.1:{}\n",
    "$ uv run nox-client 127.0.0.1:{} --name Ann",
    "Just type `nox-client 127.0.0.1:{}`.",
    "Nox is listening on 127.0.0.1:{}",
    "１２７。０．０．１：{}。",
    "\u200e127.0.0.1:\u200b{}\u00a0",
    "127.0.0.1: {}",
    "127.0.0.1 {}",
]


async def test_an_address_leads_to_the_server_however_it_was_pasted(host, profile):
    for pasted in PASTED:
        address = Address.parse(pasted.format(host.address.port))
        assert address == host.address, pasted
        async with aclosing(RemoteServer(Login(address, "Ann"), profile).reports()) as reports:
            assert (await anext(reports)).name == "Ann"
