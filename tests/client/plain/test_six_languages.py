"""Six people at one table, each reading and typing a language of their own."""

from contextlib import AsyncExitStack

from nox_client.language import Keyword, _, joined
from nox_client.locales import NAMES, load
from nox_client.profile.profile import Profile
from nox_client.wording.typed_moves import spell
from tests.support.screens import plain_client
from tests.support.waiting import until


async def types(person, command, *rest):
    await person.does(person.client.language.plain(joined([Keyword("command", command), *rest])))


async def test_a_tournament_with_its_game_and_review(host, tmp_path):
    async with AsyncExitStack() as stack:
        people = [
            await stack.enter_async_context(
                plain_client(host.address, Profile(tmp_path / code), f"P{n}", load(code))
            )
            for n, code in enumerate(NAMES)
        ]
        organiser = people[-1]
        options = 1, Keyword("option", "games"), Keyword("option", "target"), 10
        await types(organiser, "tournament", *options, Keyword("option", "name"), "Cup of 名 on")
        assert organiser.client.room.tournament.name == "Cup of 名 on"
        for person in people[:-1]:
            await until(lambda person=person: person.client.lobby.crowd.tournaments)
            await types(person, "enter")
        await types(organiser, "begin")
        await until(lambda: all(p.client.where == "playing" for p in people))
        while not organiser.view.winners:
            (mover,) = await until(lambda: [p for p in people if p.client.table.my_turn])
            turn, move = mover.view.turn, mover.view.position().legal_moves()[0]
            mover.type(mover.client.language.plain(spell(move)))
            await until(
                lambda turn=turn: all(p.view.turn > turn for p in people), lambda m=mover: m.text
            )
        for person in people:
            await until(lambda person=person: person.client.room.tournament.phase == "over")
            await types(person, "review")
            assert person.client.table.replay().reviews
            await types(person, "standings")
            heard = [
                c for c in NAMES if load(c).plain(_("The cards are being shuffled.")) in person.text
            ]
            assert heard == [person.client.language.code]
