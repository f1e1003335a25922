import asyncio

import pytest

from nox_client import bot
from tests.support.waiting import until


def first_move(position):
    return bot.Move(position.hand[0], position.you)


async def test_a_game_that_ended_in_its_absence_does_not_count_for_the_next(host):
    def play(choose, host_of_table):
        options = {"name": "Bot", "table": host_of_table.view["table"]}
        return asyncio.create_task(
            asyncio.to_thread(bot.play, choose, str(host.address), **options)
        )

    async def start(person):
        await person.view_where(lambda view: len(view["seats"]) == 2)
        await person.ask("start", "view")

    await host.start(grace=0)
    (ann,), (bob,) = [await host.table(name, start=False, target=10) for name in ("Ann", "Bob")]
    crashing = play(lambda _: 1 / 0, ann)
    await start(ann)
    await ann.finish()
    await until(crashing.done)
    assert isinstance(crashing.exception(), ZeroDivisionError)

    playing = play(first_move, bob)
    await start(bob)
    final = await bob.finish()
    assert await playing == {seat["name"]: seat["score"] for seat in final["seats"]}


def running(host, name, **options):
    play = asyncio.to_thread(bot.play, first_move, str(host.address), name=name, **options)
    return asyncio.create_task(play)


async def test_two_programs_play_with_no_person(host):
    await host.start()
    one, other = running(host, "One", seats=3, against=[4], target=10), running(host, "Other")
    assert await one == await other
    assert set(one.result()) == {"One", "Other", "Strength 4 bot"}
    assert max(one.result().values()) >= 10


@pytest.mark.parametrize(
    "options",
    [{"seats": 7}, {"against": [9]}, {"seats": 2, "against": [1, 1]}, {"variant": "harsh"}],
)
def test_a_table_that_cannot_be_is_refused_before_connecting(options):
    with pytest.raises(ValueError, match="table"):
        bot.play(first_move, "127.0.0.1:1", name="Bot", **options)


async def test_a_program_plays_a_whole_tournament(host):
    await host.start()
    ann = await host.player("Ann")
    opened = await ann.ask("open_tournament", "tournament", variant="standard", games=2, target=10)
    code = opened["tournament"]
    programs = [running(host, name, table=code.lower()) for name in ("One", "Other")]
    while len((seen := await ann.expect("tournament"))["standings"]) < 3:
        pass
    assert [each.get("program") for each in seen["standings"]] == [None, True, True]
    for _ in range(2):
        ann.send("begin", tournament=code)
        await ann.view_where(lambda view: view["phase"] == "playing")
        await ann.finish()
    one, other = await asyncio.gather(*programs)
    assert one == other
    assert (set(one), sum(one.values())) == ({"Ann", "One", "Other"}, 2 * 36)


async def test_a_program_says_once_what_it_waits_for(host, capsys):
    said = []

    async def says(fact):
        await until(lambda: said.extend(capsys.readouterr().err.splitlines()) or fact in str(said))

    await host.start()
    playing = running(host, "Bot")
    await says("to open a table")
    (ann,) = await host.table("Ann", start=False, target=10)
    await says("to start")
    await ann.ask("start", "view")
    await ann.finish()
    await playing
    await says("Playing")
    connected, _, *at_table = said
    assert f"{host.address} as Bot" in connected
    assert [ann.view["table"] in line for line in at_table] == [True, True]
