"""A review's costly moves, tried again and played on from, in both interfaces."""

import asyncio
import re
from contextlib import asynccontextmanager

import pytest
from msgspec.structs import replace

from nox_client.exercises.second_try import SecondTry
from nox_client.language import ENGLISH
from nox_client.replay.replay import Replay
from nox_client.tui.playfield.aim import Aim
from nox_client.wording.typed_moves import spell
from nox_protocol.game.move import Move
from nox_protocol.wire.archive import Candidate
from nox_protocol.wire.events import Hint
from nox_server.bots.learned.review import review
from tests.support.positions import game_with, new_game
from tests.support.records import random_record
from tests.support.screens import client, plain_client
from tests.support.views import view_of
from tests.support.waiting import until

RECORD = random_record(target=30)
REVIEW = review(RECORD, 0)
WORST = REVIEW.mistakes[0]
VIEW = Replay(RECORD).view_at(WORST)


@pytest.fixture(autouse=True)
def reviewed_at_once(monkeypatch):
    async def ask(_request):
        return REVIEW

    monkeypatch.setattr("nox_client.commands.reviewing.ask_private_server", ask)


@asynccontextmanager
async def replaying(face, profile, *size):
    """As with `--replay FILE`."""
    async with face(None, profile, "North", *size, mode="none") as person:
        own = person.client if face is plain_client else person.app.client
        own.open("replay", Replay(RECORD, "North"))
        yield person


def judge(mistake, move):
    attempt = SecondTry(Replay(RECORD), mistake)
    attempt.play(move)
    return attempt.judgement


def test_a_try_says_what_it_cost_and_keeps_the_answer_hidden():
    attempt = SecondTry(Replay(RECORD), WORST)
    assert {each.move for each in WORST.moves} == {m.plain() for m in VIEW.position().legal_moves()}
    for each in WORST.moves[len(WORST.as_good) + 1 :]:
        attempt.play(each.move)
        cost = f"costs {(WORST.better_chance - each.chance) / 10:.1f}% of a win. Try another."
        assert ENGLISH.plain(attempt.judgement.text).endswith(cost)
        assert (attempt.revealed, attempt.compared) == (False, ((each.move, "made"),))
    attempt.play(WORST.better)
    assert attempt.judgement.good
    assert attempt.revealed


def test_a_try_is_good_only_if_the_review_says_so():
    last = WORST.moves[-1].move
    assert [judge(replace(WORST, as_good=each), last).good for each in (None, (last,))] == [
        False,
        True,
    ]


