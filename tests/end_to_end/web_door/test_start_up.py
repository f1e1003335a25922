import re

import pytest

from tests.support.peer import Peer


async def test_the_start_up_text_gives_the_game_then_each_door(door):
    door.open("--ssh", 0, "--tls", "--password", "sesame")
    game = ["Nox is listening", "nox-client 127", "SHA-256 is", "password"]
    doors = ["SSH door is", "web door is", "SHA-256 is", "█", "https://"]
    door.server.wait_for("(?s)" + ".*".join([*game, *doors, r"Ctrl\+C"]))


@pytest.mark.parametrize("flags", [["--tls"], ["--public-url", "https://games.example.org/nox/"]])
def test_a_small_window_shows_the_whole_code_with_its_address_and_key(machine, flags):
    place = ["--host", "127.0.0.1", "--port", "0", "--web", "0", "--password", "sesame"]
    server = machine.terminal("nox-server", *place, *flags, size=(80, 24))
    server.wait_for(r"Ctrl\+C stops")
    assert re.search(r"(?s)█{29}.*opens https://\S+.*it is \d{4} \d{4} \d{4}", server.text)


async def test_the_invitation_has_the_doors_address(door):
    for flags in ((), ("--password", "sesame")):
        door.restart(*flags) if flags else door.open()
        ann = await Peer.connect(door.server.address)
        await ann.hello(f"Ann {len(flags)}", password="sesame")
        told = await ann.ask("invitation", "invitation")
        wanted = (f"{door.link}/{door.key}/", door.key) if flags else (f"{door.link}/", None)
        assert (told["web"], told.get("key")) == wanted


def test_a_server_without_the_door_imports_none_of_it(machine):
    server = machine.server(env=machine.environment(PYTHONPROFILEIMPORTTIME="1"))
    server.wait_for(r"Ctrl\+C stops")
    assert "nox_server.startup.serve" in server.log
    assert not re.findall(r"aiohttp|segno|nox_web|jinja|textual", server.log)
