import asyncio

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