@pytest.mark.parametrize("size", [(80, 24), (46, 36)])
async def test_a_costly_move_is_tried_again_by_taps(profile, size):
    async with replaying(client, profile, size) as north:
        await north.sees("move 0")
        await north.press("v")
        await north.click("1.  Round")
        await north.sees("h for the answer", "made")
        assert " best " not in north.text.partition("\n")[2]
        await north.click("t try again")
        await north.sees("Find the best move")
        page, position = north.app.page.body, VIEW.position()
        aim = Aim.at(WORST.better, position)
        for at in (
            page.table_layout.hand_slot(aim.slot),
            aim.place.region(position, page.table_layout),
        ):
            await north.click_at(at.x + at.width // 2, 1 + at.y + at.height // 2)
        await north.click("  play ")
        await north.sees("Best! ")
        await north.press("q")
        await north.sees("%, best ")


async def test_a_file_is_played_on_as_a_solo_game_and_that_is_not_lost_unasked(profile):
    async with replaying(plain_client, profile) as north:
        await north.asks("retry 1", "one of the costly moves")
        await north.asks("mistake 9", "Type mistake and 1")
        await north.asks("mistake", "Your hand: ")
        assert "%, " not in north.text.partition("Your hand")[2]
        await north.asks("why", r"Chance of winning.(\n[\d.]+%, .*){3}")
        await north.asks(f"retry {spell(WORST.better)}", "Best! ")
        await north.asks("playon", "Your turn")
        assert (north.view.turn, north.view.hand) == (WORST.turn, VIEW.hand)
    async with replaying(plain_client, profile) as north:
        await north.asks("playon", "throws away your unfinished game")
    async with replaying(client, profile) as north:
        await north.sees("move 0")
        await north.press("p")
        await north.confirm()
        await until(lambda: north.app.client.table and north.view.turn < WORST.turn)
        await north.sees("YOUR TURN", "unrated")
        await north.press("q")
        await north.click("Stop for now")
        await north.sees("after move 0")


async def test_a_game_from_the_history_is_played_on_at_its_server(host, profile):
    (ann,) = await host.table("Ann", bots=["medium"], target=10)
    await ann.finish()
    async with client(host.address, profile, "Cy") as cy:
        await cy.click("g games")
        await cy.click("Ann ")
        await cy.sees("after move 0 of")
        await cy.press("p")
        await cy.sees("YOUR TURN", "unrated")


@pytest.mark.parametrize(
    ("changes", "said"),
    [
        ({}, "leave it first"),
        ({"practice": True}, "throws away"),
        ({"phase": "over", "winners": (0,)}, "leaves the others"),
    ],
)
async def test_nobody_is_taken_from_a_game_unasked(showing, changes, said):
    async with showing(replace(view_of(new_game()), **changes), size=(120, 40)) as north:
        north.app.client.open("replay", Replay(RECORD))
        await north.sees("move 0")
        await north.press("p")
        await north.sees(said)
        assert north.sent == []


FEARED = game_with((2, 3, 5, 6), (15, 14, 13), hand=(10, 7))
_MOVES = Candidate(Move(10, 0, 3), 400), Candidate(Move(10, 0), 250), Candidate(Move(7, 1), 120)


@pytest.mark.parametrize("size", [(80, 24), (46, 36)])
async def test_a_hint_compares_three_moves_and_shows_the_reply_to_fear(showing, size):
    async with showing(replace(view_of(FEARED), hints=True), size=size) as north:
        await north.press("h")
        await north.gets(Hint(0, Move(10, 0, 3), 400, Move(10, 0), 250, _MOVES))
        await north.sees("East may end")
        await north.press("h")
        await north.sees("40.0%", "25.0%", "12.0%", "Show the reply")
        await north.press("enter")
        await north.sees("WHAT IF", "threat", "East could give you")
        await north.press("q")
        await north.sees("YOUR TURN")


@pytest.mark.parametrize(("others", "shown"), [(0, 3), (2, 2), (4, 1)])
async def test_the_moves_beside_the_cards_are_whole_and_the_best_come_first(showing, others, shown):
    view = view_of(game_with((2, 3, 5), (15, 14, 13), hand=(10, 7, 11)))
    rival = replace(view.seats[1], name="Strength 4 bot")
    view = replace(view, hints=True, seats=(view.seats[0], *[rival] * (1 + others)))
    moves = Move(10, 1, 13), Move(7, 1, 14), Move(11, 1, 15)
    ranked = tuple(map(Candidate, moves, (400, 250, 120)))
    async with showing(view) as north:
        await north.press("h")
        await north.gets(Hint(0, moves[0], 400, moves[1], 250, ranked))
        await north.sees("40.0%")
        beside = " ".join(" ".join(row[41:-1] for row in north.text.splitlines()[:-3]).split())
        assert re.findall(r"% covering Strength 4 bot's \D\d+ with \D(\d+)", beside) == [
            str(move.card) for move in moves[:shown]
        ]
        assert beside.count("%") == shown


async def test_everybody_is_told_their_luck_and_skill_after_a_game(host, profile):
    (ann,) = await host.table("Ann", start=False, target=10)
    async with plain_client(host.address, profile, "Bob", table=ann.view["table"]) as bob:
        await ann.view_where(lambda view: view["seats"][1:])
        assert await ann.refusal("luck") == "not_allowed"
        ann.send("start")
        await asyncio.gather(ann.finish(), bob.play_out())
        await until(lambda: "Your chance" in bob.text, lambda: bob.text)
        own = (await ann.ask("luck", "luck"))["seats"][1]
        assert "played best" in bob.text
        assert f"{abs(own['cards']) / 10:.0f}%, own mistakes " in bob.text
