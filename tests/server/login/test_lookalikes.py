import asyncio
import sqlite3
from contextlib import closing

import pytest

from nox_server.moderation.orders import Order
from nox_server.startup.operator_commands import carry_out
from nox_server.state.player import Device
from nox_server.storage import players, proofs
from nox_server.storage.folder import DATABASE_FILE

CYRILLIC_ANNA = "\u0410nna"


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ("Anna", CYRILLIC_ANNA),
        ("anna", "\u0391NN\u0391"),
        ("bob", "\u0412ob"),
        ("Bob", "B0b"),
        ("Bill", "BiII"),
        ("Tom", "Torn"),
        ("Zoë", "Zo\u0451"),
        ("Nico", "Ni\u03f2o\u200d"),
        ("O'Neil", "O\u2019Neil"),
        ("Ali", "A\u0627i"),
        ("\u30ab", "\u529b"),
    ],
)
async def test_a_name_that_looks_like_a_taken_one_is_taken(host, first, second):
    await host.player(first)
    refusal = await (await host.connect()).ask("hello", "error", protocol=1, name=second)
    assert refusal["code"] == "name_taken"
    assert f"looks like {first}," in refusal["message"]


async def test_names_that_look_different_are_different(host):
    for name in ("Lisa", "Ilsa", "Ian", "Lan", "Zoe", "Zoë", "Anna", "Анна", "李", "王"):
        assert (await host.player(name)).welcome["name"] == name


async def test_stored_lookalikes_each_keep_their_own_name(host):
    await host.stop()
    with closing(sqlite3.connect(host.data / DATABASE_FILE)) as database, database:
        for name in ("Anna", CYRILLIC_ANNA):
            player = players.register(name, 2e9, database)
            proofs.add_device(player, Device("token", name), "", 2e9, database)
    await host.start()
    for name in ("Anna", CYRILLIC_ANNA):
        peer = await host.player(name, token=name)
        assert peer.welcome["name"] == name
        assert (await peer.ask("player", "player", name=name))["standing"]["name"] == name
    assert (
        await (await host.connect()).refusal("hello", protocol=1, name="Ann\u0430") == "name_taken"
    )


async def test_a_seat_code_opens_a_name_in_any_spelling_and_a_released_name_is_free(host):
    code = (await host.player("Anna")).welcome["code"]
    assert (await host.player(CYRILLIC_ANNA, code=code)).welcome["name"] == "Anna"
    await asyncio.to_thread(carry_out, host.data, Order("release", "Anna"))
    assert (await host.player(CYRILLIC_ANNA)).welcome["name"] == CYRILLIC_ANNA


async def test_no_bot_looks_like_a_person_at_its_table(host):
    (first,) = await host.table("\u0415asy bot", bots=["easy", "hard"], start=False)
    view = await (await host.player("H\u0430rd bot")).ask("join", "view", table=first.view["table"])
    assert [seat["name"] for seat in view["seats"] if seat["bot"]] == ["Easy bot 2", "Hard bot 2"]
